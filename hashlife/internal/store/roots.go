package store

import (
	"runtime"
	"slices"
	"sync"
	"weak"
)

// Root keeps two trees from the collector for as long as Go can reach it.
type Root struct {
	Planes [2]ID
	more   Holder
}

// roots remembers every Root without keeping it alive.
type roots struct {
	mu      sync.Mutex
	list    []weak.Pointer[Root]
	pruneAt int
}

// NewRoot returns a root for trees that are held now.
func (w *Writer) NewRoot(planes [2]ID) *Root { return w.track(&Root{Planes: planes}) }

// NewHoldingRoot returns a root that keeps whatever h holds at the time of a collection.
func (w *Writer) NewHoldingRoot(h Holder) *Root { return w.track(&Root{more: h}) }

func (w *Writer) track(root *Root) *Root {
	r := &w.store.roots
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
			keep(root.Planes[0])
			keep(root.Planes[1])
			if root.more != nil {
				root.more.Hold(keep)
				runtime.KeepAlive(root) // its owner may free the holder once it is dead
			}
		}
	}
}
