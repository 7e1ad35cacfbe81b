package board

import (
	"iter"

	"github.com/life/life/hashlife/rule"
)

// An Area is a rectangle of cells, counted from a grid's top-left corner.
type Area struct{ X, Y, Width, Height int64 }

// Whole returns the area of all of g.
func Whole(g rule.Grid) Area { return Area{Width: g.Width, Height: g.Height} }

// Grow returns a with a margin on every side.
func (a Area) Grow(margin int64) Area {
	return Area{a.X - margin, a.Y - margin, a.Width + 2*margin, a.Height + 2*margin}
}

// Intersect returns the cells in both areas, or the zero Area if there are none.
func (a Area) Intersect(b Area) Area {
	x, y := max(a.X, b.X), max(a.Y, b.Y)
	width, height := min(a.X+a.Width, b.X+b.Width)-x, min(a.Y+a.Height, b.Y+b.Height)-y
	if width <= 0 || height <= 0 {
		return Area{}
	}
	return Area{x, y, width, height}
}

// A Motion maps cells to cells: it swaps x and y, then negates them, then adds
// an offset.
type Motion struct {
	Swap, NegateX, NegateY bool
	X, Y                   int64
}

// Cell returns where m takes a cell.
func (m Motion) Cell(x, y int64) (int64, int64) {
	if m.Swap {
		x, y = y, x
	}
	if m.NegateX {
		x = -x
	}
	if m.NegateY {
		y = -y
	}
	return x + m.X, y + m.Y
}

// Area returns where m takes an area that is not empty.
func (m Motion) Area(a Area) Area {
	x0, y0 := m.Cell(a.X, a.Y)
	x1, y1 := m.Cell(a.X+a.Width-1, a.Y+a.Height-1)
	return Area{min(x0, x1), min(y0, y1), max(x1-x0, x0-x1) + 1, max(y1-y0, y0-y1) + 1}
}

// Inverse returns the motion that undoes m.
func (m Motion) Inverse() Motion {
	back := Motion{Swap: m.Swap, NegateX: m.NegateX, NegateY: m.NegateY}
	if m.Swap {
		back.NegateX, back.NegateY = m.NegateY, m.NegateX
	}
	back.X, back.Y = back.Cell(-m.X, -m.Y)
	return back
}

// Images yields the motions that lay copies of g around it, as its topology
// joins the edges. The copies do not overlap, and they cover all that is within
// one width and one height of g. A Plane has none.
func Images(g rule.Grid) iter.Seq[Motion] {
	return func(yield func(Motion) bool) {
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
func image(g rule.Grid, column, row int64) Motion {
	m := Motion{X: column * g.Width, Y: row * g.Height}
	oddColumn, oddRow := column%2 != 0, row%2 != 0
	switch g.Topology {
	case rule.Torus:
		m.X -= row * g.ShiftX
		m.Y -= column * g.ShiftY
	case rule.KleinBottle:
		m.NegateX, m.NegateY = g.TwistX && oddRow, !g.TwistX && oddColumn
	case rule.CrossSurface:
		m.NegateX, m.NegateY = oddRow, oddColumn
	case rule.Sphere:
		m.Swap, m.NegateX, m.NegateY = oddColumn != oddRow, oddColumn, oddRow
	}
	if m.NegateX {
		m.X += g.Width - 1 - g.ShiftX
	}
	if m.NegateY {
		m.Y += g.Height - 1 - g.ShiftY
	}
	return m
}
