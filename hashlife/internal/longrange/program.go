// Package longrange steps squares of cells under Larger than Life and HROT rules, by running sums.
//
// Going down a row, a cell's sum changes only by what crosses the upper and lower edges of its
// neighbourhood. Those edges are cut into straight segments, and the cells on a segment are the
// difference of two running totals along its direction. So a square or a diamond costs the same at any
// range, and a circle in proportion to its range. Several cells share a machine word, a lane each.
package longrange

import (
	"math/bits"
	"slices"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/store"
	"github.com/life/life/hashlife/rule"
)

// Slowdown returns how many levels of cells a generation takes: light moves at most 2^Slowdown cells in one.
func Slowdown(r rule.Rule) geom.Level { return geom.Level(bits.Len(uint(r.Radius() - 1))) }

// Level returns the size of the squares that are stepped: the least whose middle half is decided for a
// generation. If the background flashes it is for two, so that all squares start in the same phase.
func Level(r rule.Rule) geom.Level {
	level := Slowdown(r) + 2
	if r.Alternates() {
		level++
	}
	return max(level, store.LeafLevel+1)
}

// directions are those of a segment: how far across it goes for each row down, or along a row.
var directions = [...]geom.Cell{{X: 1}, {X: 1, Y: 1}, {X: -1, Y: 1}}

// A segment is the running total at its last cell, less that before its first, times a weight.
type segment struct {
	direction    int
	last, before geom.Cell
	weight       int
}

// A term is the states that have one weight.
type term struct {
	states []int
	weight int
}

// A test is an interval within the lower or upper half of what a lane can hold.
type test struct {
	reached, passed uint64 // what carries a sum, without its top bit, into that bit
	lowHalf         uint64 // all ones if so
}

type phase struct{ birth, survival []test }

// A Program is a compiled rule. It is safe for concurrent use.
type Program struct {
	side, states, planes int
	radius               int
	spread               int         // how far from all other cells one can be born
	edges                [][]segment // for every cell; under a triangular rule, for even ones and for odd
	uses                 [len(directions)]bool
	terms                []term
	phases               [2]phase
	oddCorner            bool
	lanes
}

// Compile returns the program for generations from an even or an odd one, in squares whose corner has an even or an odd x+y.
func Compile(r rule.Rule, planes int, odd, oddCorner bool) *Program {
	c, _ := r.Counting(odd)
	countings := [2]rule.Counting{c, c}
	if r.Alternates() {
		countings[1], _ = r.Counting(!odd)
	}
	p := &Program{side: 1 << Level(r), states: r.States(), planes: planes, radius: r.Radius(), oddCorner: oddCorner}
	p.lanes = newLanes(c.Sums, p.side)
	p.edges = [][]segment{p.edgesOf(c.Weight)}
	if r.Triangular() {
		p.edges = append(p.edges, p.edgesOf(func(x, y int) int { return c.Weight(x, -y) }))
	}
	for state, weight := range c.StateWeights {
		if i := slices.IndexFunc(p.terms, func(t term) bool { return t.weight == weight }); i >= 0 {
			p.terms[i].states = append(p.terms[i].states, state)
		} else if weight != 0 {
			p.terms = append(p.terms, term{[]int{state}, weight})
		}
	}
	for i, c := range countings {
		p.phases[i] = phase{p.tests(c.Birth), p.tests(c.Survival)}
	}
	p.spread = p.spreadOf(c, slices.Concat(countings[0].Birth, countings[1].Birth))
	return p
}

// edgesOf covers the change of each weight from one row to the next with segments, the longest first from each cell.
func (p *Program) edgesOf(weight func(x, y int) int) (segments []segment) {
	r := int64(p.radius)
	area := geom.Box{X: -r, Y: -r - 1, Width: 2*r + 1, Height: 2*r + 2}
	changes := make([]int16, area.Width*area.Height)
	var outside int16
	at := func(c geom.Cell) *int16 {
		if c.X < -r || c.X > r || c.Y > r {
			return &outside
		}
		return &changes[(c.Y-area.Y)*area.Width+c.X-area.X]
	}
	place := func(i int) geom.Cell {
		return geom.Cell{X: int64(i)%area.Width + area.X, Y: int64(i)/area.Width + area.Y}
	}
	for i := range changes {
		c := place(i)
		changes[i] = int16(weight(int(c.X), int(c.Y)) - weight(int(c.X), int(c.Y)+1))
	}
	for i, change := range changes {
		if change == 0 {
			continue
		}
		first, longest := place(i), int64(0)
		s := segment{weight: int(change)}
		for direction, step := range directions {
			last, length := first, int64(1)
			for ; *at(last.Add(step)) == change; length++ {
				last = last.Add(step)
			}
			// A diagonal takes running totals of its own, which a short one is not worth.
			if length > longest && (direction == 0 || length > 2) {
				longest, s.direction, s.last, s.before = length, direction, last, first.Sub(step)
			}
		}
		for c := s.before; c != s.last; {
			c = c.Add(directions[s.direction])
			*at(c) = 0
		}
		segments, p.uses[s.direction] = append(segments, s), true
	}
	return segments
}

// spreadOf returns the greatest distance from which the cells on one side can bring about a birth.
func (p *Program) spreadOf(c rule.Counting, births []rule.Interval) int {
	heaviest := max(slices.Max(c.StateWeights), -slices.Min(c.StateWeights))
	var sides [4]int // the most that the cells at that distance or further can add, each way
	for distance := p.radius; distance > 0; distance-- {
		for along := -p.radius; along <= p.radius; along++ {
			for i, weight := range [...]int{c.Weight(distance, along), c.Weight(-distance, along), c.Weight(along, distance), c.Weight(along, -distance)} {
				sides[i] += max(weight, -weight) * heaviest
			}
		}
		most := slices.Max(sides[:])
		if slices.ContainsFunc(births, func(i rule.Interval) bool { return i.Least <= most && i.Most >= -most }) {
			return distance
		}
	}
	return 0
}

// lanes is how a word is divided among cells.
type lanes struct {
	width, count uint // of a lane in bits, and of the lanes
	ones, gather uint64
	least        int         // the sum that a lane holds as 0
	spreads      [256]spread // by the cells of a word
}

// A spread is some cells as lanes: each in its own, their running total, and their count in every one.
type spread struct{ cells, totals, all uint64 }

func newLanes(sums rule.Interval, side int) lanes {
	l := lanes{width: 8, least: sums.Least}
	for sums.Most-sums.Least >= 1<<l.width || 2*side > 1<<l.width {
		l.width *= 2
	}
	l.count = 64 / l.width
	for i := range l.count {
		l.ones |= 1 << (i * l.width)
		l.gather |= 1 << (64 - l.count + i - i*l.width)
	}
	for cells := range uint64(1) << l.count {
		s := &l.spreads[cells]
		for i := range l.count {
			s.cells |= cells >> i & 1 << (i * l.width)
		}
		s.totals, s.all = s.cells*l.ones, uint64(bits.OnesCount64(cells))*l.ones
	}
	return l
}

func (l *lanes) tests(intervals []rule.Interval) (all []test) {
	top := 1 << (l.width - 1)
	for _, i := range intervals {
		for half := range 2 {
			least, most := max(i.Least-l.least-half*top, 0), min(i.Most-l.least-half*top, top-1)
			if least <= most {
				all = append(all, test{uint64(top-least) * l.ones, uint64(top-most-1) * l.ones, uint64(half) - 1})
			}
		}
	}
	return all
}

// Bytes returns the most that a Stepper takes.
func (p *Program) Bytes() int64 {
	bytes := 2 * p.planes * p.side * p.side / 8
	for _, used := range p.uses {
		if used {
			bytes += len(p.terms) * p.ringRows() * (p.side + 4*pad) * int(p.width) / 8
		}
	}
	return int64(bytes)
}

// ringRows is how many rows of running totals the segments span.
func (p *Program) ringRows() int { return 2*p.radius + 3 }
