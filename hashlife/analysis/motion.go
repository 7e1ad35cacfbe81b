package analysis

import (
	"math/big"

	"github.com/life/life/hashlife/apgcode"
	"github.com/life/life/hashlife/rule"
)

// A motion says that something reappears after a period, displaced by shift.
type motion struct {
	period int64
	shift  vec
}

// least returns the shortest motion of which m is a multiple and which satisfies repeats.
func (c *calc) least(m motion, r rule.Rule, repeats func(motion) bool) motion {
	n := gcd(m.period, gcd(m.shift.x, m.shift.y))
	part := func(d *big.Int) motion { return motion{m.period / (n / d.Int64()), m.shift.over(n / d.Int64())} }
	return part(c.leastDivisor(big.NewInt(n), func(d *big.Int) bool {
		return !(r.Alternates() && part(d).period%2 != 0) && repeats(part(d))
	}))
}

// velocity returns m in lowest terms, so that equal velocities compare equal.
func (m motion) velocity() motion {
	n := gcd(m.period, gcd(m.shift.x, m.shift.y))
	return motion{m.period / n, m.shift.over(n)}
}

// A cycle is a pattern that repeats as a whole.
type cycle struct {
	pattern pattern // one of its phases
	motion
}

func (c *calc) repeats(p pattern, m motion) bool {
	return c.advance(p, m.period).Equal(c.slide(p, m.shift))
}

// shortest returns the cycle of p, given some motion under which p repeats.
func (c *calc) shortest(p pattern, m motion) cycle {
	return cycle{p, c.least(m, p.Rule(), func(m motion) bool { return c.repeats(p, m) })}
}

// phaseAt returns what y is at any generation, also an earlier one. It does
// not follow the shifted edges of a finite torus.
func (c *calc) phaseAt(y cycle, generation *big.Int) pattern {
	period := big.NewInt(y.period)
	periods, rest := new(big.Int).DivMod(sub(generation, y.pattern.Generation()), period, new(big.Int))
	far, grid := y.shift.times(periods), y.pattern.Rule().Grid()
	var round vec
	if grid.Width != 0 {
		round.x, far.X = far.X.Mod(far.X, big.NewInt(grid.Width)).Int64(), new(big.Int)
	}
	if grid.Height != 0 {
		round.y, far.Y = far.Y.Mod(far.Y, big.NewInt(grid.Height)).Int64(), new(big.Int)
	}
	return c.slide(c.jump(y.pattern, rest).Shift(far), round).WithGeneration(generation)
}

// recurrence returns the motion that takes p to the later generation q, if
// there is one that the rule and its grid will go on repeating.
func recurrence(p, q pattern) (motion, bool) {
	if oddStep(p) != oddStep(q) || !equal(p.Population(), q.Population()) {
		return motion{}, false
	}
	period := sub(q.Generation(), p.Generation()).Int64()
	by, same := apgcode.Displacement(p, q)
	if !same {
		return motion{}, false
	}
	shift, possible := toVec(by, period)
	return motion{period, shift}, possible && free(p.Rule().Grid(), shift) == shift
}

// stepToRecurrence steps p for at most the given number of generations, until
// it reappears or plausible rejects a phase.
func (c *calc) stepToRecurrence(p pattern, most int64, plausible func(pattern) bool) (cycle, bool) {
	for q, n := p, int64(0); n < most && c.ok(); n++ {
		if q = c.advance(q, 1); !plausible(q) {
			break
		}
		if m, found := recurrence(p, q); found {
			return cycle{p, m}, true
		}
	}
	return cycle{}, false
}
