package analysis

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/objects"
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
			along := g.pitch(way).MajorAxis()
			leaving := along.Of(v.shift)*g.period - along.Of(g.knots[way.from])*v.period
			if leaving != 0 && (leaving > 0) == (along.Of(g.pitch(way)) > 0) {
				flows = append(flows, flow{way, v})
			}
		}
	}
	// A wick is drawn out by the end that moves, whichever way it flows.
	if fromMoves := g.knots[s.from] != (cell{}); fromMoves != (g.knots[s.to] != cell{}) && c.hasWick(g, s) {
		if fromMoves {
			return append(flows, flow{stream: s})
		}
		return append(flows, flow{stream: both[1]})
	}
	if len(flows) > 0 {
		return flows
	}
	// Anything else repeats sooner in its own frame than in that of whatever makes it.
	from, to := c.leastWithin(g, s.from, g.pieceAt(s, 2)), c.leastWithin(g, s.to, g.pieceAt(s, 2))
	if from.period < to.period || from.period == to.period && from.shift.Length() < to.shift.Length() {
		return []flow{{stream: both[1]}}
	}
	return []flow{{stream: s}}
}

// sampleMargin makes a sample long enough for some copy of each small object to be whole.
const sampleMargin = 64

// sample returns a length of a stream, near the origin, and how far it was moved.
func (c *calc) sample(g *growth, s stream) (near pattern, by geom.Point) {
	p := unbounded(c.crop(g.far, g.slab(s, g.streamPlace(s, 2), c.spacing(g, s).Length()+sampleMargin)))
	if by = toOrigin(p); !listable(moved(p, by)) {
		return blank(p), by
	}
	return moved(p, by), by
}

// hasWick reports whether something in a stream hangs together all along it, unlike a row of ships.
func (c *calc) hasWick(g *growth, s stream) bool {
	const generations = sampleMargin / 8 // too few for the sample's cut ends to reach its middle
	near, _ := c.sample(g, s)
	cells, _ := c.listBoth(near, blank(near))
	splitter := objects.NewSplitter(near.Rule())
	splitter.Check = c.buffers(&c.splitting, near, 0)
	defer c.splitting.release()
	along, least := g.pitch(s).MajorAxis(), c.spacing(g, s).Length()+sampleMargin*3/4
	byPlace := func(a, b cell) int { return cmp.Compare(along.Of(a), along.Of(b)) }
	return slices.ContainsFunc(must(splitter.Descendants(cells, generations, isOdd(near))), func(group []cell) bool {
		return along.Of(slices.MaxFunc(group, byPlace))-along.Of(slices.MinFunc(group, byPlace)) > least
	})
}

// cargo returns the velocities of the small separate objects in a stream.
func (c *calc) cargo(g *growth, s stream) []motion {
	const longestPeriod, mostShapes = 64, 64
	near, by := c.sample(g, s)
	var velocities []motion
	tried := map[string]bool{}
	for _, cluster := range c.clusters(near, near, cell{}) {
		if tried[shapeOf(cluster)] || len(tried) == mostShapes {
			continue
		}
		object := moved(c.build(near, slices.Values(cluster)), geom.Point{}.Sub(by))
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
func (c *calc) spacing(g *growth, s stream) cell {
	place := g.pieceAt(s, 2)
	piece := c.crop(g.far, place)
	return c.least(motion{0, g.pitch(s)}, func(m motion) bool {
		return c.crop(moved(g.far, m.shift.Point()), place).Equal(piece)
	}).shift
}

// An engine is the working part of a gun or puffer, with endless streams.
type engine struct {
	*growth
	knot     int
	spacings []cell // of its streams
}

func (c *calc) engineAt(g *growth, knot int) *engine {
	e := &engine{growth: g, knot: knot}
	for _, s := range g.streams {
		if s.from == knot || s.to == knot {
			e.spacings = append(e.spacings, c.spacing(g, s))
		}
	}
	return e
}

// signature returns a finite pattern that stands for the engine in p, which is
// e.far or a little later: each stream is cancelled against itself, moved by one piece.
func (c *calc) signature(e *engine, p pattern) pattern {
	p = c.crop(p, e.knotPlace(e.knot).Around(num.Scale(e.reach, 7)))
	for _, spacing := range e.spacings {
		p = c.xor(p, moved(p, spacing.Point()))
	}
	return c.crop(p, e.knotPlace(e.knot).Around(num.Scale(e.reach, 4)))
}

// SameEngine reports whether id is a gun or puffer and p becomes one with the
// same engine and output, in any phase, place and orientation. It ignores what
// does not travel with the engine, such as the start of a puffer's trail. The
// pattern p must be in the Universe of the one that was identified.
func (id Identity) SameEngine(ctx context.Context, p *hashlife.Pattern) (same bool, err error) {
	if id.engine == nil || unbounded(id.engine.far).Rule() != unbounded(oneSpecies(p)).Rule().Unmarked() {
		return false, nil
	}
	c := &calc{ctx: ctx}
	defer c.finish(&err)
	s := newSearch(c, p, Options{})
	if g := s.run().growth; g != nil {
		other := s.nameGrowth(g, s.knotMotions(g))
		same = other.engine != nil && id.Period == other.Period && id.Speed() == other.Speed() &&
			s.enginesMatch(id.engine, other.engine, id.Period)
	}
	return same, nil
}

// enginesMatch tries every difference of phase, as steps of a against strides of b.
func (c *calc) enginesMatch(a, b *engine, period int64) bool {
	if len(a.spacings) != len(b.spacings) {
		return false
	}
	stride := new(big.Int).Sqrt(big.NewInt(period)).Int64()
	phases := make([]pattern, stride)
	for n, p := 0, a.far; n < len(phases); n, p = n+1, c.advance(p, 1) {
		phases[n] = c.signature(a, p)
	}
	for n, q := int64(0), b.far; n < period+stride; n, q = n+stride, c.advance(q, stride) {
		wanted := c.signature(b, q)
		if slices.ContainsFunc(phases, func(p pattern) bool { return c.alike(p, wanted) }) {
			return true
		}
	}
	return false
}
