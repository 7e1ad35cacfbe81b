package store

import "testing"

// Only some systems clear a page that they are given.
func TestADiscardedPageIsNotTakenForZeros(t *testing.T) {
	const pages = 2 * heapPages
	p := &pool{budget: pages * pageSize}
	used := map[*page]bool{}
	for range pages {
		used[p.takeZeroed()] = true
	}
	for pg := range used {
		pg[0] = 1
		p.give(pg)
	}
	p.charge(p.budget)
	p.shrink()
	if len(p.recycled) > 0 {
		t.Fatalf("%d pages were kept with no room for them", len(p.recycled))
	}
	for range pages {
		pg, dirty := p.take()
		if dirty != used[pg] {
			t.Fatalf("a page was used: %v, but is dirty: %v", used[pg], dirty)
		}
	}
}
