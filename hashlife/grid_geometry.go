package hashlife

import (
	"math"
	"math/big"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/rule"
)

// A gridAxis is one direction of a grid.
type gridAxis struct {
	vertical    bool
	start, size int64 // size is 0 if the grid is unbounded this way
	slide       int64 // on a torus, how far the next copy this way lies along the other axis
}

// gridAxes returns both axes of g. Only the second can have a slide.
func gridAxes(g rule.Grid) [2]gridAxis {
	left, top := g.Corner()
	x, y := gridAxis{false, left, g.Width, -g.ShiftY}, gridAxis{true, top, g.Height, -g.ShiftX}
	if x.slide != 0 {
		return [2]gridAxis{y, x}
	}
	return [2]gridAxis{x, y}
}

// of returns a point's coordinate along the axis, and its other one.
func (a gridAxis) of(p Point) (along, across *big.Int) {
	if a.vertical {
		return p.Y, p.X
	}
	return p.X, p.Y
}

// point is the inverse of of.
func (a gridAxis) point(along, across *big.Int) Point {
	x, y := a.of(Point{along, across})
	return Point{x, y}
}

// band returns r with its range along the axis replaced.
func (a gridAxis) band(r Rect, start, length *big.Int) Rect {
	if a.vertical {
		return Rect{r.X, start, r.Width, length}
	}
	return Rect{start, r.Y, length, r.Height}
}

// clearance returns the least number of dead cells between a live cell and an
// edge of the grid, or -1 if a cell is off it. The pattern must not be empty.
func (p *Pattern) clearance() int64 {
	bounds, _ := p.Bounds()
	least := int64(math.MaxInt64)
	for _, a := range gridAxes(p.rule.Grid()) {
		if a.size == 0 {
			continue
		}
		start, _ := a.of(bounds.Corner())
		length, _ := a.of(bounds.size())
		if max(start.BitLen(), length.BitLen()) > 32 {
			return -1
		}
		before := start.Int64() - a.start
		least = min(least, before, a.size-before-length.Int64())
	}
	return max(least, -1)
}

// withinGrid returns the part of r that is at least inset cells inside g.
func withinGrid(r Rect, g rule.Grid, inset int64) Rect {
	inner := r
	for _, a := range gridAxes(g) {
		if a.size != 0 {
			inner = a.band(inner, big.NewInt(a.start+inset), big.NewInt(max(0, a.size-2*inset)))
		}
	}
	return r.Intersect(inner)
}

// cropToGrid keeps the cells that are at least inset cells inside the grid.
func (p *Pattern) cropToGrid(inset int64) (*Pattern, error) {
	if p.Empty() || p.clearance() >= inset {
		return p, nil
	}
	bounds, _ := p.Bounds()
	return p.Crop(withinGrid(bounds, p.rule.Grid(), inset))
}

// withMovedPart adds to p the cells of q within from, moved by m. Both count
// from origin.
func (p *Pattern) withMovedPart(q *Pattern, from geom.Box, m geom.Motion, origin Point) (*Pattern, error) {
	left, top := origin.X.Int64(), origin.Y.Int64()
	part, err := q.Crop(Box(left+from.X, top+from.Y, from.Width, from.Height))
	if err != nil || part.Empty() {
		return p, err
	}
	b, _ := part.Bounds()
	was := geom.Box{X: b.X.Int64() - left, Y: b.Y.Int64() - top, Width: b.Width.Int64(), Height: b.Height.Int64()}
	if part, err = part.Orient(orientationOf(m)); err != nil {
		return nil, err
	}
	to := m.Box(was)
	return p.Union(part.Shift(Pt(to.X-was.X, to.Y-was.Y)))
}

func orientationOf(m geom.Motion) Orientation {
	return [...]Orientation{Identity, Transpose, FlipX, Rotate90, FlipY, Rotate270, Rotate180, AntiTranspose}[m.Turn]
}
