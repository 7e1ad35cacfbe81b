package analysis

import (
	"context"
	"errors"
	"math/big"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
)

// A motion says that something reappears after a period, displaced by shift.
type motion struct {
	period int64
	shift  cell
}

func (m motion) moves() bool { return m.shift != cell{} }

// steps returns the most equal motions that m can be divided into.
func (m motion) steps() int64 { return num.GCD(m.period, num.GCD(m.shift.X, m.shift.Y)) }

func (m motion) over(n int64) motion { return motion{m.period / n, m.shift.Over(n)} }

// velocity returns m in lowest terms, so that equal velocities compare equal.
func (m motion) velocity() motion { return m.over(m.steps()) }

// least returns the shortest motion of which m is a multiple and which satisfies repeats.
func (c *calc) least(m motion, repeats func(motion) bool) motion {
	first := func(steps *big.Int) motion { return m.over(m.steps() / steps.Int64()) }
	return first(c.leastDivisor(big.NewInt(m.steps()), func(steps *big.Int) bool { return repeats(first(steps)) }))
}

// A cycle is a pattern that repeats as a whole.
type cycle struct {
	pattern pattern // one of its phases
	motion
}

func (c *calc) repeats(p pattern, m motion) bool {
	return inPlace(c.slide(p, m.shift.Point()), c.advance(p, m.period))
}

// shortest returns the cycle of p, given some motion under which p repeats.
func (c *calc) shortest(p pattern, m motion) cycle {
	return cycle{p, c.least(m, func(m motion) bool { return c.repeats(p, m) })}
}

// phaseAt returns what y is at any generation, also an earlier one.
func (c *calc) phaseAt(y cycle, generation *big.Int) pattern {
	periods, rest := new(big.Int).DivMod(num.Sub(generation, y.pattern.Generation()), big.NewInt(y.period), new(big.Int))
	return c.slide(c.jump(y.pattern, rest), y.shift.Times(periods)).WithGeneration(generation)
}

// recurrence returns the motion that takes p to the later generation q, if q
// repeats p and has not got there by crossing an edge faster than light.
func recurrence(p, q pattern) (motion, bool) {
	period := num.Sub(q.Generation(), p.Generation()).Int64()
	by, same := q.Repeats(p)
	shift, possible := geom.Point(by).Within(period)
	return motion{period, shift}, same && possible
}

// stepToRecurrence steps p for at most the given number of generations, until
// it reappears or plausible rejects a phase.
func (c *calc) stepToRecurrence(p pattern, most int64, plausible func(pattern) bool) (cycle, bool) {
	for q, n := p, int64(0); n < most; n++ {
		if q = c.advance(q, 1); !plausible(q) {
			break
		}
		if m, found := recurrence(p, q); found {
			return cycle{p, m}, true
		}
	}
	return cycle{}, false
}

// Repetition is for a caller that has seen p repeat in place after multiple generations,
// which it takes on trust. It returns the least period, which divides multiple. For an
// empty p multiple is ignored, unless the background flashes. It takes any rule.
//
// If the period is 1, since is the generation at which the pattern stopped changing,
// sought from before on, which must be p or an earlier generation of it. For any other
// period since is nil.
func Repetition(ctx context.Context, before, p *hashlife.Pattern, multiple *big.Int) (period, since *big.Int, err error) {
	if p.Empty() && !p.Rule().Alternates() {
		multiple = big.NewInt(1)
	}
	if !num.Less(nil, multiple) || num.Less(p.Generation(), before.Generation()) {
		return nil, nil, errors.New("a repetition needs a multiple of 1 or more, and a generation that is not later")
	}
	c := &calc{ctx: ctx}
	defer c.finish(&err)
	least := c.leastDivisor(multiple, func(n *big.Int) bool { return inPlace(p, c.jump(p, n)) })
	if least.BitLen() == 1 {
		// Doubling first makes the cost that of the wait, however late p is.
		known := before
		for wait := big.NewInt(1); !known.Equal(p) && num.Less(known.Generation(), p.Generation()); wait = num.Scale(wait, 2) {
			before, known = known, c.jump(known, wait)
		}
		since = c.firstWhere(before, known.Generation(), p.Equal).Generation()
	}
	return least, since, nil
}

// leastDivisor returns the least divisor of n that satisfies holds. Those that do
// must be its multiples, as for a period. So each prime can be taken out of n in
// turn, and put back as often as it is needed.
func (c *calc) leastDivisor(n *big.Int, holds func(*big.Int) bool) *big.Int {
	const easilyFactored = 32 // bits
	least := big.NewInt(1)    // its part in the primes so far; n keeps the others
	for prime := big.NewInt(2); n.BitLen() > 1; {
		if n.BitLen() > easilyFactored && holds(least) {
			break
		}
		if n.ProbablyPrime(0) {
			prime = n
		}
		for ; num.Mod(n, prime).Sign() != 0; check(c.ctx.Err()) {
			prime = num.Add(prime, big.NewInt(1))
		}
		times := 0
		for ; num.Mod(n, prime).Sign() == 0; times++ {
			n = num.FloorDiv(n, prime)
		}
		for ; times > 0 && !holds(num.Mul(least, n)); times-- {
			least = num.Mul(least, prime)
		}
	}
	return least
}

// firstWhere bisects for the first generation from p's on that satisfies holds,
// given that generation known does.
func (c *calc) firstWhere(p pattern, known *big.Int, holds func(pattern) bool) pattern {
	gap := num.Sub(known, p.Generation())
	if gap.Sign() == 0 || holds(p) {
		return p
	}
	for gap.BitLen() > 1 {
		step := (geom.LevelFor(gap) - 1).Side()
		if later := c.jump(p, step); holds(later) {
			gap = step
		} else {
			p, gap = later, num.Sub(gap, step)
		}
	}
	return c.advance(p, 1)
}
