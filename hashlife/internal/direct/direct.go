// Package direct takes a few leaves through a few generations, straight through the kernel.
//
// Hashlife would wrap them in several levels of empty squares, look each of those up, and
// unwrap the result. For so little work that costs many times what the cells do.
package direct

import (
	"context"
	"math/big"
	"math/bits"
	"sync"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/internal/step"
	"github.com/life/life/hashlife/internal/store"
	"github.com/life/life/hashlife/internal/world"
)

const (
	// A round takes each 2x2 group of leaves to its middle, so many generations on.
	roundLength = 16

	// Beyond these, Hashlife's memo may save more than it costs.
	mostGenerations = 128
	mostWork        = 128 // leaves times rounds
	highestLevel    = 20

	half = store.LeafSide / 2
)

// A Stepper serves all the runs of one engine. It is safe for concurrent use.
type Stepper struct {
	engine *step.Engine
	fields sync.Pool
}

// New returns a Stepper that uses the engine's kernels.
func New(engine *step.Engine) *Stepper {
	return &Stepper{engine, sync.Pool{New: func() any { return &field{index: map[uint64]int{}} }}}
}

// Advance returns w after n generations, or false if that is not a small job on the plane.
func (s *Stepper) Advance(ctx context.Context, w world.World, n *big.Int) (_ world.World, done bool, _ error) {
	if !n.IsInt64() || n.Int64() > mostGenerations || n.Sign() == 0 || w.Cells.Level() > highestLevel {
		return w, false, nil
	}
	if w.Rule.HasTransition() || w.Rule.IsLongRange() || w.Rule.Grid().Bounded() {
		return w, false, nil
	}
	f := s.fields.Get().(*field)
	defer s.fields.Put(f)
	generations := int(n.Int64())
	rounds := (generations + roundLength - 1) / roundLength
	if !f.load(w, mostWork/rounds) {
		return w, false, nil
	}
	if law := w.Law(); f.program == nil || f.law != law {
		f.law, f.program = law, s.engine.Program(law)
	}
	for left := generations; left > 0; left -= roundLength { // which is even, so the law stays
		f.round(min(left, roundLength))
	}
	offset := int64(rounds * half)
	cells, err := w.Cells.Workspace().FromLeaves(ctx, w.Cells.Corner(), geom.Cell{X: offset, Y: offset}, f.places, f.cells)
	return w.Later(cells, n), true, err
}

// A field is a list of leaves, with the room to step them.
type field struct {
	law     world.Law
	program *kernel.Program

	places []geom.Cell    // in leaves
	cells  [][]store.Leaf // by plane

	nextPlaces []geom.Cell
	next       [][]store.Leaf
	groups     [][]kernel.Square
	index      map[uint64]int // of a group, by its place
	scratch    kernel.Scratch
}

// resized returns so many planes, with the buffers that they had.
func resized[T store.Leaf | kernel.Square](old [][]T, planes int) [][]T {
	if planes > cap(old) {
		return make([][]T, planes)
	}
	old = old[:planes]
	for i := range old {
		old[i] = old[i][:0]
	}
	return old
}

// load reports whether w has at most so many leaves.
func (f *field) load(w world.World, most int) bool {
	f.places, f.cells = f.places[:0], resized(f.cells, world.Planes(w.Rule))
	w.Cells.Leaves(func(at geom.Cell, plane int, cells *store.Leaf) bool {
		if plane == 0 {
			f.places = append(f.places, at.Over(store.LeafSide))
			for i := range f.cells { // the tree may have fewer planes than the rule
				f.cells[i] = append(f.cells[i], store.Leaf{})
			}
		}
		f.cells[plane][len(f.places)-1] = *cells
		return len(f.places) <= most
	})
	return len(f.places) <= most
}

var noCells store.Leaf

// round replaces the leaves by the middles of their groups, which lie half a leaf further on.
func (f *field) round(generations int) {
	clear(f.index)
	f.nextPlaces, f.groups, f.next = f.nextPlaces[:0], resized(f.groups, len(f.cells)), resized(f.next, len(f.cells))
	for i, at := range f.places {
		for reached := reachedGroups(&f.cells[0][i], generations); reached != 0; reached &= reached - 1 {
			quarter := bits.TrailingZeros8(reached)
			group := f.groupAt(at.Sub(geom.Cell{X: int64(quarter & 1), Y: int64(quarter >> 1)}))
			for plane, leaves := range f.cells {
				f.groups[plane][group][quarter] = &leaves[i]
			}
		}
	}
	f.program.Step(&f.scratch, f.groups, f.next, generations)
	f.places, f.cells, f.nextPlaces, f.next = f.nextPlaces, f.next, f.places, f.cells
}

// groupAt returns the index of the group whose north-western leaf is at a place, which starts out empty.
func (f *field) groupAt(at geom.Cell) int {
	key := uint64(uint32(at.X)) | uint64(at.Y)<<32
	i, found := f.index[key]
	if !found {
		i = len(f.nextPlaces)
		f.index[key], f.nextPlaces = i, append(f.nextPlaces, at)
		for plane := range f.groups {
			f.groups[plane] = append(f.groups[plane], kernel.Square{&noCells, &noCells, &noCells, &noCells})
			f.next[plane] = append(f.next[plane], store.Leaf{})
		}
	}
	return i
}

// reachedGroups has a bit for each quarter of a group as which a leaf could affect its middle in time.
func reachedGroups(leaf *store.Leaf, generations int) (quarters uint8) {
	// The columns that have cells in the first rows and in the last.
	var north, south uint32
	for y, row := range leaf[:half+generations] {
		north, south = north|row, south|leaf[(store.LeafSide-1-y)%store.LeafSide]
	}
	beyond := half - generations
	for quarter, columns := range [4]uint32{south >> beyond, south << beyond, north >> beyond, north << beyond} {
		quarters |= uint8(min(columns, 1)) << quarter
	}
	return quarters
}
