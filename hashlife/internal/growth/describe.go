package growth

import (
	"math/big"

	"github.com/life/life/hashlife/internal/algebra"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/recur"
)

// A Description is what depends on the engines of a [Growth] alone.
type Description struct {
	recur.Motion      // the period is common to all the engines; there is a shift only if there is one engine
	Moves        bool // whether any of them does
	Engines      int
	Engine       *Engine // nil if there are several

	growth  *Growth
	motions []recur.Motion // by vertex
}

// Describe finds the engines of g.
func (g *Growth) Describe(ops *algebra.Ops) Description {
	engines := g.engines(ops)
	d := Description{Motion: recur.Motion{Period: 1}, Engines: len(engines), growth: g, motions: g.vertexMotions(ops)}
	for _, vertex := range engines {
		m := d.motions[vertex]
		d.Period, d.Moves = num.LCM(d.Period, m.Period), d.Moves || m.Moves()
		if len(engines) == 1 {
			d.Shift, d.Engine = m.Shift, g.engineAt(ops, vertex, m.Period)
		}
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

// vertexMotions returns the least motion of each vertex together with its trails.
func (g *Growth) vertexMotions(ops *algebra.Ops) []recur.Motion {
	motions := make([]recur.Motion, len(g.vertices))
	for i := range motions {
		motions[i] = g.leastWithin(ops, i, g.vertexPlace(i).Around(num.Scale(g.reach, 2)))
	}
	return motions
}

// wholePeriod returns that which is common to all the vertices.
func (d Description) wholePeriod() int64 {
	whole := int64(1)
	for _, m := range d.motions {
		whole = num.LCM(whole, m.Period)
	}
	return whole
}

// Start returns the first generation from origin on that is the vertices and trails run
// backwards. Such a generation and later ones have differences that vanish.
func (d Description) Start(ops *algebra.Ops, origin pattern) pattern {
	g, period := d.growth, d.wholePeriod()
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
func (d Description) gainPhases() int64 {
	motions, period, phases := d.motions, d.Period, int64(1)
	for _, m := range motions {
		if period%m.Period != 0 {
			phases = num.LCM(phases, m.Period)
		}
	}
	for _, s := range d.growth.trails {
		from, to := motions[s.from].Period, motions[s.to].Period
		if period%from != 0 && period%to != 0 {
			return d.wholePeriod()
		}
		phases = min(num.LCM(phases, from), num.LCM(phases, to))
	}
	return phases
}

// Gain returns the population that is gained in a period, or nil if that varies by phase.
func (d Description) Gain(ops *algebra.Ops) (gain *big.Int) {
	later := ops.Advance(d.growth.regular, d.Period)
	for n, p := range ops.Generations(d.growth.regular, d.gainPhases(), 1) {
		later = ops.Advance(later, min(n, 1))
		own := num.Sub(later.Population(), p.Population())
		if n > 0 && !num.Equal(gain, own) {
			return nil
		}
		gain = own
	}
	return gain
}
