//go:build !unix || race

package store

// mapPages maps nothing, so pages come from Go's heap. The race detector
// watches no other memory.
func mapPages(int64) (pages []page, unmap func()) { return nil, nil }

// discard leaves a page to Go's collector.
func discard(*page) bool { return false }

func reuse(*page) {}

func stopHugePages([]page) {}
