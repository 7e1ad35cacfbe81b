// Package store keeps the quadtree's nodes and the memos of results within a
// memory budget.
//
// Squares are interned, so two of one size have equal cells exactly when they
// have the same [ID]. A node never moves or changes, so whoever keeps a root
// alive may read its tree at any time, without a lock. Everything that adds to
// the store goes through a [Writer]; many writers work at once, and pause
// together only while a table grows or the collector runs.
package store

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/life/life/hashlife/internal/budget"

	"github.com/life/life/hashlife/internal/kernel"
)

// Leaf is a square of 32x32 cells.
type Leaf = kernel.Leaf

// Store holds the nodes of one universe.
type Store struct {
	// Scratch is what operations remember on the way. Its allowance spares small ones a collection.
	// Working is the cells that a stepper keeps in a form of its own.
	Scratch, Working MemoryAccount

	pool    *pool
	threads int // for rebuilding tables
	nodes   arena[Quad]
	leaves  arena[Leaf]

	nodeIndex index
	leafIndex index

	// Writers hold world for reading; growth and collection hold it for writing.
	world   sync.RWMutex
	waiting atomic.Int32 // how many want world for writing

	registry sync.Mutex // guards the two fields below
	memos    map[*Memo]struct{}
	writers  map[*Writer]struct{}
	roots    roots

	clock       clock
	share       share // kept by the last collection
	collections atomic.Int64
	collectTime atomic.Int64
}

// New returns an empty store that stays within so many bytes.
func New(bytes int64, threads int) *Store {
	s := &Store{
		pool:    &pool{budget: bytes},
		threads: threads,
		share:   keepUsually,
		memos:   map[*Memo]struct{}{},
		writers: map[*Writer]struct{}{},
	}
	s.Scratch.store, s.Scratch.allowance, s.Working.store = s, budget.Beside(bytes), s
	s.nodes.init(s.pool, 0)
	s.leaves.init(s.pool, leafFlag)
	s.nodeIndex.init(s.pool)
	s.leafIndex.init(s.pool)
	s.clock.restart(bytes)
	return s
}

// Budget returns the most bytes that the store may take.
func (s *Store) Budget() int64 { return s.pool.budget }

// Children returns the quarters of a square larger than a leaf.
func (s *Store) Children(id ID) Quad { return *s.nodes.at(id) }

// Leaf returns the cells of a leaf, which the caller must not change.
func (s *Store) Leaf(id ID) *Leaf { return s.leaves.at(id) }

// Stats describes a store's use of memory.
type Stats struct {
	Nodes       int64
	Bytes       int64
	PeakBytes   int64
	Collections int
	CollectTime time.Duration
}

// Stats never blocks.
func (s *Store) Stats() Stats {
	return Stats{
		Nodes:       s.nodeIndex.count.Load() + s.leafIndex.count.Load(),
		Bytes:       s.pool.used.Load(),
		PeakBytes:   s.pool.peak.Load(),
		Collections: s.Collections(),
		CollectTime: time.Duration(s.collectTime.Load()),
	}
}

// Collections counts finished collections. While it stays the same, no ID has
// been given to another square.
func (s *Store) Collections() int { return int(s.collections.Load()) }
