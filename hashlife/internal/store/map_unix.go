//go:build unix && !race

package store

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	hugePageSize = 2 << 20
	mappingSize  = 64 << 20
)

// mapPages maps zeroed pages, which cost nothing until touched. If the system
// refuses, it returns none and the pool falls back on Go's heap.
func mapPages() (pages []page, unmap func()) {
	region, err := unix.Mmap(-1, 0, mappingSize+hugePageSize, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return nil, nil
	}
	aligned := region[-uintptr(unsafe.Pointer(&region[0]))%hugePageSize:][:mappingSize]
	adviseHugePages(aligned)
	return unsafe.Slice((*page)(unsafe.Pointer(&aligned[0])), mappingSize/pageSize), func() { _ = unix.Munmap(region) }
}
