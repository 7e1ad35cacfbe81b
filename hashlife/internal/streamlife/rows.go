package streamlife

import (
	"math/bits"

	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/internal/store"
)

const side = 2 * store.LeafSide

// rows is the cells of four leaves. The low bit is leftmost.
type rows [side]uint64

func rowsOf(square kernel.Square) (r rows) {
	for y := range store.LeafSide {
		r[y] = uint64(square[0][y]) | uint64(square[1][y])<<store.LeafSide
		r[y+store.LeafSide] = uint64(square[2][y]) | uint64(square[3][y])<<store.LeafSide
	}
	return r
}

func leavesOf(s *store.Store, q store.Quad) kernel.Square {
	return kernel.Square{s.Leaf(q.NW()), s.Leaf(q.NE()), s.Leaf(q.SW()), s.Leaf(q.SE())}
}

// within has the bits of a row that lie inside a rim of that width.
func within(rim int) uint64 { return ^uint64(0) << (2 * rim) >> rim }

// next returns the next generation inside a rim, from cells that are known one further out.
// The kernel would give only the middle leaf.
func (r *rows) next(rim int) (next rows) {
	for y := rim; y < side-rim; y++ {
		above, row, below := r[y-1], r[y], r[y+1]
		if above|row|below == 0 {
			continue
		}
		outerOnes, outerTwos := above^below, above&below
		ones, twos := outerOnes^row, outerTwos|outerOnes&row
		odd, carry := addBits(ones<<1, ones>>1, outerOnes)
		twosOdd, fours := addBits(twos<<1, twos>>1, outerTwos)
		next[y] = (twosOdd ^ carry) &^ fours & (odd | row) & within(rim)
	}
	return next
}

func addBits(a, b, c uint64) (sum, carry uint64) { return a ^ b ^ c, a&b | (a^b)&c }

// moved returns row y of the cells as they would be dx, dy further on.
func (r *rows) moved(y, dx, dy int) uint64 { return bits.RotateLeft64(r[uint(y-dy)%side], dx) }

// driftsTo reports whether later, a period on, is r moved, in all the cells that r decides.
func (r *rows) driftsTo(later *rows, dx, dy int) bool {
	for y := period; y < side-period; y++ {
		if (later[y]^r.moved(y, dx, dy))&within(period) != 0 {
			return false
		}
	}
	return true
}
