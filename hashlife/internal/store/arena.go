package store

import (
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/life/life/hashlife/internal/budget"
)

// arena holds nodes or leaves by ID. Position 0 is the empty square.
type arena[T Quad | Leaf] struct {
	// first points into pages. Readers take no lock, so a full directory is
	// copied and replaced, never changed in length.
	first atomic.Pointer[*page]

	pool *pool
	flag ID

	mu       sync.Mutex
	pages    []*page // nil where the collector gave a page back
	survived bitset  // positions that the last collection found in use
	next     int     // pages before this have handed out their free positions
	vacant   int     // no page before this is nil
	most     int     // the pages it may have until the next collection
}

func (a *arena[T]) itemSize() int { return int(unsafe.Sizeof(*new(T))) }

func (a *arena[T]) perPage() int { return pageSize / a.itemSize() }

func (a *arena[T]) init(p *pool, flag ID) {
	a.pool, a.flag = p, flag
	a.pages = []*page{p.takeZeroed()}
	a.first.Store(&a.pages[0])
	a.survived = a.newMarks()
	a.allow(0)
}

// allow limits the arena's growth. One survivor pins a page, so an arena that
// garbage had let fill the budget could starve the others for good.
func (a *arena[T]) allow(survivors int64) {
	a.most = int(max(budget.Arena.Of(a.pool.budget), survivors*int64(a.itemSize())+budget.ArenaGrowth.Of(a.pool.budget)) / pageSize)
}

func (a *arena[T]) at(id ID) *T {
	offset := uintptr(id&^leafFlag) * unsafe.Sizeof(*new(T))
	pg := *(*unsafe.Pointer)(unsafe.Add(unsafe.Pointer(a.first.Load()), offset>>pageShift*unsafe.Sizeof(offset)))
	return (*T)(unsafe.Add(pg, offset%pageSize))
}

// newMarks returns a bit per position, with only the empty square's set.
func (a *arena[T]) newMarks() bitset {
	marks := make(bitset, len(a.pages)*a.perPage()/64)
	marks.add(0)
	return marks
}

// supply appends the free IDs of one more page to stock. It takes a new page
// only if that leaves the pool its spare room, and reports whether it had one.
func (a *arena[T]) supply(stock []ID) ([]ID, bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for ; a.next < len(a.survived)*64/a.perPage(); a.next++ {
		if a.pages[a.next] != nil {
			a.next++
			return a.appendFree(stock, a.next-1), true
		}
	}
	for a.vacant < len(a.pages) && a.pages[a.vacant] != nil {
		a.vacant++
	}
	// The last page of IDs is left out, since the memo's marks lie there.
	if a.vacant >= a.most || a.pool.room() < a.pool.spare()+pageSize || a.vacant+1 >= int(leafFlag/ID(a.perPage())) {
		return stock, false
	}
	if a.vacant == len(a.pages) {
		a.pages = append(a.pages, nil)
		a.first.Store(&a.pages[0])
	}
	a.pages[a.vacant], _ = a.pool.take()
	return a.appendFree(stock, a.vacant), true
}

func (a *arena[T]) appendFree(stock []ID, pageIndex int) []ID {
	stock = slices.Grow(stock, a.perPage())
	for start := pageIndex * a.perPage(); start < (pageIndex+1)*a.perPage(); start += 64 {
		free := ^uint64(0)
		if start/64 < len(a.survived) {
			free = ^a.survived[start/64]
		}
		for ; free != 0; free &= free - 1 {
			stock = append(stock, a.flag|ID(start+bits.TrailingZeros64(free)))
		}
	}
	return stock
}

// sweep frees every position that is not marked, and gives back empty pages.
func (a *arena[T]) sweep(marks bitset) {
	words := a.perPage() / 64
	for i, pg := range a.pages {
		if pg != nil && !slices.ContainsFunc(marks[i*words:(i+1)*words], func(w uint64) bool { return w != 0 }) {
			a.pool.give(pg)
			a.pages[i] = nil
		}
	}
	a.survived, a.next, a.vacant = marks, 0, 0
}

// freeBytes returns the room within the arena's pages if so many items are in use.
func (a *arena[T]) freeBytes(items int64) (bytes int64) {
	for _, pg := range a.pages {
		if pg != nil {
			bytes += pageSize
		}
	}
	return bytes - items*int64(a.itemSize())
}

type bitset []uint64

func (b bitset) add(i ID) { b[i/64] |= 1 << (i % 64) }
