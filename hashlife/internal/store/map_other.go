//go:build !unix || race

package store

// mapPages maps nothing, so pages come from Go's heap. The race detector
// watches no other memory.
func mapPages() (pages []page, unmap func()) { return nil, nil }
