// Package num does arithmetic on big integers as values: no function changes
// its arguments, and nil counts as 0.
package num

import (
	"math/big"
	"slices"
)

// OrZero returns n, or a new 0 in place of nil.
func OrZero(n *big.Int) *big.Int {
	if n == nil {
		return new(big.Int)
	}
	return n
}

// A Roomy integer has room for a small value beside it, which saves most of them a second allocation.
type Roomy struct {
	n     big.Int
	words [2]big.Word
}

// Zero returns the integer, as 0.
func (r *Roomy) Zero() *big.Int { return r.n.SetBits(r.words[:0]) }

func Add(a, b *big.Int) *big.Int         { return new(Roomy).Zero().Add(OrZero(a), OrZero(b)) }
func Sub(a, b *big.Int) *big.Int         { return new(Roomy).Zero().Sub(OrZero(a), OrZero(b)) }
func Mul(a, b *big.Int) *big.Int         { return new(big.Int).Mul(OrZero(a), OrZero(b)) }
func Neg(a *big.Int) *big.Int            { return new(big.Int).Neg(OrZero(a)) }
func Copy(a *big.Int) *big.Int           { return new(Roomy).Zero().Set(OrZero(a)) }
func Half(a *big.Int) *big.Int           { return new(big.Int).Rsh(OrZero(a), 1) }
func Scale(a *big.Int, n int64) *big.Int { return Mul(a, big.NewInt(n)) }
func Equal(a, b *big.Int) bool           { return OrZero(a).Cmp(OrZero(b)) == 0 }
func Less(a, b *big.Int) bool            { return OrZero(a).Cmp(OrZero(b)) < 0 }

// FloorDiv, CeilDiv and Mod need b > 0.
func FloorDiv(a, b *big.Int) *big.Int { return new(big.Int).Div(OrZero(a), b) }
func CeilDiv(a, b *big.Int) *big.Int  { return Neg(FloorDiv(Neg(a), b)) }
func Mod(a, b *big.Int) *big.Int      { return new(big.Int).Mod(OrZero(a), b) }

// Min returns the lesser argument itself.
func Min(a, b *big.Int) *big.Int {
	if Less(b, a) {
		return b
	}
	return a
}

// Max returns the greater argument itself.
func Max(a, b *big.Int) *big.Int {
	if Less(a, b) {
		return b
	}
	return a
}

// AtMost returns the lesser of n and limit.
func AtMost(n *big.Int, limit int64) int64 { return Min(OrZero(n), big.NewInt(limit)).Int64() }

// Low returns n modulo 2^64, for a negative n too.
func Low(n *big.Int) uint64 {
	if OrZero(n).IsInt64() {
		return uint64(OrZero(n).Int64())
	}
	low := new(big.Int).SetUint64(^uint64(0))
	return low.And(low, OrZero(n)).Uint64()
}

// Ratio returns the float nearest to a/b.
func Ratio(a, b *big.Int) float64 {
	r, _ := new(big.Rat).SetFrac(OrZero(a), b).Float64()
	return r
}

// GCD returns the greatest common divisor of two words, which is never negative.
func GCD(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

// LCM returns the least common multiple of two positive words, which must fit one.
func LCM(a, b int64) int64 { return a / GCD(a, b) * b }

// ProperDivisors lists the divisors of n below n, in rising order.
func ProperDivisors(n int64) (divisors []int64) {
	for d := int64(1); d*d <= n; d++ {
		if n%d == 0 {
			divisors = append(divisors, d, n/d)
		}
	}
	slices.Sort(divisors)
	divisors = slices.Compact(divisors)
	return divisors[:len(divisors)-1]
}
