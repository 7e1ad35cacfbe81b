package objects

import (
	"cmp"
	"math"
	"slices"

	"github.com/life/life/hashlife/internal/board"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/rule"
)

// A Surface says how the edges of a grid are joined. The zero value is the unbounded plane.
type Surface struct {
	corner, size geom.Cell // a size of 0 is unbounded
	// Images take the grid to the places around it where it is seen again.
	Images []geom.Motion
}

// NewSurface returns the surface of g.
func NewSurface(g rule.Grid) Surface {
	s := Surface{size: geom.Cell{X: g.Width, Y: g.Height}}
	s.corner.X, s.corner.Y = g.Corner()
	for m := range board.Images(g) {
		m.Shift = m.Shift.Add(s.corner).Sub(m.Turn.Cell(s.corner)) // to count from 0,0
		if m != (geom.Motion{}) && !slices.Contains(s.Images, m) {
			s.Images = append(s.Images, m)
		}
	}
	return s
}

// Holds reports whether c is on the grid, at least margin cells from its edges.
func (s *Surface) Holds(c geom.Cell, margin int64) bool {
	c = c.Sub(s.corner)
	return (s.size.X == 0 || margin <= c.X && c.X < s.size.X-margin) &&
		(s.size.Y == 0 || margin <= c.Y && c.Y < s.size.Y-margin)
}

// fold returns the cell of the grid that is seen at c, or else c.
func (s *Surface) fold(c geom.Cell) geom.Cell {
	if !s.Holds(c, 0) {
		for _, m := range s.Images {
			if seen := m.Inverse().Cell(c); s.Holds(seen, 0) {
				return seen
			}
		}
	}
	return c
}

// copies visits c, and the places around the grid where it is seen again.
func (s *Surface) copies(c geom.Cell, visit func(geom.Cell)) {
	visit(c)
	for _, m := range s.Images {
		visit(m.Cell(c))
	}
}

// neighbours visits each cell that has c among the nine around it, with c's
// place among them in reading order. An edge may turn or repeat a neighbour.
func (s *Surface) neighbours(c geom.Cell, visit func(next geom.Cell, place int)) {
	inland := s.Holds(c, 1)
	around := func(c geom.Cell) {
		for dy := range 3 {
			for dx := range 3 {
				if next := (geom.Cell{X: c.X + int64(dx) - 1, Y: c.Y + int64(dy) - 1}); inland || s.Holds(next, 0) {
					visit(next, 8-3*dy-dx)
				}
			}
		}
	}
	if inland {
		around(c)
	} else {
		s.copies(c, around)
	}
}

// Shift returns the shortest shift round a torus, up to most, that takes some
// cells to as many others, which are in reading order. If two tie, as for half a
// turn, the cells are not going anywhere in particular and there is none.
func (s *Surface) Shift(from, to []geom.Cell, most int64) (best geom.Cell, found bool) {
	fewest := int64(math.MaxInt64)
	for _, cell := range to {
		s.copies(cell, func(place geom.Cell) {
			shift := place.Sub(from[0])
			misses := func(c geom.Cell) bool {
				_, hits := slices.BinarySearchFunc(to, s.fold(c.Add(shift)), geom.ReadingOrder)
				return !hits
			}
			steps := max(shift.X, -shift.X) + max(shift.Y, -shift.Y)
			if shift.Length() <= most && steps <= fewest && !slices.ContainsFunc(from, misses) {
				best, fewest, found = shift, steps, steps < fewest
			}
		})
	}
	return best, found
}

// MostMended is how many cells it is worth giving to [Surface.Mend].
const MostMended = 1000

// Mend puts together, in place, an object that lies across the edges of the grid:
// starting from one cell, it keeps adding the nearest copy of any other. It is quadratic.
func (s *Surface) Mend(cells []geom.Cell) {
	type loose struct {
		cell, nearest geom.Cell
		distance      int64
	}
	rest := make([]loose, len(cells))
	for i, cell := range cells {
		rest[i] = loose{cell, cell, math.MaxInt64}
	}
	for n := range cells {
		next := slices.MinFunc(rest, func(a, b loose) int { return cmp.Compare(a.distance, b.distance) })
		cells[n], rest = next.nearest, slices.DeleteFunc(rest, func(l loose) bool { return l == next })
		for i := range rest {
			s.copies(rest[i].cell, func(place geom.Cell) {
				if d := place.Sub(cells[n]).Length(); d < rest[i].distance {
					rest[i].nearest, rest[i].distance = place, d
				}
			})
		}
	}
}
