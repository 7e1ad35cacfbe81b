package store

import (
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/life/life/hashlife/internal/kernel"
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

func (m *marker) has(id ID) bool {
	return atomic.LoadUint64(&m.marks[id>>31][id&^leafFlag/64])>>(id%64)&1 != 0
}

func (m *marker) bytes() int64 {
	return m.counts[0]*nodeCost + m.counts[1]*leafCost + m.entries*memoEntryCost
}

func (m *marker) mark(id ID) {
	if !m.has(id) {
		m.markNew(id)
	}
}

func (m *marker) markNew(id ID) {
	if bit := uint64(1) << (id % 64); atomic.OrUint64(&m.marks[id>>31][id&^leafFlag/64], bit)&bit != 0 {
		return // another thread was first
	}
	m.counts[id>>31]++
	if id&leafFlag == 0 {
		for _, child := range m.store.Children(id).Quarters() {
			if !m.has(child) {
				m.markNew(child)
			}
		}
	}
}

// A priority says which entries to keep first: those used recently, and those of large squares, which took more work.
// Among equals, every eighth line comes after another. Keeping only some stretches of a table would overfill those.
type priority uint16

const (
	linesApart        = 8 // and so many priorities lie between two moments
	perRank, mostRank = 6, 20
	priorities        = priority(latest+1)*linesApart + perRank*mostRank
)

func (m *Memo) priority(used moment, line int) priority {
	return priority(used&latest)*linesApart + priority(line%linesApart+perRank*min(m.rank, mostRank))
}

// chooseResults chooses memo entries, by priority, until about target bytes are marked. It sets each
// memo's survivors. A pending entry always survives, since its owner will look for it; that owner holds the key.
func (m *marker) chooseResults(memos []*Memo, stored, target int64) {
	var counts [priorities]int64
	var total int64
	for _, memo := range memos {
		total += memo.count.Load()
		memo.sample(&counts)
	}
	// Each round reads all memos, so it takes as much as seems to fit. A last small part is not worth a round.
	nearly := target - (target-m.bytes())/8
	for end, first := priorities, true; first || end > linesApart && m.bytes() < nearly; first = false {
		perEntry := (stored - m.bytes()) / max(total-m.entries, 1)
		least, expected := end, int64(0)
		for ; least > linesApart && m.bytes() < target; least-- {
			expected += counts[least-1]
			if least < end && m.bytes()+expected*perEntry > target {
				break
			}
		}
		for _, memo := range memos {
			m.chooseFrom(memo, least, end, first)
		}
		end = least
	}
}

// sample adds a memo's entries to the counts by priority, going by a part of its lines if it is large.
func (m *Memo) sample(counts *[priorities]int64) {
	const mostPages = 64
	stride := len(m.pages)/mostPages + 1
	for page := 0; page < len(m.pages); page += stride {
		for line, b := range m.buckets(page) {
			for slot := range filled(b.header) {
				counts[m.priority(lastUse(b.header, slot), line)] += int64(stride)
			}
		}
	}
}

// chooseFrom chooses from a memo, on all threads, the entries whose priority is from least up to end.
func (m *marker) chooseFrom(memo *Memo, least, end priority, first bool) {
	parts := make([]chooser, max(min(m.store.threads, len(memo.pages)/pagesPerThread), 1))
	var nextPage atomic.Int64
	work := func(part *chooser) {
		c := chooser{marker: marker{store: m.store, marks: m.marks}} // a copy, on a cache line of its own
		for page := int(nextPage.Add(1) - 1); page < len(memo.pages); page = int(nextPage.Add(1) - 1) {
			c.choose(memo, page, least, end)
		}
		*part = c
	}
	var helpers sync.WaitGroup
	for i := 1; i < len(parts); i++ {
		helpers.Go(func() { work(&parts[i]) })
	}
	work(&parts[0])
	helpers.Wait()
	if first {
		memo.survivors = 0
	}
	for _, part := range parts {
		m.counts[0], m.counts[1], m.entries = m.counts[0]+part.counts[0], m.counts[1]+part.counts[1], m.entries+part.entries
		memo.survivors += part.entries
		if first {
			memo.survivors += part.pending
		}
	}
}

// A chooser is one thread's marker.
type chooser struct {
	marker
	pending   int64
	unmarked  []ID
	addresses []unsafe.Pointer
}

// choose chooses and marks the finished entries of a priority from least up to end.
func (c *chooser) choose(memo *Memo, page int, least, end priority) {
	buckets := memo.buckets(page)
	for line := range buckets {
		b := &buckets[line]
		for slot := range uint32(slotsPerBucket) {
			used, result := lastUse(b.header, slot), ID(b.results[slot])
			if result == pending {
				c.pending++
			}
			if used == 0 || memo.priority(used, line)-least >= end-least || result >= abandoned {
				continue
			}
			key := b.keys[slot]
			for _, id := range [...]ID{key.NW(), key.NE(), key.SW(), key.SE(), result} {
				if !c.has(id) {
					c.unmarked = append(c.unmarked, id)
				}
			}
			b.header = withUse(b.header, slot, used|chosen)
			c.entries++
		}
		if len(c.unmarked) >= group || line == len(buckets)-1 {
			c.markAll()
		}
	}
}

// markAll marks the squares that have been listed, whose nodes it first asks for all at once.
func (c *chooser) markAll() {
	c.addresses = c.addresses[:0]
	for _, id := range c.unmarked {
		if id&leafFlag == 0 {
			c.addresses = append(c.addresses, unsafe.Pointer(c.store.nodes.at(id)))
		}
	}
	kernel.Prefetch(c.addresses)
	for _, id := range c.unmarked {
		c.mark(id)
	}
	c.unmarked = c.unmarked[:0]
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
