package analysis

import (
	"slices"

	"github.com/life/life/hashlife/rule"
)

// A flow is objects of one velocity leaving a knot along a stream.
type flow struct {
	stream
	velocity motion // zero if the stream does not come apart into objects
}

// engines returns the knots that make something: those with a flow out that
// does not also flow in, as ships do that pass the start of a trail.
func (c *calc) engines(g *growth) []int {
	var flows []flow
	for _, s := range g.streams {
		flows = append(flows, c.flows(g, s)...)
	}
	var engines []int
	for _, out := range flows {
		feeds := func(in flow) bool {
			return in.to == out.from && in.from != out.to && in.velocity == out.velocity && in.velocity.period != 0
		}
		if !slices.ContainsFunc(flows, feeds) && !slices.Contains(engines, out.from) {
			engines = append(engines, out.from)
		}
	}
	return engines
}

func (c *calc) flows(g *growth, s stream) []flow {
	var flows []flow
	both := []stream{s, {s.to, s.from}}
	for _, v := range c.cargo(g, s) {
		for _, way := range both {
			along := majorAxis(g.pitch(way))
			leaving := along.of(v.shift)*g.period - along.of(g.knots[way.from])*v.period
			if leaving != 0 && (leaving > 0) == (along.of(g.pitch(way)) > 0) {
				flows = append(flows, flow{way, v})
			}
		}
	}
	if len(flows) > 0 {
		return flows
	}
	// A wick repeats sooner in its own frame than in that of whatever draws it out.
	from, to := c.leastWithin(g, s.from, g.pieceAt(s, 2)), c.leastWithin(g, s.to, g.pieceAt(s, 2))
	if from.period < to.period || from.period == to.period && from.shift.length() < to.shift.length() {
		return []flow{{stream: both[1]}}
	}
	return []flow{{stream: s}}
}

// cargo returns the velocities of the small separate objects in a stream.
func (c *calc) cargo(g *growth, s stream) []motion {
	const (
		longestPeriod = 64
		mostShapes    = 64
		margin        = 64 // so that some copy of each object is whole
	)
	sample := c.crop(g.far, g.slab(s, g.streamPlace(s, 2), c.spacing(g, s).length()+margin))
	corner := bounds(sample).Corner()
	cells, _ := listCells(nearOrigin(unbounded(sample)))
	var velocities []motion
	tried := map[string]bool{}
	for _, cluster := range c.clusters(cells, cells, vec{}, surface{}) {
		if tried[shapeOf(cluster)] || len(tried) == mostShapes {
			continue
		}
		object := c.build(unbounded(sample), cluster).Shift(corner)
		y, found := c.stepToRecurrence(object, longestPeriod, func(p pattern) bool { return !p.Empty() })
		if found && !slices.Contains(velocities, y.velocity()) {
			if !c.persists(g, y) {
				continue // perhaps a piece of something that the slab cut
			}
			velocities = append(velocities, y.velocity())
		}
		tried[shapeOf(cluster)] = true
	}
	return velocities
}

// persists reports whether an object of g.far goes on as it would alone, unlike
// the passing debris inside a large ship. The times are irregular so that the
// debris of the next ship is not there to stand in for it at them all.
func (c *calc) persists(g *growth, object cycle) bool {
	p := g.far
	for _, wait := range []int64{37, 101, 277, 743, g.period/3 + 1, g.period/2 + 1, g.period - 1} {
		p = c.advance(p, wait)
		if expected := c.phaseAt(object, p.Generation()); !c.intersect(expected, p).Equal(expected) {
			return false
		}
	}
	return true
}

// spacing returns the least shift that takes a stream onto itself.
func (c *calc) spacing(g *growth, s stream) vec {
	place := g.pieceAt(s, 2)
	piece := c.crop(g.far, place)
	return c.least(motion{0, g.pitch(s)}, rule.Rule{}, func(m motion) bool {
		return c.crop(g.far.Shift(m.shift.pt()), place).Equal(piece)
	}).shift
}
