//go:build (amd64 || arm64) && !purego && !race

package store

import (
	"unsafe"
)

var everyIndex = [group]uint8{
	0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15,
	16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31,
	32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47,
	48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63,
}

// sift sets w.hashes and the results that are quick to find, and returns the indexes of the other keys.
func (w *Writer) sift(m *Memo, keys []Quad, results []ID, now moment) []uint8 {
	locate(&keys[0], len(keys), &m.pages[0], m.size, &w.hashes, &w.addresses)
	return w.unanswered[:answer(&keys[0], &results[0], &w.addresses, everyIndex[:len(keys)], &w.unanswered, now)]
}

// Nearly all of a regular pattern's time goes to these two loops, and in
// assembly they take a third of the instructions. On amd64 they use only SSE2.

// locate sets the hash and the home bucket of each of n keys, and prefetches
// that bucket and the next.
//
//go:noescape
func locate(keys *Quad, n int, pages *unsafe.Pointer, size uint32, hashes *[group]uint32, buckets *[2 * group]unsafe.Pointer)

// answer looks for each key named in from, at most in the bucket at that index
// of buckets. It sets the result of those that it finds finished and last used
// now, and of empty keys. It makes the other results Empty, lists their indexes
// in to, which may be from, and returns their number.
//
//go:noescape
func answer(keys *Quad, results *ID, buckets *[2 * group]unsafe.Pointer, from []uint8, to *[group]uint8, now moment) int
