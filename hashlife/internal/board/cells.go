package board

import (
	"math/bits"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/tree"
)

// Add sets cells, before any Advance. There must be some, and they must lie on
// the grid, though the rest of the word need not.
func (b *Board) Add(w tree.Word) {
	dead := bits.TrailingZeros64(w.Cells)
	write(b.now[w.Plane], b.bit(w.X+int64(dead), w.Y), w.Cells>>dead)
}

// Words yields each plane of 64 cells at a time, in row order, with the place of the low bit.
func (b *Board) Words(yield func(geom.Cell, []uint64) bool) {
	planes := make([]uint64, len(b.now))
	for y := range b.height {
		for x := int64(0); x < b.width; x += 64 {
			for plane, words := range b.now {
				planes[plane] = read(words, b.bit(x, y), uint(min(64, b.width-x)))
			}
			if !yield(geom.Cell{X: x, Y: y}, planes) {
				return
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
