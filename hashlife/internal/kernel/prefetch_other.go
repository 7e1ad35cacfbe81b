//go:build !(amd64 || arm64) || purego

package kernel

import "unsafe"

// Prefetch does nothing in this build: Go has no portable way to say it.
func Prefetch(addresses []unsafe.Pointer) {}
