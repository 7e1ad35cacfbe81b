package recur

import (
	"math/big"
	"slices"
	"sync"

	"github.com/life/life/hashlife/internal/algebra"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
)

// Parts are cycles that lie on one plane, and each run by themselves until they meet.

// Merged unites the parts that have the same motion.
func Merged(ops *algebra.Ops, parts []Cycle) []Cycle {
	var all []Cycle
	for _, part := range parts {
		if i := slices.IndexFunc(all, func(y Cycle) bool { return y.Motion == part.Motion }); i >= 0 {
			all[i].Pattern = ops.Union(all[i].Pattern, part.Pattern)
		} else {
			all = append(all, part)
		}
	}
	return all
}

// SeveralCycles reports whether there are two parts or more, and each repeats as it claims.
func SeveralCycles(ops *algebra.Ops, parts []Cycle) bool {
	return len(parts) > 1 && !slices.ContainsFunc(parts, func(y Cycle) bool { return !Repeats(ops, y.Pattern, y.Motion) })
}

// SameVelocity reports whether the parts all have one velocity.
func SameVelocity(parts []Cycle) bool {
	return !slices.ContainsFunc(parts, func(y Cycle) bool { return y.Velocity() != parts[0].Velocity() })
}

// Assemble returns the parts at a generation, and whether none of them overlap.
func Assemble(ops *algebra.Ops, parts []Cycle, generation *big.Int) (all pattern, apart bool) {
	all, population := algebra.Blank(parts[0].Pattern).WithGeneration(generation), new(big.Int)
	for _, part := range parts {
		phase := PhaseAt(ops, part, generation)
		all, population = ops.Union(all, phase), num.Add(population, phase.Population())
	}
	return all, num.Equal(population, all.Population())
}

func ConsistsOf(ops *algebra.Ops, p pattern, parts []Cycle) bool {
	all, apart := Assemble(ops, parts, p.Generation())
	return apart && all.Equal(p)
}

// Disturbance returns the first generation after p, which consists of the parts,
// that does not, or nil. Only the given times, when two are close, can matter.
func Disturbance(ops *algebra.Ops, p pattern, parts []Cycle, times []Interval) pattern {
	start := p.Generation()
	for _, t := range times {
		if first := num.Add(start, t.First); num.Less(p.Generation(), first) {
			p, _ = Assemble(ops, parts, first)
		}
		for last := num.Add(start, t.Last); !num.Less(last, p.Generation()) && ops.OK(); {
			p = ops.Advance(p, 1)
			if !ConsistsOf(ops, p, parts) {
				return p
			}
		}
	}
	return nil
}

// An Interval is a range of generations from now, both ends included.
type Interval struct{ First, Last *big.Int }

// CloseTimes returns when any two parts are close, from generation start on, earliest first.
func CloseTimes(ops *algebra.Ops, parts []Cycle, start, horizon *big.Int) []Interval {
	var tracks []Cycle
	var times []Interval
	for _, part := range parts {
		track := trackOf(ops, Cycle{PhaseAt(ops, part, start), part.Motion})
		reach := sync.OnceValue(func() pattern { return ops.Grow(track.Pattern, 2) }) // cells two apart share a neighbour
		for _, other := range tracks {
			if track.Velocity() != other.Velocity() || algebra.Bounded(part.Pattern) {
				times = encounters(ops, times, track, other, horizon)
			} else if t, meet := approach(track, other, horizon); meet && !ops.Intersect(reach(), other.Pattern).Empty() {
				times = append(times, t)
			}
		}
		tracks = append(tracks, track)
	}
	slices.SortFunc(times, func(a, b Interval) int { return a.First.Cmp(b.First) })
	return times
}

// trackOf returns the envelope of y as seen moving with it. At any time, y is within
// its track moved by velocity times time, rounded down.
func trackOf(ops *algebra.Ops, y Cycle) Cycle {
	if !y.Moves() {
		return Cycle{ops.Envelope(y.Pattern, y.Period-1, 1), y.Motion}
	}
	all, period := y.Pattern, big.NewInt(y.Period)
	for n, p := range ops.Generations(y.Pattern, y.Period, 1) {
		gone := y.Shift.Times(big.NewInt(n))
		all = ops.Union(all, algebra.Moved(p, geom.Point{X: num.Neg(num.FloorDiv(gone.X, period)), Y: num.Neg(num.FloorDiv(gone.Y, period))}))
	}
	return Cycle{all, y.Motion}
}

// encounters appends the times up to horizon at which two tracks may
// have cells with a neighbour in common.
func encounters(ops *algebra.Ops, times []Interval, a, b Cycle, horizon *big.Int) []Interval {
	const intervalBytes = 256
	if a.Pattern.Empty() || b.Pattern.Empty() || !ops.Claim(algebra.Intervals, a.Pattern, intervalBytes*int64(cap(times))) {
		return times
	}
	t, meet := approach(a, b, horizon)
	if !meet {
		return times
	}
	along, size := algebra.Bounds(a.Pattern).LongerSide()
	if alongB, sizeB := algebra.Bounds(b.Pattern).LongerSide(); num.Less(size, sizeB) {
		a, b, along, size = b, a, alongB, sizeB
	}
	const smallEnough = 8
	if !num.Less(big.NewInt(smallEnough), size) {
		return append(times, t)
	}
	from, _ := along.Span(algebra.Bounds(a.Pattern))
	first, second := ops.Cut(a.Pattern, along, num.Add(from, num.Half(size)))
	times = encounters(ops, times, Cycle{first, a.Motion}, b, horizon)
	return encounters(ops, times, Cycle{second, a.Motion}, b, horizon)
}

// approach returns when the boxes of a and b are within reach of each other, up
// to horizon. A nil horizon, or end of the interval, means for ever.
func approach(a, b Cycle, horizon *big.Int) (t Interval, meet bool) {
	t = Interval{new(big.Int), horizon}
	periods := num.Scale(big.NewInt(a.Period), b.Period)
	for _, along := range algebra.OpenAxes(a.Pattern) { // distance means little where the edges may be joined
		reach := big.NewInt(1)
		if along.Of(a.Shift) != 0 || along.Of(b.Shift) != 0 {
			reach = big.NewInt(2) // a track moves by whole cells, up to one behind its mean velocity
		}
		fromA, sizeA := along.Span(algebra.Bounds(a.Pattern))
		fromB, sizeB := along.Span(algebra.Bounds(b.Pattern))
		// They are close while a has gained between low and high on b.
		low, high := num.Sub(num.Sub(fromB, num.Add(fromA, sizeA)), reach), num.Add(num.Sub(num.Add(fromB, sizeB), fromA), reach)
		speed := cell{X: along.Of(a.Shift), Y: a.Period}.Cross(cell{X: along.Of(b.Shift), Y: b.Period}) // per periods
		if speed.Sign() == 0 {
			if low.Sign() > 0 || high.Sign() < 0 {
				return t, false
			}
			continue
		}
		if speed.Sign() < 0 {
			low, high, speed = num.Neg(high), num.Neg(low), num.Neg(speed)
		}
		t.First = num.Max(t.First, num.CeilDiv(num.Mul(low, periods), speed))
		if last := num.FloorDiv(num.Mul(high, periods), speed); t.Last == nil || num.Less(last, t.Last) {
			t.Last = last
		}
	}
	return t, t.Last == nil || !num.Less(t.Last, t.First)
}
