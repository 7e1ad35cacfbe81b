package grid

import (
	"context"
	"math"
	"math/big"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/tree"
	"github.com/life/life/hashlife/rule"
)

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
	if t = s.crop(t.Shift(geom.Point{}.Sub(origin)), from.Rect()); t.Empty() {
		return t
	}
	return s.keep(t.Move(s.ctx, m)).Shift(origin)
}
