package prove

import (
	"fmt"
	"math"
	"math/big"

	"github.com/life/life/hashlife/internal/algebra"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/recur"
)

// A policy decides how far a search goes. Nothing here leads to an answer other
// than that nothing was established.
type policy struct {
	change *big.Int // the age at which regular behaviour was last found to end

	growing       streak // rounds in which the population outgrew the square root of time
	accelerating  streak // those in which it outgrew time to the power 1.5
	disordering   streak // those in which the distinct squares rose by half
	quickening    streak // those in which they gained a quarter more than in the round before
	squares, gain int64
	peaks         []*big.Int // of the rounds in a row in which the population halved
}

const growingPower, acceleratingPower = 0.5, 1.5

const hopeless = 100_000 // cells, in what may be an explosion

// A streak counts how many times in a row something was so.
type streak int

func (n *streak) count(so bool) {
	*n++
	if !so {
		*n = 0
	}
}

func (s *search) noteGrowth(r *round) {
	s.growing.count(s.outgrows(r.first, r.last, growingPower))
	s.accelerating.count(s.outgrows(r.first, r.last, acceleratingPower))
}

// outgrows reports whether, from p to q, the population grew faster than the given power of time.
func (s *search) outgrows(p, q pattern, power float64) bool {
	return s.Age(p).Sign() > 0 && p.Population().Sign() > 0 && !algebra.Finite(p) &&
		num.Ratio(q.Population(), p.Population()) > math.Pow(num.Ratio(s.Age(q), s.Age(p)), power)
}

func (s *search) mayBeInCycle() bool { return s.growing < 3 }

// patient reports whether the caller chose the limit, so that only that ends the search.
func (s *search) patient() bool { return s.options.Limit != nil }

// mostCells returns the population at which to give up in the middle of a round, or nil.
// Under a rule of long range, an explosion can fill the memory within the first.
func (s *search) mostCells() *big.Int {
	const times = 16
	if s.patient() || !s.Origin.Rule().IsLongRange() || algebra.Finite(s.Origin) {
		return nil
	}
	return num.Max(big.NewInt(hopeless), num.Scale(s.Origin.Population(), times))
}

// awaitsChange reports whether what r saw is already known to end.
func (s *search) awaitsChange(r *round) bool {
	return s.change != nil && !num.Less(s.change, s.Age(r.last))
}

// isLast reports whether r began at the limit or later, and was long enough. Only a
// pattern that has stopped growing can have a cycle as long as the limit.
func (s *search) isLast(r *round) bool {
	const longestTrend = 1 << 16
	enough := r.longest() || s.growing > 0 && r.span() >= longestTrend || !num.Less(big.NewInt(r.span()), s.limit)
	return enough && !num.Less(s.Age(r.first), s.limit)
}

// nextPlan returns the plan that follows l. A round from the limit sees all that earlier ones would,
// so once rounds are long and the limit is near, the search skips to that one, unless the pattern may be exploding.
func (s *search) nextPlan(l plan) plan {
	const near = 5 // times the age
	next, age := l.next(), s.Age(s.now)
	early := num.Less(age, s.limit)
	long := l.span() > longPlan.span() || l == piecePlan && !early && isLarge(s.now)
	if s.Doubt != "" || !long || l.longest() || s.accelerating > 0 || num.Less(num.Scale(age, near), s.limit) {
		return next
	}
	if early {
		s.now = s.ops.Jump(s.now, num.Sub(s.limit, age))
	}
	wanted := num.AtMost(s.limit, longestSpan)
	for next.span() < wanted {
		next = next.next()
	}
	if next.span() > wanted && wanted > l.span() {
		next.count = wanted/next.stride + 1
	}
	return next
}

// reasonToGiveUp says why the search ends after a round that proved nothing. If it
// goes on, it may be moved past a stretch in which rounds would show nothing.
func (s *search) reasonToGiveUp(r *round) string {
	const longestByWall = 1 << 12
	switch {
	case r.trend != nil && s.PastLimit(s.change) && !s.mayLoop(r):
		return s.changesTooLate()
	case !s.patient() && r.trend.rises() && algebra.Walled(s.now) && r.span() >= longestByWall && !s.awaitsChange(r):
		return fmt.Sprintf("it grows steadily at generation %v, but the edge of the grid is in the way of a proof", s.Age(s.now))
	case s.accelerating >= 2:
		if !s.skipAcceleration() {
			return s.withPopulation("its population grows ever faster, as a breeder's or an explosion's does")
		}
	case !s.patient() && s.disorderSpreads(r):
		return s.withPopulation("it keeps making new debris, with no period in sight")
	case !s.patient() && s.collapsesFromHigher(r):
		return s.withPopulation("its population collapses and rises ever higher, as a replicator's or a sawtooth's does")
	case s.isLast(r):
		return s.NotByLimit()
	case r.longest() && num.Less(s.Age(s.now), s.limit):
		s.doubleAge()
	}
	return ""
}

func (s *search) withPopulation(reason string) string {
	return fmt.Sprintf("%s: %v cells at generation %v", reason, s.now.Population(), s.Age(s.now))
}

func (s *search) changesTooLate() string {
	return fmt.Sprintf("it is regular for a while, but changes course near generation %v, past the limit of %v", s.change, s.limit)
}

// commonPeriodTooLong is for parts that make one long cycle. If the rounds will find that, it returns "".
func (s *search) commonPeriodTooLong(parts []recur.Cycle) string {
	period := big.NewInt(1)
	for _, part := range parts {
		own := big.NewInt(part.Period)
		period = num.Mul(period, num.FloorDiv(own, new(big.Int).GCD(nil, nil, period, own)))
	}
	if algebra.Bounded(s.now) || !s.PastLimit(period) {
		return ""
	}
	return fmt.Sprintf("its parts repeat, and a census counts them, but together only every %v generations, past the limit of %v", period, s.limit)
}

// mayLoop reports whether a level population that changes now and then may yet be
// a slow oscillator, such as a glider in a loop.
func (s *search) mayLoop(r *round) bool {
	return r.trend.gain.Sign() == 0 && r.span() < DefaultLimit && num.Less(algebra.Extent(r.last), s.limit)
}

// doubleAge advances the search by its age, but not past the limit.
func (s *search) doubleAge() {
	s.now = s.ops.Jump(s.now, num.Min(s.Age(s.now), num.Sub(s.limit, s.Age(s.now))))
	if s.ops.OK() {
		s.options.Reached(s.now)
	}
}

// skipAcceleration doubles the age for as long as growth accelerates, and reports whether that ended.
func (s *search) skipAcceleration() bool {
	for num.Less(s.Age(s.now), s.limit) && (s.patient() || num.Less(s.now.Population(), big.NewInt(hopeless))) {
		before := s.now
		s.doubleAge()
		if !s.ops.OK() || !s.outgrows(before, s.now, acceleratingPower) {
			return true
		}
	}
	return false
}

// disorderSpreads follows the number of distinct squares in a growing pattern.
// That is what a round costs, and it soon levels off if growth is regular. Disorder
// along a line has few squares, but they never come to rest, and so cost as much in time.
// A machine that computes, such as a sieve, is orderly, but its squares too rise ever faster.
func (s *search) disorderSpreads(r *round) bool {
	const (
		mostSquares             = 12_000
		mostWork, mostWithOrder = 30_000_000, 1_000_000_000 // squares times generations
	)
	squares := int64(0)
	if s.growing > 0 {
		squares = s.ops.DistinctSquares(s.now, math.MaxInt64)
	}
	s.disordering.count(2*squares > 3*s.squares)
	s.quickening.count(s.gain > 0 && 4*(squares-s.squares) > 5*s.gain)
	s.squares, s.gain = squares, squares-s.squares
	costly := func(squares int64) bool { return num.Less(big.NewInt(mostWork), num.Scale(s.Age(s.now), squares)) }
	thin := num.Less(s.now.Population(), s.Age(s.now))
	long := r.trend == nil && r.span() >= longPlan.span() && num.Less(big.NewInt(mostWithOrder), num.Scale(s.Age(s.now), squares))
	return s.disordering >= 2 && squares > mostSquares || s.quickening >= 3 && long ||
		s.disordering >= 4 && thin && costly(squares) && costly(s.ops.DistinctSquares(s.ops.Xor(s.now, s.ops.Advance(s.now, r.stride)), math.MaxInt64))
}

// collapsesFromHigher reports whether the population has halved in round after
// round, from ever greater heights, which a cycle's cannot.
func (s *search) collapsesFromHigher(r *round) bool {
	const rounds, rise, longEnough = 4, 3, 1 << 13
	peak, fell := new(big.Int), false
	for _, population := range r.populations {
		peak = num.Max(peak, population)
		fell = fell || !num.Less(num.Half(peak), population)
	}
	s.peaks = append(s.peaks, peak)
	if !fell || algebra.Finite(r.last) {
		s.peaks = nil
	}
	n := len(s.peaks)
	return r.span() >= longEnough && n >= rounds && num.Less(num.Scale(s.peaks[n-rounds], rise), peak) && num.Less(s.peaks[n-2], peak)
}
