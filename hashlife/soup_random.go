package hashlife

import (
	"crypto/sha256"
	"encoding/binary"
	"iter"
	"math/big"
	"math/bits"
	"math/rand/v2"

	"github.com/life/life/hashlife/internal/geom"
)

// A seed must give the same soup for ever, so nothing in this file may change
// what it draws, or depend on a machine's floating-point rounding.

const (
	cellStream = iota
	speciesStream
)

// soupStream returns one of a seed's streams of random words.
func soupStream(seed string, stream byte) *rand.ChaCha8 {
	key := sha256.Sum256([]byte(seed))
	key[0] ^= stream
	return rand.NewChaCha8(key)
}

// words yields the live cells of a soup without symmetry, 64 at a time in row order.
func (o SoupOptions) words() iter.Seq2[geom.Cell, uint64] {
	switch {
	case o.Width == soupSide && o.Height == soupSide && o.Density == 0.5 && o.Symmetry == C1:
		return o.apgsearchWords
	case o.Density < 1.0/256:
		return o.sparseWords
	}
	return o.denseWords
}

func (o SoupOptions) apgsearchWords(yield func(geom.Cell, uint64) bool) {
	digest := sha256.Sum256([]byte(o.Seed))
	for y := range int64(soupSide) {
		if !yield(geom.Cell{Y: y}, uint64(bits.Reverse16(binary.BigEndian.Uint16(digest[2*y:])))) {
			return
		}
	}
}

func (o SoupOptions) denseWords(yield func(geom.Cell, uint64) bool) {
	random, threshold := soupStream(o.Seed, cellStream), fixedPoint(big.NewFloat(o.Density))
	for y := range o.Height {
		for x := int64(0); x < o.Width; x += 64 {
			live := ^uint64(0) >> max(0, x+64-o.Width)
			if o.Density < 1 {
				live &= drawBelow(random, threshold)
			}
			if !yield(geom.Cell{X: x, Y: y}, live) {
				return
			}
		}
	}
}

// drawBelow draws 64 random numbers at once, a binary digit at a time and only as
// far as it must, and tells which are below the threshold.
func drawBelow(random *rand.ChaCha8, threshold uint64) (below uint64) {
	for undecided := ^uint64(0); undecided != 0 && threshold != 0; threshold <<= 1 {
		digits := random.Uint64()
		if threshold>>63 != 0 {
			below |= undecided &^ digits
			undecided &= digits
		} else {
			undecided &^= digits
		}
	}
	return below
}

// sparseWords draws the gaps between live cells, so that its cost does not depend
// on the area.
func (o SoupOptions) sparseWords(yield func(geom.Cell, uint64) bool) {
	random := soupStream(o.Seed, cellStream)
	digits, endless := gapOdds(o.Density)
	for at := int64(0); o.Density > 0 && random.Uint64() >= endless; at++ {
		for k, odds := range digits {
			if random.Uint64() < odds {
				at += 1 << k
			}
		}
		x, y := at%o.Width, at/o.Width
		if y >= o.Height || !yield(geom.Cell{X: x &^ 63, Y: y}, 1<<(x&63)) {
			return
		}
	}
}

// gapOdds returns the chance that each binary digit of a gap is 1, and that the
// gap is longer than any soup. The digits are independent: with q the chance that
// 2^k cells in a row are dead, digit k is 1 with chance q/(1+q).
func gapOdds(density float64) (digits []uint64, endless uint64) {
	const precision, longest = 192, 62
	one := big.NewFloat(1)
	q := new(big.Float).SetPrec(precision).Sub(one, big.NewFloat(density))
	for len(digits) < longest && fixedPoint(q) != 0 {
		sum := new(big.Float).Add(q, one)
		digits = append(digits, fixedPoint(sum.Quo(q, sum)))
		q.Mul(q, q)
	}
	return digits, fixedPoint(q)
}

// fixedPoint returns a chance in units of 2^-64, rounded down.
func fixedPoint(chance *big.Float) uint64 {
	units, _ := new(big.Float).SetMantExp(chance, 64).Uint64()
	return units
}
