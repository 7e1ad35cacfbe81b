package analysis_test

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/apgcode"
	"github.com/life/life/hashlife/internal/naive"
	"github.com/life/life/hashlife/rule"
)

func cellsIn(ash analysis.Ash) (cells int64) {
	for _, object := range ash.Objects {
		cells += object.Cells.Int64()
	}
	return cells
}

func (b bench) wantAsh(p *hashlife.Pattern, limit *big.Int, want string) {
	b.Helper()
	ash := b.census(p, limit)
	got := fmt.Sprintf("%v at %v:", ash.Population, ash.Lifespan)
	for _, object := range ash.Objects {
		got += fmt.Sprintf(" %v %s", object.Count, object.Apgcode)
	}
	if got != want {
		b.Errorf("got  %s\nwant %s", got, want)
	}
}

const rPentominoAsh = "116 at 1103: 8 xs4_33 6 xq4_153 4 xs6_696 4 xp2_7 1 xs7_2596 1 xs6_356 1 xs5_253"

func TestCensusOfKnownPatterns(t *testing.T) {
	for _, test := range []struct{ name, rule, picture, want string }{
		{"R-pentomino", "B3/S23", rPentomino, rPentominoAsh},
		{"in two colours", "Immigration", ".XO OX. .O.", rPentominoAsh},
		{"diehard", "B3/S23", diehard, "0 at 130:"},
		{"traffic light", "B3/S23", ".O. OOO .O.", "12 at 6: 4 xp2_7"},
		{"bi-block", "B3/S23", "OO.OO OO.OO", "8 at 0: 2 xs4_33"},
		{"beacon", "B3/S23", "OO.. O... ...O ..OO", "6 at 0: 1 xp2_318c"},
		{"aircraft carrier", "B3/S23", "OO.. O..O ..OO", "6 at 0: 1 xs6_39c"},
		{"block on table", "B3/S23", "..OO ..OO .... OOOO O..O", "10 at 0: 1 xs10_32qr"},
		{"ships of two periods", "B2/S", ".O......O. O........O O........O .O......O.", "8 at 0: 2 xq1_69"},
		{"glider on a Klein bottle", "B3/S23:K20*,20", glider, "5 at 0: 1 xq4_153"},
	} {
		t.Run(test.name, func(t *testing.T) {
			b := newBench(t, test.rule)
			b.wantAsh(b.draw(test.picture), nil, test.want)
		})
	}
}

func TestCensusMendsObjectsAcrossTheEdgesOfATorus(t *testing.T) {
	b := newBench(t, "B3/S23:T20,20")
	corners := []naive.World{world("O", -10, -10), world("O", 9, -10), world("O", -10, 9), world("O", 9, 9)}
	b.wantAsh(b.build(append(corners, world(blinker, 0, 0))...), nil, "7 at 0: 1 xs4_33 1 xp2_7")
}

func TestShipsEscapeAlongATube(t *testing.T) {
	b := newBench(t, "B3/S23:T0,20")
	b.wantAsh(b.build(world(lwss, -20, 0), world(block, 0, 0), world(glider, 20, 0)), nil, "18 at 0: 1 xq4_6frc 1 xq4_153 1 xs4_33")
}

// What happens on a tube is the same, 80 generations later, for each lap further off.
func TestAFarMeetingOnATubeIsSkippedTo(t *testing.T) {
	skipIfShort(t)
	b, hits := newBench(t, "B3/S23:T0,20"), 0
	for top := int64(-10); top < 9; top += 3 {
		near := b.census(b.build(world(glider, 0, 0), world(block, 20, top)), nil)
		far, want := b.build(world(glider, 0, 0), world(block, 20+1e9, top)), near.Lifespan.Int64()
		if want > 0 {
			b.wantUnsettled(far, nil, analysis.Unknown)
			want, hits = want+4e9, hits+1
		}
		if got := b.census(far, power(10, 10)); got.Lifespan.Int64() != want || fmt.Sprint(got.Objects) != fmt.Sprint(near.Objects) {
			t.Errorf("row %d: got %v, want %v at %d", top, got, near.Objects, want)
		}
	}
	if hits == 0 || hits == 7 {
		t.Errorf("%d of 7 gliders hit", hits)
	}
}

func TestCensusKeepsToTheBudget(t *testing.T) {
	skipIfShort(t)
	const budget = 8 << 20
	b := bench{t, must(hashlife.New(hashlife.Options{Threads: 1, Memory: budget})), rule.Rule{}}
	b.wantAsh(tiled(b.draw(block), 3, 10), nil, "4194304 at 0: 1048576 xs4_33")

	maze := must(b.universe.Soup(t.Context(), must(rule.Parse("B3/S12345:T500,500")), hashlife.SoupOptions{Width: 500, Height: 500, Density: 0.5}))
	_, err := analysis.Census(t.Context(), maze, analysis.Options{})
	if _, full := errors.AsType[*hashlife.MemoryError](err); !full {
		t.Errorf("a maze of 130,000 cells: %v", err)
	}
	if _, err := b.universe.Reserve(budget); err != nil {
		t.Errorf("memory was not given back: %v", err)
	}
}

// A table is stable only with a neighbour across the empty row.
func TestANarrowLaneDoesNotCutAnObject(t *testing.T) {
	b := newBench(t, "B3/S23")
	b.wantAsh(b.draw(strings.Repeat("O..O OOOO .... OOOO O..O .... ", 701)), nil, "8412 at 0: 701 xs12_raar")
}

func TestAShipThatWillHitSomethingHasNotEscaped(t *testing.T) {
	skipIfShort(t)
	b, far := newBench(t, "B3/S23"), power(10, 30)
	aimed := func(sideways int64) *hashlife.Pattern {
		return must(b.draw(glider).Union(b.build(world(block, sideways, 0)).Shift(hashlife.Point{X: far, Y: far})))
	}
	b.wantAsh(aimed(20), nil, "9 at 0: 1 xq4_153 1 xs4_33")
	b.wantAsh(b.build(world(glider, 0, 0), world(block, 10, 10)), nil, "0 at 30:")
	b.wantAsh(aimed(0), power(10, 31), "0 at 3999999999999999999999999999990:")
	b.wantUnsettled(aimed(0), nil, analysis.Unknown)
}

func (b bench) wantUnsettled(p *hashlife.Pattern, limit *big.Int, kind analysis.Kind) {
	b.Helper()
	_, err := analysis.Census(b.Context(), p, analysis.Options{Limit: limit})
	if unsettled, is := errors.AsType[*analysis.UnsettledError](err); !is || unsettled.Kind != kind {
		b.Errorf("got error %v, want an unsettled %v", err, kind)
	}
}

func TestCensusRefusesWhatDoesNotSettle(t *testing.T) {
	skipIfShort(t)
	b := newBench(t, "B3/S23")
	b.wantUnsettled(b.draw(gosperGun), nil, analysis.Gun)
	b.wantUnsettled(b.draw(rPentomino), big.NewInt(1102), analysis.Unknown)
	b.wantAsh(b.draw(rPentomino), big.NewInt(1103), rPentominoAsh)
}

// Two objects that end as if they had never met have settled only after the
// last generation in which they made a difference to each other.
func TestLifespanIncludesATouchThatLeavesNoTrace(t *testing.T) {
	b, touches := newBench(t, "B3/S23"), 0
	for _, top := range []int64{-8, -6, 10, 12} {
		hwss := world("...OO.. .O....O O...... O.....O OOOOOO.", 24, 0)
		pentadecathlon := world("..O....O.. OO.OOOO.OO ..O....O..", 0, top)
		want, same := lastDifference(b, hwss, pentadecathlon, 100)
		if got := b.census(b.build(hwss, pentadecathlon), nil).Lifespan; !same || got.Int64() != want {
			t.Errorf("row %d: got lifespan %v, want %d", top, got, want)
		}
		touches += min(int(want), 1)
	}
	if touches == 0 {
		t.Error("no pair touched")
	}
}

// lastDifference returns the generation from which two objects together are as
// each would be alone, if they are so after the given time.
func lastDifference(b bench, first, second naive.World, generations int) (from int64, same bool) {
	both := maps.Clone(first)
	maps.Copy(both, second)
	for n := range generations {
		first, second, both = first.Advance(b.rule, n, 1), second.Advance(b.rule, n, 1), both.Advance(b.rule, n, 1)
		apart := maps.Clone(first)
		if maps.Copy(apart, second); !maps.Equal(apart, both) {
			from = int64(n) + 2
		}
	}
	return from, from <= int64(generations)
}

func TestCensusOfPeriodsWithNoSmallCommonMultiple(t *testing.T) {
	skipIfShort(t)
	b := newBench(t, "B3/S23")
	p, want := b.build(world(glider, 300, 100)), map[int64]bool{4: true}
	for i, code := range []string{"xp138_w8gw259r84z79431y1go4iszx42rik8w12", "xp14_j9d0d9j", "xp15_4r4z4r4", "xp8_gk2gb3z11"} {
		p = must(p.Union(must(apgcode.Decode(b.universe, b.rule, code)).Shift(hashlife.Pt(40*int64(i), 0))))
		want[int64(apgcode.Period(code))] = true
	}
	ash := b.census(p, big.NewInt(100))
	for _, object := range ash.Objects {
		delete(want, object.Period)
	}
	if ash.Lifespan.Sign() != 0 || len(ash.Objects) != 5 || len(want) != 0 {
		t.Errorf("got %+v", ash)
	}
}

func TestCensusOfAHugePopulation(t *testing.T) {
	b := newBench(t, "B3/S23")
	count := power(4, 30)
	want := fmt.Sprintf("%v at 0: %v xs4_33 %[2]v xp2_7", new(big.Int).Mul(count, big.NewInt(7)), count)
	b.wantAsh(tiled(b.build(world(block, 0, 0), world(blinker, 6, 3)), 16, 30), nil, want)
}

// Under any rule, each object named must exist alone with the period claimed.
func TestObjectsStandAlone(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 4))
	for _, ruleText := range some(2, "B36/S125", "B3678/S34678", "B2-a/S12", "B2/S34H", "B3/S013V", "B013468/S02", "B368/S245") {
		b, objects := newBench(t, ruleText), 0
		for try := 0; try < share(10) || objects == 0 && try < 50; try++ {
			p := b.build(naive.Soup(random, b.rule, naive.Cell{}, 10, 10))
			ash, err := analysis.Census(t.Context(), p, analysis.Options{Limit: big.NewInt(200)})
			if _, unsettled := errors.AsType[*analysis.UnsettledError](err); unsettled {
				continue
			}
			if err != nil || cellsIn(ash) != b.advance(p, ash.Lifespan.Int64()).Population().Int64() {
				t.Fatalf("%s: got %+v, %v", ruleText, ash, err)
			}
			for _, object := range ash.Objects {
				objects++
				id := b.identify(must(apgcode.Decode(b.universe, b.rule, object.Apgcode)), nil)
				if id.Start.Sign() != 0 || id.Period != object.Period || id.Kind != object.Kind {
					t.Errorf("%s: %+v alone is %s", ruleText, object, describe(id))
				}
			}
		}
		if objects == 0 {
			t.Errorf("%s: no soup left anything", ruleText)
		}
	}
}

// The expected figures are Catagolue's for B3/S23 with no symmetry.
func TestSoupsLeaveThePublishedMixOfObjects(t *testing.T) {
	skipIfShort(t)
	const soups = 120
	b, counts, total := newBench(t, "B3/S23"), map[string]float64{}, 0.0
	for i := range soups {
		ash := b.census(must(b.universe.Soup(t.Context(), b.rule, hashlife.SoupOptions{Density: 0.5, Seed: fmt.Sprint(i)})), nil)
		if cellsIn(ash) != ash.Population.Int64() {
			t.Errorf("soup %d: the objects have %d of %v cells", i, cellsIn(ash), ash.Population)
		}
		for _, object := range ash.Objects {
			counts[object.Apgcode] += float64(object.Count.Int64())
			total += float64(object.Count.Int64())
		}
	}
	if mean := total / soups; math.Abs(mean-21.8) > 5 {
		t.Errorf("got %.1f objects a soup", mean)
	}
	for code, want := range map[string]float64{"xs4_33": 0.31, "xp2_7": 0.29, "xs6_696": 0.16, "xq4_153": 0.09} {
		if got := counts[code] / total; math.Abs(got-want) > 0.03 {
			t.Errorf("%s: got a share of %.3f, want %.2f", code, got, want)
		}
	}
}
