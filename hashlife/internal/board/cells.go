package board

import (
	"iter"
	"math/bits"
)

// A Word is 64 cells of a row, with the low bit at X,Y.
type Word struct {
	X, Y         int64
	Live, Second uint64 // Second is a subset of Live
}

// Add brings a word's live cells to life, before any Advance. There must be some,
// and they must lie on the grid, though the rest of the word need not.
func (b *Board) Add(w Word) {
	dead := bits.TrailingZeros64(w.Live)
	at := b.bit(w.X+int64(dead), w.Y)
	write(b.now.live, at, w.Live>>dead)
	if w.Second != 0 {
		write(b.now.second, at, w.Second>>dead)
	}
}

// Words yields the words that have live cells, in row order. X is a multiple of 64.
func (b *Board) Words() iter.Seq[Word] {
	return func(yield func(Word) bool) {
		for y := range b.height {
			for x := int64(0); x < b.width; x += 64 {
				at, n := b.bit(x, y), uint(min(64, b.width-x))
				word := Word{X: x, Y: y, Live: read(b.now.live, at, n)}
				if b.now.second != nil {
					word.Second = read(b.now.second, at, n)
				}
				if word.Live != 0 && !yield(word) {
					return
				}
			}
		}
	}
}

// read returns n bits of a plane, from 1 to 64, starting at any cell of the grid.
func read(plane []uint64, at int64, n uint) uint64 {
	low := uint(at & 63)
	word := plane[at>>6] >> low
	if low+n > 64 {
		word |= plane[at>>6+1] << (64 - low)
	}
	return word & (^uint64(0) >> (64 - n))
}

// write sets bits of a plane, starting at any cell of the grid.
func write(plane []uint64, at int64, word uint64) {
	low := uint(at & 63)
	plane[at>>6] |= word << low
	plane[at>>6+1] |= word >> (64 - low)
}
