package store

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"weak"
)

// Root keeps a tree from the collector for as long as Go can reach it.
type Root struct {
	ID   ID
	more Holder
}

// roots remembers every Root without keeping it alive.
type roots struct {
	mu      sync.Mutex
	list    []weak.Pointer[Root]
	pruneAt int
	// A weak pointer orders nothing in Go's memory model. This puts the last read of
	// a tree before the collection that finds its root dead, and so before its nodes' reuse.
	reads atomic.Uint32
}

// DoneReading keeps a root until now, for whoever has read its tree without a writer.
func (s *Store) DoneReading(root *Root) {
	s.roots.reads.Add(1)
	runtime.KeepAlive(root)
}

// NewRoot returns a root for a tree that is held now.
func (w *Writer) NewRoot(id ID) *Root { return w.store.roots.track(&Root{ID: id}) }

// A rootGroup is roots that live and die together, as its first one does.
type rootGroup [8]Root

// Hold lists them. The collector is alone, so no writer is filling the group.
func (g *rootGroup) Hold(keep func(ID)) {
	for _, root := range g {
		keep(root.ID)
	}
}

// NewSmallRoot is NewRoot at a fraction of the cost, since a weak pointer is dear. The
// root may keep a few others of its kind alive, so it is only for a small tree.
func (w *Writer) NewSmallRoot(id ID) *Root {
	if len(w.spareRoots) == 0 {
		g := new(rootGroup)
		g[0].more, w.spareRoots = g, g[:]
		w.store.roots.track(&g[0])
	}
	root := &w.spareRoots[0]
	root.ID, w.spareRoots = id, w.spareRoots[1:]
	return root
}

// NewHoldingRoot returns a root that keeps whatever h holds at the time of a collection.
func (s *Store) NewHoldingRoot(h Holder) *Root { return s.roots.track(&Root{more: h}) }

func (r *roots) track(root *Root) *Root {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.list) >= r.pruneAt {
		r.list = slices.DeleteFunc(r.list, func(p weak.Pointer[Root]) bool { return p.Value() == nil })
		r.pruneAt = 2*len(r.list) + 1024
	}
	r.list = append(r.list, weak.Make(root))
	return root
}

func (r *roots) Hold(keep func(ID)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	defer r.reads.Load()
	for _, p := range r.list {
		if root := p.Value(); root != nil {
			keep(root.ID)
			if root.more != nil {
				root.more.Hold(keep)
				runtime.KeepAlive(root) // its owner may free the holder once it is dead
			}
		}
	}
}
