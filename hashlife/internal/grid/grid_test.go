package grid

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/internal/naive"
	"github.com/life/life/hashlife/internal/pace"
	"github.com/life/life/hashlife/internal/step"
	"github.com/life/life/hashlife/internal/steptest"
	"github.com/life/life/hashlife/internal/store"
	"github.com/life/life/hashlife/internal/tree"
	"github.com/life/life/hashlife/rule"
)

func newEngine() (*step.Engine, *tree.Workspace) {
	s := store.New(64<<20, 1)
	return step.New(s, kernel.Auto, 1), tree.NewWorkspace(s)
}

func TestBoardAndTreeMatchTheNaiveStepperOnEveryTopology(t *testing.T) {
	const n = 25
	random := rand.New(rand.NewPCG(1, 1))
	engine, trees := newEngine()
	for _, g := range naive.Grids(random, 6, 20) {
		r, one := rule.Rule{}.WithGrid(g), big.NewInt(1)
		x, y := g.Corner()
		cells := naive.Soup(random, r, naive.Cell{X: x, Y: y}, g.Width, g.Height)
		w, want := steptest.World(trees, r, 0, cells), cells.Advance(r, 0, n)
		packed, err := pace.Run(t.Context(), New(engine, r), w, big.NewInt(n), nil)
		if err != nil {
			t.Fatal(err)
		}
		steptest.Expect(t, packed, n, want)
		for s := New(engine, r); w.Generation.Int64() < n; {
			next, err := s.StepOnTree(t.Context(), w, one)
			if err != nil {
				t.Fatal(err)
			}
			w = next.World
		}
		steptest.Expect(t, w, n, want)
	}
}

func TestClearanceCountsToTheNearestEdge(t *testing.T) {
	_, trees := newEngine()
	g := rule.Grid{Width: 10, Height: 20} // from -5,-10 to 4,9
	for cell, want := range map[naive.Cell]int64{{X: 0, Y: 0}: 4, {X: -5, Y: 0}: 0, {X: 0, Y: 8}: 1, {X: 5, Y: 0}: -1, {X: 0, Y: -1 << 40}: -1} {
		if got := Clearance(steptest.World(trees, rule.Rule{}, 0, naive.World{cell: 1}).Cells, g); got != want {
			t.Errorf("%v: %d, want %d", cell, got, want)
		}
	}
}

func TestWrapSlidesAcrossAShiftedEdge(t *testing.T) {
	_, trees := newEngine()
	g := rule.Grid{Topology: rule.Torus, Width: 10, Height: 10, ShiftX: 3}
	w := steptest.World(trees, rule.Rule{}, 0, naive.World{{X: 4, Y: 4}: 1, {X: 5, Y: 4}: 1, {X: 4, Y: 5}: 1})
	wrapped, err := Wrap(t.Context(), w.Cells, g)
	if err != nil {
		t.Fatal(err)
	}
	steptest.Expect(t, w.With(wrapped), 0, naive.World{{X: 4, Y: 4}: 1, {X: -5, Y: 4}: 1, {X: -3, Y: -5}: 1})
}

func TestAShipIsSoonSeenToLapATorusOfAnyShape(t *testing.T) {
	const mostStrides = 4000
	engine, trees := newEngine()
	for _, size := range [][2]int64{{1009, 257}, {100_003, 100_003}, {100_003, 3001}, {10_000_019, 61}} {
		r := rule.Rule{}.WithGrid(rule.Grid{Topology: rule.Torus, Width: size[0], Height: size[1]})
		cells := naive.World{{X: 0, Y: 20}: 1, {X: 1, Y: 20}: 1, {X: 0, Y: 21}: 1, {X: 1, Y: 21}: 1} // a block, so that the whole does not just move
		steptest.Put(cells, steptest.Heading{X: -2}.Ships()[0], naive.Cell{})
		w, s := steptest.World(trees, r, 0, cells), New(engine, r)
		end := 4*size[0]*1e9 + 5
		for strides := 0; w.Generation.Int64() < end; strides++ {
			left := big.NewInt(end - w.Generation.Int64())
			next, err := s.Step(t.Context(), w, left, left)
			if err != nil || strides == mostStrides {
				t.Fatalf("%v: at generation %v after %d strides: %v", r, w.Generation, strides, err)
			}
			w = next.World
		}
		steptest.Expect(t, w, int(end), cells.Advance(r, 0, 5))
	}
}
