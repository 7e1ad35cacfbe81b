package store

import (
	"sync/atomic"
	"unsafe"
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
	if line++; line == l.size {
		return 0
	}
	return line
}

func (l *lines) at(line uint32) unsafe.Pointer {
	return unsafe.Add(l.pages[line/linesPerPage], line%linesPerPage*lineSize)
}

// provide is [lines.at] for an array whose pages are taken as they are needed.
func (l *lines) provide(p *pool, line uint32) unsafe.Pointer {
	if l.pages[line/linesPerPage] == nil {
		l.addPage(p, int(line/linesPerPage))
	}
	return l.at(line)
}

func (l *lines) addPage(p *pool, index int) {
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
	number  uint32 // tells writers' credits apart

	survivors int64 // entries that the collection under way keeps
	baseline  int64 // entries after the last collection

	_     [lineSize]byte // writers change count often; keep it off the line they all read
	count atomic.Int64   // entries, and the writers' credit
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
	if t.size >= 4*linesPerPage || int64(t.size)*lineSize > t.pool.budget/256 {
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
