package tree

import (
	"math/big"
	"math/bits"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/store"
)

// A fingerprint is the sum of 2^x * rowFactor^y * planeFactor^plane over all set
// bits, modulo a prime. So a square's follows from its quarters', and moving the
// cells multiplies it by a factor that can be divided out.
const (
	prime            = 0x470e1ec682151557
	rowFactor        = 0x043e5c013c33f4fa
	rowFactorInverse = 0x0646597e0afa8cef
	planeFactor      = 0x2c11f8db08376950
)

func times(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return bits.Rem64(high, low, prime)
}

// Fingerprint returns a hash of t's cells that does not depend on where they lie.
func (t Tree) Fingerprint() uint64 {
	if t.Empty() {
		return 0
	}
	return t.measures.fingerprint.get(func() uint64 {
		defer t.doneReading()
		h := hasher{account: account{store: t.workspace.store}, planes: t.planes, factors: make([][2]uint64, t.level)}
		defer h.close()
		back, first := uint64(1), t.ownBounds()
		forth, inverse := [2]uint64{2, rowFactor}, [2]uint64{(prime + 1) / 2, rowFactorInverse}
		for level := range h.factors {
			h.factors[level] = forth
			for axis, place := range [2]*big.Int{first.X, first.Y} {
				if place.Bit(level) == 1 {
					back = times(back, inverse[axis])
				}
				forth[axis], inverse[axis] = times(forth[axis], forth[axis]), times(inverse[axis], inverse[axis])
			}
		}
		return times(h.of(t.id, t.level), back)
	})
}

type hasher struct {
	account
	planes  int
	factors [][2]uint64 // for a move of 2^level cells, across and down
	known   memo[store.ID, uint64]
}

var rowFactors = func() (factors [leafSide]uint64) {
	for y, factor := 0, uint64(1); y < leafSide; y, factor = y+1, times(factor, rowFactor) {
		factors[y] = factor
	}
	return factors
}()

func (h *hasher) of(id store.ID, level geom.Level) (hash uint64) {
	if id == store.Empty {
		return 0
	}
	if level == leafLevel {
		for plane := h.planes - 1; plane >= 0; plane-- {
			high, low := bits.Mul64(hash, planeFactor)
			for y, row := range h.store.Plane(id, plane) {
				termHigh, termLow := bits.Mul64(uint64(row), rowFactors[y])
				var carry uint64
				low, carry = bits.Add64(low, termLow, 0)
				high += termHigh + carry
			}
			hash = bits.Rem64(high, low, prime)
		}
		return hash
	}
	hash, ok := h.known[id]
	if !ok {
		q, factor := h.store.Children(id), h.factors[level-1]
		north := (h.of(q.NW(), level-1) + times(h.of(q.NE(), level-1), factor[0])) % prime
		south := h.of(q.SW(), level-1) + times(h.of(q.SE(), level-1), factor[0])
		hash = (north + times(south, factor[1])) % prime
		h.known.add(&h.account, id, hash)
	}
	return hash
}
