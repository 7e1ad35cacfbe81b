package board

import (
	"iter"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/rule"
)

// Whole returns all of g, counted from its top-left corner.
func Whole(g rule.Grid) geom.Box { return geom.Box{Width: g.Width, Height: g.Height} }

// Images yields the motions that lay copies of g around it, as its topology
// joins the edges. They count from its top-left corner. The copies do not overlap,
// and they cover all that is within one width and one height of g. A Plane has none.
func Images(g rule.Grid) iter.Seq[geom.Motion] {
	return func(yield func(geom.Motion) bool) {
		if g.Topology == rule.Plane {
			return
		}
		const reach = 2 // a shift slides a second copy into the range
		for row := int64(-reach); row <= reach; row++ {
			for column := int64(-reach); column <= reach; column++ {
				if (row != 0 || column != 0) && !yield(image(g, column, row)) {
					return
				}
			}
		}
	}
}

// image returns the motion that lays a copy of g some columns and rows away.
func image(g rule.Grid, column, row int64) geom.Motion {
	m := geom.Motion{Shift: geom.Cell{X: column * g.Width, Y: row * g.Height}}
	oddColumn, oddRow := geom.Orientation(column&1), geom.Orientation(row&1)
	switch {
	case g.Topology == rule.Torus:
		m.Shift = m.Shift.Sub(geom.Cell{X: row * g.ShiftX, Y: column * g.ShiftY})
	case g.Topology == rule.KleinBottle && g.TwistX:
		m.Turn = oddRow * geom.FlipX
	case g.Topology == rule.KleinBottle:
		m.Turn = oddColumn * geom.FlipY
	case g.Topology == rule.CrossSurface:
		m.Turn = oddRow*geom.FlipX | oddColumn*geom.FlipY
	case g.Topology == rule.Sphere:
		m.Turn = (oddColumn^oddRow)*geom.Transpose | oddColumn*geom.FlipX | oddRow*geom.FlipY
	}
	if m.Turn.Has(geom.FlipX) {
		m.Shift.X += g.Width - 1 - g.ShiftX
	}
	if m.Turn.Has(geom.FlipY) {
		m.Shift.Y += g.Height - 1 - g.ShiftY
	}
	return m
}
