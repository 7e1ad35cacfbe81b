package store

import (
	"cmp"

	"github.com/life/life/hashlife/internal/geom"
)

const (
	// LeafLevel is the size of a leaf.
	LeafLevel geom.Level = 5
	// LeafSide is the width of a leaf in cells.
	LeafSide = 1 << LeafLevel
)

// Cells of several states take a Leaf for each plane. Where a tree has a leaf, it
// may have a stack instead: a node of the first two planes, the stack or leaf of
// the rest, and stackMark. Empty planes at the end are left out, so equal cells
// still have one ID, and cells of one state are a plain leaf under any rule.
//
// stackMark keeps a stack from being taken for a square. No leaf has that ID.
const stackMark = leafFlag

// Plane returns one plane of a leaf or stack, which the caller must not change.
func (s *Store) Plane(id ID, plane int) *Leaf {
	if id&leafFlag == 0 || plane != 0 {
		id = s.planeID(id, plane)
	}
	return s.leaves.at(id)
}

func (s *Store) planeID(id ID, plane int) ID {
	for ; id != Empty && id&leafFlag == 0; id, plane = s.Children(id).SW(), plane-2 {
		if plane < 2 {
			return s.Children(id).Quarters()[plane]
		}
	}
	if plane != 0 {
		return Empty
	}
	return id
}

// Tall reports whether a leaf or stack has cells in any plane after the first two.
func (s *Store) Tall(id ID) bool {
	return id != Empty && id&leafFlag == 0 && s.Children(id).SW() != Empty
}

// Stacks interns squares that are given by plane into ids, which must be held.
func (w *Writer) Stacks(planes [][]Leaf, ids []ID) error {
	if len(planes) == 1 {
		return w.Leaves(planes[0], ids)
	}
	n, base := len(planes[0]), len(w.held)
	w.held = append(w.held, make([]ID, 3*n)...)
	defer func() { w.held = w.held[:base] }()
	if len(planes) > 2 {
		if err := w.Stacks(planes[2:], ids); err != nil {
			return err
		}
	} else {
		clear(ids[:n])
	}
	first, second, stacks := w.held[base:][:n], w.held[base+n:][:n], w.held[base+2*n:]
	if err := cmp.Or(w.Leaves(planes[0], first), w.Leaves(planes[1], second)); err != nil {
		return err
	}
	w.quads = append(w.quads[:0], make([]Quad, n)...)
	for i, rest := range ids[:n] {
		if second[i]|rest != Empty {
			w.quads[i] = Join(first[i], second[i], rest, stackMark)
		}
	}
	err := w.Nodes(w.quads, stacks)
	for i := range n {
		ids[i] = cmp.Or(stacks[i], first[i])
	}
	return err
}

// Cut fills out with one plane of the cells whose corner lies at x, y within the
// north-western of four leaves.
func (s *Store) Cut(leaves Quad, plane int, x, y uint, out *Leaf) {
	x, y = x%LeafSide, y%LeafSide
	cutRows(out[:LeafSide-y], s.Plane(leaves.NW(), plane)[y:], s.Plane(leaves.NE(), plane)[y:], x)
	cutRows(out[LeafSide-y:], s.Plane(leaves.SW(), plane)[:y], s.Plane(leaves.SE(), plane)[:y], x)
}

func cutRows(out, west, east []uint32, x uint) {
	west, east = west[:len(out)], east[:len(out)]
	for i := range out {
		out[i] = uint32((uint64(west[i]) | uint64(east[i])<<32) >> (x % LeafSide))
	}
}
