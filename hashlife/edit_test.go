package hashlife_test

import (
	"errors"
	"maps"
	"math/big"
	"testing"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/naive"
	"github.com/life/life/hashlife/internal/steptest"
)

func TestSetOperationsMatchSets(t *testing.T) {
	operations := []struct {
		apply func(p, q *hashlife.Pattern) (*hashlife.Pattern, error)
		cell  func(a, b uint8) uint8
	}{
		{(*hashlife.Pattern).Union, func(a, b uint8) uint8 { return b + a*(1-min(b, 1)) }},
		{(*hashlife.Pattern).Intersect, func(a, b uint8) uint8 { return a * min(b, 1) }},
		{(*hashlife.Pattern).Minus, func(a, b uint8) uint8 { return a * (1 - min(b, 1)) }},
		{(*hashlife.Pattern).Xor, func(a, b uint8) uint8 { return (a + b) * (1 - min(a, b, 1)) }},
	}
	random, u := seeded(10), newUniverse(hashlife.Options{})
	for range steptest.Size(20, 5) {
		r := eitherRule(random)
		a, b := randomWorld(random, r, 90), randomWorld(random, r, 90)
		dx, dy := boundsOf(a).X.Int64()-boundsOf(b).X.Int64()+random.Int64N(99)-50, boundsOf(a).Y.Int64()-boundsOf(b).Y.Int64()+random.Int64N(99)-50
		p, q := patternOf(u, r, a), patternOf(u, r, b).Shift(hashlife.Pt(dx, dy))
		b = moved(b, func(c naive.Cell) naive.Cell { return naive.Cell{X: c.X + dx, Y: c.Y + dy} })
		for _, op := range operations {
			want := maps.Clone(a)
			maps.Copy(want, b)
			for cell := range want {
				want[cell] = op.cell(a[cell], b[cell])
			}
			maps.DeleteFunc(want, func(_ naive.Cell, species uint8) bool { return species == 0 })
			checkCells(t, must(op.apply(p, q)), want)
		}
	}
}

func TestCropAndEraseMatchSets(t *testing.T) {
	random, u := seeded(11), newUniverse(hashlife.Options{})
	for range steptest.Size(40, 10) {
		r := eitherRule(random)
		w := randomWorld(random, r, 100)
		x, y := boundsOf(w).X.Int64()+random.Int64N(80)-30, boundsOf(w).Y.Int64()+random.Int64N(80)-30
		width, height := random.Int64N(100), random.Int64N(100)
		inside, outside := naive.World{}, naive.World{}
		for c, species := range w {
			if c.X >= x && c.X < x+width && c.Y >= y && c.Y < y+height {
				inside[c] = species
			} else {
				outside[c] = species
			}
		}
		p := patternOf(u, r, w)
		checkCells(t, must(p.Crop(hashlife.Box(x, y, width, height))), inside)
		checkCells(t, must(p.Erase(hashlife.Box(x, y, width, height))), outside)
	}
}

func TestOrientKeepsTheCorner(t *testing.T) {
	random, u := seeded(12), newUniverse(hashlife.Options{})
	for range steptest.Size(8, 2) {
		r := eitherRule(random)
		w := randomWorld(random, r, 100)
		box := boundsOf(w)
		for o := hashlife.Identity; o <= hashlife.AntiTranspose; o++ {
			checkCells(t, must(patternOf(u, r, w).Orient(o)), moved(w, func(c naive.Cell) naive.Cell {
				x, y := c.X-box.X.Int64(), c.Y-box.Y.Int64()
				right, below := box.Width.Int64()-1-x, box.Height.Int64()-1-y
				to := map[hashlife.Orientation][2]int64{
					hashlife.Identity: {x, y}, hashlife.Rotate90: {below, x}, hashlife.Rotate180: {right, below}, hashlife.Rotate270: {y, right},
					hashlife.FlipX: {right, y}, hashlife.FlipY: {x, below}, hashlife.Transpose: {y, x}, hashlife.AntiTranspose: {below, right},
				}[o]
				return naive.Cell{X: box.X.Int64() + to[0], Y: box.Y.Int64() + to[1]}
			}))
		}
	}
}

func TestEditsWorkOnNodes(t *testing.T) {
	stream := must(patternOf(newUniverse(hashlife.Options{}), life, drawn(gosper)).Advance(t.Context(), tenTo(steptest.Size[int64](18, 6))))
	beside := stream.Shift(hashlife.Pt(1001, -3))
	both := must(stream.Union(beside))
	if want := new(big.Int).Lsh(stream.Population(), 1); both.Population().Cmp(want) != 0 {
		t.Errorf("two streams have %v cells, want %v", both.Population(), want)
	}
	if !must(both.Xor(stream)).Equal(beside) {
		t.Error("taking one stream from two does not leave the other")
	}
	turned := must(stream.Orient(hashlife.Rotate90))
	if turned.Equal(stream) || !must(turned.Orient(hashlife.Rotate270)).Equal(stream) {
		t.Error("a turn changes nothing, or turning back does not undo it")
	}
}

func TestOneSpeciesRuleMergesSpecies(t *testing.T) {
	random := seeded(13)
	for range 6 {
		r := eitherRule(random)
		w := randomWorld(random, r, 40)
		p := patternOf(newUniverse(hashlife.Options{}), r, w)
		checkCells(t, p, w)
		for cell := range w {
			w[cell] = 1
		}
		checkCells(t, p.WithRule(life), w)
	}
}

func TestMarksNeverChangeWhichCellsLive(t *testing.T) {
	random, u, super := seeded(11), newUniverse(hashlife.Options{}), ruleOf("LifeSuper")
	type operation func(p, q *hashlife.Pattern) (*hashlife.Pattern, error)
	liveOf := func(p *hashlife.Pattern) *hashlife.Pattern { return must(p.Convert(super.Unmarked())) }
	for _, apply := range []operation{(*hashlife.Pattern).Union, (*hashlife.Pattern).Intersect, (*hashlife.Pattern).Minus, (*hashlife.Pattern).Xor} {
		p, q := patternOf(u, super, naive.Soup(random, super, naive.Cell{}, 40, 40)), patternOf(u, super, naive.Soup(random, super, naive.Cell{X: 7}, 40, 40))
		checkCells(t, liveOf(must(apply(p, q))), worldOf(must(apply(liveOf(p), liveOf(q)))))
	}
	live, marks := patternOf(u, super, naive.World{{}: 1, {X: 1}: 1}), patternOf(u, super, naive.World{{X: 1}: 4, {X: 2}: 4})
	checkCells(t, must(live.Union(marks)), naive.World{{}: 1, {X: 1}: 1, {X: 2}: 4})
	checkCells(t, must(live.Paint(marks)), naive.World{{}: 1, {X: 1}: 4, {X: 2}: 4})
}

// Moving round a torus one cell at a time is what a rule that copies a neighbour does.
func TestWrapAgreesWithMovingCellByCell(t *testing.T) {
	random, u := seeded(12), newUniverse(hashlife.Options{})
	for _, suffix := range []string{":T12,7", ":T12+5,7", ":T12,7-3", ":T0,7", ":T12,0"} {
		down, right := ruleOf("MAPAAD//w"+suffix), ruleOf("MAPAP8A/w"+suffix)
		for range 10 {
			dx, dy, cells := random.IntN(40), random.IntN(40), naive.Soup(random, down, naive.Cell{X: -6, Y: -3}, 12, 7)
			p := patternOf(u, down, cells).Shift(hashlife.Pt(int64(dx), int64(dy)))
			checkCells(t, must(p.Wrap()), cells.Advance(down, 0, dy).Advance(right, 0, dx))
		}
	}
	for _, suffix := range []string{":T3,9", ":P9,9", ":K9*,9"} {
		row := patternOf(u, ruleOf("B3/S23"+suffix), naive.World{{X: 2}: 1, {X: 5}: 1})
		if _, err := row.Wrap(); !errors.Is(err, hashlife.ErrOffGrid) {
			t.Errorf("on %s the error is %v", suffix, err)
		}
	}
}
