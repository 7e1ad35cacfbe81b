package analysis_test

import (
	"math/big"
	"strings"
	"testing"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/internal/naive"
	"github.com/life/life/hashlife/rule"
)

// Pictures have their rows separated by white space.
const (
	block      = "OO OO"
	blinker    = "OOO"
	glider     = ".O. ..O OOO"             // heads down and to the right
	lwss       = ".O..O O.... O...O OOOO." // heads left
	rPentomino = ".OO OO. .O."
	diehard    = "......O. OO...... .O...OOO"
	gosperGun  = `
		........................O...........
		......................O.O...........
		............OO......OO............OO
		...........O...O....OO............OO
		OO........O.....O...OO..............
		OO........O...O.OO....O.O...........
		..........O.....O.......O...........
		...........O...O....................
		............OO......................`
	twoEngineSeed = "OOOOOOOO.OOOOO...OOO......OOOOOOO.OOOOO"
)

// A bench makes patterns in one Universe, and fails the test on any error.
type bench struct {
	*testing.T
	universe *hashlife.Universe
	rule     rule.Rule
}

func newBench(t *testing.T, ruleText string) bench {
	return bench{t, must(hashlife.New(hashlife.Options{Threads: 1})), must(rule.Parse(ruleText))}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// world reads a picture, in which X is a cell of the second species.
func world(picture string, left, top int64) naive.World {
	w := naive.World{}
	for y, row := range strings.Fields(picture) {
		for x, c := range row {
			if c != '.' {
				w[naive.Cell{X: left + int64(x), Y: top + int64(y)}] = uint8(1 + strings.IndexRune("OX", c))
			}
		}
	}
	return w
}

func (b bench) build(worlds ...naive.World) *hashlife.Pattern {
	builder := b.universe.NewBuilder(b.rule)
	for _, w := range worlds {
		for cell, species := range w {
			if err := builder.Add(hashlife.Run{X: cell.X, Y: cell.Y, Length: 1, State: hashlife.State(species)}); err != nil {
				b.Fatal(err)
			}
		}
	}
	return must(builder.Pattern())
}

func (b bench) draw(picture string) *hashlife.Pattern { return b.build(world(picture, 0, 0)) }

func (b bench) advance(p *hashlife.Pattern, n int64) *hashlife.Pattern {
	return must(p.Advance(b.Context(), big.NewInt(n)))
}

func (b bench) identify(p *hashlife.Pattern, limit *big.Int) analysis.Identity {
	return must(analysis.Identify(b.Context(), p, analysis.Options{Limit: limit}))
}

func (b bench) census(p *hashlife.Pattern, limit *big.Int) analysis.Ash {
	return must(analysis.Census(b.Context(), p, analysis.Options{Limit: limit}))
}

func power(base, exponent int64) *big.Int {
	return new(big.Int).Exp(big.NewInt(base), big.NewInt(exponent), nil)
}

// tiled returns 4^doublings copies of p in a square array.
func tiled(p *hashlife.Pattern, pitch int64, doublings int) *hashlife.Pattern {
	for step := big.NewInt(pitch); doublings > 0; doublings, step = doublings-1, new(big.Int).Lsh(step, 1) {
		p = must(p.Union(p.Shift(hashlife.Point{X: step, Y: new(big.Int)})))
		p = must(p.Union(p.Shift(hashlife.Point{X: new(big.Int), Y: step})))
	}
	return p
}

// share scales the number of random trials down for -short.
func share(trials int) int {
	if testing.Short() {
		return (trials + 9) / 10
	}
	return trials
}

// some returns all the cases, or for -short the first so many.
func some[T any](few int, cases ...T) []T {
	if testing.Short() {
		return cases[:few]
	}
	return cases
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("a long search")
	}
}
