package files

import (
	"runtime"
	"runtime/debug"
	"testing"
)

func TestHeapLimitFollowsLiveData(t *testing.T) {
	const size = 64 << 20
	collectUntil := func(want string, holds func(limit int64) bool) {
		t.Helper()
		for tries := 0; !holds(debug.SetMemoryLimit(-1)); tries++ {
			if tries == 1000 {
				t.Fatalf("the limit is %d, want it %s", debug.SetMemoryLimit(-1), want)
			}
			runtime.GC()
		}
	}
	limitHeap(1 << 20)
	held := make([]byte, size)
	collectUntil("well above the live data", func(limit int64) bool { return limit > size*9/8 })
	runtime.KeepAlive(held)
	collectUntil("low again", func(limit int64) bool { return limit < size/2 })
}
