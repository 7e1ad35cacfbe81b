package store

import (
	"sync/atomic"
	"unsafe"
)

// What an entry takes of its table, free slots included.
const (
	indexEntryCost = 10
	memoEntryCost  = 28

	nodeCost = int64(unsafe.Sizeof(Quad{})) + indexEntryCost
	leafCost = int64(unsafe.Sizeof(Leaf{})) + indexEntryCost
)

// marker records what a collection keeps.
type marker struct {
	store   *Store
	marks   [2]bitset // of nodes and of leaves
	counts  [2]int64
	entries int64 // chosen in memos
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
		for _, child := range m.store.Children(id).Quarters() {
			if !m.has(child) {
				m.markNew(child)
			}
		}
	}
}

// chooseResults chooses memo entries, the most recently used first, until target
// bytes are marked. It sets each memo's survivors. A pending entry always
// survives, since its owner will look for it; that owner holds the key.
func (m *marker) chooseResults(memos []*Memo, stored, target int64) {
	var byAge [latest + 1]int64
	var total int64
	for _, memo := range memos {
		total += memo.count.Load()
		memo.survivors = memo.census(&byAge)
	}
	// Each round reads all memos, so it takes as many ages as seem to fit.
	for newest := latest; newest > 0 && m.bytes() < target; {
		perEntry := (stored - m.bytes()) / max(total-m.entries, 1)
		oldest, expected := newest, byAge[newest]
		for ; oldest > 1; oldest-- {
			if expected += byAge[oldest-1]; m.bytes()+expected*perEntry > target {
				break
			}
		}
		for _, memo := range memos {
			for page := 0; page < len(memo.pages) && expected > 0 && m.bytes() < target; page++ {
				memo.survivors += m.choose(memo.buckets(page), oldest, newest)
			}
		}
		newest = oldest - 1
	}
}

// census adds a memo's entries to the counts by age, and returns how many are pending.
func (m *Memo) census(byAge *[latest + 1]int64) (pendingEntries int64) {
	for page := range m.pages {
		buckets := m.buckets(page)
		for i := range buckets {
			for slot := range uint32(slotsPerBucket) {
				byAge[lastUse(buckets[i].header, slot)&latest]++
				if ID(buckets[i].results[slot]) == pending {
					pendingEntries++
				}
			}
		}
	}
	return pendingEntries
}

// choose chooses and marks the finished entries last used from oldest to newest, and counts them.
func (m *marker) choose(buckets []bucket, oldest, newest moment) (count int64) {
	for i := range buckets {
		b := &buckets[i]
		for slot := range uint32(slotsPerBucket) {
			used, result := lastUse(b.header, slot), ID(b.results[slot])
			if used-oldest > newest-oldest || result >= abandoned {
				continue
			}
			key := b.keys[slot]
			for _, id := range [...]ID{key.NW(), key.NE(), key.SW(), key.SE(), result} {
				if !m.has(id) {
					m.markNew(id)
				}
			}
			b.header = withUse(b.header, slot, used|chosen)
			count++
		}
	}
	m.entries += count
	return count
}

// moment is a coarse time, small enough to stand beside every memo entry.
// Moments below firstFresh date from before the last collection; 0 is never.
type moment uint8

const (
	firstFresh moment = 8
	latest     moment = 15

	// chosen is added to the time of an entry that the collection under way keeps.
	chosen moment = 16
)

func (m moment) afterCollection() moment { return max(m&latest/2, 1) }

// clock tells the time by how much of the room that the last collection left has been filled.
type clock struct {
	current atomic.Uint32
	room    int64
	_       [lineSize]byte // current is read far more often than spent is written
	spent   atomic.Int64
}

func (c *clock) restart(room int64) {
	c.room = max(room, 1)
	c.spent.Store(0)
	c.current.Store(uint32(firstFresh))
}

func (c *clock) now() moment { return moment(c.current.Load()) }

func (c *clock) advance(bytes int) {
	ticks := float64(c.spent.Add(int64(bytes))) / float64(c.room) * float64(latest+1-firstFresh)
	if now := firstFresh + moment(min(ticks, float64(latest-firstFresh))); now > c.now() {
		c.current.Store(uint32(now))
	}
}
