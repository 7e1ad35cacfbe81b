package analysis

import (
	"math/big"
	"slices"
	"sync"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
)

// settling returns the first generation from which the history is nothing but
// the given parts, each running by itself.
func (s *search) settling(parts []cycle) pattern {
	holds := func(p pattern) bool { return s.consistsOf(p, parts) }
	if len(parts) == 1 {
		holds = func(p pattern) bool { return s.repeats(p, parts[0].motion) }
	}
	p, known := s.origin, parts[0].pattern.Generation()
	if s.skipped != nil && !holds(s.skipped) {
		p = s.skipped // the way there may be slow
	}
	// Parts can touch and come out unchanged, so bisection may land too early.
	for {
		if p = s.firstWhere(p, known, holds); abreast(parts) { // these were proved apart in every phase
			return p
		}
		disturbed := s.disturbance(p, parts, s.closeTimes(parts, p.Generation(), num.Sub(known, p.Generation())))
		if disturbed == nil {
			return p
		}
		p = disturbed
	}
}

// assemble returns the parts at a generation, and whether none of them overlap.
func (c *calc) assemble(parts []cycle, generation *big.Int) (all pattern, apart bool) {
	all, population := blank(parts[0].pattern).WithGeneration(generation), new(big.Int)
	for _, part := range parts {
		phase := c.phaseAt(part, generation)
		all, population = c.union(all, phase), num.Add(population, phase.Population())
	}
	return all, num.Equal(population, all.Population())
}

func (c *calc) consistsOf(p pattern, parts []cycle) bool {
	all, apart := c.assemble(parts, p.Generation())
	return apart && all.Equal(p)
}

// disturbance returns the first generation after p, which consists of the parts,
// that does not, or nil. Only the given times, when two are close, can matter.
func (c *calc) disturbance(p pattern, parts []cycle, times []interval) pattern {
	start := p.Generation()
	for _, t := range times {
		if first := num.Add(start, t.first); num.Less(p.Generation(), first) {
			p, _ = c.assemble(parts, first)
		}
		for last := num.Add(start, t.last); !num.Less(last, p.Generation()); {
			if p = c.advance(p, 1); !c.consistsOf(p, parts) {
				return p
			}
		}
	}
	return nil
}

// An interval is a range of generations from now, both ends included.
type interval struct{ first, last *big.Int }

// closeTimes returns when any two parts are close, from generation start on, earliest first.
func (c *calc) closeTimes(parts []cycle, start, horizon *big.Int) []interval {
	var tracks []cycle
	var times []interval
	for _, part := range parts {
		track := c.track(cycle{c.phaseAt(part, start), part.motion})
		reach := sync.OnceValue(func() pattern { return c.widen(track.pattern) })
		for _, other := range tracks {
			if track.velocity() != other.velocity() || bounded(part.pattern) {
				times = c.encounters(times, track, other, horizon)
			} else if t, meet := approach(track, other, horizon); meet && !c.intersect(reach(), other.pattern).Empty() {
				times = append(times, t)
			}
		}
		tracks = append(tracks, track)
	}
	slices.SortFunc(times, func(a, b interval) int { return a.first.Cmp(b.first) })
	return times
}

// track returns the envelope of y as seen moving with it. At any time, y is within
// its track moved by velocity times time, rounded down.
func (c *calc) track(y cycle) cycle {
	if !y.moves() {
		return cycle{c.envelope(y.pattern, y.period-1, 1), y.motion}
	}
	p, all, period := y.pattern, y.pattern, big.NewInt(y.period)
	for n := int64(1); n < y.period; n++ {
		p = c.advance(p, 1)
		gone := y.shift.Times(big.NewInt(n))
		all = c.union(all, moved(p, geom.Point{X: num.Neg(num.FloorDiv(gone.X, period)), Y: num.Neg(num.FloorDiv(gone.Y, period))}))
	}
	return cycle{all, y.motion}
}

// encounters appends the times up to horizon at which two tracks may
// have cells with a neighbour in common.
func (c *calc) encounters(times []interval, a, b cycle, horizon *big.Int) []interval {
	if a.pattern.Empty() || b.pattern.Empty() {
		return times
	}
	const intervalBytes = 256
	check(c.intervals.set(a.pattern, intervalBytes*int64(cap(times))))
	t, meet := approach(a, b, horizon)
	if !meet {
		return times
	}
	along, size := bounds(a.pattern).LongerSide()
	if alongB, sizeB := bounds(b.pattern).LongerSide(); num.Less(size, sizeB) {
		a, b, along, size = b, a, alongB, sizeB
	}
	const smallEnough = 8
	if !num.Less(big.NewInt(smallEnough), size) {
		return append(times, t)
	}
	from, _ := along.Span(bounds(a.pattern))
	first, second := c.cut(a.pattern, along, num.Add(from, num.Half(size)))
	times = c.encounters(times, cycle{first, a.motion}, b, horizon)
	return c.encounters(times, cycle{second, a.motion}, b, horizon)
}

// widen returns the cells that are in p or have a neighbour in common with one that is.
func (c *calc) widen(p pattern) pattern {
	for _, by := range []cell{{X: 1}, {X: 1}, {X: -2}, {Y: 1}, {Y: 1}, {Y: -2}} {
		p = c.union(p, moved(p, by.Point()))
	}
	return p
}

// approach returns when the boxes of a and b are within reach of each other, up
// to horizon. A nil horizon, or end of the interval, means for ever.
func approach(a, b cycle, horizon *big.Int) (t interval, meet bool) {
	t = interval{new(big.Int), horizon}
	periods := num.Scale(big.NewInt(a.period), b.period)
	for _, along := range openAxes(a.pattern) { // distance means little where the edges may be joined
		reach := big.NewInt(1)
		if along.Of(a.shift) != 0 || along.Of(b.shift) != 0 {
			reach = big.NewInt(2) // a track moves by whole cells, up to one behind its mean velocity
		}
		fromA, sizeA := along.Span(bounds(a.pattern))
		fromB, sizeB := along.Span(bounds(b.pattern))
		// They are close while a has gained between low and high on b.
		low, high := num.Sub(num.Sub(fromB, num.Add(fromA, sizeA)), reach), num.Add(num.Sub(num.Add(fromB, sizeB), fromA), reach)
		speed := cell{X: along.Of(a.shift), Y: a.period}.Cross(cell{X: along.Of(b.shift), Y: b.period}) // per periods
		if speed.Sign() == 0 {
			if low.Sign() > 0 || high.Sign() < 0 {
				return t, false
			}
			continue
		}
		if speed.Sign() < 0 {
			low, high, speed = num.Neg(high), num.Neg(low), num.Neg(speed)
		}
		t.first = num.Max(t.first, num.CeilDiv(num.Mul(low, periods), speed))
		if last := num.FloorDiv(num.Mul(high, periods), speed); t.last == nil || num.Less(last, t.last) {
			t.last = last
		}
	}
	return t, t.last == nil || !num.Less(t.last, t.first)
}
