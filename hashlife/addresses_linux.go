package hashlife

import (
	"fmt"
	"math"
	"os"
	"syscall"
)

// freeAddresses returns the bytes that the process may still map.
func freeAddresses() int64 {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &limit) != nil || limit.Cur > math.MaxInt64 {
		return math.MaxInt64
	}
	// Go's runtime has reserved a large part already, and its heap grows by so much at a time.
	const heapArena = 64 << 20
	var pages int64
	status, _ := os.ReadFile("/proc/self/statm") // without it, nothing counts as taken
	_, _ = fmt.Sscan(string(status), &pages)
	return int64(limit.Cur) - pages*int64(os.Getpagesize()) - heapArena
}
