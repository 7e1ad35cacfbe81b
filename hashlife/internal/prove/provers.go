package prove

import (
	"math/big"

	"github.com/life/life/hashlife/internal/algebra"
	"github.com/life/life/hashlife/internal/growth"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/recur"
)

// A Verdict is what a prover found out. The zero value is nothing.
type Verdict struct {
	Parts  []recur.Cycle // one cycle, which may be empty, or several that never meet
	Growth *growth.Growth

	regularUntil pattern // nothing new happens before this generation, so the search may skip to it
	collides     bool    // two parts are proved to meet there
}

func (v Verdict) found() bool { return v.Parts != nil || v.Growth != nil || v.regularUntil != nil }

// A prover is one kind of proof. It is given the latest generation and the round before that.
type prover struct {
	prove func(*algebra.Ops, pattern, *round) Verdict
	suits func(pattern) bool         // whether it is sound for a pattern
	due   func(*search, *round) bool // whether it is worth trying now
}

// provers are tried in this order after each round.
var provers = []prover{
	{proveCycle, anyRule, func(_ *search, r *round) bool { return r.repeats }},
	{proveByLanes, algebra.Separable, (*search).seesLevelStrip},
	{proveScatter, algebra.Separable, (*search).seesNoGrowth},
	{proveGrowth, algebra.Separable, (*search).seesGrowth},
	{proveLongPeriodGrowth, algebra.Separable, (*search).mayGrowWithLongPeriod},
	{proveCollection, algebra.Separable, (*search).mayBeCollection},
	{proveCycleByStrides, onOpenPlane, (*search).countsLargeMachine},
}

func anyRule(pattern) bool { return true }

func onOpenPlane(p pattern) bool { return !algebra.Bounded(p) && !algebra.Marked(p) }

// isLarge reports whether the short steps of a round are slow for p. Under a rule of long range, strides are no quicker.
func isLarge(p pattern) bool {
	return !p.Rule().IsLongRange() && num.Less(big.NewInt(2000), p.Population())
}

func (s *search) countsLargeMachine(r *round) bool {
	return s.options.Counting && r.plan == piecePlan && isLarge(r.last) && staysPut(r.first, r.last)
}

// On a strip long jumps are slow, so lanes stand in for proveScatter.
func (s *search) seesLevelStrip(r *round) bool {
	return r.trend != nil && !r.trend.rises() && algebra.Bounded(r.last)
}

func (s *search) seesNoGrowth(r *round) bool {
	return r.trend != nil && !r.trend.rises() && !algebra.Bounded(r.last) && !s.awaitsChange(r)
}

func (s *search) seesGrowth(r *round) bool { return r.trend.rises() && !s.awaitsChange(r) }

// With shorter strides another round costs little more than looking for a long period,
// and with longer ones looking costs more than the round.
func (s *search) mayGrowWithLongPeriod(r *round) bool {
	const shortestStride, longestStride = 120, 240
	return r.trend == nil && !algebra.Bounded(r.last) && r.stride >= shortestStride && (r.stride <= longestStride || s.patient()) && !s.awaitsChange(r)
}

// A collection is costly to prove, and so is tried once when most patterns have settled, and
// at the end. A census, which needs no common period, tries sooner if nothing is leaving.
func (s *search) mayBeCollection(r *round) bool {
	early := s.options.Counting && r.plan == piecePlan && staysPut(r.first, r.last)
	last := s.isLast(r) && s.growing < 2 && !r.trend.rises() // one rise may be an oscillator's swing
	return last || s.growing == 0 && (early || r.plan == longPlan)
}
