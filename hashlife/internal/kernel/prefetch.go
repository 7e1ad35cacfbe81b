//go:build (amd64 || arm64) && !purego

package kernel

import "unsafe"

// Prefetch starts to load the cache line at each address, which may be nil.
//
//go:noescape
func Prefetch(addresses []unsafe.Pointer)
