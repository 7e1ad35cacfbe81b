//go:build !race

package store

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"
	"unsafe"
)

// wantsHugePages reads the system's own record of the mapping that holds a page.
func wantsHugePages(t *testing.T, pg *page) bool {
	mappings, err := os.ReadFile("/proc/self/smaps")
	check(t, err)
	var start, end uintptr
	for line := range strings.Lines(string(mappings)) {
		if strings.Contains(strings.Fields(line)[0], "-") {
			fmt.Sscanf(line, "%x-%x", &start, &end)
		} else if strings.HasPrefix(line, "VmFlags:") && uintptr(unsafe.Pointer(pg))-start < end-start {
			return strings.Contains(line, " hg")
		}
	}
	return false
}

func TestADiscardedPageIsNotFilledAgainForAHugeOne(t *testing.T) {
	p := &pool{budget: hugePageSize, created: heapPages}
	defer runtime.KeepAlive(p)
	pg := p.takeZeroed()
	if !wantsHugePages(t, pg) {
		t.Skip("the system has no huge pages")
	}
	p.give(pg)
	p.charge(p.budget)
	p.shrink()
	if wantsHugePages(t, pg) {
		t.Error("its mapping still asks for huge pages")
	}
}
