//go:build !(amd64 || arm64) || purego || race

package store

import "github.com/life/life/hashlife/internal/kernel"

// sift sets w.hashes and the results of empty keys, and returns the indexes of the other keys.
func (w *Writer) sift(m *Memo, keys []Quad, results []ID, _ moment) []uint8 {
	rest := w.unanswered[:0]
	for i, key := range keys {
		if key.Empty() {
			results[i] = Empty
			continue
		}
		w.hashes[i] = key.hash()
		w.addresses[len(rest)] = m.at(m.home(w.hashes[i]))
		rest = append(rest, uint8(i))
	}
	kernel.Prefetch(w.addresses[:len(rest)])
	return rest
}
