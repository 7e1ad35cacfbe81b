package analysis

import (
	"math/big"
	"slices"

	"github.com/life/life/hashlife"
)

// settling returns the first generation from which the history is nothing but
// the given parts, each running by itself.
func (s *search) settling(parts []cycle) pattern {
	known := parts[0].pattern.Generation()
	if len(parts) == 1 {
		return s.firstWhere(s.origin, known, func(p pattern) bool { return s.repeats(p, parts[0].motion) })
	}
	// Parts can touch and come out unchanged, so bisection may land too early.
	for p := s.origin; ; {
		p = s.firstWhere(p, known, func(p pattern) bool { return s.consistsOf(p, parts) })
		disturbed := s.disturbance(p, parts)
		if disturbed == nil || !s.ok() {
			return p
		}
		p = disturbed
	}
}

func (c *calc) consistsOf(p pattern, parts []cycle) bool {
	all, population := blank(p), new(big.Int)
	for _, part := range parts {
		phase := c.phaseAt(part, p.Generation())
		all = c.union(all, phase)
		population.Add(population, phase.Population())
	}
	return equal(population, p.Population()) && all.Equal(p)
}

// disturbance returns the first generation after p, which consists of the
// parts, that does not, or nil. Only the times when two are close can matter.
func (c *calc) disturbance(p pattern, parts []cycle) pattern {
	if abreast(parts) {
		return nil // they were proved apart in every phase
	}
	start := p.Generation()
	times := c.closeTimes(parts, start, sub(parts[0].pattern.Generation(), start)) // from then on they are proved apart
	slices.SortFunc(times, func(a, b interval) int { return a.first.Cmp(b.first) })
	for _, t := range times {
		if wait := sub(add(start, t.first), p.Generation()); wait.Sign() > 0 {
			p = c.jump(p, wait)
		}
		for last := add(start, t.last); !below(last, p.Generation()) && c.ok(); {
			if p = c.advance(p, 1); !c.consistsOf(p, parts) {
				return p
			}
		}
	}
	return nil
}

// An interval is a range of generations from now, both ends included.
type interval struct{ first, last *big.Int }

// closeTimes returns when any two parts are close, from generation start on.
func (c *calc) closeTimes(parts []cycle, start, horizon *big.Int) []interval {
	var tracks []cycle
	var times []interval
	for _, part := range parts {
		track := c.track(cycle{c.phaseAt(part, start), part.motion})
		for _, other := range tracks {
			times = c.encounters(times, track, other, horizon)
		}
		tracks = append(tracks, track)
	}
	return times
}

// track returns the envelope of y as seen moving with it. At any time, y is within
// its track moved by velocity times time, rounded down.
func (c *calc) track(y cycle) cycle {
	p, all, period := y.pattern, y.pattern, big.NewInt(y.period)
	for n := int64(1); n < y.period && c.ok(); n++ {
		p = c.advance(p, 1)
		gone := y.shift.times(big.NewInt(n))
		all = c.union(all, p.Shift(hashlife.Point{X: neg(floorDiv(gone.X, period)), Y: neg(floorDiv(gone.Y, period))}))
	}
	return cycle{all, y.motion}
}

// encounters appends the times up to horizon at which two tracks may
// have cells with a neighbour in common.
func (c *calc) encounters(times []interval, a, b cycle, horizon *big.Int) []interval {
	if a.pattern.Empty() || b.pattern.Empty() || !c.ok() {
		return times
	}
	t, meet := approach(a, b, horizon)
	if !meet {
		return times
	}
	if a.velocity() == b.velocity() && !a.pattern.Rule().Grid().Bounded() {
		if c.intersect(c.widen(a.pattern), b.pattern).Empty() {
			return times
		}
		return append(times, t)
	}
	along, size := longerSide(a.pattern)
	if alongB, sizeB := longerSide(b.pattern); below(size, sizeB) {
		a, b, along, size = b, a, alongB, sizeB
	}
	const smallEnough = 8
	if !below(big.NewInt(smallEnough), size) {
		return append(times, t)
	}
	first, second := c.cut(a.pattern, along, half(size))
	times = c.encounters(times, cycle{first, a.motion}, b, horizon)
	return c.encounters(times, cycle{second, a.motion}, b, horizon)
}

// widen returns the cells that are in p or have a neighbour in common with one that is.
func (c *calc) widen(p pattern) pattern {
	for _, by := range []vec{{x: 1}, {x: 1}, {x: -2}, {y: 1}, {y: 1}, {y: -2}} {
		p = c.union(p, p.Shift(by.pt()))
	}
	return p
}

// approach returns when the boxes of a and b are within reach of each other, up
// to horizon. A nil horizon, or end of the interval, means for ever.
func approach(a, b cycle, horizon *big.Int) (t interval, meet bool) {
	t = interval{new(big.Int), horizon}
	grid := a.pattern.Rule().Grid()
	periods := scale(big.NewInt(a.period), b.period)
	for _, along := range []axis{horizontal, vertical} {
		if along.of(vec{grid.Width, grid.Height}) != 0 {
			continue // distance means little where the edges may be joined
		}
		reach := big.NewInt(1)
		if along.of(a.shift) != 0 || along.of(b.shift) != 0 {
			reach = big.NewInt(2) // a track moves by whole cells, up to one behind its mean velocity
		}
		fromA, sizeA := along.span(bounds(a.pattern))
		fromB, sizeB := along.span(bounds(b.pattern))
		// They are close while a has gained between low and high on b.
		low, high := sub(sub(fromB, add(fromA, sizeA)), reach), add(sub(add(fromB, sizeB), fromA), reach)
		speed := vec{along.of(a.shift), a.period}.cross(vec{along.of(b.shift), b.period}) // per periods
		if speed.Sign() == 0 {
			if low.Sign() > 0 || high.Sign() < 0 {
				return t, false
			}
			continue
		}
		if speed.Sign() < 0 {
			low, high, speed = neg(high), neg(low), neg(speed)
		}
		t.first = greater(t.first, ceilDiv(mul(low, periods), speed))
		if last := floorDiv(mul(high, periods), speed); t.last == nil || below(last, t.last) {
			t.last = last
		}
	}
	return t, t.last == nil || !below(t.last, t.first)
}

func longerSide(p pattern) (axis, *big.Int) {
	box := bounds(p)
	return axis(below(box.Width, box.Height)), greater(box.Width, box.Height)
}

// cut divides p the given distance into its box.
func (c *calc) cut(p pattern, along axis, at *big.Int) (before, after pattern) {
	side := leadingPart(bounds(p), along, at)
	return c.crop(p, side), c.erase(p, side)
}

func leadingPart(box hashlife.Rect, along axis, size *big.Int) hashlife.Rect {
	from, _ := along.span(box)
	return along.withSpan(box, from, size)
}
