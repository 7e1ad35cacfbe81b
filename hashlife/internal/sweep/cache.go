package sweep

import (
	"math/bits"
	"unsafe"

	"github.com/life/life/hashlife/internal/store"
)

const (
	firstCacheBits = 13
	// A larger cache is slower, since less of it stays in the processor's.
	mostCacheBits = 17
)

// A cache has the latest results of quads, one for each hash. Storing them all, as a
// memo does, would cost more than working the rare ones out again from their parts.
// It does not keep its nodes from the collector, and so is emptied after a collection.
type cache struct {
	entries     []entry
	shift       uint8
	added       int
	collections int
}

// An entry of zeros is true too: nothing comes of nothing.
type entry struct {
	quad   store.Quad
	result store.ID
}

func newCache(sizeBits int) cache {
	return cache{entries: make([]entry, 1<<sizeBits), shift: uint8(64 - sizeBits)}
}

func (c *cache) bytes() int64 { return int64(len(c.entries)) * int64(unsafe.Sizeof(entry{})) }

func (c *cache) add(q store.Quad, result store.ID) {
	c.entries[q.QuickHash()>>(c.shift&63)] = entry{q, result}
	c.added++
}

func (c *cache) isYoung() bool { return c.added < 1<<mostCacheBits }

// forgetAfter empties the cache, unless it is from after the last of so many collections.
func (c *cache) forgetAfter(collections int) {
	if c.collections != collections {
		c.collections = collections
		clear(c.entries)
	}
}

// growIfCrowded makes the cache larger once it has been filled, up to so many bytes.
func (c *cache) growIfCrowded(mostBytes int64) {
	sizeBits := min(64-int(c.shift)+2, mostCacheBits, bits.Len64(uint64(mostBytes)/uint64(unsafe.Sizeof(entry{})))-1)
	if c.added < len(c.entries) || 1<<sizeBits <= len(c.entries) {
		return
	}
	larger := newCache(sizeBits)
	for _, e := range c.entries {
		larger.add(e.quad, e.result)
	}
	larger.added, larger.collections = c.added, c.collections
	*c = larger
}

// step sets each awake node of a chunk whose quad is in the cache. It returns those that
// have changed, and those that it could not set. Nearly all of the time is spent here.
func (c *cache) step(from *nodes, into *[width*(side-1) + side]store.ID, awake uint64) (changed, missed uint64) {
	entries, shift := unsafe.Pointer(unsafe.SliceData(c.entries)), c.shift&63
	for awake != 0 {
		at, bit := placeOf(awake), awake&-awake
		awake ^= bit
		q := from.quad(at)
		e := (*entry)(unsafe.Add(entries, q.QuickHash()>>shift*uint64(unsafe.Sizeof(entry{}))))
		if e.quad != q {
			missed |= bit
			continue
		}
		differs := uint64(-int64(into[at]^e.result) >> 63) // without a branch, which could not be predicted
		changed, into[at] = changed|bit&differs, e.result
	}
	return changed, missed
}
