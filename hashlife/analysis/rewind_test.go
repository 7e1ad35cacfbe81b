package analysis_test

import (
	"math/big"
	"strings"
	"testing"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/internal/naive"
)

// lastApart takes two objects, cell by cell, to the last generation in which each is still as it would be alone.
func (b bench) lastApart(p *hashlife.Pattern) (_ *hashlife.Pattern, generations int64) {
	all := b.objects(p)
	first, second := worldOf(must(p.Crop(all[0].Bounds))), worldOf(must(p.Erase(all[0].Bounds)))
	for both := worldOf(p); ; generations++ {
		first, second = first.Advance(b.rule, 0, 1), second.Advance(b.rule, 0, 1)
		next := both.Advance(b.rule, 0, 1)
		if len(next) != len(first)+len(second) || !b.build(next).Equal(b.build(first, second)) {
			return b.build(both), generations
		}
		both = next
	}
}

func TestEveryCollisionOfAGliderIsRunBackFromItsLastMoment(t *testing.T) {
	b := newBench(t, "B3/S23")
	for _, target := range some(2, glider, block, blinker, eater, lwss) {
		for _, start := range must(analysis.Collisions(t.Context(), b.draw(glider), b.draw(target))) {
			start = must(analysis.Rewind(t.Context(), start, big.NewInt(40)))
			last, n := b.lastApart(start)
			if earlier, err := analysis.Rewind(t.Context(), last, big.NewInt(n)); err != nil || !earlier.Equal(start) {
				t.Errorf("%v: %v", worldOf(last), err)
			}
		}
	}
}

func TestAGliderThatCouldNotHaveFlownThereIsActive(t *testing.T) {
	b := newBench(t, "B3/S23")
	if all := b.objects(b.build(world(glider, 0, 0), world(block, -2, -1))); len(all) != 1 || all[0].Kind != analysis.Active {
		t.Errorf("got %+v", all)
	}
}

func TestARefusalToRewindNamesThePlace(t *testing.T) {
	b := newBench(t, "B3/S23")
	for want, other := range map[string]naive.World{
		"the 3 x 3 cells at 50,-20": world(rPentomino, 50, -20),
		"near -31,-3":               world(block, -30, -30),
	} {
		if _, err := analysis.Rewind(t.Context(), b.build(world(glider, 0, 0), other), big.NewInt(400)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
