package analysis

import (
	"cmp"
	"math"
	"slices"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/board"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/rule"
)

// A surface says how the edges of a grid are joined.
type surface struct {
	corner, size vec // a size of 0 is unbounded
	images       []geom.Motion
}

func surfaceOf(p pattern) surface {
	g := p.Rule().Grid()
	x, y := g.Corner()
	return surface{vec{x, y}, vec{g.Width, g.Height}, slices.Collect(board.Images(g))}
}

// finite reports whether g is bounded both ways, so that nothing can escape.
func finite(g rule.Grid) bool { return g.Width != 0 && g.Height != 0 }

// walled reports whether g has edges that cells cannot cross.
func walled(g rule.Grid) bool { return g.Topology == rule.Plane && g.Bounded() }

// free drops the components of v along which g does not look the same everywhere.
func free(g rule.Grid, v vec) vec {
	if g.Topology != rule.Torus && g.Width != 0 {
		v.x = 0
	}
	if g.Topology != rule.Torus && g.Height != 0 {
		v.y = 0
	}
	return v
}

// holds reports whether v is on the grid, at least margin cells from its edges.
func (s surface) holds(v vec, margin int64) bool {
	v = v.minus(s.corner)
	return (s.size.x == 0 || margin <= v.x && v.x < s.size.x-margin) &&
		(s.size.y == 0 || margin <= v.y && v.y < s.size.y-margin)
}

func (s surface) image(m geom.Motion, v vec) vec {
	c := m.Cell(geom.Cell{X: v.x - s.corner.x, Y: v.y - s.corner.y})
	return s.corner.plus(vec{c.X, c.Y})
}

// fold returns the cell of the grid that is seen at v, if any.
func (s surface) fold(v vec) (vec, bool) {
	if s.holds(v, 0) {
		return v, true
	}
	for _, m := range s.images {
		if w := s.image(m.Inverse(), v); s.holds(w, 0) {
			return w, true
		}
	}
	return v, false
}

// copies lists v and the places around the grid where it is seen again.
func (s surface) copies(v vec) []vec {
	all := []vec{v}
	for _, m := range s.images {
		if w := s.image(m, v); !slices.Contains(all, w) {
			all = append(all, w)
		}
	}
	return all
}

// slide shifts p, carrying cells round a torus. The shift is less than the torus.
func (c *calc) slide(p pattern, by vec) pattern {
	p = p.Shift(by.pt())
	if p.Rule().Grid().Topology != rule.Torus || by.zero() {
		return p
	}
	all := blank(p)
	for _, place := range surfaceOf(p).copies(vec{}) {
		all = c.union(all, c.do(p, func() (pattern, error) {
			inside, _, err := p.Shift(place.pt()).Clip()
			return inside, err
		}))
	}
	return all
}

// acrossSeams shortens a cycle on a torus to the first time that it reappears
// anywhere, which comparing boxes misses while it lies across an edge.
func (c *calc) acrossSeams(y cycle) cycle {
	p, grid := y.pattern, y.pattern.Rule().Grid()
	if grid.Topology != rule.Torus || p.Empty() {
		return y
	}
	// On a small torus a shift may be a coincidence of symmetry, so start afresh
	// from the period in place, which that many shifts are sure to reach.
	const small = 1 << 16
	if cells := grid.Width * grid.Height; finite(grid) && cells <= small && !y.shift.zero() {
		y = c.shortest(p, motion{period: y.period * cells})
	}
	for _, period := range divisors(y.period) {
		if period == y.period || !c.ok() {
			break
		}
		q := c.advance(p, period)
		if oddStep(p) != oddStep(q) || !equal(p.Population(), q.Population()) {
			continue
		}
		if shift, found := c.torusShift(p, q, period); found && c.slide(p, shift).Equal(q) {
			return cycle{p, motion{period, shift}}
		}
	}
	return y
}

// torusShift returns the shortest shift, up to most, that takes the cells of p
// to those of q. If two tie, as for half a turn round the torus, p is not
// going anywhere in particular and there is none.
func (c *calc) torusShift(p, q pattern, most int64) (vec, bool) {
	from, listed := listCells(p)
	to, alsoListed := listCells(q)
	if !listed || !alsoListed {
		return vec{}, false
	}
	s, live := surfaceOf(p), make(map[vec]bool, len(to))
	var shifts []vec
	for _, cell := range to {
		live[cell] = true
		for _, place := range s.copies(cell) {
			if shift := place.minus(from[0]); shift.length() <= most {
				shifts = append(shifts, shift)
			}
		}
	}
	steps := func(v vec) int64 { return abs(v.x) + abs(v.y) }
	slices.SortFunc(shifts, func(a, b vec) int { return cmp.Compare(steps(a), steps(b)) })
	var best []vec
	for _, shift := range shifts {
		if len(best) > 0 && steps(shift) > steps(best[0]) || !c.ok() {
			break
		}
		misses := func(cell vec) bool { w, _ := s.fold(cell.plus(shift)); return !live[w] }
		if !slices.ContainsFunc(from, misses) {
			best = append(best, shift)
		}
	}
	if len(best) != 1 {
		return vec{}, false
	}
	return best[0], true
}

// onPlane returns what p, which repeats within the given period, does on the
// unbounded plane. There is no answer if p depends on the edges of its grid.
func (c *calc) onPlane(p pattern, period int64) (cycle, bool) {
	try := func(flat pattern) (cycle, bool) {
		onGrid := p
		return c.stepToRecurrence(flat, period, func(q pattern) bool {
			onGrid = c.advance(onGrid, 1)
			return equal(onGrid.Population(), q.Population())
		})
	}
	if y, found := try(unbounded(p)); found {
		return y, true
	}
	const maxMended = 1000 // mend is quadratic
	if population := p.Population(); population.IsInt64() && population.Int64() <= maxMended {
		if cells, listed := listCells(p); listed {
			return try(c.build(unbounded(p), surfaceOf(p).mend(cells)))
		}
	}
	return cycle{}, false
}

// mend puts together an object that lies across the edges of the grid: starting
// from one cell, it keeps adding the nearest copy of any other.
func (s surface) mend(cells []vec) []vec {
	type loose struct {
		copies   []vec
		nearest  vec
		distance int64
	}
	rest := make([]loose, len(cells))
	for i, cell := range cells {
		rest[i] = loose{s.copies(cell), cell, math.MaxInt64}
	}
	var placed []vec
	for len(rest) > 0 {
		next := 0
		for i := range rest {
			if rest[i].distance < rest[next].distance {
				next = i
			}
		}
		last := rest[next].nearest
		placed, rest = append(placed, last), slices.Delete(rest, next, next+1)
		for i := range rest {
			for _, place := range rest[i].copies {
				if d := place.minus(last).length(); d < rest[i].distance {
					rest[i].nearest, rest[i].distance = place, d
				}
			}
		}
	}
	return placed
}

// pinned returns the part of p's position that a repeat must keep.
func pinned(p pattern, box hashlife.Rect) vec {
	corner := vec{box.X.Int64(), box.Y.Int64()}
	return corner.minus(free(p.Rule().Grid(), corner))
}
