//go:build (amd64 || arm64) && !purego && !race

package store

import "unsafe"

// sift sets w.hashes and the results that are quick to find, and returns the indexes of the other keys.
func (w *Writer) sift(m *Memo, keys []Quad, results []ID, now moment) []uint8 {
	return w.unanswered[:answer(&keys[0], &results[0], &w.probes, len(w.home(&m.lines, keys, results)), now)]
}

// home makes the results Empty, and returns the indexes of the keys that are not. It sets their w.hashes, and asks for their lines.
func (w *Writer) home(l *lines, keys []Quad, results []ID) []uint8 {
	return w.unanswered[:locate(&keys[0], &results[:len(keys)][0], len(keys), &l.pages[0], l.size, &w.probes)]
}

// Nearly all of a regular pattern's time goes to these two loops, and in
// assembly they take a third of the instructions. On amd64 they use only SSE2.

// locate makes the results of n keys Empty. It lists those that are not empty themselves, two in three, and returns
// their number. For each it sets the hash and the home bucket, and prefetches that bucket and the next.
//
//go:noescape
func locate(keys *Quad, results *ID, n int, pages *unsafe.Pointer, size uint32, p *probes) int

// answer looks for each of the n keys listed, in its home bucket only. It sets the result of those
// that it finds finished and last used now, leaves the others in the list, and returns their number.
//
//go:noescape
func answer(keys *Quad, results *ID, p *probes, n int, now moment) int
