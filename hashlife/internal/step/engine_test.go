package step

import (
	"context"
	"errors"
	"math/big"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/internal/naive"
	"github.com/life/life/hashlife/internal/steptest"
	"github.com/life/life/hashlife/internal/store"
	"github.com/life/life/hashlife/internal/tree"
	"github.com/life/life/hashlife/internal/world"
	"github.com/life/life/hashlife/rule"
)

func newEngine(budget int64, threads int) (*Engine, *tree.Workspace) {
	s := store.New(budget, threads)
	return New(s, kernel.Auto, threads), tree.NewWorkspace(s)
}

func jump(t *testing.T, e *Engine, w world.World, n int64) world.Outcome {
	t.Helper()
	outcome, err := e.Step(t.Context(), w, big.NewInt(n), big.NewInt(n))
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

func soup(f *tree.Workspace, side int64) world.World {
	return steptest.World(f, rule.Rule{}, 0, naive.Soup(rand.New(rand.NewPCG(1, 1)), rule.Rule{}, naive.Cell{}, side, side))
}

func TestOnePassTakesAnyCountUnderAnyLaw(t *testing.T) {
	e, f := newEngine(64<<20, 1)
	random := rand.New(rand.NewPCG(2, 2))
	for _, r := range naive.Rules(random) {
		cells, from := naive.Soup(random, r, naive.Cell{X: -40, Y: 25}, 9, 14), random.IntN(2)
		start := steptest.World(f, r, from, cells)
		done := 0
		for _, n := range []int{1, 15, 16, 17, 32, 37} { // on each side of what the kernel takes at once
			cells, done = cells.Advance(r, from+done, n-done), n
			steptest.Expect(t, jump(t, e, start, int64(n)).World, from+n, cells)
		}
	}
}

func TestARepeatedPassIsRemembered(t *testing.T) {
	e, f := newEngine(64<<20, 1)
	start := soup(f, 60)
	first := jump(t, e, start, 1000)
	if worked := e.workers[0].worked; worked == 0 || first.Longest != 9 {
		t.Errorf("the first pass worked %d squares, and got through 2^%d generations", worked, first.Longest)
	}
	if again := jump(t, e, start, 1000); e.workers[0].worked != 0 || !again.Cells.Equal(first.Cells) {
		t.Errorf("the second pass worked %d squares, or gave other cells", e.workers[0].worked)
	}
}

// A square of stacks and a larger one of plain leaves have the same depth, and share a memo.
func TestStacksAreNotTakenForSquares(t *testing.T) {
	e, f := newEngine(64<<20, 1)
	r, err := rule.Parse("Immigration")
	if err != nil {
		t.Fatal(err)
	}
	for _, second := range []bool{true, false} {
		cells := naive.World{}
		for x := range int64(3) {
			if cells[naive.Cell{X: 5 + x, Y: 5}] = 2; !second {
				cells[naive.Cell{X: 5 + x, Y: 5}], cells[naive.Cell{X: 37 + x, Y: 5}] = 1, 1
			}
		}
		steptest.Expect(t, jump(t, e, steptest.World(f, r, 0, cells), 3).World, 3, cells.Advance(r, 0, 3))
	}
}

func TestHelpersAndCollectionsLeaveTheAnswerAlone(t *testing.T) {
	alone, f := newEngine(64<<20, 1)
	want := jump(t, alone, soup(f, 400), 6000)
	workerPool, f := newEngine(1<<20, 2)
	got := jump(t, workerPool, soup(f, 400), 6000)
	if !got.Cells.Equal(want.Cells) || len(workerPool.workers) != 2 || workerPool.store.Collections() == 0 {
		t.Errorf("other cells, or %d workers and %d collections", len(workerPool.workers), workerPool.store.Collections())
	}
}

func TestAPassThatWaitsForItsTurnCanBeCancelled(t *testing.T) {
	e, f := newEngine(64<<20, 1)
	e.turn <- struct{}{}
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	if _, err := e.Step(ctx, soup(f, 10), big.NewInt(1), big.NewInt(1)); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}
