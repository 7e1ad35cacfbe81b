package hashlife

import (
	"cmp"
	"context"
	"errors"
	"iter"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/tree"
	"github.com/life/life/hashlife/internal/world"
	"github.com/life/life/hashlife/rule"
)

// Run is a horizontal line of occupied cells of one state.
type Run struct {
	// Origin is the cell from which X and Y count; nil means 0,0. It lets runs
	// lie at any distance without costing a big.Int each. Many runs share one
	// Origin, so it must not be changed.
	Origin *Point
	X, Y   int64 // of the leftmost cell
	Length int64
	State  State
}

// Runs yields the occupied cells row by row from the top, and from left to right.
// Origin is nil if all coordinates are within ±2^61. Runs are as long as they
// can be, except that one may end where the Origin changes. The cost follows
// the cells, but the memory only the width of the pattern.
func (p *Pattern) Runs() iter.Seq[Run] {
	return func(yield func(Run) bool) {
		p.world.Cells.Runs(func(r tree.Run) bool { return yield(Run{(*Point)(r.Origin), r.X, r.Y, r.Length, State(r.State)}) })
	}
}

// Cells yields the occupied cells and their states, in the order of [Pattern.Runs], which is much quicker for many.
func (p *Pattern) Cells() iter.Seq2[Point, State] {
	return func(yield func(Point, State) bool) {
		for r := range p.Runs() {
			for i := range r.Length {
				if !yield(cmp.Or(r.Origin, &Point{}).Add(Pt(r.X+i, r.Y)), r.State) {
					return
				}
			}
		}
	}
}

// Builder makes a pattern from runs. They may come in any order and overlap; a
// cell that is given two states has the higher. It takes memory for the
// pattern's nodes, not its cells.
type Builder struct {
	empty   *Pattern
	cells   *tree.Builder
	highest State
}

// NewBuilder returns a builder without cells.
func (u *Universe) NewBuilder(r rule.Rule) *Builder {
	return &Builder{u.Empty(r), u.workspace.NewBuilder(context.Background(), world.Planes(r)), State(r.States() - 1)}
}

// Add gives the cells of a run their state; it ignores a Dead one. A state that the rule lacks is
// an error, except that Second stands for Alive under a rule of two. A run of any length
// costs at most its logarithm. After a [*MemoryError], all calls fail.
func (b *Builder) Add(r Run) error {
	if r.State == Alive && b.cells.AddPlain((*geom.Point)(r.Origin), r.X, r.Y, r.Length) {
		return nil
	}
	if r.State == Second && b.highest == Alive {
		r.State = Alive
	}
	if r.Length < 0 || r.State > b.highest {
		return errors.New("a run has a negative length or an unknown state")
	}
	return b.empty.universe.publicError(b.cells.Add(tree.Run{Origin: (*geom.Point)(r.Origin), X: r.X, Y: r.Y, Length: r.Length, State: tree.State(r.State)}))
}

// Pattern returns the cells added so far, as generation 0.
func (b *Builder) Pattern() (*Pattern, error) { return b.empty.holding(b.cells.Tree()) }
