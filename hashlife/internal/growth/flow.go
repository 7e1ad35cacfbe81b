package growth

import (
	"cmp"
	"slices"

	"github.com/life/life/hashlife/internal/algebra"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/objects"
	"github.com/life/life/hashlife/internal/recur"
)

// A flow is objects of one velocity leaving a vertex along a trail.
type flow struct {
	trail
	velocity recur.Motion // zero if the trail does not come apart into objects
}

// engines returns the vertices that make something: those with a flow out that
// does not also flow in, as ships do that pass the start of a row of debris.
func (g *Growth) engines(ops *algebra.Ops) []int {
	var flows []flow
	for _, s := range g.trails {
		flows = append(flows, g.flows(ops, s)...)
	}
	var engines []int
	for _, out := range flows {
		feeds := func(in flow) bool {
			return in.to == out.from && in.from != out.to && in.velocity == out.velocity && in.velocity.Period != 0
		}
		if !slices.ContainsFunc(flows, feeds) && !slices.Contains(engines, out.from) {
			engines = append(engines, out.from)
		}
	}
	return engines
}

func (g *Growth) flows(ops *algebra.Ops, s trail) []flow {
	var flows []flow
	back := trail{s.to, s.from}
	for _, v := range g.velocitiesIn(ops, s) {
		for _, way := range []trail{s, back} {
			along := g.pitch(way).MajorAxis()
			leaving := along.Of(v.Shift)*g.period - along.Of(g.vertices[way.from])*v.Period
			if leaving != 0 && (leaving > 0) == (along.Of(g.pitch(way)) > 0) {
				flows = append(flows, flow{way, v})
			}
		}
	}
	// A wick is drawn out by the end that moves, whichever way it flows.
	if fromMoves := g.vertices[s.from] != (cell{}); fromMoves != (g.vertices[s.to] != cell{}) && g.hasWick(ops, s) {
		if !fromMoves {
			s = back
		}
		return append(flows, flow{trail: s})
	}
	if len(flows) > 0 {
		return flows
	}
	// Anything else repeats sooner in its own frame than in that of whatever makes it.
	from, to := g.leastWithin(ops, s.from, g.pieceAt(s, 2)), g.leastWithin(ops, s.to, g.pieceAt(s, 2))
	if from.Period < to.Period || from.Period == to.Period && from.Shift.Length() < to.Shift.Length() {
		return []flow{{trail: back}}
	}
	return []flow{{trail: s}}
}

// sampleMargin makes a sample long enough for some copy of each small object to be whole.
const sampleMargin = 64

// sample returns a length of a trail, near the origin, and how far it was moved.
func (g *Growth) sample(ops *algebra.Ops, s trail) (near pattern, by geom.Point) {
	p := algebra.Unbounded(ops.Crop(g.far, g.slab(s, g.trailPlace(s, 2), g.spacing(ops, s).Length()+sampleMargin)))
	by = algebra.ToOrigin(p)
	if !algebra.Listable(algebra.Moved(p, by)) {
		return algebra.Blank(p), by
	}
	return algebra.Moved(p, by), by
}

// hasWick reports whether something in a trail hangs together all along it, unlike a row of ships.
func (g *Growth) hasWick(ops *algebra.Ops, s trail) bool {
	const generations = sampleMargin / 8 // too few for the sample's cut ends to reach its middle
	near, _ := g.sample(ops, s)
	cells, _ := ops.List(near, algebra.Blank(near))
	groups := ops.NewSplitter(near).Descendants(cells, generations, algebra.IsOdd(near))
	defer ops.Claim(algebra.Splitting, near, 0)
	along, least := g.pitch(s).MajorAxis(), g.spacing(ops, s).Length()+sampleMargin*3/4
	byPlace := func(a, b cell) int { return cmp.Compare(along.Of(a), along.Of(b)) }
	return slices.ContainsFunc(groups, func(group []cell) bool {
		return along.Of(slices.MaxFunc(group, byPlace))-along.Of(slices.MinFunc(group, byPlace)) > least
	})
}

// velocitiesIn returns the velocities of the small separate objects in a trail.
func (g *Growth) velocitiesIn(ops *algebra.Ops, s trail) []recur.Motion {
	const longestPeriod, mostShapes = 64, 64
	near, by := g.sample(ops, s)
	var velocities []recur.Motion
	tried := map[string]bool{}
	for _, cluster := range ops.Clusters(near, near, cell{}) {
		if tried[objects.ShapeOf(cluster)] || len(tried) == mostShapes {
			continue
		}
		object := algebra.Moved(ops.Build(near, slices.Values(cluster)), geom.Point{}.Sub(by))
		y, found := recur.StepToRecurrence(ops, object, longestPeriod, func(p pattern) bool { return !p.Empty() })
		if found && !slices.Contains(velocities, y.Velocity()) {
			if !g.persists(ops, y) {
				continue // perhaps a piece of something that the slab cut
			}
			velocities = append(velocities, y.Velocity())
		}
		tried[objects.ShapeOf(cluster)] = true
	}
	return velocities
}

// persists reports whether an object of g.far goes on as it would alone, unlike
// the passing debris inside a large ship. The times are irregular so that the
// debris of the next ship is not there to stand in for it at them all.
func (g *Growth) persists(ops *algebra.Ops, object recur.Cycle) bool {
	p := g.far
	for _, wait := range []int64{37, 101, 277, 743} {
		p = ops.Advance(p, wait)
		if expected := recur.PhaseAt(ops, object, p.Generation()); !ops.Intersect(expected, p).Equal(expected) {
			return false
		}
	}
	return true
}

// spacing returns the least shift that takes a trail onto itself.
func (g *Growth) spacing(ops *algebra.Ops, s trail) cell {
	place := g.pieceAt(s, 2)
	piece := ops.Crop(g.far, place)
	return recur.Least(ops, recur.Motion{Period: 0, Shift: g.pitch(s)}, func(m recur.Motion) bool {
		return ops.Crop(algebra.Moved(g.far, m.Shift.Point()), place).Equal(piece)
	}).Shift
}
