package board

import (
	"iter"
	"math/bits"
)

// A Run is a row of live cells of one species.
type Run struct {
	X, Y, Length int64
	Second       bool
}

// Add brings a run to life. It must lie on the grid, and come before any Advance.
func (b *Board) Add(r Run) {
	start := b.bit(r.X, r.Y)
	for at, end := start, start+r.Length; at < end; {
		n := min(end-at, 64-at&63)
		ones := ^uint64(0) >> (64 - n) << (at & 63)
		b.now.live[at>>6] |= ones
		if r.Second {
			b.now.second[at>>6] |= ones
		}
		at += n
	}
}

// A Word is 64 cells of a row, with the low bit at X,Y.
type Word struct {
	X, Y         int64
	Live, Second uint64 // Second is a subset of Live
}

// Words yields the words that have live cells, in row order.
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

// Runs yields the runs of the first species, then those of the second.
func (w Word) Runs() iter.Seq[Run] {
	return func(yield func(Run) bool) {
		for species, rest := range [2]uint64{w.Live &^ w.Second, w.Second} {
			for rest != 0 {
				start := bits.TrailingZeros64(rest)
				length := bits.TrailingZeros64(^(rest >> start))
				if !yield(Run{w.X + int64(start), w.Y, int64(length), species == 1}) {
					return
				}
				rest &= ^uint64(0) << (start + length)
			}
		}
	}
}
