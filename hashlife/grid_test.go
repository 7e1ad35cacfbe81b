package hashlife_test

import (
	"context"
	"errors"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/naive"
	"github.com/life/life/hashlife/internal/steptest"
	"github.com/life/life/hashlife/rule"
)

// A gridCase is a start that the engine and the naive stepper both run.
type gridCase struct {
	rule  rule.Rule
	cells naive.World
	from  int // the generation
}

func (c gridCase) pattern(u *hashlife.Universe) *hashlife.Pattern {
	return patternOf(u, c.rule, c.cells).WithGeneration(big.NewInt(int64(c.from)))
}

// expect checks that got is the case n generations on.
func (c gridCase) expect(t *testing.T, got *hashlife.Pattern, err error, n int) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v: %v", c.rule, err)
	}
	if diff := worldOf(got).Diff(c.cells.Advance(c.rule, c.from, n)); diff != "" {
		t.Errorf("%v, %d generations from %d: %s", c.rule, n, c.from, diff)
	}
	if got.Rule() != c.rule || got.Generation().Int64() != int64(c.from+n) {
		t.Errorf("%v, %d generations from %d: got %v at generation %v", c.rule, n, c.from, got.Rule(), got.Generation())
	}
}

func (c gridCase) check(t *testing.T, u *hashlife.Universe, n int) {
	t.Helper()
	got, err := c.pattern(u).Advance(t.Context(), big.NewInt(int64(n)))
	c.expect(t, got, err, n)
}

func filledGrid(random *rand.Rand, r rule.Rule) gridCase {
	g := r.Grid()
	left, top := g.Corner()
	return gridCase{r, naive.Soup(random, r, naive.Cell{X: left, Y: top}, g.Width, g.Height), random.IntN(2)}
}

// patchesAtEdges puts small soups at or just clear of two corners and one edge.
func patchesAtEdges(random *rand.Rand, r rule.Rule) gridCase {
	const side = 4
	g := r.Grid()
	left, top := g.Corner()
	c := gridCase{r, naive.World{}, random.IntN(2)}
	inset := random.Int64N(3)
	if min(g.Width, g.Height) < side+2*inset {
		inset = 0
	}
	for patch := range 3 {
		x, y := random.Int64N(2)*max(0, g.Width-side-2*inset), random.Int64N(2)*max(0, g.Height-side-2*inset)
		if patch == 0 {
			x /= 3
		}
		for cell, species := range naive.Soup(random, r, naive.Cell{X: left + inset + x, Y: top + inset + y}, side, side) {
			c.cells[cell] = species
		}
	}
	return c
}

// eachRuleAndGrid pairs every family of rule with every kind of grid, under
// every kernel. A short run takes a sample.
func eachRuleAndGrid(t *testing.T, least, most int64, check func(*testing.T, *hashlife.Universe, *rand.Rand, rule.Rule)) {
	for _, k := range kernelsHere() {
		t.Run(k.String(), func(t *testing.T) {
			u, random := newUniverse(hashlife.Options{Kernel: k}), rand.New(rand.NewPCG(uint64(k), uint64(most)))
			for _, r := range naive.Rules(random) {
				for _, g := range naive.Grids(random, least, most) {
					if !testing.Short() || random.IntN(30) == 0 {
						check(t, u, random, r.WithGrid(g))
					}
				}
			}
		})
	}
}

func TestPackedGridsMatchNaive(t *testing.T) {
	eachRuleAndGrid(t, 1, 10, func(t *testing.T, u *hashlife.Universe, random *rand.Rand, r rule.Rule) {
		filledGrid(random, r).check(t, u, random.IntN(40))
	})
}

func TestVastGridsMatchNaive(t *testing.T) {
	eachRuleAndGrid(t, rule.MaxGridSize/2, rule.MaxGridSize-1, func(t *testing.T, u *hashlife.Universe, random *rand.Rand, r rule.Rule) {
		patchesAtEdges(random, r).check(t, u, 1+random.IntN(6))
	})
}

// A small grid would be packed, but it is where halos overlap the most.
func TestTreeStridesMatchNaiveOnSmallGrids(t *testing.T) {
	eachRuleAndGrid(t, 1, 10, func(t *testing.T, u *hashlife.Universe, random *rand.Rand, r rule.Rule) {
		c := filledGrid(random, r)
		if len(c.cells) == 0 {
			return
		}
		got, err := c.pattern(u).StrideOnTree(t.Context(), big.NewInt(1+random.Int64N(12)))
		if err != nil {
			t.Fatal(err)
		}
		c.expect(t, got, nil, int(got.Generation().Int64())-c.from)
	})
}

func TestGridsUnboundedOneWayMatchNaive(t *testing.T) {
	u, random := newUniverse(hashlife.Options{}), seeded(5)
	for _, r := range naive.Rules(random) {
		for _, suffix := range []string{":T0,5", ":T4,0", ":P0,4", ":P6,0"} {
			patchesAtEdges(random, ruleOf(r.String()+suffix)).check(t, u, random.IntN(30))
		}
	}
}

func gliderAt(x, y int64) naive.World {
	return moved(drawn(glider), func(c naive.Cell) naive.Cell { return naive.Cell{X: c.X + x, Y: c.Y + y} })
}

// Long runs of a few objects go through every kind of stride, and through skips.
func TestGlidersAndDebrisMatchNaive(t *testing.T) {
	u, random := newUniverse(hashlife.Options{Memory: 4 << 20}), seeded(6)
	grids := append(naive.Grids(random, 2000, 2200), naive.Grids(random, 30, 60)...)
	grids = append(grids, rule.Grid{Width: 200}, rule.Grid{Topology: rule.Torus, Height: 31})
	for i, g := range grids {
		if testing.Short() && i%8 != 0 {
			continue
		}
		left, top := g.Corner()
		c := gridCase{rule: rule.Rule{}.WithGrid(g), cells: gliderAt(g.Width*2/5, g.Height*3/8)}
		if i%3 != 1 {
			for x := range int64(3) {
				c.cells[naive.Cell{X: left + 7 + x, Y: top + 1}] = 1
			}
		}
		c.check(t, u, 1200+random.IntN(500))
	}
}

func TestGliderGoesRoundATorusForEver(t *testing.T) {
	u := newUniverse(hashlife.Options{})
	n := tenTo(30)
	for _, suffix := range []string{"T31,20", "T1000,999", "T2000000000,1999999999", "T100003+7,99991", "T99991,100003-5000", "T31+4,21"} {
		r := ruleOf("Life:" + suffix)
		got, err := gridCase{rule: r, cells: gliderAt(0, 0)}.pattern(u).Advance(t.Context(), n)
		if err != nil {
			t.Fatal(err)
		}
		want := naive.World{}
		for c := range gliderAt(0, 0) {
			want[roundTorus(r.Grid(), c, new(big.Int).Rsh(n, 2))] = 1
		}
		if diff := worldOf(got).Diff(want); diff != "" || got.Generation().Cmp(n) != 0 {
			t.Errorf("%v at generation %v: %s", r, got.Generation(), diff)
		}
	}
}

// roundTorus moves a cell diagonally down a torus.
func roundTorus(g rule.Grid, c naive.Cell, distance *big.Int) naive.Cell {
	left, top := g.Corner()
	x, y := new(big.Int).Add(distance, big.NewInt(c.X-left)), new(big.Int).Add(distance, big.NewInt(c.Y-top))
	width, height := big.NewInt(g.Width), big.NewInt(g.Height)
	x.Add(x, new(big.Int).Mul(new(big.Int).Div(y, height), big.NewInt(g.ShiftX)))
	y.Add(y, new(big.Int).Mul(new(big.Int).Div(x, width), big.NewInt(g.ShiftY)))
	return naive.Cell{X: left + x.Mod(x, width).Int64(), Y: top + y.Mod(y, height).Int64()}
}

func TestGliderGoesRoundAKleinBottleForEver(t *testing.T) {
	u := newUniverse(hashlife.Options{})
	suffixes := []string{"K700*,301", "K301,700*+1", "K700*+1,301", "K301,700*"}
	for _, suffix := range steptest.Size(suffixes, suffixes[:2]) {
		c := gridCase{rule: ruleOf("Life:" + suffix), cells: gliderAt(0, 0)}
		laps := new(big.Int).Mul(tenTo(30), big.NewInt(4*2*700*301))
		for _, n := range steptest.Size([]int{600, 1401, 1802}, []int{600}) {
			got := must(c.pattern(u).Advance(t.Context(), new(big.Int).Add(laps, big.NewInt(int64(n)))))
			c.expect(t, got.WithGeneration(big.NewInt(int64(n))), nil, n)
		}
	}
}

func TestSettledWorldsSkipToAnyGeneration(t *testing.T) {
	u, random := newUniverse(hashlife.Options{}), seeded(7)
	// These worlds settle within 300 generations, to periods that divide 10^30.
	n := tenTo(30)
	for _, c := range []gridCase{
		filledGrid(random, ruleOf("Life:P12,9")),
		filledGrid(random, ruleOf("B0123/S01234:K6,5*")),
		{ruleOf("Life:P2000000000,2000000000"), gliderAt(999999980, 999999970), 0},
		{ruleOf("Life:P0,20"), gliderAt(-1<<50, 0), 0},
	} {
		got, err := c.pattern(u).Advance(t.Context(), new(big.Int).Add(n, big.NewInt(301)))
		if err != nil {
			t.Fatal(err)
		}
		c.expect(t, got.WithGeneration(new(big.Int).Sub(got.Generation(), n)), nil, 301)
	}
}

func TestClip(t *testing.T) {
	u := newUniverse(hashlife.Options{})
	p := gridCase{rule: ruleOf("Life:T4,0"), cells: gliderAt(0, 1<<40)}.pattern(u)
	if _, err := p.Advance(t.Context(), big.NewInt(1)); !errors.Is(err, hashlife.ErrOffGrid) {
		t.Errorf("Advance off the grid: %v", err)
	}
	for _, c := range []struct {
		by      hashlife.Point
		dropped int64
	}{{hashlife.Pt(0, 0), 2}, {hashlife.Pt(-1, 0), 0}, {hashlife.Pt(-3, 5), 1}, {hashlife.Point{X: new(big.Int).Lsh(big.NewInt(1), 64)}, 5}} {
		inside, dropped, err := p.Shift(c.by).Clip()
		if err != nil || dropped.Int64() != c.dropped || inside.Population().Int64() != 5-c.dropped {
			t.Errorf("moved by %v: dropped %v, %v; want %d", c.by, dropped, err, c.dropped)
		}
	}
}

func TestBoardCountsAgainstTheBudget(t *testing.T) {
	const side, boardBytes = 2048, 3 * 2048 * 2048 / 8
	u := newUniverse(hashlife.Options{})
	p := must(u.Soup(t.Context(), rule.Rule{}.WithGrid(rule.Grid{Width: side, Height: side}), hashlife.SoupOptions{Density: 1}))
	must(p.Advance(t.Context(), big.NewInt(1)))
	if stats := u.Stats(); stats.PeakMemory-stats.Memory < boardBytes {
		t.Errorf("memory peaked at %d and is now %d, but the board took %d", stats.PeakMemory, stats.Memory, boardBytes)
	}
}

func TestGridRunReportsAndStops(t *testing.T) {
	if testing.Short() {
		t.Skip("the first report comes after a second")
	}
	u := newUniverse(hashlife.Options{})
	start := filledGrid(seeded(8), ruleOf("B2/S:T64,64")).pattern(u)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var last *hashlife.Pattern
	_, err := start.AdvanceInSlices(ctx, big.NewInt(1<<62), func(p *hashlife.Pattern) { last = p; cancel() })
	if !errors.Is(err, context.Canceled) || last == nil {
		t.Fatalf("got %v, and the report %v", err, last)
	}
	if again, err := start.Advance(t.Context(), last.Generation()); err != nil || !again.Equal(last) {
		t.Errorf("the report is not generation %v (%v)", last.Generation(), err)
	}
}

func BenchmarkGrid(b *testing.B) {
	for _, c := range []struct {
		name, rule  string
		side, count int64
	}{
		{"classroom step", "Life:P100,50", 0, 1},
		{"torus step", "Life:T1000", 0, 1},
		{"torus 10000", "Life:T1000", 0, 10000},
		{"vast torus step", "Life:T2000000000", 16, 1},
		{"vast plane settles", "Life:P2000000000", 16, 1 << 62},
	} {
		b.Run(c.name, func(b *testing.B) {
			options := hashlife.SoupOptions{Width: c.side, Height: c.side, Density: 0.5, Seed: "bench"}
			p, err := newUniverse(hashlife.Options{}).Soup(b.Context(), ruleOf(c.rule), options)
			for err == nil && b.Loop() {
				_, err = p.Advance(b.Context(), big.NewInt(c.count))
			}
			if err != nil {
				b.Fatal(err)
			}
		})
	}
}
