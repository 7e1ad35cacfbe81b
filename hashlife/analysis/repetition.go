package analysis

import (
	"context"
	"errors"
	"math/big"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/num"
)

// Repetition returns the least period of p, which must be known to repeat in
// place after multiple generations. An empty p needs no multiple, unless its
// background flashes. If the period is 1, since is the first generation that
// equals p, from before on, which is p or an earlier generation of it. For any
// other period since is nil.
func Repetition(ctx context.Context, before, p *hashlife.Pattern, multiple *big.Int) (period, since *big.Int, err error) {
	if p.Empty() && !p.Rule().Alternates() {
		multiple = big.NewInt(1)
	}
	if !num.Less(nil, multiple) || num.Less(p.Generation(), before.Generation()) {
		return nil, nil, errors.New("a repetition needs a multiple of 1 or more, and a generation that is not later")
	}
	c := &calc{ctx: ctx}
	period = c.leastDivisor(multiple, func(n *big.Int) bool {
		by, repeats := c.jump(p, n).Repeats(p)
		return repeats && by.Equal(hashlife.Point{})
	})
	if period.BitLen() == 1 {
		// Doubling first makes the cost that of the wait, however late p is.
		known := before
		for wait := big.NewInt(1); c.ok() && !known.Equal(p) && num.Less(known.Generation(), p.Generation()); wait = num.Scale(wait, 2) {
			before, known = known, c.jump(known, wait)
		}
		since = c.firstWhere(before, known.Generation(), p.Equal).Generation()
	}
	if !c.ok() {
		return nil, nil, c.err
	}
	return period, since, nil
}

// leastDivisor returns the least divisor of n that satisfies holds. Those that do
// must be its multiples, as for a period. So each prime can be taken out of n in
// turn, and put back as often as it is needed.
func (c *calc) leastDivisor(n *big.Int, holds func(*big.Int) bool) *big.Int {
	const easilyFactored = 32 // bits
	least := big.NewInt(1)    // its part in the primes so far; n keeps the others
	for prime := big.NewInt(2); n.BitLen() > 1 && c.ok(); {
		if n.BitLen() > easilyFactored && holds(least) {
			break
		}
		prime = c.leastFactor(n, prime)
		times := 0
		for ; num.Mod(n, prime).Sign() == 0; times++ {
			n = num.FloorDiv(n, prime)
		}
		for ; times > 0 && c.ok() && !holds(num.Mul(least, n)); times-- {
			least = num.Mul(least, prime)
		}
	}
	return least
}

// leastFactor returns the least prime factor of n, which has none below from.
func (c *calc) leastFactor(n, from *big.Int) *big.Int {
	if !n.ProbablyPrime(0) {
		for d := from; c.ok(); d = num.Add(d, big.NewInt(1)) {
			if num.Mod(n, d).Sign() == 0 {
				return d
			}
		}
	}
	return n
}
