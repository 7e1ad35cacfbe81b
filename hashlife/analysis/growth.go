package analysis

import (
	"math"
	"math/big"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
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

// proveGrowth tries to show that a rising population rises for ever.
func (s *search) proveGrowth(r *round) *fate {
	if !r.trend.rises() {
		return nil
	}
	return s.proveTrend(r, r.trend, s.grow)
}

// proveLongPeriodGrowth is proveGrowth for a period that the round does not show
// yet. With shorter strides another round costs little more than looking for it,
// and with longer ones looking costs more than the round.
func (s *search) proveLongPeriodGrowth(r *round) *fate {
	const shortestStride, longestStride = 120, 240
	if r.trend != nil || bounded(r.last) || r.stride < shortestStride || r.stride > longestStride && !s.patient || s.awaitsChange(r) {
		return nil
	}
	if t := s.findLongTrend(r); t.rises() {
		return s.proveTrend(r, t, s.grow)
	}
	return nil
}

// grow is the proof for one period.
func (s *search) grow(p pattern, t *trend, period int64) *fate {
	g, found := &growth{period: period, regular: oneSpecies(p)}, false
	if !g.affordable(p, big.NewInt(roominess*roominess)) || s.follow(p, t, big.NewInt(period*(maxKnots+1))) == nil {
		return nil
	}
	if g.knots, found = s.findSkeleton(g.regular, period); !found {
		return nil
	}
	g.radius = num.Add(num.Scale(extent(p), 2), big.NewInt(4*period))
	g.reach = num.Add(g.radius, big.NewInt(2*period))
	g.periods = geom.Level(max(2, num.Scale(g.reach, roominess).BitLen()-math.Ilogb(g.knots.clearance()))).Side()
	if !g.affordable(p, g.periods) {
		return nil
	}
	if g.far = s.follow(p, t, num.Scale(g.periods, period)); g.far == nil {
		return nil
	}
	if g.far = oneSpecies(g.far); !s.findStreams(g) {
		return nil
	}
	early, proved := s.checkPeriod(g)
	if !proved {
		return nil
	}
	if !early.Equal(g.regular) {
		g.regular = g.far
	}
	return &fate{growth: g}
}

// affordable reports whether p may be taken so many periods on. Along a
// wall, unlike anywhere else, every generation costs.
func (g *growth) affordable(p pattern, periods *big.Int) bool {
	const farthestByWall = 1 << 20
	return !walled(p) || num.Less(num.Scale(periods, g.period), big.NewInt(farthestByWall))
}

// pitch returns the distance from one piece of s to the next.
func (g *growth) pitch(s stream) cell { return g.knots[s.to].Sub(g.knots[s.from]) }

func (g *growth) knotPlace(knot int) geom.Point { return g.knots[knot].Times(g.periods) }

// streamPlace returns the point the given number of quarters along s.
func (g *growth) streamPlace(s stream, quarters int64) geom.Point {
	return g.knotPlace(s.from).Add(g.pitch(s).Times(num.Scale(num.Half(num.Half(g.periods)), quarters)))
}

// slab returns a cut across s, of the given thickness, that begins at a point on it.
func (g *growth) slab(s stream, at geom.Point, thickness int64) geom.Rect {
	along, box := g.pitch(s).MajorAxis(), at.Around(g.radius)
	from, _ := along.Span(box)
	return along.WithSpan(box, num.Add(from, g.radius), big.NewInt(thickness))
}

// pieceAt returns the place of one piece of s.
func (g *growth) pieceAt(s stream, quarters int64) geom.Rect {
	return g.slab(s, g.streamPlace(s, quarters), g.pitch(s).Length())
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
			if geom.Crosses(g.knots[from], g.knots[to], g.knots[other.from], g.knots[other.to]) {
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
		pitch, shift := g.pitch(s), g.knots[s.from].Point()
		piece := c.crop(g.far, g.pieceAt(s, 2))
		row := moved(piece, pitch.Times(num.Neg(num.Half(g.periods))))
		for n := big.NewInt(1); num.Less(n, g.periods); n = num.Scale(n, 2) {
			row = c.union(row, moved(row, pitch.Times(n)))
		}
		longer := c.union(row, moved(piece, pitch.Times(num.Half(g.periods))))
		now, next = c.xor(now, row), c.xor(next, moved(longer, shift))
	}
	early = blank(now)
	for i, shift := range g.knots {
		place := g.knotPlace(i).Around(g.radius)
		knot := c.crop(now, place)
		now, next = c.erase(now, place), c.xor(next, moved(knot, shift.Point()))
		early = c.xor(early, moved(knot, shift.Times(num.Neg(g.periods))))
	}
	return early, now.Empty() && next.Empty()
}

// leastWithin returns the least motion of a knot that the cells in a window obey.
func (c *calc) leastWithin(g *growth, knot int, window geom.Rect) motion {
	now := c.crop(g.far, window)
	return c.least(motion{g.period, g.knots[knot]}, func(m motion) bool {
		return inPlace(now, c.crop(moved(c.advance(g.far, m.period), cell{}.Sub(m.shift).Point()), window))
	})
}

// knotMotions returns the least motion of each knot together with its streams.
func (c *calc) knotMotions(g *growth) []motion {
	motions := make([]motion, len(g.knots))
	for i := range motions {
		motions[i] = c.leastWithin(g, i, g.knotPlace(i).Around(num.Scale(g.reach, 2)))
	}
	return motions
}

// growthStart returns the first generation that is g's knots and streams run
// backwards. Such a generation and later ones have differences that vanish.
func (s *search) growthStart(g *growth, period int64) pattern {
	shifts := make(skeleton, len(g.knots))
	for i, shift := range g.knots {
		shifts[i] = shift.Over(g.period / period)
	}
	known := g.regular.Generation()
	return s.firstWhere(oneSpecies(s.origin), known, func(p pattern) bool {
		periods := num.CeilDiv(num.Sub(known, p.Generation()), big.NewInt(period))
		list := []pattern{p}
		for i := range shifts {
			list = s.differences(s.jump(list[0], num.Scale(periods, period)), list, shifts[:i+1], periods)
		}
		if !list[len(shifts)].Empty() {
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
			phases = num.LCM(phases, m.period)
		}
	}
	for _, s := range g.streams {
		from, to := motions[s.from].period, motions[s.to].period
		if period%from != 0 && period%to != 0 {
			return whole
		}
		phases = min(num.LCM(phases, from), num.LCM(phases, to))
	}
	return phases
}

// steadyGain returns the population that p gains in a period, or nil if that
// differs between the given number of phases.
func (c *calc) steadyGain(p pattern, period, phases int64) *big.Int {
	later := c.advance(p, period)
	gain := num.Sub(later.Population(), p.Population())
	for n := int64(1); n < phases; n++ {
		p, later = c.advance(p, 1), c.advance(later, 1)
		if !num.Equal(gain, num.Sub(later.Population(), p.Population())) {
			return nil
		}
	}
	return gain
}
