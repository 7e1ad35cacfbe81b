package choose

import (
	"context"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/internal/naive"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/pace"
	"github.com/life/life/hashlife/internal/step"
	"github.com/life/life/hashlife/internal/steptest"
	"github.com/life/life/hashlife/internal/store"
	"github.com/life/life/hashlife/internal/tree"
	"github.com/life/life/hashlife/internal/world"
	"github.com/life/life/hashlife/rule"
)

var life rule.Rule

// A bench is a Chooser with a store of its own.
type bench struct {
	*testing.T
	*Chooser
	workspace *tree.Workspace
}

func newBench(t *testing.T, forced Kind, budget int64, threads int) bench {
	s := store.New(budget, threads)
	return bench{t, New(step.New(s, kernel.Auto, threads), forced), tree.NewWorkspace(s)}
}

func (b bench) world(r rule.Rule, cells naive.World) world.World {
	return steptest.World(b.workspace, r, 1, cells)
}

func (b bench) run(w world.World, n int64) world.World {
	b.Helper()
	return b.runBy(b.Stepper(w, big.NewInt(n)), w, n)
}

func (b bench) runBy(s world.Stepper, w world.World, n int64) world.World {
	b.Helper()
	w, err := pace.Run(b.Context(), s, w, big.NewInt(n), nil)
	if err != nil {
		b.Fatal(err)
	}
	return w
}

// expect fails the test unless got is what Hashlife alone makes of cells in n generations.
func expect(t *testing.T, got world.World, cells naive.World, n int64) {
	t.Helper()
	alone := newBench(t, Hashlife, 1<<30, 2)
	want := alone.run(alone.world(got.Rule, cells), n)
	if !got.Cells.Equal(want.Cells) || !num.Equal(got.Generation, want.Generation) {
		t.Errorf("%v: other cells, at generation %v", got.Rule, got.Generation)
	}
	if alone.Used.Has(Tiles) || alone.Used.Has(Streams) || alone.Used.Has(Sweep) {
		t.Error("a rival was used though Hashlife was forced")
	}
}

func soup(r rule.Rule, side int64) naive.World {
	return naive.Soup(rand.New(rand.NewPCG(1, 1)), r, naive.Cell{X: 9, Y: -300}, side, side)
}

func streams(ships int, lanes int64) naive.World {
	return steptest.Streams(rand.New(rand.NewPCG(1, 1)), steptest.Headings[0], ships, lanes, 0)
}

// fickle is a run that changes hands at random, after steps of random lengths.
type fickle struct {
	*Stepper
	random  *rand.Rand
	longest int64
}

func (f fickle) Step(ctx context.Context, w world.World, slice, left *big.Int) (world.Outcome, error) {
	most := big.NewInt(1 + f.random.Int64N(f.longest))
	slice, left = num.Min(slice, most), num.Min(left, most)
	if r := f.rivals[f.random.IntN(len(f.rivals))]; f.turn == nil && r.Suits(w) && f.random.IntN(2) == 0 {
		return f.giveTurn(ctx, r, w, slice, left)
	} else if f.turn != nil {
		f.turn.over = f.random.IntN(2) == 0
	}
	return f.Stepper.Step(ctx, w, slice, left)
}

func TestChangingHandsAtRandomLeavesTheAnswerAlone(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	try := func(i int, r rule.Rule, cells naive.World, n int64) {
		b := newBench(t, Auto, []int64{2 << 20, 64 << 20}[i%2], 1+i%3)
		w := b.world(r, cells)
		got := b.runBy(fickle{b.Stepper(w, big.NewInt(n)).(*Stepper), random, n / 40}, w, n)
		expect(t, got, cells, n)
		if !got.Cells.Empty() && (!b.Used.Has(Sweep) || b.Used.Has(Tiles) != (world.Planes(r) == 1) || b.Used.Has(Streams) != (r == life)) {
			t.Errorf("%v: the steppers used were %b", r, b.Used.bits.Load())
		}
	}
	for i, r := range naive.Rules(random) {
		try(i, r, soup(r, 30), 400)
	}
	for i, lanes := range []int64{3, 7, 9, 30} {
		try(i, life, streams(20, lanes), 4000)
	}
}

func TestAForcedStepperIsUsedWhereItSuits(t *testing.T) {
	for _, r := range naive.Rules(rand.New(rand.NewPCG(3, 3))) {
		for kind, suits := range map[Kind]bool{Streams: r == life, Tiles: world.Planes(r) == 1, Sweep: true} {
			b := newBench(t, kind, 64<<20, 1)
			if b.run(b.world(r, soup(r, 20)), 40); b.Used.Has(kind) != suits {
				t.Errorf("%v: stepper %d was used: %v", r, kind, !suits)
			}
		}
	}
}

func TestASoupGoesToTilesAndStillReachesAnyGeneration(t *testing.T) {
	if testing.Short() {
		t.Skip("runs a large soup twice")
	}
	b, cells := newBench(t, Auto, 1<<30, 2), soup(life, 1500)
	if expect(t, b.run(b.world(life, cells), 1e18), cells, 1e18); !b.Used.Has(Tiles) {
		t.Error("tiles were not used")
	}
}

func TestStreamsThatPassAreFoundInOneRunOrMany(t *testing.T) {
	cells, n := streams(steptest.Size(400, 200), 40), steptest.Size[int64](1<<14, 1<<13)
	for _, runs := range steptest.Size([]int64{1, 64}, []int64{32}) {
		b := newBench(t, Auto, 1<<30, 1)
		w := b.world(life, cells)
		for range runs {
			w = b.run(w, n/runs)
		}
		if expect(t, w, cells, n); !b.Used.Has(Streams) {
			t.Errorf("%d runs: streams were not used", runs)
		}
	}
}
