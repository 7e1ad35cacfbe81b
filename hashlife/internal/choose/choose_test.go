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

type bench struct {
	*testing.T
	engine *step.Engine
	forest *tree.Forest
	used   *Kinds
}

func newBench(t *testing.T, budget int64, threads int) bench {
	s := store.New(budget, threads)
	return bench{t, step.New(s, kernel.Auto, threads), tree.NewForest(s), new(Kinds)}
}

func (b bench) run(s *Stepper, w world.World, n *big.Int) world.World {
	b.Helper()
	w, err := pace.Run(context.Background(), s, w, n, nil)
	if err != nil {
		b.Fatal(err)
	}
	return w
}

func (b bench) soup(r rule.Rule, side int64) world.World {
	return steptest.World(b.forest, r, 1, naive.Soup(rand.New(rand.NewPCG(1, 1)), r, naive.Cell{X: 9, Y: -300}, side, side))
}

// fickle is a stepper that changes over at random, after slices of random lengths.
type fickle struct {
	*Stepper
	random *rand.Rand
}

func (f fickle) Step(ctx context.Context, w world.World, slice, left *big.Int) (world.Outcome, error) {
	most := big.NewInt(1 + f.random.Int64N(40))
	if f.field != nil {
		left = num.Min(left, most)
	}
	return f.Stepper.Step(ctx, w, num.Min(slice, most), left)
}

func TestChangingOverAtRandomLeavesTheAnswerAlone(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for i, r := range naive.Rules(random) {
		b, n := newBench(t, []int64{1 << 20, 64 << 20}[i%2], 1+i%3), big.NewInt(300)
		want := b.run(New(b.engine, NewScout(b.engine), Hashlife, new(Kinds)), b.soup(r, 60), n)
		s := New(b.engine, NewScout(b.engine), Auto, b.used)
		s.meddle = func() bool { return random.IntN(2) == 0 }
		got, err := pace.Run(t.Context(), fickle{s, random}, b.soup(r, 60), n, nil)
		if err != nil || !got.Cells.Equal(want.Cells) || !num.Equal(got.Generation, want.Generation) {
			t.Errorf("%v: %v, or other cells", r, err)
		}
		if !want.Cells.Empty() && b.used.Has(Tiles) != (r.Species() == 1) {
			t.Errorf("%v: tiles were used: %v", r, b.used.Has(Tiles))
		}
	}
}

func TestASoupGoesToTilesAndStillReachesAnyGeneration(t *testing.T) {
	if testing.Short() {
		t.Skip("runs a large soup three times")
	}
	far := big.NewInt(1e18)
	b, alone := newBench(t, 1<<30, 2), newBench(t, 1<<30, 2)
	got := b.run(New(b.engine, NewScout(b.engine), Auto, b.used), b.soup(rule.Rule{}, 1500), far)
	want := alone.run(New(alone.engine, NewScout(alone.engine), Hashlife, alone.used), alone.soup(rule.Rule{}, 1500), far)
	if !got.Cells.Equal(want.Cells) || !b.used.Has(Tiles) || alone.used.Has(Tiles) {
		t.Errorf("other cells, or tiles were used: %v by choice, %v against it", b.used.Has(Tiles), alone.used.Has(Tiles))
	}
}
