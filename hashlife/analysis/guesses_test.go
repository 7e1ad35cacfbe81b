package analysis_test

import (
	"math"
	"slices"
	"testing"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/internal/naive"
)

// Each of these fails if the guess that it names is made more simply.

const (
	pentadecathlonCode = "xp15_4r4z4r4"
	queenBeeShuttle    = `
		.........O............
		.......O.O............
		......O.O.............
		OO...O..O...........OO
		OO....O.O...........OO
		.......O.O............
		.........O............`
)

func (b bench) wantObject(p *hashlife.Pattern, period int64) {
	b.Helper()
	if all := b.objects(p); !slices.ContainsFunc(all, func(o analysis.Placed) bool { return o.Period == period }) {
		b.Errorf("generation %v has no object of period %d: %+v", p.Generation(), period, all)
	}
}

func TestTheWidestLanesAreCutFirst(t *testing.T) {
	b := newBench(t, "B3/S23")
	far := b.draw(block).Shift(hashlife.Point{X: power(10, 30)})
	b.wantObject(must(b.draw(queenBeeShuttle).Union(far)), 30)
}

func TestPartsAreSoughtInSmallStepsOfDistance(t *testing.T) {
	b := newBench(t, "B3/S23")
	for _, test := range []struct{ phase, strayCell int64 }{{5, 10}, {6, 8}} { // in these phases it is in two parts
		p := b.advance(b.with(b.draw(""), pentadecathlonCode, 0, 0), test.phase)
		box, _ := p.Bounds()
		b.wantObject(must(p.Union(b.draw("O").Shift(box.Corner().Sub(hashlife.Pt(test.strayCell, 0))))), 15)
	}
}

func TestALaneIsSoughtOnEachSideOfALargeObject(t *testing.T) {
	b := newBench(t, "B3/S23")
	b.universe = must(hashlife.New(hashlife.Options{Threads: 1, Memory: 16 << 20})) // too little to list the blocks
	blocks := tiled(b.draw(block), 8, 8)
	for _, place := range []struct{ barge, length, blocks int64 }{{2060, 2340, 0}, {0, 3300, 3310}} {
		barge := naive.World{}
		for i := place.barge; i < place.barge+place.length; i++ {
			barge[naive.Cell{X: i + 1, Y: i}], barge[naive.Cell{X: i, Y: i + 1}] = 1, 1
		}
		ash := b.census(must(b.build(barge).Union(blocks.Shift(hashlife.Pt(place.blocks, place.blocks)))), nil)
		if len(ash.Objects) != 2 || ash.Objects[0].Count.Int64() != 1<<16 {
			t.Errorf("%+v: got %d kinds", place, len(ash.Objects))
		}
	}
}

// Each step asks the context a few times, and the longest period takes 2,048 steps.
func TestWhatSpreadsOrSettlesIsSoonSeenNotToRepeat(t *testing.T) {
	b := newBench(t, "B3/S23")
	for _, picture := range []string{rPentomino, gosperGun, "OOO .O."} {
		asked := newFuse(t, math.MaxInt64)
		must(analysis.Find(asked, b.draw(picture), b.draw(""), analysis.FindOptions{}))
		if n := asked.checks.Load(); n > 2048 {
			t.Errorf("%s: the context was asked %d times", picture, n)
		}
	}
}
