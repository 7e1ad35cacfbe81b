package ash

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/internal/naive"
	"github.com/life/life/hashlife/internal/tile"
	"github.com/life/life/hashlife/rule"
)

const (
	block  = "OO OO"
	glider = ".O. ..O OOO" // heads down and to the right
)

var limits = Limits{TileSteps: 100_000, CacheBytes: 64 << 10, Patterns: 3}

// draw reads a picture whose rows are separated by spaces.
func draw(picture string, left, top int64) (cells []geom.Cell) {
	for y, row := range strings.Fields(picture) {
		for x, c := range row {
			if c == 'O' {
				cells = append(cells, geom.Cell{X: left + int64(x), Y: top + int64(y)})
			}
		}
	}
	return cells
}

func worldOf(cells []geom.Cell) naive.World {
	w := naive.World{}
	for _, c := range cells {
		w[naive.Cell(c)] = 1
	}
	return w
}

// onField returns cells where a runner puts them.
func onField(cells []geom.Cell) naive.World {
	field := new(tile.Small)
	field.Fill(cells)
	return worldOf(field.AppendCells(nil, field.Extent()))
}

// alone returns what the pieces of a result add up to at a generation, each stepped naively by itself.
func alone(r rule.Rule, result *Result, generation int64) naive.World {
	sum := naive.World{}
	for _, p := range result.pieces {
		phase := mod(generation-result.Age, p.period)
		cells := geom.AppendMoved(nil, p.cells, p.at.Add(p.travel(generation-result.Age-phase)))
		maps.Copy(sum, worldOf(cells).Advance(r, 0, int(phase)))
	}
	return sum
}

// run checks the result of each pattern that settles against naive stepping, and returns the apgcodes of those.
func run(t *testing.T, r rule.Rule, patterns ...[]geom.Cell) map[int64][]string {
	runner, codes, reports := New(r, kernel.Portable, limits), map[int64][]string{}, 0
	numbered := func(yield func(int64, []geom.Cell) bool) {
		for i := 0; i < len(patterns) && yield(int64(i), patterns[i]); i++ {
		}
	}
	err := runner.Run(t.Context(), numbered, func(result *Result) error {
		reports++
		if !result.Settled {
			return nil
		}
		cells := patterns[result.Number]
		lifespan, known := runner.Lifespan(t.Context(), cells, result)
		if !known {
			t.Fatalf("%v, pattern %d: no lifespan", r, result.Number)
		}
		w, first := onField(cells), max(lifespan-1, 0)
		w = w.Advance(r, 0, int(first))
		for age := first; age < result.Age+64; age, w = age+1, w.Advance(r, int(age), 1) {
			population := 0
			for o := range result.Objects {
				population += result.Population(o, age)
			}
			if isAsh := population == len(w) && maps.Equal(w, alone(r, result, age)); isAsh != (age >= lifespan) {
				t.Fatalf("%v, pattern %d: the lifespan is given as %d, but at %d being ash is %v", r, result.Number, lifespan, age, isAsh)
			}
		}
		codes[result.Number] = []string{}
		for o := range result.Objects {
			codes[result.Number] = append(codes[result.Number], o.Apgcode)
		}
		slices.Sort(codes[result.Number])
		return nil
	})
	if err != nil || reports != len(patterns) {
		t.Fatalf("%d reports on %d patterns, and the error %v", reports, len(patterns), err)
	}
	return codes
}

func TestSoupsSettleAsTheyDoUnderNaiveStepping(t *testing.T) {
	random := rand.New(rand.NewPCG(24, 6))
	for _, text := range []string{"B3/S23", "B36/S125", "B2/S34H", "B3/S2-i34q", "B017/S1"} {
		r, err := rule.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		soups := make([][]geom.Cell, 10)
		for i := range soups {
			for c := range naive.Soup(random, r, naive.Cell{X: -2, Y: 1}, 5, 5) {
				soups[i] = append(soups[i], geom.Cell(c))
			}
		}
		if settled := len(run(t, r, soups...)); 2*settled < len(soups) {
			t.Errorf("%v: only %d soups settled", r, settled)
		}
	}
}

// The glider is lifted long before it arrives. The lanes run from a miss on one side to a miss on the other.
func TestALiftedShipLandsBeforeItHits(t *testing.T) {
	var shots [][]geom.Cell
	for lane := int64(-9); lane <= 9; lane++ {
		shots = append(shots, append(draw(glider, 0, 0), draw(block, 90+lane, 90)...))
	}
	codes, misses := run(t, rule.Rule{}, shots...), 0
	for _, left := range codes {
		if slices.Equal(left, []string{"xq4_153", "xs4_33"}) {
			misses++
		}
	}
	if len(codes) != len(shots) || misses != len(shots)-12 {
		t.Errorf("%d of %d shots settled, and %d missed", len(codes), len(shots), misses)
	}
}

func TestLiftedShipsLandBeforeTheyMeet(t *testing.T) {
	var pairs [][]geom.Cell
	for lane := int64(-3); lane <= 3; lane++ {
		pairs = append(pairs, append(draw(glider, 0, 0), draw("OOO O.. .O.", 150+lane, 150)...))
	}
	if codes := run(t, rule.Rule{}, pairs...); len(codes) != len(pairs) {
		t.Errorf("%d of %d pairs settled", len(codes), len(pairs))
	}
}

func TestObjectsAreToldApartInAnyPhase(t *testing.T) {
	codes := run(t, rule.Rule{}, draw("OOOOOOOOOO", 0, 0), draw("OO.OO OO.OO", 0, 0), draw("O", 0, 0))
	want := map[int64][]string{0: {"xp15_4r4z4r4"}, 1: {"xs4_33", "xs4_33"}, 2: {}}
	if !maps.EqualFunc(codes, want, slices.Equal) {
		t.Errorf("got %v, want %v", codes, want)
	}
}

func TestWhatGrowsIsGivenUp(t *testing.T) {
	if codes := run(t, rule.Rule{}, draw("OOOOOOOO.OOOOO...OOO......OOOOOOO.OOOOO", 0, 0)); len(codes) > 0 {
		t.Errorf("two switch engines settled as %v", codes)
	}
}

func TestRunEndsWithAnError(t *testing.T) {
	endless := func(yield func(int64, []geom.Cell) bool) {
		for yield(0, draw(block, 0, 0)) {
		}
	}
	runner, full := New(rule.Rule{}, kernel.Portable, limits), errors.New("full")
	if err := runner.Run(t.Context(), endless, func(*Result) error { return full }); err != full {
		t.Errorf("got %v, want the report's error", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	if err := runner.Run(ctx, endless, func(*Result) error { cancel(); return nil }); err != context.Canceled {
		t.Errorf("got %v, want the context's error", err)
	}
}
