package algebra

import (
	"math/big"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/objects"
	"github.com/life/life/hashlife/rule"
)

func SurfaceOf(p pattern) objects.Surface { return objects.NewSurface(p.Rule().Grid()) }

func Bounded(p pattern) bool { return p.Rule().Grid().Bounded() }

// Finite reports whether p's grid is bounded both ways, so that nothing can escape.
func Finite(p pattern) bool { return len(OpenAxes(p)) == 0 }

// Walled reports whether p's grid has edges that cells cannot cross.
func Walled(p pattern) bool { return Bounded(p) && p.Rule().Grid().Topology == rule.Plane }

// OpenAxes returns the axes along which p's grid has no end.
func OpenAxes(p pattern) (axes []geom.Axis) {
	if p.Rule().Grid().Width == 0 {
		axes = append(axes, geom.Horizontal)
	}
	if p.Rule().Grid().Height == 0 {
		axes = append(axes, geom.Vertical)
	}
	return axes
}

// Unbounded puts p on the unbounded plane.
func Unbounded(p pattern) pattern { return p.WithRule(p.Rule().WithGrid(rule.Grid{})) }

// ToOrigin returns the move that takes the corner of p's box to 0 along each unbounded axis.
// Triangular cells may stop one short, so that each points as it did.
func ToOrigin(p pattern) geom.Point {
	box, by := Bounds(p), geom.Pt(0, 0)
	for _, along := range OpenAxes(p) {
		from, _ := along.Span(box)
		if p.Rule().Triangular() {
			from = num.Scale(num.Half(from), 2)
		}
		by = by.Sub(along.Point(from, nil))
	}
	return by
}

// Slide shifts p, carrying cells round a torus.
func (ops *Ops) Slide(p pattern, by geom.Point) pattern {
	grid := p.Rule().Grid()
	if grid.Topology != rule.Torus || by.Equal(geom.Point{}) {
		return Moved(p, by)
	}
	// Take off whole laps. One across a shifted edge also moves along it.
	across, down := cell{X: grid.Width, Y: -grid.ShiftY}, cell{X: -grid.ShiftX, Y: grid.Height}
	for range 2 {
		if across.X != 0 {
			by = by.Sub(across.Times(num.FloorDiv(by.X, big.NewInt(across.X))))
		}
		if down.Y != 0 {
			by = by.Sub(down.Times(num.FloorDiv(by.Y, big.NewInt(down.Y))))
		}
	}
	all := Blank(p)
	for _, image := range append(SurfaceOf(p).Images, geom.Motion{}) {
		all = ops.Union(all, ops.Clip(Moved(p, by.Add(image.Shift.Point()))))
	}
	return all
}

// Clip drops the cells that are off p's grid.
func (ops *Ops) Clip(p pattern) pattern {
	inside, _, err := p.WithContext(ops.ctx).Clip()
	if !ops.Check(err) {
		return Blank(p)
	}
	return inside
}
