package growth

import (
	"slices"
	"testing"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/apgcode"
	"github.com/life/life/hashlife/internal/algebra"
	"github.com/life/life/hashlife/internal/recur"
	"github.com/life/life/hashlife/rule"
)

// Many cells of a queen bee are alive again at any one later time, but those that are mostly dead must not pass for ash.
func TestPassingDebrisDoesNotPersist(t *testing.T) {
	u, err := hashlife.New(hashlife.Options{Threads: 1})
	if err != nil {
		t.Fatal(err)
	}
	shuttle, err := apgcode.Decode(u, rule.Rule{}, "xp30_w33z8kqrqk8zzzw33")
	if err != nil {
		t.Fatal(err)
	}
	tried, err := algebra.Do(t.Context(), func(ops *algebra.Ops) (tried int, _ error) {
		const period = 30
		alive := map[cell]int{}
		for _, p := range ops.Generations(shuttle, period, 1) {
			for at := range algebra.CellsOf(p) {
				alive[at]++
			}
		}
		for phase, p := range ops.Generations(shuttle, period, 1) {
			for at := range algebra.CellsOf(p) {
				if alive[at] > period/4 && alive[at] < period {
					continue
				}
				tried++
				still := recur.Cycle{Pattern: ops.Build(p, slices.Values([]cell{at})), Motion: recur.Motion{Period: 1}}
				if got := (&Growth{far: p}).persists(ops, still); got != (alive[at] == period) {
					t.Errorf("phase %d: for a cell that is alive in %d phases, got %v", phase, alive[at], got)
				}
			}
		}
		return tried, nil
	})
	if err != nil || tried < 100 {
		t.Errorf("tried %d cells, with the error %v", tried, err)
	}
}
