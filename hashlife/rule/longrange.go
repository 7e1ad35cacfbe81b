package rule

import (
	"slices"

	"github.com/life/life/hashlife/internal/geom"
)

// An Interval is the whole numbers from Least to Most.
type Interval struct{ Least, Most int }

func holds(intervals []Interval, n int) bool {
	return slices.ContainsFunc(intervals, func(i Interval) bool { return i.Least <= n && n <= i.Most })
}

// A longRange is a rule of that family as its text gives it.
type longRange struct {
	reach, states int
	shape         byte  // the letter after N
	middle        bool  // whether the cell counts itself, if the shape has no weights
	listed        []int // under @ and W, the weights in reading order
	lattice       byte  // the H or L that may follow those
	stateWeights  []int // unless the rule gives them, only state 1 counts

	birth, survival    []Interval
	positive, negative int // the sums of the weights of each sign
}

func (l *longRange) triangular() bool { return l.shape == 'L' || l.lattice == 'L' }

func (l *longRange) radius() int {
	if l.shape == 'L' {
		return 2 * l.reach
	}
	return l.reach
}

// weight returns what the cell at x, y counts for one at 0,0.
func (l *longRange) weight(x, y int) int {
	r, across, down := l.reach, max(x, -x), max(y, -y)
	switch middle := x == 0 && y == 0 && l.shape != 'W'; {
	case across > l.radius() || down > r:
	case l.shape == 'G':
		return (r + 1 - across) * (r + 1 - down)
	case l.listed != nil && !middle:
		return l.listed[(y+r)*(2*r+1)+x+r]
	case middle && l.middle, !middle && inShape(l.shape, r, x, y):
		return 1
	}
	return 0
}

func inShape(shape byte, r, x, y int) bool {
	across, down := max(x, -x), max(y, -y)
	switch shape {
	case 'N':
		return across+down <= r
	case 'C':
		return x*x+y*y <= r*r+r
	case '2':
		return x*x+y*y <= r*r
	case '+':
		return x*y == 0
	case 'X':
		return across == down
	case '*':
		return x*y == 0 || across == down
	case '#':
		return across == 1 || down == 1
	case 'B':
		return (x+y)&1 == 1
	case 'D':
		return (x+y)&1 == 0
	case 'H':
		return max(x-y, y-x) <= r
	case 'A':
		return x*y == 0 || x == y
	case '3':
		return x == 0 && y < 0 || y == 0 && x < 0 || x == y && x > 0
	case 'L':
		return across <= 2*r-max(y, -1-y)
	}
	return true
}

func (l *longRange) eachWeight(yield func(x, y, weight int)) {
	for y := -l.reach; y <= l.reach; y++ {
		for x := -l.radius(); x <= l.radius(); x++ {
			yield(x, y, l.weight(x, y))
		}
	}
}

// lives gives the rule's verdict on a sum that counts from that of empty space.
func (l *longRange) lives(alive bool, sum int) bool {
	sum += l.stateWeights[0] * (l.positive + l.negative)
	return alive && holds(l.survival, sum) || !alive && holds(l.birth, sum)
}

// full is such a sum where all cells are of state 1.
func (l *longRange) full() int {
	return (l.stateWeights[1] - l.stateWeights[0]) * (l.positive + l.negative)
}

// IsLongRange reports whether r is of Larger than Life or HROT, and so is stepped by its [Rule.Counting].
func (r Rule) IsLongRange() bool { return r.family == LongRange }

// Radius returns the most cells that an effect can travel in a generation.
func (r Rule) Radius() int {
	if r.IsLongRange() {
		return r.definition.longRange.radius()
	}
	return 1
}

// Triangular reports whether r's cells are triangles, which point one way where x+y is even and the other
// way where it is odd. A pattern then keeps its behaviour only if the two parts of a move have an even sum.
func (r Rule) Triangular() bool { return r.IsLongRange() && r.definition.longRange.triangular() }

// Respects reports whether a pattern evolves alike after the cell x,y has been taken to ax+by, cx+dy. It ignores
// the grid. A rule file of more than two states respects a turn only if its table's symmetries say so.
func (r Rule) Respects(a, b, c, d int64) bool {
	m := geom.Matrix{A: a, B: b, C: c, D: d}
	switch {
	case m == geom.Matrix{A: 1, D: 1}:
		return true
	case r.IsLongRange():
		l, same := r.definition.longRange, !r.Triangular()
		l.eachWeight(func(x, y, weight int) {
			to := m.Cell(geom.Cell{X: int64(x), Y: int64(y)})
			same = same && (weight == 0 || weight == l.weight(int(to.X), int(to.Y)))
		})
		return same
	case r.HasFile() && r.States() > 2:
		return r.definition.isotropic && a*b == 0 && c*d == 0
	case r.Marked() && r.neighbourhood == Hexagonal && !slices.Contains(geom.Hexagonal[:], m): // walls have that reach
		return false
	}
	return m.Preserves(r.written().Next)
}

// A Counting is one step of a rule of long range. A cell's sum is that, over all cells within the
// rule's radius, of the weight of their place times that of their state.
type Counting struct {
	// Weight is that of the place x, y, as seen from 0,0. Under a triangular rule, a cell with an odd x+y sees it at x, -y.
	Weight       func(x, y int) int
	StateWeights []int    // that of state 0 is 0
	Sums         Interval // that can occur
	// A cell of state 0 is born, and one of state 1 stays so, if its sum is in one of these. Others age as under Generations.
	Birth, Survival []Interval
}

// Counting returns the step from an even or an odd generation, and false unless r is of long range.
// Under B0 it steps the cells that differ from the background, as [Rule.Tables] does.
func (r Rule) Counting(odd bool) (Counting, bool) {
	if !r.IsLongRange() {
		return Counting{}, false
	}
	l := r.definition.longRange
	c := Counting{Weight: l.weight, StateWeights: make([]int, l.states)}
	for state := range c.StateWeights {
		c.StateWeights[state] = l.stateWeights[state] - l.stateWeights[0]
	}
	low, high := slices.Min(c.StateWeights), slices.Max(c.StateWeights)
	c.Sums = Interval{low*l.positive + high*l.negative, high*l.positive + low*l.negative}
	fromHoles, toHoles := r.holes(odd)
	intervals := func(alive bool) (all []Interval) {
		for sum, full := c.Sums.Least, l.full(); sum <= c.Sums.Most; sum++ {
			lives := !fromHoles && l.lives(alive, sum) || fromHoles && l.lives(!alive, full-sum)
			if lives != toHoles {
				all = withInterval(all, Interval{sum, sum})
			}
		}
		return all
	}
	c.Birth, c.Survival = intervals(false), intervals(true)
	return c, true
}

// withInterval adds one that starts no earlier than the last, and joins the two if they touch.
func withInterval(all []Interval, next Interval) []Interval {
	if last := len(all) - 1; last >= 0 && next.Least <= all[last].Most+1 {
		all[last].Most = max(all[last].Most, next.Most)
		return all
	}
	return append(all, next)
}

// fitGrid returns the nearest grid that a rule of long range can have: a plane or a torus without a
// shift, and no narrower than the neighbourhood.
func (r Rule) fitGrid(g Grid) Grid {
	least := 2 * int64(r.Radius())
	if g.Topology != Torus {
		g.Topology = Plane
	}
	return Grid{Topology: g.Topology, Width: max(g.Width, least), Height: max(g.Height, least)}
}
