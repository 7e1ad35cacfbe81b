package hashlife_test

import (
	"errors"
	"fmt"
	"math/big"
	"runtime"
	"testing"
	"weak"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/naive"
	"github.com/life/life/hashlife/internal/steptest"
	"github.com/life/life/hashlife/rule"
)

func budgeted(bytes int64) *hashlife.Universe { return newUniverse(hashlife.Options{Memory: bytes}) }

func seededSoup(t *testing.T, u *hashlife.Universe, r rule.Rule, side int64, seed string) *hashlife.Pattern {
	return must(u.Soup(t.Context(), r, hashlife.SoupOptions{Width: side, Height: side, Density: 0.5, Seed: seed}))
}

func isMemoryError(err error) bool { return errors.As(err, new(*hashlife.MemoryError)) }

func TestSquaresWrittenUnderABudgetLoadUnderIt(t *testing.T) {
	if testing.Short() {
		t.Skip("needs more squares than a builder's allowance holds")
	}
	const budget = 4 << 20
	for name, side := range map[string]int64{"B3/S23": 4000, "Immigration": 1800} {
		p := seededSoup(t, budgeted(budget), ruleOf(name), side, "a")
		b, centre := budgeted(budget).NewTreeBuilder(p.Rule()), hashlife.Pt(0, 1)
		var added error
		written := p.EachSquare(centre, func(s hashlife.Square) bool { added = b.Add(s); return added == nil })
		q, err := b.Pattern(centre)
		if err = errors.Join(written, added, err); err != nil || !q.Equal(p) {
			t.Errorf("%s: %v, or other cells", name, err)
		}
	}
}

func TestASquareThatHadToBeForgottenIsAnErrorAndNotAHole(t *testing.T) {
	b := budgeted(1 << 20).NewTreeBuilder(life)
	for i := range uint64(400_000) {
		if err := b.Add(hashlife.Square{Level: 3, Leaf: true, Cells: i + 1}); err != nil {
			t.Fatal(err)
		}
	}
	if err := b.Add(hashlife.Square{Level: 4, Children: [4]uint32{1}}); !isMemoryError(err) {
		t.Errorf("naming the first square again: %v", err)
	}
	if err := b.Add(hashlife.Square{Level: 4, Children: [4]uint32{399_999}}); err != nil {
		t.Errorf("naming a recent one: %v", err)
	}
}

// tangle has few nodes, but vastly many squares on any other lattice.
func tangle(u *hashlife.Universe) *hashlife.Pattern {
	const nodes = 200
	random, b := seeded(2), u.NewTreeBuilder(life)
	for i := range uint32(98 * nodes) {
		s := hashlife.Square{Level: hashlife.Level(3 + i/nodes), Leaf: i < nodes, Cells: random.Uint64()}
		for j := range s.Children {
			s.Children[j] = (i/nodes-1)*nodes + 1 + random.Uint32N(nodes)
		}
		must(0, b.Add(s))
	}
	return must(b.Pattern(hashlife.Pt(0, 0)))
}

func TestATangleIsDrawnAnywhereButNotWrittenAnywhere(t *testing.T) {
	p := tangle(budgeted(2 << 20))
	box, _ := p.Bounds()
	third := new(big.Int).Div(box.Width, big.NewInt(3))
	var drawn float64
	for _, share := range p.Density(hashlife.Window{Corner: box.Corner().Sub(hashlife.Point{X: third, Y: third}), Scale: 97, Width: 12, Height: 12}).Live {
		drawn += share * 0x1p194
	}
	if population, _ := p.Population().Float64(); drawn < population*(1-1e-9) || drawn > population*(1+1e-9) {
		t.Errorf("%g cells are drawn, of %g", drawn, population)
	}
	everything := func(hashlife.Square) bool { return true }
	if err := p.EachSquare(hashlife.Pt(0, 0), everything); err != nil {
		t.Errorf("on its own lattice: %v", err)
	}
	if testing.Short() {
		return
	}
	if err := p.EachSquare(hashlife.Pt(1, 1), everything); !isMemoryError(err) {
		t.Errorf("on another: %v", err)
	}
}

func TestAJumpThatDoesNotFitAtOnceGoesInShorterSlices(t *testing.T) {
	if testing.Short() {
		t.Skip("takes many collections")
	}
	r := ruleOf("B2/S1")
	want := jump(seededSoup(t, budgeted(1<<30), r, 2000, "a"), 384)
	if got, err := seededSoup(t, budgeted(4<<20), r, 2000, "a").Advance(t.Context(), big.NewInt(384)); err != nil || !got.Equal(want) {
		t.Errorf("%v, or other cells", err)
	}
}

func TestTheDepthOfAPassCountsAgainstTheBudget(t *testing.T) {
	if testing.Short() {
		t.Skip("takes many collections")
	}
	gun := patternOf(budgeted(2<<20), life, drawn(gosper))
	reached := gun
	_, err := gun.AdvanceInSlices(t.Context(), tenTo(3000), func(p *hashlife.Pattern) { reached = p })
	if !isMemoryError(err) || reached.Generation().Cmp(tenTo(30)) < 0 {
		t.Errorf("got %v at generation %v", err, reached.Generation())
	}
}

func TestReservedMemoryIsNotAvailableUntilReleased(t *testing.T) {
	budget, most := steptest.Size[int64](32<<20, 2<<20), steptest.Size[int64](30<<20, 11<<19) // 4 MiB are free
	u := budgeted(budget)
	release := must(u.Reserve(most))
	if _, err := u.Reserve(most); !isMemoryError(err) {
		t.Errorf("a second reservation: %v", err)
	}
	side := steptest.Size[int64](9000, 2200)
	large := hashlife.SoupOptions{Width: side, Height: side, Density: 0.5}
	if _, err := u.Soup(t.Context(), life, large); !isMemoryError(err) {
		t.Errorf("a soup beside it: %v", err)
	}
	release()
	release()
	must(u.Soup(t.Context(), life, large))
	if _, err := u.Reserve(budget + 8<<20); !isMemoryError(err) {
		t.Errorf("more than the budget: %v", err)
	}
}

// This one is for the race detector: nothing but the pattern's death tells the
// second goroutine that the first has finished.
func TestNodesAreReusedOnlyAfterTheirLastRead(t *testing.T) {
	u := budgeted(2 << 20)
	p, population := seededSoup(t, u, life, 300, "read"), make(chan int64)
	dead := weak.Make(p)
	go func(p *hashlife.Pattern) { population <- p.Population().Int64() }(p)
	for dead.Value() != nil {
		runtime.GC()
	}
	for i := 0; u.Stats().Collections < 3; i++ {
		seededSoup(t, u, life, 300, fmt.Sprint(i))
	}
	if got, want := <-population, seededSoup(t, u, life, 300, "read").Population().Int64(); got != want {
		t.Errorf("population %d, want %d", got, want)
	}
}

func TestForcedTilesGiveWayWhenTheyDoNotFit(t *testing.T) {
	if testing.Short() {
		t.Skip("takes many collections")
	}
	r := ruleOf("B2/S")
	u := newUniverse(hashlife.Options{Memory: 1 << 20, Stepper: hashlife.StepperTiles})
	want := jump(seededSoup(t, budgeted(1<<30), r, 8, "a"), 900)
	if got := jump(seededSoup(t, u, r, 8, "a"), 900); !got.Equal(want) || len(u.Stats().Steppers) != 2 {
		t.Errorf("other cells, or the steppers %v", u.Stats().Steppers)
	}
	if _, err := seededSoup(t, u, r, 8, "a").Advance(t.Context(), big.NewInt(1e6)); !isMemoryError(err) {
		t.Errorf("got %v", err)
	}
}

// Counting a shape's states may call the collector, which waits for every edit.
func TestMatchingUnderAFullBudgetEnds(t *testing.T) {
	u, shape := budgeted(2<<20), naive.World{}
	for i := range int64(400) {
		shape[naive.Cell{X: i%20*128 + i/20, Y: i/20*128 + i%20}] = 199
	}
	p := patternOf(u, ruleOf("/2/200"), shape)
	var releases []func()
	for release, err := u.Reserve(64 << 10); err == nil; release, err = u.Reserve(64 << 10) {
		releases = append(releases, release)
	}
	if _, err := p.Match(p); !isMemoryError(err) {
		t.Errorf("without room: %v", err)
	}
	for _, release := range releases {
		release()
	}
	checkCells(t, must(p.Match(p)), naive.World{{}: 1})
}
