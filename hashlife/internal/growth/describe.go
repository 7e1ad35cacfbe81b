package growth

import (
	"math"
	"math/big"
	"slices"

	"github.com/life/life/hashlife/internal/algebra"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/recur"
	"github.com/life/life/hashlife/rule"
)

// A Description is what depends on the engines of a [Growth].
type Description struct {
	recur.Motion      // the period is common to all the engines; there is a shift only if there is one engine
	Moves        bool // whether any of them does

	*Growth
	Engines []int          // among the vertices
	motions []recur.Motion // by vertex: the least of that together with its trails
}

// Describe finds the engines of g.
func (g *Growth) Describe(ops *algebra.Ops) *Description {
	d := &Description{Motion: recur.Motion{Period: 1}, Growth: g, Engines: g.engines(ops)}
	for vertex := range g.vertices {
		m := g.leastWithin(ops, vertex, g.vertexPlace(vertex).Around(num.Scale(g.reach, 2)))
		d.motions = append(d.motions, m)
		if slices.Contains(d.Engines, vertex) {
			d.Period, d.Moves = num.LCM(d.Period, m.Period), d.Moves || m.Moves()
		}
	}
	if len(d.Engines) == 1 {
		d.Shift = d.motions[d.Engines[0]].Shift
	}
	return d
}

// leastWithin returns the least motion of a vertex that the cells in a window obey.
func (g *Growth) leastWithin(ops *algebra.Ops, vertex int, window geom.Rect) recur.Motion {
	now := ops.Crop(g.far, window)
	return recur.Least(ops, recur.Motion{Period: g.period, Shift: g.vertices[vertex]}, func(m recur.Motion) bool {
		return algebra.InPlace(now, ops.Crop(algebra.Moved(ops.Advance(g.far, m.Period), cell{}.Sub(m.Shift).Point()), window))
	})
}

// wholePeriod returns that which is common to all the vertices.
func (d *Description) wholePeriod() int64 {
	whole := int64(1)
	for _, m := range d.motions {
		whole = num.LCM(whole, m.Period)
	}
	return whole
}

// Start returns the first generation from origin on that is the vertices and trails run
// backwards. Such a generation and later ones have differences that vanish.
func (d *Description) Start(ops *algebra.Ops, origin pattern) pattern {
	g, period := d.Growth, d.wholePeriod()
	shifts := make(skeleton, len(g.vertices))
	for i, shift := range g.vertices {
		shifts[i] = shift.Over(g.period / period)
	}
	known := g.regular.Generation()
	return ops.FirstWhere(algebra.OneSpecies(origin), known, func(p pattern) bool {
		periods := num.CeilDiv(num.Sub(known, p.Generation()), big.NewInt(period))
		list := []pattern{p}
		for i := range shifts {
			list = differences(ops, ops.Jump(list[0], num.Scale(periods, period)), list, shifts[:i+1], periods)
		}
		if !list[len(shifts)].Empty() {
			return false
		}
		known = p.Generation() // comparing with earlier generations is cheaper
		return true
	})
}

// gainPhases returns a number of generations after which the gain
// over a period repeats. A vertex that repeats in the period adds nothing to that
// gain, and what a trail adds repeats as soon as either of its ends does.
func (d *Description) gainPhases() int64 {
	motions, period, phases := d.motions, d.Period, int64(1)
	for _, m := range motions {
		if period%m.Period != 0 {
			phases = num.LCM(phases, m.Period)
		}
	}
	for _, s := range d.trails {
		from, to := motions[s.from].Period, motions[s.to].Period
		if period%from != 0 && period%to != 0 {
			return d.wholePeriod()
		}
		phases = min(num.LCM(phases, from), num.LCM(phases, to))
	}
	return phases
}

// Gain returns the population that is gained in a period, or nil if that varies by phase.
func (d *Description) Gain(ops *algebra.Ops) (gain *big.Int) {
	later := ops.Advance(d.regular, d.Period)
	for n, p := range ops.Generations(d.regular, d.gainPhases(), 1) {
		later = ops.Advance(later, min(n, 1))
		own := num.Sub(later.Population(), p.Population())
		if n > 0 && !num.Equal(gain, own) {
			return nil
		}
		gain = own
	}
	return gain
}

// Rule returns the one that g runs under, on the plane.
func (g *Growth) Rule() rule.Rule { return algebra.Unbounded(g.far).Rule() }

// SameEngine reports whether d and other each have one engine, and those are the same in some phase
// and orientation. It tries every difference of phase, as steps of d against strides of other.
func (d *Description) SameEngine(ops *algebra.Ops, other *Description) bool {
	if len(d.Engines) != 1 || len(other.Engines) != 1 || d.Period != other.Period || len(d.trailsAt(d.Engines[0])) != len(other.trailsAt(other.Engines[0])) {
		return false
	}
	stride := int64(math.Sqrt(float64(d.Period)))
	own, theirs := d.signer(ops), other.signer(ops)
	var phases []pattern
	for _, p := range ops.Generations(d.far, stride, 1) {
		phases = append(phases, own(p))
	}
	for _, q := range ops.Generations(other.far, (d.Period-1)/stride+2, stride) {
		wanted := theirs(q)
		if slices.ContainsFunc(phases, func(p pattern) bool { return ops.Alike(p, wanted) }) {
			return true
		}
	}
	return false
}

// signer returns a function that makes a finite pattern to stand for the first engine, from the far
// generation or one a little later. Each trail is cancelled against itself, moved by one piece.
func (d *Description) signer(ops *algebra.Ops) func(pattern) pattern {
	place, spacings := d.vertexPlace(d.Engines[0]), []cell{}
	for _, s := range d.trailsAt(d.Engines[0]) {
		spacings = append(spacings, d.spacing(ops, s))
	}
	return func(p pattern) pattern {
		p = ops.Crop(p, place.Around(num.Scale(d.reach, 7)))
		for _, spacing := range spacings {
			p = ops.Xor(p, algebra.Moved(p, spacing.Point()))
		}
		return ops.Crop(p, place.Around(num.Scale(d.reach, 4)))
	}
}
