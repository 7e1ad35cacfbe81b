package store

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/life/life/hashlife/internal/budget"
)

const (
	pageShift = 16
	pageSize  = 1 << pageShift

	// A small job lives on Go's heap: it makes no system call, touches no huge
	// page, and lets Go's collector feel the weight of a forgotten universe.
	heapPages = 32
)

// A page is the one unit in which arenas and tables get memory, so what
// one gives back serves any other without going through the system.
type page [pageSize / 8]uint64

// pool hands out pages and counts bytes against the budget. It never refuses:
// callers ask for the [pool.room] first, and may overdraw by a few pages.
type pool struct {
	budget     int64
	used, peak atomic.Int64
	tables     atomic.Uint32 // how many were ever made

	mu       sync.Mutex
	recycled []*page
	idle     []*page  // recycled, and given back to the system
	fresh    []page   // the untouched rest of the last mapping
	huge     [][]page // the mappings that still ask for huge pages
	created  int
}

func (p *pool) room() int64 { return p.budget - p.used.Load() }

// spare is the room that arenas leave for the tables, since they can seldom give a page back.
func (p *pool) spare() int64 { return budget.Spare.Of(p.budget) }

// charge counts bytes as used, or as free again if negative.
func (p *pool) charge(bytes int64) {
	used := p.used.Add(bytes)
	for peak := p.peak.Load(); used > peak && !p.peak.CompareAndSwap(peak, used); {
		peak = p.peak.Load()
	}
}

// take returns a page, and whether it may hold old data rather than zeros.
func (p *pool) take() (pg *page, dirty bool) {
	p.charge(pageSize)
	p.mu.Lock()
	defer p.mu.Unlock()
	if last := len(p.recycled) - 1; last >= 0 {
		pg, p.recycled = p.recycled[last], p.recycled[:last]
		return pg, true
	}
	if last := len(p.idle) - 1; last >= 0 {
		pg, p.idle = p.idle[last], p.idle[:last]
		reuse(pg)
		return pg, true
	}
	p.created++
	if len(p.fresh) == 0 && p.created > heapPages {
		var unmap func()
		p.fresh, unmap = mapPages(p.budget - int64(p.created)*pageSize)
		if unmap != nil {
			runtime.AddCleanup(p, func(unmap func()) { unmap() }, unmap)
			p.huge = append(p.huge, p.fresh)
		}
	}
	if len(p.fresh) == 0 {
		return new(page), false
	}
	pg, p.fresh = &p.fresh[0], p.fresh[1:]
	return pg, false
}

func (p *pool) takeZeroed() *page {
	pg, dirty := p.take()
	if dirty {
		clear(pg[:])
	}
	return pg
}

func (p *pool) give(pg *page) {
	p.charge(-pageSize)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.recycled = append(p.recycled, pg)
}

// shrink gives the system the free pages that the budget no longer has room for.
func (p *pool) shrink() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for last := len(p.recycled) - 1; last >= 0 && int64(last)*pageSize >= p.room(); last-- {
		// Linux would soon fill the holes again, to make huge pages.
		for _, mapping := range p.huge {
			stopHugePages(mapping)
		}
		p.huge = nil
		if discard(p.recycled[last]) {
			p.idle = append(p.idle, p.recycled[last])
		}
		p.recycled[last], p.recycled = nil, p.recycled[:last]
	}
}
