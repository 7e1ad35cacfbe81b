package analysis

import (
	"errors"
	"fmt"
	"math/big"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/rule"
)

// Marks change nothing, so analysis drops them. Walls matter only while live cells come
// beside them: a search keeps them until it can prove that none ever will again. Under any
// other rule of many states, it can prove only that the whole pattern repeats.

func marked(p pattern) bool { return p.Rule().Marked() }

func hasWalls(p pattern) bool { return marked(p) && p.PopulationOf(rule.Wall).Sign() > 0 }

// manyStates reports whether more decides the future of p than which cells are live.
func manyStates(p pattern) bool { return oneSpecies(p).Rule().States() > 2 }

// unmarked drops the marks and walls of p, if its rule has such.
func (c *calc) unmarked(p pattern) pattern {
	if !marked(p) {
		return p
	}
	return must(c.editing(p).Convert(p.Rule().Unmarked()))
}

// liveCells returns p under a rule of two states, or fails.
func (c *calc) liveCells(p pattern) pattern {
	if hasWalls(p) {
		check(fmt.Errorf("this cannot take account of walls, which the pattern has under %s", p.Rule()))
	}
	if p = c.unmarked(p); manyStates(p) {
		check(fmt.Errorf("this needs a rule of two states, not %s", p.Rule()))
	}
	return oneSpecies(p)
}

// essence returns p without its marks: under the rule beneath, or with its walls under History.
func (c *calc) essence(p pattern) pattern {
	if !hasWalls(p) {
		return c.unmarked(p)
	}
	history, _ := p.Rule().Unmarked().WithHistory()
	corner, walls := bounds(p).Corner(), p.Universe().NewBuilder(history)
	for run := range p.Shift(hashlife.Point{}.Sub(hashlife.Point(corner))).Runs() {
		if check(c.ctx.Err()); run.State == rule.Wall {
			check(walls.Add(run))
		}
	}
	essence := c.union(c.unmarked(p).WithRule(history), moved(must(walls.Pattern()), corner))
	// Under Super a wall wipes the labels beside it, where a cell might have been born. None comes back.
	if p.Rule().Family() == rule.Super && !c.unmarked(c.advance(p, 1)).Equal(c.unmarked(c.advance(essence, 1))) {
		check(errors.New("a label beside a wall prevents a birth in the first generation; analyse the pattern from the next"))
	}
	c.keepsWalls = true
	return essence
}

// wallsOf returns the walls of an essence.
func (c *calc) wallsOf(p pattern) pattern { return must(c.editing(p).Minus(c.unmarked(p))) }

// withoutTrail returns the essence of later, which an essence p has become.
func (c *calc) withoutTrail(p, later pattern) pattern {
	return c.union(c.unmarked(later).WithRule(p.Rule()), c.wallsOf(p))
}

// reachOfWalls returns the cells beside the walls of an essence.
func (c *calc) reachOfWalls(p pattern) pattern {
	spread, _ := must(rule.Parse("B12345678/S012345678")).WithNeighbourhood(p.Rule().Neighbourhood())
	return c.advance(c.wallsOf(p).WithRule(spread.WithGrid(p.Rule().Grid())), 1)
}

// enters reports whether any cell of an area is live in an essence p, or in the n generations after.
func (c *calc) enters(p, area pattern, n *big.Int) bool {
	trail := must(c.editing(must(p.Advance(c.ctx, n))).Minus(c.wallsOf(p)))
	return !c.intersect(trail.WithRule(area.Rule()), area).Empty()
}

// proveWallsIdle goes on without the walls, from the first generation after which no live cell is ever beside one.
func (s *search) proveWallsIdle(r *round) *fate {
	// Whatever has a proved fate moves a cell in far fewer generations than this, if it moves at all.
	const slowest = 1 << 32
	area, first, end := s.reachOfWalls(s.origin), r.first, r.last.Generation()
	if r.cycle != nil {
		first, end = r.cycle.pattern, num.Add(r.cycle.pattern.Generation(), big.NewInt(r.cycle.period))
	}
	staysAway := func(p pattern) bool { return !s.enters(p, area, num.Sub(end, p.Generation())) }
	if !staysAway(first) {
		return nil
	}
	from := s.firstWhere(s.origin, first.Generation(), staysAway)
	free := s.restarted(s.unmarked(from))
	f := free.run()
	grid := from.Rule().Grid()
	distance := num.Add(num.Add(extent(from), s.limit), big.NewInt(grid.Width*grid.Height+1))
	// The walls are left out of this look ahead, since meeting one may end in chaos.
	if f.doubt == "" && s.enters(s.unmarked(from).WithRule(from.Rule()), area, num.Scale(distance, slowest)) {
		return nil
	}
	*s = *free
	return &f
}
