package analysis

import (
	"math"
	"math/big"

	"github.com/life/life/hashlife"
)

// A growth is a pattern proved to consist, for ever, of knots and streams. A
// knot is a finite part that repeats: an engine, the first ships it sent, the
// start of its trail. A stream is a straight row of identical pieces between two
// knots, and gains one piece each period.
//
// The proof takes the pattern so far on that each knot and each piece is within
// radius of its place in the skeleton, while those places are far apart compared
// with radius and with the distance light goes in a period. It takes that
// pattern apart into knots and streams, and checks that one period later it is
// exactly the same knots, moved, and the same streams, one piece longer. Every
// neighbourhood that can decide a cell in any later period has then been seen in
// this one, either at a knot or in the middle of a stream, since the places only
// move further apart. So the same happens in every period.
type growth struct {
	far     pattern  // the generation that the proof looked at
	periods *big.Int // k: far is k periods after the skeleton was a point
	period  int64
	radius  *big.Int
	reach   *big.Int // radius, and as far again as a period can carry news
	knots   skeleton
	streams []stream
	regular pattern // a generation, as early as is known, from which the description holds
}

// A stream runs between two knots, given by index.
type stream struct{ from, to int }

// roominess is how many times reach the features of a skeleton are kept apart.
// The middle half of a stream is then at least 4 times reach from anything else.
const roominess = 16

// proveGrowth tries to show that p grows for ever
// with factor times the period of t. If t ends instead, it returns the pattern
// at that point.
func (c *calc) proveGrowth(p pattern, t trend, factor int64) (f *fate, end pattern) {
	g := &growth{period: t.period * factor}
	if !g.affordable(p, big.NewInt(roominess*roominess)) {
		return nil, nil
	}
	if end, lasted := c.gallop(p, t, big.NewInt(factor*(maxKnots+1))); !lasted {
		return nil, end
	}
	var found, lasted bool
	if g.knots, found = c.findSkeleton(oneSpecies(p), g.period); !found {
		return nil, nil
	}
	g.radius = add(scale(extent(p), 2), big.NewInt(4*g.period))
	g.reach = add(g.radius, big.NewInt(2*g.period))
	g.periods = powerOfTwo(max(2, scale(g.reach, roominess).BitLen()-math.Ilogb(g.knots.clearance())))
	if !g.affordable(p, g.periods) {
		return nil, nil
	}
	if g.far, lasted = c.gallop(p, t, scale(g.periods, factor)); !lasted {
		return nil, g.far
	}
	if g.far = oneSpecies(g.far); !c.findStreams(g) {
		return nil, nil
	}
	early, proved := c.checkPeriod(g)
	if !proved {
		return nil, nil
	}
	if g.regular = g.far; early.Equal(oneSpecies(p)) {
		g.regular = oneSpecies(p)
	}
	return &fate{growth: g}, nil
}

// affordable reports whether p may be taken so many periods on. Along a
// wall, unlike anywhere else, every generation costs.
func (g *growth) affordable(p pattern, periods *big.Int) bool {
	const farthestByWall = 1 << 20
	return !walled(p.Rule().Grid()) || below(scale(periods, g.period), big.NewInt(farthestByWall))
}

// pitch returns the distance from one piece of s to the next.
func (g *growth) pitch(s stream) vec { return g.knots[s.to].minus(g.knots[s.from]) }

func (g *growth) knotPlace(knot int) hashlife.Point { return g.knots[knot].times(g.periods) }

// streamPlace returns the point the given number of quarters along s.
func (g *growth) streamPlace(s stream, quarters int64) hashlife.Point {
	return offset(g.knotPlace(s.from), g.pitch(s).times(scale(half(half(g.periods)), quarters)))
}

// slab returns a cut across s, of the given thickness, that begins at a point on it.
func (g *growth) slab(s stream, at hashlife.Point, thickness int64) hashlife.Rect {
	along, box := majorAxis(g.pitch(s)), around(at, g.radius)
	from, _ := along.span(box)
	return along.withSpan(box, add(from, g.radius), big.NewInt(thickness))
}

// pieceAt returns the place of one piece of s.
func (g *growth) pieceAt(s stream, quarters int64) hashlife.Rect {
	return g.slab(s, g.streamPlace(s, quarters), g.pitch(s).length())
}

// findStreams fills in the spans that hold cells. It fails if two of them cross.
func (c *calc) findStreams(g *growth) bool {
	for from, to := range g.knots.spans() {
		s, filled := stream{from, to}, true
		for quarters := int64(1); quarters <= 3; quarters++ {
			filled = filled && !c.crop(g.far, g.pieceAt(s, quarters)).Empty()
		}
		if !filled {
			continue
		}
		for _, other := range g.streams {
			if crosses(g.knots[from], g.knots[to], g.knots[other.from], g.knots[other.to]) {
				return false
			}
		}
		g.streams = append(g.streams, s)
	}
	return len(g.streams) > 0
}

// checkPeriod takes the streams and then the knots out of g.far and out of the
// generation a period later, and reports whether nothing is left. It also
// returns what the knots add up to at the time when the streams had no length.
func (c *calc) checkPeriod(g *growth) (early pattern, proved bool) {
	now, next := g.far, c.advance(g.far, g.period)
	for _, s := range g.streams {
		pitch, shift := g.pitch(s), g.knots[s.from].pt()
		piece := c.crop(g.far, g.pieceAt(s, 2))
		row := piece.Shift(pitch.times(neg(half(g.periods))))
		for n := big.NewInt(1); below(n, g.periods); n = scale(n, 2) {
			row = c.union(row, row.Shift(pitch.times(n)))
		}
		longer := c.union(row, piece.Shift(pitch.times(half(g.periods))))
		now, next = c.xor(now, row), c.xor(next, longer.Shift(shift))
	}
	early = blank(now)
	for i, shift := range g.knots {
		place := around(g.knotPlace(i), g.radius)
		knot := c.crop(now, place)
		now, next = c.erase(now, place), c.xor(next, knot.Shift(shift.pt()))
		early = c.xor(early, knot.Shift(shift.times(neg(g.periods))))
	}
	return early, now.Empty() && next.Empty()
}

// leastWithin returns the least motion of a knot that the cells in a window obey.
func (c *calc) leastWithin(g *growth, knot int, window hashlife.Rect) motion {
	now := c.crop(g.far, window)
	return c.least(motion{g.period, g.knots[knot]}, g.far.Rule(), func(m motion) bool {
		return c.crop(c.advance(g.far, m.period).Shift(vec{}.minus(m.shift).pt()), window).Equal(now)
	})
}

// knotMotions returns the least motion of each knot together with its streams.
func (c *calc) knotMotions(g *growth) []motion {
	motions := make([]motion, len(g.knots))
	for i := range motions {
		motions[i] = c.leastWithin(g, i, around(g.knotPlace(i), scale(g.reach, 2)))
	}
	return motions
}

// growthStart returns the first generation that is g's knots and streams run
// backwards. Such a generation and later ones have differences that vanish.
func (s *search) growthStart(g *growth, period int64) pattern {
	shifts := make(skeleton, len(g.knots))
	for i, shift := range g.knots {
		shifts[i] = shift.over(g.period / period)
	}
	known := g.regular.Generation()
	return s.firstWhere(oneSpecies(s.origin), known, func(p pattern) bool {
		periods := ceilDiv(sub(known, p.Generation()), big.NewInt(period))
		if !s.differences(p, period, shifts, periods).at(len(shifts), 0).Empty() {
			return false
		}
		known = p.Generation() // comparing with earlier generations is cheaper
		return true
	})
}

// gainPhases returns a number of generations, at most whole, after which the gain
// over a period repeats. A knot that repeats in the period adds nothing to that
// gain, and what a stream adds repeats as soon as either of its ends does.
func (g *growth) gainPhases(motions []motion, period, whole int64) int64 {
	phases := int64(1)
	for _, m := range motions {
		if period%m.period != 0 {
			phases = lcm(phases, m.period)
		}
	}
	for _, s := range g.streams {
		from, to := motions[s.from].period, motions[s.to].period
		if period%from != 0 && period%to != 0 {
			return whole
		}
		phases = min(lcm(phases, from), lcm(phases, to))
	}
	return phases
}

// steadyGain returns the population that p gains in a period, or nil if that
// differs between the given number of phases.
func (c *calc) steadyGain(p pattern, period, phases int64) *big.Int {
	later := c.advance(p, period)
	gain := sub(later.Population(), p.Population())
	for n := int64(1); n < phases && c.ok(); n++ {
		p, later = c.advance(p, 1), c.advance(later, 1)
		if !equal(gain, sub(later.Population(), p.Population())) {
			return nil
		}
	}
	return gain
}
