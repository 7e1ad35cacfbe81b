package store

import (
	"cmp"
	"maps"
	"slices"
	"time"
	"unsafe"
)

// What an entry takes of its table, free slots included.
const (
	indexEntryCost = 10
	memoEntryCost  = 28

	nodeCost = int64(unsafe.Sizeof(Quad{})) + indexEntryCost
	leafCost = int64(unsafe.Sizeof(Leaf{})) + indexEntryCost
)

// severity says which results a collection keeps.
type severity int

const (
	keepRecent severity = iota
	keepNothing
)

// marker records what a collection keeps.
type marker struct {
	store   *Store
	marks   [2]bitset // of nodes and of leaves
	counts  [2]int64
	entries int64  // in memos
	oldest  moment // results last used before this are dropped
}

func (m *marker) has(id ID) bool { return m.marks[id>>31].has(id &^ leafFlag) }

func (m *marker) bytes() int64 {
	return m.counts[0]*nodeCost + m.counts[1]*leafCost + m.entries*memoEntryCost
}

func (m *marker) mark(id ID) {
	if !m.has(id) {
		m.markNew(id)
	}
}

func (m *marker) markNew(id ID) {
	m.marks[id>>31].add(id &^ leafFlag)
	m.counts[id>>31]++
	if id&leafFlag == 0 {
		m.markQuad(m.store.Children(id))
	}
}

func (m *marker) markQuad(q Quad) {
	m.mark(q.NW())
	m.mark(q.NE())
	m.mark(q.SW())
	m.mark(q.SE())
}

// keeps reports whether a memo entry survives. A pending one must, since its
// owner will look for it; that owner holds the key.
func (m *marker) keeps(key Quad, result ID, used moment) bool {
	if result == pending {
		return true
	}
	return used >= m.oldest && m.has(result) && m.has(key.NW()) && m.has(key.NE()) && m.has(key.SW()) && m.has(key.SE())
}

// comfortable reports whether so many live bytes leave enough room to work in.
// With less, a run would do little but collect.
func (s *Store) comfortable(live int64) bool { return live <= s.pool.budget/8*7 }

// collect frees all squares that are neither held nor part of a result worth
// keeping, and returns the bytes of the held ones. The caller is alone.
func (s *Store) collect(how severity) (live int64) {
	start := time.Now()
	s.registry.Lock()
	defer s.registry.Unlock()
	memos := slices.SortedFunc(maps.Keys(s.memos), func(a, b *Memo) int { return cmp.Compare(b.rank, a.rank) })

	m := &marker{store: s, marks: [2]bitset{s.nodes.newMarks(), s.leaves.newMarks()}, oldest: latest + 1}
	s.roots.Hold(m.mark)
	for w := range s.writers {
		w.holder.Hold(m.mark)
		w.nodeStock.ids, w.leafStock.ids = nil, nil
	}
	live = m.bytes()
	before := s.contentBytes(memos)
	if how == keepRecent {
		m.markResults(memos, before)
	}

	s.nodes.sweep(m.marks[0])
	s.leaves.sweep(m.marks[1])
	for i, x := range []*index{&s.nodeIndex, &s.leafIndex} {
		x.rebuild(x.sizeAfter(how, m.counts[i]), m, s.threads)
	}
	for _, memo := range memos {
		memo.rebuild(memo.sizeAfter(how, memo.pendingCount(how)), m, s.threads)
	}
	s.clock.restart(max(before-m.bytes(), s.pool.room()))
	s.collections.Add(1)
	s.collectTime.Add(int64(time.Since(start)))
	return live
}

func (s *Store) contentBytes(memos []*Memo) int64 {
	bytes := s.nodeIndex.count.Load()*nodeCost + s.leafIndex.count.Load()*leafCost
	for _, memo := range memos {
		bytes += memo.count.Load() * memoEntryCost
	}
	return bytes
}

// sizeAfter returns the size for a table after a collection. Normally it will
// fill as far again; when memory is short, it gets only what it must hold.
func (t *table) sizeAfter(how severity, survivors int64) uint32 {
	entries := survivors
	if how == keepRecent {
		entries = t.count.Load()
	}
	return min(t.size, t.sizeFor(entries+entries/8+group))
}

// pendingCount returns how many entries survive a collection that keeps no result.
func (m *Memo) pendingCount(how severity) (count int64) {
	if how != keepNothing {
		return 0
	}
	m.each(func(b *bucket, slot uint32) bool {
		if ID(b.results[slot]) == pending {
			count++
		}
		return true
	})
	return count
}

// markResults marks memo entries, the most recently used first, until they fill
// three quarters of what the held squares leave of a store of so many bytes.
// Keeping only half means fewer collections, but up to four times the work between them.
func (m *marker) markResults(memos []*Memo, stored int64) {
	target := m.bytes() + (stored-m.bytes())/4*3
	var byAge [latest + 1]int64
	var total int64
	for _, memo := range memos {
		total += memo.count.Load()
		memo.each(func(b *bucket, slot uint32) bool {
			byAge[lastUse(b.header, slot)]++
			return true
		})
	}
	// Each round reads all memos, so it takes as many ages as seem to fit.
	for m.oldest > 1 && m.bytes() < target {
		perEntry := (stored - m.bytes()) / max(total-m.entries, 1)
		newest := m.oldest - 1
		m.oldest--
		for expected := byAge[newest]; m.oldest > 1; m.oldest-- {
			if expected += byAge[m.oldest-1]; m.bytes()+expected*perEntry > target {
				break
			}
		}
		for _, memo := range memos {
			m.markAges(memo, newest, target)
		}
	}
}

// markAges marks a memo's entries last used from m.oldest to newest, until target bytes are marked.
func (m *marker) markAges(memo *Memo, newest moment, target int64) {
	memo.each(func(b *bucket, slot uint32) bool {
		if used, result := lastUse(b.header, slot), ID(b.results[slot]); used >= m.oldest && used <= newest && result < abandoned {
			m.markQuad(b.keys[slot])
			m.mark(result)
			m.entries++
			return m.bytes() < target
		}
		return true
	})
}
