package geom

import "math/bits"

// A Matrix takes x,y to Ax+By, Cx+Dy.
type Matrix struct{ A, B, C, D int64 }

// Square has the eight symmetries of a square, in the order of [Numbered].
var Square = [...]Matrix{{1, 0, 0, 1}, {0, -1, 1, 0}, {-1, 0, 0, -1}, {0, 1, -1, 0}, {-1, 0, 0, 1}, {1, 0, 0, -1}, {0, 1, 1, 0}, {0, -1, -1, 0}}

// Hexagonal has the twelve symmetries of the lattice on which all but north-east and
// south-west are neighbours: each sixth of a turn, plain and after swapping x and y.
var Hexagonal = [...]Matrix{
	{1, 0, 0, 1}, {0, 1, 1, 0},
	SixthTurn, {-1, 1, 0, 1},
	{0, -1, 1, -1}, {-1, 0, -1, 1},
	{-1, 0, 0, -1}, {0, -1, -1, 0},
	{-1, 1, -1, 0}, {1, -1, 0, -1},
	{0, 1, -1, 1}, {1, 0, 1, -1},
}

// SixthTurn is 60 degrees clockwise on that lattice.
var SixthTurn = Matrix{1, -1, 1, 0}

// Cell returns where m takes c.
func (m Matrix) Cell(c Cell) Cell { return Cell{m.A*c.X + m.B*c.Y, m.C*c.X + m.D*c.Y} }

// Around is [Around] for what m makes of one cell or more.
func (m Matrix) Around(cells []Cell) Box {
	from, to := m.Cell(cells[0]), m.Cell(cells[0])
	for _, c := range cells {
		c = m.Cell(c)
		from, to = Cell{min(from.X, c.X), min(from.Y, c.Y)}, Cell{max(to.X, c.X), max(to.Y, c.Y)}
	}
	return Box{from.X, from.Y, to.X - from.X + 1, to.Y - from.Y + 1}
}

// Neighbourhood returns what m makes of 3x3 cells, given as an index of a rule's table. It drops any that it takes out of the 3x3.
func (m Matrix) Neighbourhood(i int) (turned int) {
	for ; i != 0; i &= i - 1 {
		bit := int64(bits.TrailingZeros(uint(i)))
		if c := m.Cell(Cell{1 - bit%3, 1 - bit/3}); c.Length() <= 1 {
			turned |= 1 << (4 - c.X - 3*c.Y)
		}
	}
	return turned
}

// Preserves reports whether a rule's table treats what m has turned like the original.
// For that, it must ignore any cell that m takes out of the 3x3.
func (m Matrix) Preserves(next func(neighbourhood int) bool) bool {
	var turned [512]uint16 // by index of the table
	for bit := range 9 {
		turned[1<<bit] = uint16(m.Neighbourhood(1 << bit))
	}
	for i := 1; i < len(turned); i++ {
		turned[i] = turned[i&-i] | turned[i&(i-1)]
		if next(i) != next(int(turned[i])) {
			return false
		}
	}
	return true
}
