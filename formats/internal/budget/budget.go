// Package budget counts the buffers of readers, writers and pictures against the
// memory budget of a Universe.
package budget

import "github.com/life/life/hashlife"

// A Hold is the reservation for memory that may grow.
type Hold struct {
	universe *hashlife.Universe
	covered  int64
	releases []func()
}

// NewHold returns a Hold of nothing in u.
func NewHold(u *hashlife.Universe) *Hold { return &Hold{universe: u} }

// Cover raises the reservation to at least so many bytes in all, or fails with a
// [*hashlife.MemoryError]. Most calls cost only a comparison.
func (h *Hold) Cover(bytes int64) error {
	const step = 64 << 10 // less than one is not worth counting
	if bytes < h.covered+step {
		return nil
	}
	// Go's collector needs a quarter as much again to work in.
	more := bytes - h.covered
	release, err := h.universe.Reserve(more + more/4)
	if err == nil {
		h.covered, h.releases = bytes, append(h.releases, release)
	}
	return err
}

// Release ends the reservation.
func (h *Hold) Release() {
	for _, release := range h.releases {
		release()
	}
	h.covered, h.releases = 0, nil
}
