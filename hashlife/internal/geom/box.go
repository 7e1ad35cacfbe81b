package geom

// A Box is the Width x Height cells whose top-left cell is X, Y.
type Box struct{ X, Y, Width, Height int64 }

// Around returns the smallest box that holds the cells, or the zero Box if there are none.
func Around(cells []Cell) Box {
	if len(cells) == 0 {
		return Box{}
	}
	from, to := cells[0], cells[0]
	for _, c := range cells {
		from, to = Cell{min(from.X, c.X), min(from.Y, c.Y)}, Cell{max(to.X, c.X), max(to.Y, c.Y)}
	}
	return Box{from.X, from.Y, to.X - from.X + 1, to.Y - from.Y + 1}
}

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

// Moved returns a somewhere else.
func (a Box) Moved(by Cell) Box { return Box{a.X + by.X, a.Y + by.Y, a.Width, a.Height} }

// Distance returns the generations that light takes between the nearest cells of two boxes.
func (a Box) Distance(b Box) int64 {
	return max(a.X-b.X-b.Width, b.X-a.X-a.Width, a.Y-b.Y-b.Height, b.Y-a.Y-a.Height, -1) + 1
}

// Corner returns the top-left cell of a.
func (a Box) Corner() Cell { return Cell{a.X, a.Y} }

// Union returns the smallest box that holds b, and a unless that is the zero Box.
func (a Box) Union(b Box) Box {
	if a.Width == 0 {
		return b
	}
	x, y := min(a.X, b.X), min(a.Y, b.Y)
	return Box{x, y, max(a.X+a.Width, b.X+b.Width) - x, max(a.Y+a.Height, b.Y+b.Height) - y}
}
