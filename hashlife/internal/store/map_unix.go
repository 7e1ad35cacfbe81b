//go:build unix && !race

package store

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	hugePageSize   = 2 << 20
	largestMapping = 64 << 20
)

// mapPages maps zeroed pages, which cost nothing until touched. If the system
// refuses, it returns none and the pool falls back on Go's heap.
func mapPages(wanted int64) (pages []page, unmap func()) {
	size := int(min(max(wanted, 0)/hugePageSize*hugePageSize+hugePageSize, largestMapping))
	region, err := unix.Mmap(-1, 0, size+hugePageSize, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return nil, nil
	}
	aligned := region[-uintptr(unsafe.Pointer(&region[0]))%hugePageSize:][:size]
	adviseHugePages(aligned)
	return unsafe.Slice((*page)(unsafe.Pointer(&aligned[0])), size/pageSize), func() { _ = unix.Munmap(region) }
}

// discard gives a page's memory to the system, and reports whether its address should be kept for [reuse].
// What it holds is then unknown: zeros on Linux, but perhaps the old data on macOS.
func discard(pg *page) bool {
	// A page on Go's heap may share a page of the system with other data, which would be lost with it.
	if uintptr(unsafe.Pointer(pg))%uintptr(unix.Getpagesize()) != 0 {
		return false
	}
	_ = unix.Madvise(pg.bytes(), unusedAdvice) // only advice
	return true
}

// reuse must come before a discarded page is written again.
func reuse(pg *page) { adviseReuse(pg.bytes()) }

func (pg *page) bytes() []byte { return (*[pageSize]byte)(unsafe.Pointer(pg))[:] }
