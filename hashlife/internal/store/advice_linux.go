//go:build !race

package store

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

const unusedAdvice = unix.MADV_DONTNEED

func adviseReuse([]byte) {}

func stopHugePages(mapping []page) {
	_ = unix.Madvise(unsafe.Slice(&mapping[0].bytes()[0], len(mapping)*pageSize), unix.MADV_NOHUGEPAGE)
}

// adviseHugePages spares page faults and TLB misses. It is only advice, so failure is harmless.
func adviseHugePages(region []byte) { _ = unix.Madvise(region, unix.MADV_HUGEPAGE) }
