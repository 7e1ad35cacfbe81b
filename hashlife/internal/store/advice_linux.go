//go:build !race

package store

import "golang.org/x/sys/unix"

const unusedAdvice = unix.MADV_DONTNEED

func adviseReuse([]byte) {}

// adviseHugePages spares page faults and TLB misses. It is only advice, so failure is harmless.
func adviseHugePages(region []byte) { _ = unix.Madvise(region, unix.MADV_HUGEPAGE) }
