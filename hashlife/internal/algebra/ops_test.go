package algebra

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

func TestTheFirstErrorEndsTheWorkAndDropsItsResult(t *testing.T) {
	u, err := hashlife.New(hashlife.Options{Threads: 1, Memory: 16 << 20})
	if err != nil {
		t.Fatal(err)
	}
	p, err := Do(t.Context(), func(ops *Ops) (pattern, error) {
		blinker := ops.Build(u.Empty(rule.Rule{}), slices.Values([]cell{{}, {X: 1}, {X: 2}}))
		if !ops.Claim(Objects, blinker, 10<<20) || ops.Claim(Lists, blinker, 10<<20) {
			t.Error("one claim must fit, and not two")
		}
		for range ops.Generations(blinker, math.MaxInt64, 1) {
			t.Fatal("the generations go on")
		}
		if !ops.Advance(blinker, 2).Empty() || !ops.Union(blinker, blinker).Empty() {
			t.Error("the operations go on")
		}
		return blinker, errors.New("a later error")
	})
	if p != nil || !errors.As(err, new(*hashlife.MemoryError)) {
		t.Errorf("got %v, %v", p, err)
	}
	if _, err := u.Reserve(10 << 20); err != nil {
		t.Errorf("the claim was kept: %v", err)
	}
}
