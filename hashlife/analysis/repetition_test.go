package analysis_test

import (
	"fmt"
	"math/big"
	"testing"

	"github.com/life/life/hashlife/analysis"
)

func TestRepetition(t *testing.T) {
	huge := power(10, int64(share(300)))
	twoLargePrimes := new(big.Int).Mul(big.NewInt(1<<61-1), big.NewInt(1<<31-1))
	for _, test := range []struct {
		rule, picture string
		at, multiple  *big.Int
		want          string
	}{
		{"B3/S23", block, new(big.Int), big.NewInt(1), "1 0"},
		{"B3/S23", "OO O.", huge, huge, "1 1"},
		{"B3/S23", diehard, huge, nil, "1 130"},
		{"B3/S23", "OOOOOOOOOO", big.NewInt(2), new(big.Int).Mul(huge, big.NewInt(63)), "15 <nil>"},
		{"B3/S23", blinker, huge, new(big.Int).Lsh(twoLargePrimes, 5), "2 <nil>"},
		{"B3/S23:T8,8", glider, big.NewInt(3), big.NewInt(960), "32 <nil>"},
		{"B03/S23", "", big.NewInt(5), big.NewInt(12), "2 <nil>"},
	} {
		b := newBench(t, test.rule)
		first := b.draw(test.picture)
		period, since, err := analysis.Repetition(t.Context(), first, must(first.Advance(t.Context(), test.at)), test.multiple)
		if got := fmt.Sprint(period, since); err != nil || got != test.want {
			t.Errorf("%s %s: got %s, %v; want %s", test.rule, test.picture, got, err, test.want)
		}
	}
	p := newBench(t, "B3/S23").draw(block)
	if _, _, err := analysis.Repetition(t.Context(), p, p, new(big.Int)); err == nil {
		t.Error("a multiple of 0 was accepted")
	}
}
