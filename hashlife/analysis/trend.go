package analysis

import (
	"context"
	"errors"
	"math/big"
	"time"
)

// maxProofPeriod keeps displacements, times small factors, within an int64.
const maxProofPeriod = 1 << 50

// A trend says that the population gains the same every period. It is a hint:
// nothing is concluded from it.
type trend struct {
	period int64
	gain   *big.Int
}

// findTrend looks for a trend at the end of populations taken stride apart.
func findTrend(populations []*big.Int, stride int64) (trend, bool) {
	const leastEvidence = 8
	n := len(populations)
	for lag := 1; 2*lag+leastEvidence <= n; lag++ {
		gain := func(i int) *big.Int { return sub(populations[i], populations[i-lag]) }
		i, first := n-1, max(2*lag, n-lag-2*leastEvidence)
		for i >= first && equal(gain(i), gain(i-lag)) {
			i--
		}
		if i < first {
			return trend{int64(lag) * stride, gain(n - 1)}, true
		}
	}
	return trend{}, false
}

// gallop takes p the given number of t's periods on. If the population leaves t
// on the way, it returns false and the pattern just before.
//
// A jump far past a collision can cost without bound, since the collision may
// explode. So a jump that takes much longer than any before is dropped for a
// shorter one. That changes the route but not where it ends.
func (c *calc) gallop(p pattern, t trend, periods *big.Int) (pattern, bool) {
	const grace = 50 * time.Millisecond
	var longest time.Duration
	step, speedUp, doomed := big.NewInt(16), int64(16), false
	for periods.Sign() > 0 && c.ok() {
		if step = lesser(step, periods); doomed {
			step = lesser(step, ceilDiv(periods, big.NewInt(2)))
		}
		single := step.BitLen() == 1
		patience, began := grace+4*longest, time.Now()
		if single {
			patience = 0
		}
		next, finished := c.jumpWithin(p, scale(step, t.period), patience)
		switch {
		case !finished:
			step, speedUp = half(step), 2
		case equal(next.Population(), add(p.Population(), mul(t.gain, step))):
			p, periods, longest = next, sub(periods, step), max(longest, time.Since(began))
			step = scale(step, speedUp)
		case single:
			return p, false
		default:
			periods, doomed = step, true // from here on it is a bisection
		}
	}
	return p, true
}

// jumpWithin is jump, but gives up after patience unless that is 0.
func (c *calc) jumpWithin(p pattern, n *big.Int, patience time.Duration) (pattern, bool) {
	if patience == 0 {
		return c.jump(p, n), true
	}
	ctx, cancel := context.WithTimeout(c.ctx, patience)
	defer cancel()
	next, err := p.Advance(ctx, n)
	if c.ok() && !errors.Is(err, context.DeadlineExceeded) {
		c.err = err
	}
	return next, err == nil
}
