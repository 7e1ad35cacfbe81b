// Package grid steps bounded grids. It goes in strides, each by the method that
// suits the cells at the time, and skips the periods of whatever repeats.
package grid

import (
	"cmp"
	"context"
	"math"
	"math/big"

	"github.com/life/life/hashlife/internal/board"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/pace"
	"github.com/life/life/hashlife/internal/step"
	"github.com/life/life/hashlife/internal/tree"
	"github.com/life/life/hashlife/internal/world"
	"github.com/life/life/hashlife/rule"
)

// A Stepper is one run on a bounded grid, which must hold all the cells.
//
// Its first error in a step sticks, and every edit then gives no cells, so that
// formulas read as formulas.
type Stepper struct {
	plane *step.Engine
	grid  rule.Grid
	// mirrors is set if edges are joined with a twist, and the rule lets a turned or
	// mirrored copy of a pattern evolve like the original.
	mirrors bool

	ctx context.Context
	err error

	board        *board.Board // the current cells, if the last stride left them packed
	boardStrides int64        // taken on that board; each is longer than the last
	boardBytes   int64

	search repeatSearch
	// flight searches only the strides since a cell was last near an edge.
	flight repeatSearch
	// splitIn counts the strides until the next try at strideApart.
	splitIn int
}

// New returns a stepper for r, which leaves to plane what the edges cannot affect.
func New(plane *step.Engine, r rule.Rule) *Stepper {
	g := r.Grid()
	twisted := g.Topology != rule.Plane && g.Topology != rule.Torus
	return &Stepper{plane: plane, grid: g, mirrors: twisted && r.Isotropic()}
}

// Style is Striding: a repeat can be seen only between strides.
func (s *Stepper) Style() world.StepStyle { return world.Striding }

// Step takes one stride.
func (s *Stepper) Step(ctx context.Context, w world.World, slice, left *big.Int) (world.Outcome, error) {
	s.ctx, s.err = ctx, nil
	if repeat, found := s.observe(w); found && !num.Less(left, repeat.period) {
		s.Close()
		s.flight = repeatSearch{}
		w = s.skip(w, repeat, left)
	} else if s.prefersBoard(w, left) && (s.board != nil || s.pack(w, w.Rule, corner(s.grid))) {
		s.flight, s.boardStrides = repeatSearch{}, s.boardStrides+1
		w = s.strideOnBoard(w, corner(s.grid), left, s.boardStrides*boardStride)
	} else {
		return s.StepOnTree(ctx, w, slice)
	}
	if s.err != nil {
		s.Close()
	}
	return world.Outcome{World: w}, s.err
}

// StepOnTree is a step that leaves the grid unpacked.
func (s *Stepper) StepOnTree(ctx context.Context, w world.World, slice *big.Int) (world.Outcome, error) {
	s.Close()
	s.ctx = ctx
	w = s.strideOnTree(w, slice)
	return world.Outcome{World: w}, s.err
}

func (s *Stepper) keep(t tree.Tree, err error) tree.Tree {
	if s.err = cmp.Or(s.err, err); s.err != nil {
		return t.Workspace().Empty()
	}
	return t
}

func (s *Stepper) crop(t tree.Tree, r geom.Rect) tree.Tree { return s.keep(t.Crop(s.ctx, r)) }

func (s *Stepper) union(a, b tree.Tree) tree.Tree { return s.keep(a.Combine(s.ctx, tree.Union, b)) }

func (s *Stepper) inset(t tree.Tree, depth int64) tree.Tree {
	return s.keep(Clip(s.ctx, t, s.grid, depth))
}

// advance runs w by another stepper.
func (s *Stepper) advance(by world.Stepper, w world.World, n *big.Int) tree.Tree {
	w, err := pace.Run(s.ctx, by, w, n, nil)
	return s.keep(w.Cells, err)
}

// An axis is one direction of a grid.
type axis struct {
	geom.Axis
	start, size int64 // size is 0 if the grid is unbounded this way
	slide       int64 // on a torus, how far the next copy this way lies along the other axis
}

// axes returns both axes of g. Only the second can have a slide.
func axes(g rule.Grid) [2]axis {
	left, top := g.Corner()
	x, y := axis{geom.Horizontal, left, g.Width, -g.ShiftY}, axis{geom.Vertical, top, g.Height, -g.ShiftX}
	if x.slide != 0 {
		return [2]axis{y, x}
	}
	return [2]axis{x, y}
}

func corner(g rule.Grid) geom.Point { return geom.Pt(g.Corner()) }

// Clearance returns the least number of dead cells between a live cell and an
// edge of g, or -1 if a cell is off it.
func Clearance(t tree.Tree, g rule.Grid) int64 {
	least := int64(math.MaxInt64)
	for _, a := range axes(g) {
		if a.size == 0 || t.Empty() {
			continue
		}
		start, length := a.Span(t.Bounds())
		if max(start.BitLen(), length.BitLen()) > 32 {
			return -1
		}
		before := start.Int64() - a.start
		least = min(least, before, a.size-before-length.Int64())
	}
	return max(least, -1)
}

// within returns the part of r that is at least inset cells inside g.
func within(r geom.Rect, g rule.Grid, inset int64) geom.Rect {
	inner := r
	for _, a := range axes(g) {
		if a.size != 0 {
			inner = a.WithSpan(inner, big.NewInt(a.start+inset), big.NewInt(max(0, a.size-2*inset)))
		}
	}
	return r.Intersect(inner)
}

// Clip keeps the cells that are at least inset cells inside g.
func Clip(ctx context.Context, t tree.Tree, g rule.Grid, inset int64) (tree.Tree, error) {
	if Clearance(t, g) >= inset {
		return t, nil
	}
	return t.Crop(ctx, within(t.Bounds(), g, inset))
}

// moved returns the cells of t within a box, moved by m. Both count from the grid's corner.
func (s *Stepper) moved(t tree.Tree, from geom.Box, m geom.Motion) tree.Tree {
	origin := corner(s.grid)
	t = s.crop(t.Shift(geom.Point{}.Sub(origin)), from.Rect())
	if t.Empty() {
		return t
	}
	return s.keep(t.Move(s.ctx, m)).Shift(origin)
}
