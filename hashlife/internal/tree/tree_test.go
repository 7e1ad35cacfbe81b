package tree

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/store"
)

// model is the plain twin of a tree.
type model map[geom.Cell]State

func must(t Tree, err error) Tree {
	if err != nil {
		panic(err)
	}
	return t
}

func randomModel(random *rand.Rand, highest State) model {
	m, corner, side := model{}, geom.Cell{X: random.Int64N(100) - 90, Y: random.Int64N(100) - 90}, 1+random.Int64N(150)
	for range 1 + random.IntN(600) {
		at, state := corner.Add(geom.Cell{X: random.Int64N(side), Y: random.Int64N(side)}), 1+State(random.IntN(int(highest)))
		for i := range 1 + random.Int64N(5) {
			m[at.Add(geom.Cell{X: i})] = state
		}
	}
	return m
}

// tree builds m on a lattice of its own.
func (m model) tree(f *Workspace, highest State, lattice int64) Tree {
	b := f.NewBuilder(context.Background(), PlanesFor(highest))
	for c, state := range m {
		_ = b.Add(Run{X: c.X + lattice, Y: c.Y - 3*lattice, Length: 1, State: state})
	}
	return must(b.Tree()).Shift(geom.Pt(-lattice, 3*lattice))
}

func (m model) mapped(to func(geom.Cell, State) (geom.Cell, State)) model {
	result := model{}
	for c, state := range m {
		if c, state = to(c, state); state != 0 {
			result[c] = state
		}
	}
	return result
}

func (m model) check(t *testing.T, what string, got Tree) {
	t.Helper()
	listed, counts := model{}, map[State]int64{}
	for run := range got.Runs {
		for i := range run.Length {
			listed[geom.Cell{X: run.X + i, Y: run.Y}] = run.State
		}
	}
	if !maps.Equal(listed, m) {
		t.Fatalf("%s: the runs list other cells", what)
	}
	for c, state := range m {
		if counts[state]++; counts[state] == 1 && got.At(c.Point()) != state {
			t.Fatalf("%s: %v is %d, want %d", what, c, got.At(c.Point()), state)
		}
	}
	for state := range State(255) {
		if n := got.PopulationOf(state + 1); n.Int64() != counts[state+1] {
			t.Fatalf("%s: %v cells of state %d, want %d", what, n, state+1, counts[state+1])
		}
	}
	twin := m.tree(got.workspace, 255, 13)
	if !got.Equal(twin) || !twin.Equal(got) || got.Fingerprint() != twin.Fingerprint() {
		t.Fatalf("%s: differs from the same cells on another lattice", what)
	}
}

func TestEveryOperationKeepsAnyNumberOfPlanes(t *testing.T) {
	f, random, ctx := NewWorkspace(store.New(64<<20, 1)), rand.New(rand.NewPCG(1, 1)), t.Context()
	for _, highest := range []State{1, 2, 3, 4, 5, 9, 17, 64, 129, 255} {
		a, b := randomModel(random, highest), randomModel(random, highest)
		first, second := a.tree(f, highest, 0), b.tree(f, highest, 7)
		a.check(t, "built", first)

		union := maps.Clone(a)
		maps.Copy(union, b)
		only := func(m model, keep func(geom.Cell) bool) model {
			return m.mapped(func(c geom.Cell, s State) (geom.Cell, State) { return c, State(keptIf(keep(c), uint32(s))) })
		}
		union.check(t, "union", must(first.Combine(ctx, Union, second)))
		only(a, func(c geom.Cell) bool { return b[c] != 0 }).check(t, "intersection", must(first.Combine(ctx, Intersect, second)))
		only(a, func(c geom.Cell) bool { return b[c] == 0 }).check(t, "minus", must(first.Combine(ctx, Minus, second)))
		only(union, func(c geom.Cell) bool { return a[c] == 0 || b[c] == 0 }).check(t, "xor", must(first.Combine(ctx, Xor, second)))

		box := geom.Box{X: -60, Y: -33, Width: 97, Height: 70}
		inside := func(c geom.Cell) bool { return box.Intersect(geom.Box{X: c.X, Y: c.Y, Width: 1, Height: 1}).Width > 0 }
		only(a, inside).check(t, "crop", must(first.Crop(ctx, box.Rect())))
		only(a, func(c geom.Cell) bool { return !inside(c) }).check(t, "erase", must(first.Erase(ctx, box.Rect())))

		for o := range geom.Orientations {
			m := geom.Motion{Turn: o, Shift: geom.Cell{X: 5, Y: -9}}
			b.mapped(func(c geom.Cell, s State) (geom.Cell, State) { return m.Cell(c), s }).check(t, "move", must(second.Move(ctx, m)))
		}

		assembler := f.NewAssembler(highest)
		_ = first.Squares(geom.Pt(3, 4), highest > 1, func(s Square) bool { return assembler.Add(&s) == nil })
		a.check(t, "squares", must(assembler.Tree(geom.Pt(3, 4))))

		plain := a.mapped(func(c geom.Cell, _ State) (geom.Cell, State) { return c, 1 })
		plain.check(t, "narrowed", first.Narrow(1))
		maps.Copy(plain, b)
		plain.check(t, "narrowed, then widened", must(first.Narrow(1).Combine(ctx, Union, second)))
	}
}

func TestOneStateInAnotherPlaneIsAnotherTree(t *testing.T) {
	f := NewWorkspace(store.New(64<<20, 1))
	seen := map[uint64]Tree{}
	for state := range State(255) {
		got := model{{X: 1, Y: 2}: state + 1, {X: 70, Y: 2}: 1}.tree(f, 255, int64(state))
		for _, other := range seen {
			if got.Equal(other) {
				t.Fatalf("state %d equals a lower one", state+1)
			}
		}
		seen[got.Fingerprint()] = got
	}
	if len(seen) != 255 {
		t.Errorf("255 states have %d fingerprints", len(seen))
	}
}

// tangle returns a tree of few nodes that has vastly many views on any other lattice.
func tangle(f *Workspace) Tree {
	const nodes = 200
	random, a := rand.New(rand.NewPCG(2, 2)), f.NewAssembler(1)
	for i := range uint32(58 * nodes) {
		s := Square{Level: blockLevel + geom.Level(i/nodes), Leaf: i < nodes, Cells: random.Uint64()}
		for j := range s.Children {
			s.Children[j] = (i/nodes-1)*nodes + 1 + random.Uint32N(nodes)
		}
		if err := a.Add(&s); err != nil {
			panic(err)
		}
	}
	return must(a.Tree(geom.Pt(0, 0)))
}

// endsAt is a context that has ended from its n-th check on.
type endsAt struct {
	context.Context
	n int
}

func (c *endsAt) Err() error {
	if c.n--; c.n < 0 {
		return context.Canceled
	}
	return nil
}

func TestAnEndlessEditStopsAtItsContextOrItsBudget(t *testing.T) {
	f := NewWorkspace(store.New(4<<20, 1))
	a := tangle(f)
	if _, err := a.Combine(&endsAt{t.Context(), 10}, Xor, a.Shift(geom.Pt(1, 1))); !errors.Is(err, context.Canceled) {
		t.Errorf("with a context that ends: %v", err)
	}
	if _, err := a.Combine(t.Context(), Xor, a.Shift(geom.Pt(1, 1))); !errors.As(err, new(*store.FullError)) {
		t.Errorf("with one that does not: %v", err)
	}
	if !a.Equal(tangle(f)) {
		t.Error("the operand has changed")
	}
}
