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
	// header has a field per slot: a tag from the key's hash, 0 while the slot is
	// free, and above it the time of last use. The top bit locks out other inserts.
	header uint32
}

const (
	slotsPerBucket = 3
	fieldBits      = 10
	tagBits        = 6
	tagMask        = 1<<tagBits - 1
	eachField      = 1 | 1<<fieldBits | 1<<(2*fieldBits)
	headerLock     = 1 << 31
)

func tagOf(hash uint32) uint32 { return max(hash&tagMask, 1) }

// tagged returns a bit in each field of header that has the tag, without a branch.
func tagged(header, tag uint32) uint32 {
	differing := (header ^ tag*eachField) & (tagMask * eachField)
	return ^(differing + tagMask*eachField) & (eachField << tagBits)
}

// firstSlot returns the slot of the lowest bit that tagged set.
func firstSlot(fields uint32) uint32 { return uint32(bits.TrailingZeros32(fields)) / fieldBits }

func lastUse(header, slot uint32) moment {
	return moment(header >> (slot*fieldBits + tagBits) & uint32(latest))
}

func field(tag uint32, used moment, slot uint32) uint32 {
	return (tag | uint32(used)<<tagBits) << (slot * fieldBits)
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
	m.init(w.store.pool, 2.3)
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
	tag := tagOf(hash)
	for line := m.home(hash); ; {
		b := (*bucket)(m.at(line))
		header := atomic.LoadUint32(&b.header)
		for matches := tagged(header, tag); matches != 0; matches &= matches - 1 {
			if slot := firstSlot(matches); b.keys[slot] == key {
				if lastUse(header, slot) != now && header&headerLock == 0 {
					// Losing this race only leaves the entry looking older.
					atomic.CompareAndSwapUint32(&b.header, header, header&^field(0, latest, slot)|field(0, now, slot))
				}
				return placeOf(line, slot), ID(atomic.LoadUint32(&b.results[slot])), false
			}
		}
		free := tagged(header, 0)
		if free == 0 {
			line = m.after(line)
		} else if header&headerLock == 0 && atomic.CompareAndSwapUint32(&b.header, header, header|headerLock) {
			slot := firstSlot(free)
			b.keys[slot], b.results[slot] = key, uint32(pending)
			atomic.StoreUint32(&b.header, header|field(tag, now, slot))
			return placeOf(line, slot), pending, true
		}
	}
}

// buckets returns the buckets of one page.
func (m *Memo) buckets(pageIndex int) []bucket {
	return unsafe.Slice((*bucket)(m.pages[pageIndex]), min(m.size, linesPerPage))
}

// filled returns the number of slots in use.
func (b *bucket) filled() uint32 {
	return slotsPerBucket - uint32(bits.OnesCount32(tagged(b.header, 0)))
}

func (m *Memo) rebuild(size uint32, marks *marker) {
	m.replace(size, func(first unsafe.Pointer, count int) (kept int) {
		buckets := unsafe.Slice((*bucket)(first), count)
		for i := range buckets {
			b := &buckets[i]
			for slot := range b.filled() {
				key, result, used := b.keys[slot], ID(b.results[slot]), lastUse(b.header, slot)
				if marks != nil {
					if !marks.keeps(key, result, used) {
						continue
					}
					used = used.afterCollection()
				}
				m.place(key, result, used)
				kept++
			}
		}
		return kept
	})
}

func (m *Memo) place(key Quad, result ID, used moment) {
	hash := key.hash()
	for line := m.home(hash); ; line = m.after(line) {
		b := (*bucket)(m.provide(m.pool, line))
		if free := tagged(b.header, 0); free != 0 {
			slot := firstSlot(free)
			b.keys[slot], b.results[slot] = key, uint32(result)
			b.header |= field(tagOf(hash), used, slot)
			return
		}
	}
}
