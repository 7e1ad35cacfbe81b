package startup

import (
	"syscall"
	"unsafe"
)

// onHeap lies where Go's heap begins.
var onHeap *byte

// A small jump spends a third of its time in page faults, one for each 4 KiB of Go's heap.
// Two huge pages spare most of them. It is only advice, so failure is harmless.
func init() {
	const hugePage, collapse = 2 << 20, 25 // MADV_COLLAPSE
	onHeap = new(byte)
	start := uintptr(unsafe.Pointer(onHeap)) &^ (hugePage - 1)
	_, _, _ = syscall.RawSyscall(syscall.SYS_MADVISE, start, 2*hugePage, syscall.MADV_HUGEPAGE)
	_, _, _ = syscall.RawSyscall(syscall.SYS_MADVISE, start, hugePage, collapse)
}
