//go:build unix && !linux && !darwin && !race

package store

import "golang.org/x/sys/unix"

const unusedAdvice = unix.MADV_DONTNEED

func adviseReuse([]byte) {}

func adviseHugePages([]byte) {}

func stopHugePages([]page) {}
