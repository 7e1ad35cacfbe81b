package store

import (
	"slices"
	"sync/atomic"
	"unsafe"

	"github.com/life/life/hashlife/internal/kernel"
)

// indexLine holds entries of a hash in the high half and an ID in the low one,
// filled from the front. With the hash at hand, neither a failed search nor a
// rebuild reads any node.
type indexLine [8]uint64

// index finds the ID of a square by its content.
type index struct{ table }

func (x *index) init(p *pool) { x.table.init(p, 6.4, x) }

func (x *index) movePage(old unsafe.Pointer, count int, to *region) {
	entries := unsafe.Slice((*uint64)(old), count*len(indexLine{}))
	for i, entry := range entries {
		if entry != 0 && (to.marks == nil || to.marks.has(ID(entry))) && x.place(entry, to) {
			entries[i] = 0
		}
	}
}

func (x *index) place(entry uint64, to *region) bool {
	for line := x.home(uint32(entry >> 32)); to.has(line); line = x.after(line) {
		x.provide(x.pool, line)
		slots := (*indexLine)(x.at(line))
		if free := slices.Index(slots[:], 0); free >= 0 {
			slots[free] = entry
			to.placed++
			return true
		}
	}
	to.refused = true
	return false
}

// candidate returns the square in the hash's home line that most likely has it, or Empty.
func (x *index) candidate(hash uint32) ID {
	slots := (*indexLine)(x.at(x.home(hash)))
	var found uint64
	for i := range slots {
		if entry := atomic.LoadUint64(&slots[i]); uint32(entry>>32) == hash {
			found = entry
		}
	}
	return ID(found)
}

// intern returns the ID of item, taking the first of stock if it is new.
func intern[T Quad | Leaf](x *index, a *arena[T], stock *[]ID, item *T, hash uint32) ID {
	for line := x.home(hash); ; line = x.after(line) {
		slots := (*indexLine)(x.at(line))
		for i := range slots {
			entry := atomic.LoadUint64(&slots[i])
			if entry == 0 {
				id := (*stock)[0]
				*a.at(id) = *item
				if atomic.CompareAndSwapUint64(&slots[i], 0, uint64(hash)<<32|uint64(id)) {
					*stock = (*stock)[1:]
					return id
				}
				entry = atomic.LoadUint64(&slots[i])
			}
			if uint32(entry>>32) == hash && *a.at(ID(entry)) == *item {
				return ID(entry)
			}
		}
	}
}

// Nodes interns each quad into ids. The quads' quarters must be held.
func (w *Writer) Nodes(quads []Quad, ids []ID) error {
	s := w.store
	for len(quads) > 0 {
		n := min(len(quads), group)
		if err := w.reserve(&s.nodeIndex.table, n, &w.nodeStock); err != nil {
			return err
		}
		x, before := &s.nodeIndex, len(w.nodeStock.ids)
		listed := w.home(&x.lines, quads[:n], ids)
		for _, i := range listed {
			ids[i] = intern(x, &s.nodes, &w.nodeStock.ids, &quads[i], w.hashes[i%group])
		}
		w.spend(&x.table, before-len(w.nodeStock.ids), int(nodeCost))
		quads, ids = quads[n:], ids[n:]
	}
	return nil
}

// Leaves interns each leaf into ids.
func (w *Writer) Leaves(leaves []Leaf, ids []ID) error {
	s := w.store
	for len(leaves) > 0 {
		n := min(len(leaves), group)
		if err := w.reserve(&s.leafIndex.table, n, &w.leafStock); err != nil {
			return err
		}
		w.internLeaves(leaves[:n], ids)
		leaves, ids = leaves[n:], ids[n:]
	}
	return nil
}

// internLeaves asks for all index lines and then all likely matches before it needs
// any, so that their cache misses overlap. Nodes are too few and too recent to gain by that.
func (w *Writer) internLeaves(leaves []Leaf, ids []ID) {
	x, a, stock := &w.store.leafIndex, &w.store.leaves, &w.leafStock.ids
	hashes, addresses := w.hashes[:len(leaves)], w.addresses[:0]
	kernel.Hash(leaves, hashes)
	for _, hash := range hashes {
		addresses = append(addresses, x.at(x.home(hash)))
	}
	kernel.Prefetch(addresses)
	addresses = addresses[:0]
	for i, hash := range hashes {
		ids[i] = x.candidate(hash)
		match := unsafe.Pointer(a.at(ids[i]))
		addresses = append(addresses, match, unsafe.Add(match, lineSize))
	}
	kernel.Prefetch(addresses)
	before := len(*stock)
	for i, hash := range hashes {
		if hash == 0 {
			ids[i] = Empty
		} else if ids[i] == Empty || *a.at(ids[i]) != leaves[i] {
			ids[i] = intern(x, a, stock, &leaves[i], hash)
		}
	}
	w.spend(&x.table, before-len(*stock), int(leafCost))
}

// PrefetchChildren asks for the quarters of quads of nodes to be brought into the cache.
func (w *Writer) PrefetchChildren(quads []Quad) {
	const few = 8 // the processor overlaps so many by itself
	nodes := &w.store.nodes
	for len(quads) > few {
		n := min(len(quads), len(w.addresses)/4)
		for i, q := range quads[:n] {
			*(*[4]unsafe.Pointer)(w.addresses[4*i:]) = [4]unsafe.Pointer{
				unsafe.Pointer(nodes.at(q.NW())), unsafe.Pointer(nodes.at(q.NE())),
				unsafe.Pointer(nodes.at(q.SW())), unsafe.Pointer(nodes.at(q.SE())),
			}
		}
		kernel.Prefetch(w.addresses[:4*n])
		quads = quads[n:]
	}
}
