// Package tree is the one home of cells: immutable quadtrees that can be read,
// measured and edited at the cost of their distinct squares.
//
// A cell has a [State], kept as a bit in each of up to [kernel.MaxPlanes] planes. Plane 0
// is "not dead", and the others are the bits of the state less one. Only leaves
// know of planes (see [store.Store.Plane]), so each recursion here serves any number.
//
// The package owns two things that nothing outside it need think of. Nodes live
// for as long as Go can reach a Tree that has them, or an edit is using them. And
// what an operation remembers on the way counts against the budget (scratch.go).
package tree

import (
	"math/big"
	"math/bits"
	"sync"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/store"
)

// State is what a cell holds; 0 is dead.
type State uint8

// PlanesFor returns the planes that the states up to highest take.
func PlanesFor(highest State) int { return 1 + bits.Len8(uint8(max(highest, 1)-1)) }

// planeBits has bit i set if a cell of this state, which is not dead, is set in plane i.
func (s State) planeBits() uint { return uint(s-1)<<1 | 1 }

const (
	leafLevel = store.LeafLevel
	leafSide  = store.LeafSide
	// smallestTree keeps every root above the leaves.
	smallestTree = leafLevel + 1
)

// A Workspace is the trees of one store.
type Workspace struct {
	store     *store.Store
	editor    editor
	densities densityCache
	empty     Tree
}

// NewWorkspace returns a workspace without trees.
func NewWorkspace(s *store.Store) *Workspace {
	f := &Workspace{store: s}
	f.editor = editor{account: account{store: s}, turn: make(chan struct{}, 1)}
	f.editor.writer = s.NewWriter(&f.editor)
	f.empty = Tree{emptyFrame(), f, nil, new(measures)}
	return f
}

// Store returns where the workspace's nodes are.
func (f *Workspace) Store() *store.Store { return f.store }

// Empty returns the tree without live cells.
func (f *Workspace) Empty() Tree { return f.empty }

// A frame is a square of cells at a place. Since the place is apart from the
// nodes, moving costs nothing and a distant pattern is no deeper than a near one.
type frame struct {
	id     store.ID
	level  geom.Level
	corner geom.Point
	planes int
	hidden bool // the leaves may have further planes, which do not count
}

// origin is shared, since nothing changes the corner of a frame in place.
var origin = geom.Pt(0, 0)

func emptyFrame() frame { return frame{level: smallestTree, corner: origin, planes: 1} }

// Empty reports whether there is no live cell.
func (f frame) Empty() bool { return f.id == store.Empty }

// Level returns the size of the root.
func (f frame) Level() geom.Level { return f.level }

// Corner returns the top-left cell of the root.
func (f frame) Corner() geom.Point { return f.corner }

func (f frame) square() geom.Rect { return geom.Between(f.corner, f.corner.Add(f.level.Diagonal())) }

// A Tree is a frame that keeps its nodes. It is a value, and safe for concurrent use.
type Tree struct {
	frame
	workspace *Workspace
	root      *store.Root
	measures  *measures
}

// measures caches what moving a tree does not change.
type measures struct {
	populations lazy[[]*big.Int] // by state, from 1
	bounds      lazy[geom.Rect]  // from the tree's corner
	fingerprint lazy[uint64]
	parts       *[2]Tree // from the tree's corner, if [Tree.EvolveParts] made it
}

type lazy[T any] struct {
	once  sync.Once
	value T
}

func (l *lazy[T]) get(compute func() T) T {
	l.once.Do(func() { l.value = compute() })
	return l.value
}

// Workspace returns the workspace that t belongs to.
func (t Tree) Workspace() *Workspace { return t.workspace }

// doneReading is deferred by whatever reads t's nodes, and keeps them until then.
func (t Tree) doneReading() { t.workspace.store.DoneReading(t.root) }

// A Stamp is the same for a tree and its copies, and seldom for any other.
type Stamp store.ID

// Stamp returns t's, at no cost.
func (t Tree) Stamp() Stamp { return Stamp(t.id) }

// Shift returns t moved, at no cost.
func (t Tree) Shift(by geom.Point) Tree {
	t.corner = t.corner.Add(by)
	return t
}

// Narrow returns t with at most so many planes, at no cost.
func (t Tree) Narrow(planes int) Tree {
	if planes < t.planes {
		t.planes, t.hidden, t.measures = planes, true, new(measures)
	}
	return t
}

// At returns the state of one cell.
func (t Tree) At(cell geom.Point) State {
	defer t.doneReading()
	l, view := t.view(t.workspace.store, cell, leafLevel)
	return l.cells(view).at(0, 0)
}
