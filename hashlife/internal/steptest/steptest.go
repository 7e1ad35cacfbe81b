// Package steptest carries cells between the naive stepper and the real ones, and sizes their tests.
package steptest

import (
	"context"
	"math/big"
	"testing"

	"github.com/life/life/hashlife/internal/naive"
	"github.com/life/life/hashlife/internal/tree"
	"github.com/life/life/hashlife/internal/world"
	"github.com/life/life/hashlife/rule"
)

// Size returns how much a test should do: full, or short under -short.
func Size[T any](full, short T) T {
	if testing.Short() {
		return short
	}
	return full
}

// World returns cells as a generation of r.
func World(f *tree.Workspace, r rule.Rule, generation int, cells naive.World) world.World {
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

// Expect fails the test unless got is that generation and has just those cells.
func Expect(t testing.TB, got world.World, generation int, want naive.World) {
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
