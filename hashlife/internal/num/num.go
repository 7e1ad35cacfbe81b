// Package num does arithmetic on big integers as values: no function changes
// its arguments, and nil counts as 0.
package num

import "math/big"

// OrZero returns n, or a new 0 in place of nil.
func OrZero(n *big.Int) *big.Int {
	if n == nil {
		return new(big.Int)
	}
	return n
}

func Add(a, b *big.Int) *big.Int         { return new(big.Int).Add(OrZero(a), OrZero(b)) }
func Sub(a, b *big.Int) *big.Int         { return new(big.Int).Sub(OrZero(a), OrZero(b)) }
func Mul(a, b *big.Int) *big.Int         { return new(big.Int).Mul(OrZero(a), OrZero(b)) }
func Neg(a *big.Int) *big.Int            { return new(big.Int).Neg(OrZero(a)) }
func Copy(a *big.Int) *big.Int           { return new(big.Int).Set(OrZero(a)) }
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
func AtMost(n *big.Int, limit int64) int64 { return Min(n, big.NewInt(limit)).Int64() }

// Low returns n modulo 2^64, for a negative n too.
func Low(n *big.Int) uint64 {
	low := new(big.Int).SetUint64(^uint64(0))
	return low.And(low, n).Uint64()
}
