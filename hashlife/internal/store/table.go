package store

import (
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/life/life/hashlife/internal/budget"
)

const (
	lineSize     = 64 // a cache line
	linesPerPage = pageSize / lineSize
	fewestLines  = 4
)

// lines is an array of cache lines in pages of the pool, or in a block of its
// own while smaller than a page.
type lines struct {
	pages []unsafe.Pointer
	size  uint32
}

// home returns the line where the search for a hash begins. It rises with the
// hash, so rebuilding a table reads and writes both in order.
func (l *lines) home(hash uint32) uint32 { return uint32(uint64(hash) * uint64(l.size) >> 32) }

func (l *lines) after(line uint32) uint32 {
	line++
	if line == l.size {
		return 0
	}
	return line
}

func (l *lines) at(line uint32) unsafe.Pointer {
	return unsafe.Add(l.pages[line/linesPerPage], line%linesPerPage*lineSize)
}

// provide takes the page of a line, if it is the first to need it.
func (l *lines) provide(p *pool, line uint32) {
	if l.pages[line/linesPerPage] == nil {
		l.addPage(p, line/linesPerPage)
	}
}

func (l *lines) addPage(p *pool, index uint32) {
	if l.size >= linesPerPage {
		l.pages[index] = unsafe.Pointer(p.takeZeroed())
		return
	}
	p.charge(int64(l.size) * lineSize)
	l.pages[index] = unsafe.Pointer(&make([][lineSize / 8]uint64, l.size)[0])
}

func (l *lines) dropPage(p *pool, index int) {
	if l.size >= linesPerPage {
		p.give((*page)(l.pages[index]))
	} else {
		p.charge(-int64(l.size) * lineSize)
	}
	l.pages[index] = nil
}

// table is what the index and the memo share: open addressing over cache
// lines, a count of entries, and resizing.
type table struct {
	lines
	pool    *pool
	perLine float64 // the most entries per line, on average, that keep searches short
	limit   int64
	version uint32 // changes when entries move
	mover   mover
	number  uint32 // tells writers' quotas apart

	survivors int64 // entries that the collection under way keeps
	baseline  int64 // entries after the last collection

	_     [lineSize]byte // writers change count often; keep it off the line they all read
	count atomic.Int64   // entries, and the writers' quota
	_     [lineSize]byte
}

func (t *table) init(p *pool, perLine float64, m mover) {
	t.pool, t.perLine, t.mover, t.number = p, perLine, m, p.tables.Add(1)
	t.rebuild(fewestLines, nil, 1)
}

// sizeFor returns the fewest lines that hold so many entries.
func (t *table) sizeFor(entries int64) uint32 {
	size := uint32(min(float64(entries)/t.perLine+1, 1<<30))
	if size > linesPerPage/2 {
		return (size + linesPerPage - 1) / linesPerPage * linesPerPage
	}
	return max(size, fewestLines)
}

// largerSize returns the size to grow to for n more entries, or 0 if the budget forbids it.
func (t *table) largerSize(n int) uint32 {
	needed := t.count.Load() + int64(n)
	factors := []float64{4, 2, 1.5, 1.125}
	if t.size >= 4*linesPerPage || int64(t.size)*lineSize > budget.SmallTable.Of(t.pool.budget) {
		factors = factors[1:]
	}
	for _, factor := range factors {
		size := t.sizeFor(max(needed, int64(float64(t.limit)*factor)))
		extra := (int64(size) - int64(t.size)) * lineSize
		// A large step must leave room for the nodes that will fill it.
		if extra > 0 && (extra <= t.pool.room()/4 || factor == 1.125 && extra <= t.pool.room()) {
			return size
		}
	}
	return 0
}

// pagesPerThread is the least work that is worth a thread in a rebuild.
const pagesPerThread = 4

// mover knows the entries of a table.
type mover interface {
	// movePage moves the entries from count old lines to a region of the new
	// ones. It leaves behind those that the region refuses, and those that die.
	movePage(old unsafe.Pointer, count int, to *region)
}

// region is the whole pages of a new array that one thread fills.
type region struct {
	first, size uint32  // in lines
	marks       *marker // in a collection, what survives
	placed      int64
	refused     bool // whether an entry belonged elsewhere
}

func (r *region) has(line uint32) bool { return line-r.first < r.size }

// rebuild moves the entries to a new array; with marks, only those that survive.
// Since a line's number rises with the hash, each thread can take a stretch of
// the old array and one of the new, and leave the few entries that cross over for
// the end. An old page is given back once it is read, so the two arrays never
// take much more than the larger one.
func (t *table) rebuild(size uint32, marks *marker, threads int) {
	old := t.lines
	t.lines = lines{make([]unsafe.Pointer, (size+linesPerPage-1)/linesPerPage), size}
	t.count.Store(0)
	move := func(from, to int, r region) {
		for i := from; i < to; i++ {
			if old.pages[i] == nil {
				continue
			}
			r.refused = false
			t.mover.movePage(old.pages[i], int(min(old.size, linesPerPage)), &r)
			if !r.refused {
				old.dropPage(t.pool, i)
			}
		}
		t.count.Add(r.placed)
	}
	if parts := min(threads, min(len(old.pages), len(t.pages))/pagesPerThread); parts > 1 {
		var movers sync.WaitGroup
		for part := range parts {
			first, end := part*len(t.pages)/parts, (part+1)*len(t.pages)/parts
			r := region{first: uint32(first) * linesPerPage, size: uint32(end-first) * linesPerPage, marks: marks}
			movers.Go(func() { move(part*len(old.pages)/parts, (part+1)*len(old.pages)/parts, r) })
		}
		movers.Wait()
	}
	move(0, len(old.pages), region{size: size, marks: marks})
	for i := range t.pages {
		t.provide(t.pool, uint32(i)*linesPerPage)
	}
	t.limit = int64(float64(size) * t.perLine)
	t.version++
}
