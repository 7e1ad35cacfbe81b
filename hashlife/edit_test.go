package hashlife_test

import (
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
