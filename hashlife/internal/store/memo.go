package store

import (
	"math/bits"
	"sync/atomic"
	"unsafe"
)

// Marks that stand in a memo in place of a result.
const (
	pending   = ^ID(0)     // someone is working on it
	abandoned = ^ID(0) - 1 // someone gave up on it
)

// bucket is one cache line of a memo. Its slots fill from the front.
type bucket struct {
	keys    [slotsPerBucket]Quad
	results [slotsPerBucket]uint32
	// header has a byte per slot: when it was last used, or never while it is free.
	// The top bit locks out other inserts.
	header uint32
}

const (
	slotsPerBucket = 3
	headerLock     = 1 << 31
)

func lastUse(header, slot uint32) moment { return moment(header >> (8 * slot % 32)) }

func withUse(header, slot uint32, used moment) uint32 {
	return header&^(0xff<<(8*slot%32)) | uint32(used)<<(8*slot%32)
}

// filled returns the number of slots in use.
func filled(header uint32) uint32 {
	return uint32(bits.Len32(header&^headerLock)+7) / 8
}

// Memo maps quads to results. The collector drops entries as it needs to.
type Memo struct {
	table
	rank int
}

// NewMemo returns an empty memo. Among entries of one age, the collector
// prefers those in memos of higher rank.
func (w *Writer) NewMemo(rank int) *Memo {
	m := &Memo{rank: rank}
	m.init(w.store.pool, 2.3, m)
	w.store.registry.Lock()
	defer w.store.registry.Unlock()
	w.store.memos[m] = struct{}{}
	return m
}

// Drop frees a memo that no one will use again.
func (w *Writer) Drop(m *Memo) {
	w.store.registry.Lock()
	defer w.store.registry.Unlock()
	delete(w.store.memos, m)
	for i := range m.pages {
		m.dropPage(m.pool, i)
	}
}

// place is the position of a memo entry, valid until the memo's version changes.
type place uint32

func placeOf(line, slot uint32) place { return place(line<<2 | slot) }

func (m *Memo) result(p place) *uint32 { return &(*bucket)(m.at(uint32(p >> 2))).results[p&3] }

// claim finds the entry of key and returns its result, perhaps a mark. If there
// is none, it adds one that is pending and reports that.
func (m *Memo) claim(key Quad, hash uint32, now moment) (p place, result ID, added bool) {
	for line := m.home(hash); ; {
		b := (*bucket)(m.at(line))
		header := atomic.LoadUint32(&b.header)
		var slot uint32
		switch { // a loop over the slots takes twice the instructions
		case lastUse(header, 0) != 0 && b.keys[0] == key:
		case lastUse(header, 1) != 0 && b.keys[1] == key:
			slot = 1
		case lastUse(header, 2) == 0:
			if header&headerLock != 0 || !atomic.CompareAndSwapUint32(&b.header, header, header|headerLock) {
				continue
			}
			slot = filled(header)
			b.keys[slot], b.results[slot] = key, uint32(pending)
			atomic.StoreUint32(&b.header, header|uint32(now)<<(8*slot))
			return placeOf(line, slot), pending, true
		case b.keys[2] == key:
			slot = 2
		default:
			line = m.after(line)
			continue
		}
		if lastUse(header, slot) != now && header&headerLock == 0 {
			// Losing this race only leaves the entry looking older.
			atomic.CompareAndSwapUint32(&b.header, header, withUse(header, slot, now))
		}
		return placeOf(line, slot), ID(atomic.LoadUint32(&b.results[slot])), false
	}
}

func (m *Memo) buckets(page int) []bucket {
	return unsafe.Slice((*bucket)(m.pages[page]), min(m.size, linesPerPage))
}

func (m *Memo) movePage(old unsafe.Pointer, count int, to *region) {
	buckets := unsafe.Slice((*bucket)(old), count)
	for i := range buckets {
		b := &buckets[i]
		for slot := range filled(b.header) {
			key, result, used := b.keys[slot], ID(b.results[slot]), lastUse(b.header, slot)
			if result == abandoned || to.marks != nil && result != pending && used&chosen == 0 {
				continue
			}
			if to.marks != nil {
				used = used.afterCollection()
			}
			if m.place(key, result, used, to) {
				b.results[slot] = uint32(abandoned)
			}
		}
	}
}

func (m *Memo) place(key Quad, result ID, used moment, to *region) bool {
	for line := m.home(key.hash()); to.has(line); line = m.after(line) {
		m.provide(m.pool, line)
		if b := (*bucket)(m.at(line)); lastUse(b.header, slotsPerBucket-1) == 0 {
			free := filled(b.header)
			b.keys[free], b.results[free], b.header = key, uint32(result), b.header|uint32(used)<<(8*free%32)
			to.placed++
			return true
		}
	}
	to.refused = true
	return false
}
