package hashlife_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/naive"
	"github.com/life/life/hashlife/rule"
)

var (
	life   rule.Rule
	glider = []string{".O.", "..O", "OOO"}
	gosper = []string{
		"........................O",
		"......................O.O",
		"............OO......OO............OO",
		"...........O...O....OO............OO",
		"OO........O.....O...OO",
		"OO........O...O.OO....O.O",
		"..........O.....O.......O",
		"...........O...O",
		"............OO",
	}
)

// must is for calls whose failure is not what a test is about.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newUniverse(options hashlife.Options) *hashlife.Universe { return must(hashlife.New(options)) }

func ruleOf(text string) rule.Rule { return must(rule.Parse(text)) }

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func tenTo(exponent int64) *big.Int {
	return new(big.Int).Exp(big.NewInt(10), big.NewInt(exponent), nil)
}

func drawn(rows []string) naive.World {
	w := naive.World{}
	for y, row := range rows {
		for x, c := range row {
			if c == 'O' {
				w[naive.Cell{X: int64(x), Y: int64(y)}] = 1
			}
		}
	}
	return w
}

// randomWorld is a soup of a random size, up to most cells wide, at a random place.
func randomWorld(random *rand.Rand, r rule.Rule, most int64) naive.World {
	corner := naive.Cell{X: random.Int64N(400) - 200, Y: random.Int64N(400) - 200}
	return naive.Soup(random, r, corner, 1+random.Int64N(most), 1+random.Int64N(most))
}

// eitherRule is Life or Immigration.
func eitherRule(random *rand.Rand) rule.Rule {
	return ruleOf([]string{"B3/S23", "Immigration"}[random.IntN(2)])
}

func patternOf(u *hashlife.Universe, r rule.Rule, w naive.World) *hashlife.Pattern {
	b := u.NewBuilder(r)
	for cell, species := range w {
		if err := b.Add(hashlife.Run{X: cell.X, Y: cell.Y, Length: 1, State: hashlife.State(species)}); err != nil {
			panic(err)
		}
	}
	return must(b.Pattern())
}

func worldOf(p *hashlife.Pattern) naive.World {
	w := naive.World{}
	for run := range p.Runs() {
		for i := range run.Length {
			w[naive.Cell{X: run.X + i, Y: run.Y}] = uint8(run.State)
		}
	}
	return w
}

func moved(w naive.World, move func(naive.Cell) naive.Cell) naive.World {
	result := naive.World{}
	for cell, species := range w {
		result[move(cell)] = species
	}
	return result
}

func boundsOf(w naive.World) hashlife.Rect {
	if len(w) == 0 {
		return hashlife.Box(0, 0, 0, 0)
	}
	var left, top, right, bottom int64 = math.MaxInt64, math.MaxInt64, math.MinInt64, math.MinInt64
	for c := range w {
		left, top, right, bottom = min(left, c.X), min(top, c.Y), max(right, c.X), max(bottom, c.Y)
	}
	return hashlife.Box(left, top, right-left+1, bottom-top+1)
}

// checkCells compares cells, and the measures that are computed apart from them.
func checkCells(t *testing.T, p *hashlife.Pattern, want naive.World) {
	t.Helper()
	if diff := worldOf(p).Diff(want); diff != "" {
		t.Fatalf("under %v: %s", p.Rule(), diff)
	}
	counts, alive := map[uint8]int64{1: 0, 2: 0}, int64(0)
	for _, state := range want {
		if counts[state]++; p.Rule().Alive(state) {
			alive++
		}
	}
	for state, count := range counts {
		if got := p.PopulationOf(hashlife.State(state)); p.Population().Int64() != alive || got.Int64() != count {
			t.Fatalf("population %v, with %v of state %d; want %d and %d", p.Population(), got, state, alive, count)
		}
	}
	if bounds, ok := p.Bounds(); bounds.String() != boundsOf(want).String() || ok == (len(want) == 0) {
		t.Fatalf("bounds %v, want %v", bounds, boundsOf(want))
	}
}

// kernelsHere lists the kernels that this CPU runs.
func kernelsHere() (kernels []hashlife.Kernel) {
	for _, k := range []hashlife.Kernel{hashlife.KernelPortable, hashlife.KernelAVX2, hashlife.KernelAVX512, hashlife.KernelNEON} {
		if _, err := hashlife.New(hashlife.Options{Kernel: k}); err == nil {
			kernels = append(kernels, k)
		}
	}
	return kernels
}
