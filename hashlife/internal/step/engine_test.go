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
	"github.com/life/life/hashlife/internal/store"
	"github.com/life/life/hashlife/internal/tree"
	"github.com/life/life/hashlife/internal/world"
	"github.com/life/life/hashlife/rule"
)

func newEngine(budget int64, threads int) (*Engine, *tree.Forest) {
	s := store.New(budget, threads)
	return New(s, kernel.Auto, threads), tree.NewForest(s)
}

func jump(t *testing.T, e *Engine, w world.World, n int64) world.Outcome {
	t.Helper()
	outcome, err := e.Step(t.Context(), w, big.NewInt(n), big.NewInt(n))
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

func soup(f *tree.Forest, side int64) world.World {
	return worldOf(f, rule.Rule{}, 0, naive.Soup(rand.New(rand.NewPCG(1, 1)), rule.Rule{}, naive.Cell{}, side, side))
}

func TestOnePassTakesAnyCountUnderAnyLaw(t *testing.T) {
	e, f := newEngine(64<<20, 1)
	random := rand.New(rand.NewPCG(2, 2))
	for _, r := range naive.Rules(random) {
		cells, from := naive.Soup(random, r, naive.Cell{X: -40, Y: 25}, 9, 14), random.IntN(2)
		start := worldOf(f, r, from, cells)
		done := 0
		for _, n := range []int{1, 15, 16, 17, 32, 37} { // on each side of what the kernel takes at once
			cells, done = cells.Advance(r, from+done, n-done), n
			expect(t, jump(t, e, start, int64(n)).World, from+n, cells)
		}
	}
}

func TestARepeatedPassIsRemembered(t *testing.T) {
	e, f := newEngine(64<<20, 1)
	start := soup(f, 60)
	first := jump(t, e, start, 1000)
	if worked := e.workers[0].effort.Squares; worked == 0 || first.Longest != 9 {
		t.Errorf("the first pass worked %d squares, and got through 2^%d generations", worked, first.Longest)
	}
	if again := jump(t, e, start, 1000); e.workers[0].effort.Squares != 0 || !again.Cells.Equal(first.Cells) {
		t.Errorf("the second pass worked %d squares, or gave other cells", e.workers[0].effort.Squares)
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
		expect(t, jump(t, e, worldOf(f, r, 0, cells), 3).World, 3, cells.Advance(r, 0, 3))
	}
}

func TestHelpersAndCollectionsLeaveTheAnswerAlone(t *testing.T) {
	alone, f := newEngine(64<<20, 1)
	want := jump(t, alone, soup(f, 300), 1500)
	crew, f := newEngine(1<<20, 2)
	got := jump(t, crew, soup(f, 300), 1500)
	if !got.Cells.Equal(want.Cells) || len(crew.workers) != 2 || crew.store.Collections() == 0 {
		t.Errorf("other cells, or %d workers and %d collections", len(crew.workers), crew.store.Collections())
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

// worldOf returns cells as a generation of r.
func worldOf(f *tree.Forest, r rule.Rule, generation int, cells naive.World) world.World {
	b := f.NewBuilder(context.Background(), world.Planes(r))
	for c, state := range cells {
		_ = b.Add(tree.Run{X: c.X, Y: c.Y, Length: 1, State: tree.State(state)}) // an error sticks
	}
	t, err := b.Tree()
	if err != nil {
		panic(err)
	}
	return world.World{Cells: t, Rule: r, Generation: big.NewInt(int64(generation))}
}

// expect fails the test unless got is that generation and has just those cells.
func expect(t testing.TB, got world.World, generation int, want naive.World) {
	t.Helper()
	cells := naive.World{}
	for run := range got.Cells.Runs {
		for i := range run.Length {
			cells[naive.Cell{X: run.X + i, Y: run.Y}] = uint8(run.State)
		}
	}
	if diff := cells.Diff(want); diff != "" || got.Generation.Int64() != int64(generation) {
		t.Fatalf("%v at generation %v, want %d: %s", got.Rule, got.Generation, generation, diff)
	}
}
