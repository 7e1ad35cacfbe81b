package geom

// A Matrix takes x,y to Ax+By, Cx+Dy.
type Matrix struct{ A, B, C, D int64 }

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

// Matrix returns the one that does what o does.
func (o Orientation) Matrix() Matrix {
	x, y := o.Cell(Cell{X: 1}), o.Cell(Cell{Y: 1})
	return Matrix{x.X, y.X, x.Y, y.Y}
}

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

// Preserves reports whether a rule's table treats what m has turned like the original.
// For that, it must ignore any cell that m takes out of the 3x3.
func (m Matrix) Preserves(next func(neighbourhood int) bool) bool {
	var turned [512]uint16 // by index of the table
	for bit := range int64(9) {
		if c := m.Cell(Cell{1 - bit%3, 1 - bit/3}); c.Length() <= 1 {
			turned[1<<bit] = 1 << (4 - c.X - 3*c.Y)
		}
	}
	for i := 1; i < len(turned); i++ {
		turned[i] = turned[i&-i] | turned[i&(i-1)]
		if next(i) != next(int(turned[i])) {
			return false
		}
	}
	return true
}
