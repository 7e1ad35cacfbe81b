package store

import (
	"runtime"
	"slices"
	"sync"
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
}

// NewRoot returns a root for a tree that is held now.
func (w *Writer) NewRoot(id ID) *Root { return w.store.roots.track(&Root{ID: id}) }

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
