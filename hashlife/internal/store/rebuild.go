package store

import (
	"sync"
	"unsafe"
)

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
			if t.mover.movePage(old.pages[i], int(min(old.size, linesPerPage)), &r); !r.refused {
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
