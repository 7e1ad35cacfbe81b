// Package recur is about patterns that repeat: it finds their cycles, runs those forwards
// and backwards, and works out when several of them meet.
package recur

import (
	"math/big"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/algebra"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
)

type (
	pattern = *hashlife.Pattern
	cell    = geom.Cell
)

// A Motion says that something reappears after a period, displaced by a shift.
type Motion struct {
	Period int64
	Shift  cell
}

func (m Motion) Moves() bool { return m.Shift != cell{} }

// steps returns the most equal motions that m can be divided into.
func (m Motion) steps() int64 { return num.GCD(m.Period, num.GCD(m.Shift.X, m.Shift.Y)) }

func (m Motion) over(n int64) Motion { return Motion{m.Period / n, m.Shift.Over(n)} }

// Velocity returns m in lowest terms, so that equal velocities compare equal.
func (m Motion) Velocity() Motion { return m.over(m.steps()) }

// Least returns the shortest motion of which m is a multiple and which satisfies holds.
func Least(ops *algebra.Ops, m Motion, holds func(Motion) bool) Motion {
	first := func(steps *big.Int) Motion { return m.over(m.steps() / steps.Int64()) }
	return first(LeastDivisor(ops, big.NewInt(m.steps()), func(steps *big.Int) bool { return holds(first(steps)) }))
}

// LeastDivisor returns the least divisor of n that satisfies holds. Those that do
// must be its multiples, as for a period. So each prime can be taken out of n in
// turn, and put back as often as it is needed.
func LeastDivisor(ops *algebra.Ops, n *big.Int, holds func(*big.Int) bool) *big.Int {
	const easilyFactored = 32 // bits
	least := big.NewInt(1)    // its part in the primes so far; n keeps the others
	for prime := big.NewInt(2); n.BitLen() > 1 && ops.OK(); {
		if n.BitLen() > easilyFactored && holds(least) {
			break
		}
		if n.ProbablyPrime(0) {
			prime = n
		}
		for num.Mod(n, prime).Sign() != 0 && ops.OK() {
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

// A Cycle is a pattern that repeats as a whole.
type Cycle struct {
	Pattern pattern // one of its phases
	Motion
}

// Repeats reports whether p does as m says.
func Repeats(ops *algebra.Ops, p pattern, m Motion) bool {
	if p.Rule().Triangular() && (m.Shift.X+m.Shift.Y)%2 != 0 { // every cell would point the other way
		return false
	}
	return algebra.InPlace(ops.Slide(p, m.Shift.Point()), ops.Advance(p, m.Period)) && ops.OK()
}

// Shortest returns the cycle of p, given some motion under which p repeats.
func Shortest(ops *algebra.Ops, p pattern, m Motion) Cycle {
	return Cycle{p, Least(ops, m, func(m Motion) bool { return Repeats(ops, p, m) })}
}

// PhaseAt returns what y is at any generation, also an earlier one.
func PhaseAt(ops *algebra.Ops, y Cycle, generation *big.Int) pattern {
	periods, rest := new(big.Int).DivMod(num.Sub(generation, y.Pattern.Generation()), big.NewInt(y.Period), new(big.Int))
	return ops.Slide(ops.Jump(y.Pattern, rest), y.Shift.Times(periods)).WithGeneration(generation)
}
