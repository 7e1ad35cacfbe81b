// Package geom has places and their symmetries: [Cell] and [Box] in machine
// words, and [Point] and [Rect] of any size. x grows rightward and y downward.
package geom

// A Cell is a position or a displacement.
type Cell struct{ X, Y int64 }

func (c Cell) Add(d Cell) Cell { return Cell{c.X + d.X, c.Y + d.Y} }
func (c Cell) Sub(d Cell) Cell { return Cell{c.X - d.X, c.Y - d.Y} }
func (c Cell) Point() Point    { return Pt(c.X, c.Y) }

// A Box is the Width x Height cells whose top-left cell is X, Y.
type Box struct{ X, Y, Width, Height int64 }

// Grow returns a with a margin on every side.
func (a Box) Grow(margin int64) Box {
	return Box{a.X - margin, a.Y - margin, a.Width + 2*margin, a.Height + 2*margin}
}

// Intersect returns the cells in both boxes, or the zero Box if there are none.
func (a Box) Intersect(b Box) Box {
	x, y := max(a.X, b.X), max(a.Y, b.Y)
	width, height := min(a.X+a.Width, b.X+b.Width)-x, min(a.Y+a.Height, b.Y+b.Height)-y
	if width <= 0 || height <= 0 {
		return Box{}
	}
	return Box{x, y, width, height}
}

func (a Box) Rect() Rect { return Between(Pt(a.X, a.Y), Pt(a.X+a.Width, a.Y+a.Height)) }
