package hashlife_test

import (
	"context"
	"errors"
	"math/big"
	"testing"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/naive"
	"github.com/life/life/hashlife/rule"
)

func bruteTile(r rule.Rule, shape, layout naive.World, dx, dy int64) naive.World {
	rank := func(s uint8) int {
		if r.Alive(s) {
			return 256 + int(s)
		}
		return int(s)
	}
	all := naive.World{}
	for at := range layout {
		for c, state := range shape {
			if to := (naive.Cell{X: c.X + at.X*dx, Y: c.Y + at.Y*dy}); rank(state) > rank(all[to]) {
				all[to] = state
			}
		}
	}
	return all
}

func TestTileEqualsABruteForceUnion(t *testing.T) {
	random, u := seeded(31), newUniverse(hashlife.Options{Memory: 16 << 20})
	rules := []rule.Rule{life, ruleOf("Immigration"), ruleOf("345/2/9"), ruleOf("LifeHistory"), ruleOf("WireWorld")}
	pitches := []int64{0, 1, 1, 1, -1, 2, 3, -7, 16, 32, -33, 64, 100, 1 << 20, -1<<40 + 1}
	for i := range 150 {
		r, sizes := rules[i%len(rules)], [][2]int64{{70, 5}, {5, 70}, {18, 18}}[i%3]
		shape, layout := randomWorld(random, r, sizes[0]), randomWorld(random, life, sizes[1])
		dx, dy := pitches[random.IntN(len(pitches))], pitches[random.IntN(len(pitches))]
		if i%4 == 0 {
			dx, dy = 1, 1
		}
		checkCells(t, must(patternOf(u, r, shape).Tile(patternOf(u, life, layout), hashlife.Pt(dx, dy))), bruteTile(r, shape, layout, dx, dy))
	}
}

func TestTileIgnoresTheMarksAndSpeciesOfItsLayout(t *testing.T) {
	u := newUniverse(hashlife.Options{})
	dot, row := patternOf(u, life, naive.World{{}: 1}), naive.World{{X: 0}: 1, {X: 1}: 2}
	checkCells(t, must(dot.Tile(patternOf(u, ruleOf("LifeHistory"), row), hashlife.Pt(5, 5))), naive.World{{}: 1})
	checkCells(t, must(dot.Convolve(patternOf(u, ruleOf("Immigration"), row))), naive.World{{}: 1, {X: 1}: 1})
	checkCells(t, must(dot.Convolve(u.Empty(life))), naive.World{})
}

func TestAVastArrayCostsItsDistinctSquares(t *testing.T) {
	u, side := newUniverse(hashlife.Options{Memory: 64 << 20}), tenTo(12)
	layout := must(u.Rectangle(life, hashlife.Rect{Width: side, Height: side}))
	for _, pitch := range []int64{8, 5} {
		array := must(patternOf(u, life, drawn(glider)).Tile(layout, hashlife.Pt(pitch, pitch)))
		if want := new(big.Int).Mul(big.NewInt(5), tenTo(24)); array.Population().Cmp(want) != 0 {
			t.Errorf("pitch %d: %v cells", pitch, array.Population())
		}
		const column, row = 987654321987, 123456789123
		one := must(array.Crop(hashlife.Box(column*pitch, row*pitch, pitch, pitch)))
		checkCells(t, one.Shift(hashlife.Pt(-column*pitch, -row*pitch)), drawn(glider))
	}
}

func TestTileStopsWhenCancelledOrFull(t *testing.T) {
	u := newUniverse(hashlife.Options{Memory: 2 << 20})
	soup := squareSoup(u, life, 200)
	if _, err := soup.Tile(soup, hashlife.Pt(211, 199)); !errors.As(err, new(*hashlife.MemoryError)) {
		t.Errorf("got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := soup.WithContext(ctx).Convolve(soup); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestGrowAndPlacementsEqualBruteForce(t *testing.T) {
	random, u := seeded(32), newUniverse(hashlife.Options{})
	for i := range int64(20) {
		a, b, margin := randomWorld(random, life, 12), randomWorld(random, life, 6), i%4
		square := naive.World{}
		for n := range (2*margin + 1) * (2*margin + 1) {
			square[naive.Cell{X: n%(2*margin+1) - margin, Y: n/(2*margin+1) - margin}] = 1
		}
		checkCells(t, must(patternOf(u, life, a).Grow(margin)), bruteTile(life, a, square, 1, 1))
		got := naive.World{}
		for at, state := range must(patternOf(u, life, a).Placements(patternOf(u, life, b))).Cells() {
			got[naive.Cell{X: at.X.Int64(), Y: at.Y.Int64()}] = uint8(state)
		}
		if diff := got.Diff(bruteTile(life, a, b, -1, -1)); diff != "" {
			t.Error(diff)
		}
	}
}
