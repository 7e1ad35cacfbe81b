//go:build !(amd64 || arm64) || purego || race

package store

import "github.com/life/life/hashlife/internal/kernel"

// sift leaves every key that is not empty to the full search.
func (w *Writer) sift(m *Memo, keys []Quad, results []ID, _ moment) []uint8 {
	return w.home(&m.lines, keys, results)
}

// home makes the results Empty, and returns the indexes of the keys that are not. It sets their w.hashes, and asks for their lines.
func (w *Writer) home(l *lines, keys []Quad, results []ID) []uint8 {
	rest := w.unanswered[:0]
	for i, key := range keys {
		results[i] = Empty
		if !key.Empty() {
			w.hashes[i] = key.hash()
			w.addresses[len(rest)] = l.at(l.home(w.hashes[i]))
			rest = append(rest, uint8(i))
		}
	}
	kernel.Prefetch(w.addresses[:len(rest)])
	return rest
}
