//go:build !race

package store

import "golang.org/x/sys/unix"

// MADV_DONTNEED gives nothing back here.
const unusedAdvice = unix.MADV_FREE_REUSABLE

// adviseReuse has the system count the memory as the process's again.
func adviseReuse(region []byte) { _ = unix.Madvise(region, unix.MADV_FREE_REUSE) }

func adviseHugePages([]byte) {}

func stopHugePages([]page) {}
