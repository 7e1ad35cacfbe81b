package tree

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/store"
)

// Bounds returns the smallest rectangle that holds all live cells, or four zeros.
// Only the first call has a cost.
func (t Tree) Bounds() geom.Rect {
	if t.Empty() {
		return geom.Box{}.Rect()
	}
	box := t.ownBounds()
	return geom.Between(box.Corner().Add(t.corner), box.End().Add(t.corner))
}

// ownBounds counts from the corner of t, which is not empty.
func (t Tree) ownBounds() geom.Rect {
	return t.measures.bounds.get(func() geom.Rect {
		defer t.doneReading()
		first := geom.Point{X: t.outermost(across, false), Y: t.outermost(down, false)}
		last := geom.Point{X: t.outermost(across, true), Y: t.outermost(down, true)}
		return geom.Between(first, last.Add(geom.Pt(1, 1)))
	})
}

// axis is the bit that tells the two halves of a square apart in the index of a quarter.
type axis int

const (
	across axis = 1
	down   axis = 2
)

// outermost returns the first or last column or row with a live cell, counted
// from the tree's corner. It follows the distinct squares along that edge.
func (t Tree) outermost(along axis, last bool) *big.Int {
	s, position := t.forest.store, new(big.Int)
	edge := []store.ID{t.id}
	var halves [2][]store.ID
	for level := t.level; level > leafLevel; level-- {
		halves[0], halves[1] = halves[0][:0], halves[1][:0]
		for _, id := range edge {
			for i, child := range s.Children(id).Quarters() {
				if half := min(i&int(along), 1); child != store.Empty {
					halves[half] = append(halves[half], child)
				}
			}
		}
		half := 0
		if len(halves[0]) == 0 || last && len(halves[1]) > 0 {
			half = 1
			position.SetBit(position, int(level-1), 1)
		}
		slices.Sort(halves[half])
		edge = append(edge[:0], slices.Compact(halves[half])...)
	}
	var used uint32
	for _, id := range edge {
		used |= usedLines(s.Plane(id, 0), along)
	}
	line := bits.TrailingZeros32(used)
	if last {
		line = bits.Len32(used) - 1
	}
	return position.Add(position, big.NewInt(int64(line)))
}

// usedLines returns a bit for each column or row of a leaf that has a live cell.
func usedLines(cells *store.Leaf, along axis) (used uint32) {
	for y, row := range cells {
		if along == across {
			used |= row
		} else if row != 0 {
			used |= 1 << y
		}
	}
	return used
}
