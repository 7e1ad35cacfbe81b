package prove

import (
	"math/big"
	"slices"
	"time"

	"github.com/life/life/hashlife/internal/algebra"
	"github.com/life/life/hashlife/internal/growth"
	"github.com/life/life/hashlife/internal/num"
)

// A trend says that the population gains the same every period. It is a hint:
// nothing is concluded from it.
type trend struct {
	period int64
	gain   *big.Int
}

func (t *trend) rises() bool { return t != nil && t.gain.Sign() > 0 }

// findTrend looks for a trend at the end of a round. A finite grid has no room for one.
func findTrend(r *round) *trend {
	const leastEvidence = 8
	n := len(r.populations)
	for lag := 1; 2*lag+leastEvidence <= n && !algebra.Finite(r.last); lag++ {
		gain := func(i int) *big.Int { return num.Sub(r.populations[i], r.populations[i-lag]) }
		i, first := n-1, max(2*lag, n-lag-2*leastEvidence)
		for i >= first && num.Equal(gain(i), gain(i-lag)) {
			i--
		}
		if i < first {
			return &trend{int64(lag) * r.stride, gain(n - 1)}
		}
	}
	return nil
}

// findLongTrend looks for a trend whose period shares too few factors with the
// stride for findTrend to see it in this round. The gain over one stride leaves out
// ash and common ships, and so has the period of the engine. It is taken in small
// steps from the end of the round, and looked for a period earlier among the strides.
func findLongTrend(ops *algebra.Ops, r *round) *trend {
	const (
		step                        = 4     // a glider's period
		leastEvidence, mostEvidence = 8, 64 // strides
	)
	p, past := r.last, slices.Clone(r.populations)
	sample := func() (populations []*big.Int) {
		for range r.stride / step {
			populations, p = append(populations, p.Population()), ops.Advance(p, step)
		}
		return populations
	}
	if !ops.Claim(algebra.Lists, p, 8*r.span()/step) {
		return nil
	}
	defer ops.Claim(algebra.Lists, p, 0)
	periods := make([]int64, 0, r.span()/step)
	for period := r.stride; period < r.stride*int64(len(past)-1); period += step {
		periods = append(periods, period)
	}
	for n, recent := 1, sample(); n <= mostEvidence && len(periods) > 0 && ops.OK(); n++ {
		past = append(past, p.Population())
		earlier := recent
		recent = sample()
		periods = slices.DeleteFunc(periods, func(period int64) bool {
			at, from := period%r.stride/step, int64(len(past))-2-period/r.stride
			return !num.Equal(num.Sub(recent[at], earlier[at]), num.Sub(past[from+1], past[from]))
		})
		// Unrelated periods fit for as long as the engine is in a quiet spell.
		unrelated := func(period int64) bool { return period%periods[0] != 0 }
		if n >= leastEvidence && len(periods) > 0 && !slices.ContainsFunc(periods, unrelated) {
			// The oscillators in the engine's output may need a multiple of its period.
			return trendOver(ops, p, periods[0], num.LCM(periods[0], r.stride))
		}
	}
	return nil
}

// trendOver returns the trend of p over the first of the periods that shows one.
func trendOver(ops *algebra.Ops, p pattern, periods ...int64) *trend {
	for _, period := range periods {
		next := ops.Advance(p, period)
		gain := num.Sub(next.Population(), p.Population())
		if num.Equal(gain, num.Sub(ops.Advance(next, period).Population(), next.Population())) {
			return &trend{period, gain}
		}
	}
	return nil
}

// proveGrowth tries to show that a rising population rises for ever.
func proveGrowth(ops *algebra.Ops, p pattern, r *round) Verdict {
	return r.trend.prove(ops, p, grows)
}

// proveLongPeriodGrowth is proveGrowth for a period that the round does not show yet.
func proveLongPeriodGrowth(ops *algebra.Ops, p pattern, r *round) Verdict {
	if t := findLongTrend(ops, r); t.rises() {
		return t.prove(ops, p, grows)
	}
	return Verdict{}
}

func grows(ops *algebra.Ops, p pattern, period int64, follow func(*big.Int) pattern) Verdict {
	return Verdict{Growth: growth.Prove(ops, p, period, follow)}
}

// A periodProof is a proof for one period. Follow takes p on by some generations,
// or returns nil if it leaves its trend on the way.
type periodProof func(ops *algebra.Ops, p pattern, period int64, follow func(*big.Int) pattern) Verdict

// prove tries a proof with the period of t, and then with a multiple of it,
// for the population does not show every period: it is the same in a mirror image,
// and a glider's never changes, not even as it winds round a tube.
func (t *trend) prove(ops *algebra.Ops, p pattern, proof periodProof) Verdict {
	const longest = 1 << 50 // keeps displacements, times small factors, within an int64
	hidden := int64(840)    // covers every period up to 8
	if grid := p.Rule().Grid(); grid.Bounded() {
		hidden = num.LCM(t.period, 4*max(grid.Width, grid.Height)) / t.period
	}
	var change Verdict
	follow := func(n *big.Int) pattern {
		later, regular := t.follow(ops, p, n)
		if !regular {
			change.regularUntil = later
			return nil
		}
		return later
	}
	for _, factor := range slices.Compact([]int64{1, hidden}) {
		if change.found() || t.period > longest/factor {
			break
		}
		if v := proof(ops, p, t.period*factor, follow); v.found() {
			return v
		}
	}
	return change
}

// follow takes p on by n generations, a multiple of t's period. If the population
// leaves t on the way, it stops just before that.
//
// A jump far past a collision can cost without bound, since the collision may
// explode, and so can one slice of [hashlife.Pattern.AdvanceInSlices]. So a jump that
// takes much longer than any before is dropped. That changes the route but not its end.
func (t *trend) follow(ops *algebra.Ops, p pattern, n *big.Int) (_ pattern, regular bool) {
	const grace = 50 * time.Millisecond
	var longest time.Duration
	left, step, speedUp, ends := num.FloorDiv(n, big.NewInt(t.period)), big.NewInt(16), int64(16), false
	for left.Sign() > 0 && ops.OK() {
		step = num.Min(step, left)
		if ends {
			step = num.Min(step, num.CeilDiv(left, big.NewInt(2)))
		}
		var next pattern
		single, began := step.BitLen() == 1, time.Now()
		if single {
			next = ops.Advance(p, t.period)
		} else {
			next = ops.JumpWithin(p, num.Scale(step, t.period), grace+4*longest)
		}
		switch {
		case next == nil:
			step, speedUp = num.Half(step), 2
		case num.Equal(next.Population(), num.Add(p.Population(), num.Mul(t.gain, step))):
			p, left, step, longest = next, num.Sub(left, step), num.Scale(step, speedUp), max(longest, time.Since(began))
		case single:
			return p, false
		default:
			left, ends = step, true // from here on it is a bisection
		}
	}
	return p, ops.OK()
}
