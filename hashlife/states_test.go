package hashlife_test

import (
	"maps"
	"math/big"
	"strings"
	"testing"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/naive"
	"github.com/life/life/hashlife/internal/steptest"
	"github.com/life/life/hashlife/rule"
)

func TestManyStatesMatchNaiveStepper(t *testing.T) {
	random := seeded(16)
	var universes []*hashlife.Universe
	for _, k := range kernelsHere() {
		universes = append(universes, newUniverse(hashlife.Options{Kernel: k, Memory: 4 << 20}))
	}
	rules := naive.ManyStateRules(random)
	for _, states := range []string{"4", "5", "9", "10", "33", "34", "129"} { // each width of age, full or just begun
		rules = append(rules, ruleOf("345/2/"+states))
	}
	for i, r := range rules {
		if i%steptest.Size(1, 5) != 0 {
			continue
		}
		want := randomWorld(random, r, 24)
		start, done := want, 0
		for _, n := range []int{1 + random.IntN(3), 17 + random.IntN(20)} {
			want, done = want.Advance(r, done, n-done), n
			for _, u := range universes {
				checkCells(t, jump(patternOf(u, r, start), int64(n)), want)
			}
		}
	}
}

// Squares that have only states 1 and 2 take a shorter way.
func TestTrailsMatchNaiveStepper(t *testing.T) {
	random, r := seeded(21), ruleOf("LifeHistory")
	start := naive.Soup(random, ruleOf("Immigration"), naive.Cell{}, 40, 40)
	n := steptest.Size(37, 17)
	for _, far := range []uint8{1, 5} {
		start[naive.Cell{X: 60, Y: 20}] = far
		want := start.Advance(r, 0, n)
		for _, k := range kernelsHere() {
			checkCells(t, jump(patternOf(newUniverse(hashlife.Options{Kernel: k}), r, start), int64(n)), want)
		}
	}
}

func TestManyStatesOnGridsMatchNaiveStepper(t *testing.T) {
	random := seeded(17)
	for _, k := range kernelsHere() {
		u := newUniverse(hashlife.Options{Kernel: k})
		for _, r := range naive.ManyStateRules(random) {
			if testing.Short() && random.IntN(10) != 0 {
				continue
			}
			small, wide, vast := naive.Grids(random, 1, 12), naive.Grids(random, 60, 70), naive.Grids(random, 1e9, 2e9-1)
			i := random.IntN(len(small))
			filledGrid(random, r.WithGrid(small[i])).check(t, u, random.IntN(40))
			filledGrid(random, r.WithGrid(wide[i])).check(t, u, 2)
			patchesAtEdges(random, r.WithGrid(vast[i])).check(t, u, 1+random.IntN(6))
		}
	}
}

// Small leaves have a tree of their own, which the collector must keep while it is in use.
func TestTablesSurviveCollections(t *testing.T) {
	r, n := ruleOf("B34/S34Super"), steptest.Size[int64](200, 112)
	tight, roomy := newUniverse(hashlife.Options{Memory: steptest.Size[int64](2<<20, 1<<20)}), newUniverse(hashlife.Options{})
	if !jump(squareSoup(tight, r, 100), n).Equal(jump(squareSoup(roomy, r, 100), n)) || tight.Stats().Collections == 0 {
		t.Errorf("the cells depend on the budget, after %d collections", tight.Stats().Collections)
	}
}

// What one step remembers of small leaves must serve the next, or be forgotten, across collections and rules.
func TestTablesStepOnFromWhatTheyRemember(t *testing.T) {
	tight := newUniverse(hashlife.Options{Memory: steptest.Size[int64](2<<20, 1<<20)})
	soup := squareSoup(tight, ruleOf("B34/S34"), 100)
	super, history := soup.WithRule(ruleOf("B34/S34Super")), soup.WithRule(ruleOf("B34/S34History"))
	for i := range steptest.Size(40, 12) {
		super, history = jump(super, 7), jump(history, 7)
		if i%8 == 0 {
			jump(must(super.Convert(ruleOf("WireWorld"))), 3)
		}
	}
	if !super.WithRule(history.Rule()).Equal(history) || tight.Stats().Collections == 0 {
		t.Errorf("Super and History differ, after %d collections", tight.Stats().Collections)
	}
}

func TestWireWorldClockKeepsTimeForEver(t *testing.T) {
	ring := naive.World{{X: 1, Y: 0}: 2, {X: 2, Y: 0}: 1, {X: 3, Y: 1}: 3, {X: 2, Y: 2}: 3, {X: 1, Y: 2}: 3, {X: 0, Y: 1}: 3}
	r := ruleOf("WireWorld")
	p := patternOf(newUniverse(hashlife.Options{}), r, ring)
	checkCells(t, must(p.Advance(t.Context(), tenTo(50))), ring.Advance(r, 0, 4)) // 10^50 is 4 modulo 6
}

func TestAWallKillsAGlider(t *testing.T) {
	cells := drawn(glider)
	for y := range int64(40) {
		cells[naive.Cell{X: 12, Y: y}] = rule.Wall
	}
	p := must(patternOf(newUniverse(hashlife.Options{}), ruleOf("LifeHistory"), cells).Advance(t.Context(), tenTo(20)))
	if box, _ := p.Bounds(); p.Population().Sign() != 0 || p.PopulationOf(rule.Wall).Int64() != 40 || box.Width.Int64() != 13 {
		t.Errorf("%v live cells are left, in %v", p.Population(), box)
	}
}

func TestChangingTheRuleChangesStates(t *testing.T) {
	u, row := newUniverse(hashlife.Options{}), func(states ...uint8) naive.World {
		w := naive.World{}
		for x, state := range states {
			if state != 0 {
				w[naive.Cell{X: int64(9 * x)}] = state
			}
		}
		return w
	}
	marked := patternOf(u, ruleOf("LifeSuper"), row(1, 2, 3, 6, 25))
	checkCells(t, must(marked.Convert(life)), row(1, 0, 1, 0, 1))
	checkCells(t, must(marked.Convert(ruleOf("/2/99"))), row(1, 0, 1, 0, 1))
	checkCells(t, marked.WithRule(ruleOf("/2/26")), row(1, 2, 3, 6, 25))
	checkCells(t, marked.WithRule(ruleOf("/2/25")), row(1, 1, 1, 1, 1))
	checkCells(t, must(must(marked.Crop(hashlife.Box(0, 0, 20, 1))).Convert(ruleOf("LifeHistory"))), row(1, 2, 3))
	checkCells(t, must(u.Empty(life).Union(marked)), row(1, 0, 1, 0, 1))
	if _, err := marked.Convert(ruleOf("LifeHistory")); err == nil || !strings.Contains(err.Error(), "state 25") {
		t.Errorf("History took state 25: %v", err)
	}
	if u.NewBuilder(ruleOf("WireWorld")).Add(hashlife.Run{Length: 1, State: 4}) == nil {
		t.Error("WireWorld took state 4")
	}
}

func TestOverlappingRunsKeepTheHigherState(t *testing.T) {
	random, r := seeded(18), ruleOf("/2/200")
	b, want := newUniverse(hashlife.Options{}).NewBuilder(r), naive.World{}
	for range 60 {
		run := hashlife.Run{X: random.Int64N(90), Y: random.Int64N(3), Length: []int64{20, 9000}[random.IntN(10)/9], State: hashlife.State(1 + random.IntN(199))}
		if err := b.Add(run); err != nil {
			t.Fatal(err)
		}
		for i := range run.Length {
			cell := naive.Cell{X: run.X + i, Y: run.Y}
			want[cell] = max(want[cell], uint8(run.State))
		}
	}
	checkCells(t, must(b.Pattern()), want)
}

func TestChangesAreTheCellsWhoseStatesDiffer(t *testing.T) {
	random, r, u := seeded(20), ruleOf("/2/6"), newUniverse(hashlife.Options{})
	before, after := naive.Soup(random, r, naive.Cell{}, 70, 40), naive.Soup(random, r, naive.Cell{X: 9}, 70, 40)
	want := maps.Clone(before)
	maps.Copy(want, after)
	maps.DeleteFunc(want, func(c naive.Cell, _ uint8) bool { return before[c] == after[c] })
	p := patternOf(u, r, before)
	checkCells(t, must(p.Changes(patternOf(u, r, after))), want)
	checkCells(t, must(p.Changes(p)), naive.World{})
}

func TestAPixelShowsItsLowestLiveStateOrElseItsHighest(t *testing.T) {
	random, r := seeded(19), ruleOf("LifeSuper")
	cells := naive.World{}
	for range 300 {
		cells[naive.Cell{X: random.Int64N(600), Y: random.Int64N(600)}] = uint8(1 + random.IntN(25))
	}
	p := patternOf(newUniverse(hashlife.Options{}), r, cells)
	for scale := range 9 {
		const side = 100
		left, top := random.Int64N(60)-30, random.Int64N(60)-30
		want, got := map[int64]uint8{}, map[int64]uint8{}
		for c, state := range cells {
			x, y := (c.X-left)>>scale, (c.Y-top)>>scale
			old := want[y*side+x]
			if min(x, y) >= 0 && max(x, y) < side && (r.Alive(state) && (!r.Alive(old) || state < old) || !r.Alive(old) && state > old) {
				want[y*side+x] = state
			}
		}
		raster := p.Density(hashlife.Window{Corner: hashlife.Point{X: big.NewInt(left), Y: big.NewInt(top)}, Scale: hashlife.Level(scale), Width: side, Height: side})
		for i, state := range raster.States {
			if state != 0 || raster.Live[i] > 0 {
				got[int64(i)] = uint8(state)
			}
		}
		if !maps.Equal(got, want) {
			t.Errorf("at scale %d: got %v, want %v", scale, got, want)
		}
	}
}
