package geom

// An Orientation is one of the eight symmetries of a square: up to three
// reflections, made in the order of their bits. Ranging over Orientations gives them all.
type Orientation uint8

const (
	Transpose Orientation = 1 << iota // swaps x and y
	FlipX                             // negates x
	FlipY                             // negates y
	Orientations

	Identity  Orientation = 0
	Rotate90              = Transpose | FlipX // clockwise
	Rotate180             = FlipX | FlipY
)

// Numbered has the orientations in the order of their numbers in package hashlife.
var Numbered = [...]Orientation{Identity, Rotate90, Rotate180, Transpose | FlipY, FlipX, FlipY, Transpose, Transpose | Rotate180}

// Has reports whether a reflection is part of o.
func (o Orientation) Has(reflection Orientation) bool { return o&reflection != 0 }

// Cell returns where o, about the cell 0,0, takes c.
func (o Orientation) Cell(c Cell) Cell {
	if o.Has(Transpose) {
		c.X, c.Y = c.Y, c.X
	}
	if o.Has(FlipX) {
		c.X = -c.X
	}
	if o.Has(FlipY) {
		c.Y = -c.Y
	}
	return c
}

// Within returns the motion that turns a box by o and leaves its top-left corner in place.
func (o Orientation) Within(b Box) Motion {
	turned := Motion{Turn: o}.Box(b)
	return Motion{o, Cell{b.X - turned.X, b.Y - turned.Y}}
}

// A Motion turns cells about 0,0 and then shifts them.
type Motion struct {
	Turn  Orientation
	Shift Cell
}

// Cell returns where m takes a cell.
func (m Motion) Cell(c Cell) Cell { return m.Turn.Cell(c).Add(m.Shift) }

// Box returns where m takes a box that is not empty.
func (m Motion) Box(b Box) Box {
	p, q := m.Cell(Cell{b.X, b.Y}), m.Cell(Cell{b.X + b.Width - 1, b.Y + b.Height - 1})
	return Box{min(p.X, q.X), min(p.Y, q.Y), max(q.X-p.X, p.X-q.X) + 1, max(q.Y-p.Y, p.Y-q.Y) + 1}
}

// Inverse returns the motion that undoes m.
func (m Motion) Inverse() Motion {
	back := m.Turn
	if back.Has(Transpose) && back.Has(FlipX) != back.Has(FlipY) {
		back ^= Rotate180 // only the quarter turns do not undo themselves
	}
	return Motion{back, back.Cell(Cell{}.Sub(m.Shift))}
}
