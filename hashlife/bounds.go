package hashlife

import (
	"math/big"
	"math/bits"
	"runtime"
	"slices"

	"github.com/life/life/hashlife/internal/store"
)

// Bounds returns the smallest rectangle that holds all live cells, or
// Box(0, 0, 0, 0) and false if there are none. Only the first call has a cost.
func (p *Pattern) Bounds() (Rect, bool) {
	if p.Empty() {
		return Box(0, 0, 0, 0), false
	}
	return p.measures.bounds.get(func() Rect {
		defer runtime.KeepAlive(p)
		first := Point{p.outermost(across, false), p.outermost(down, false)}
		last := Point{p.outermost(across, true), p.outermost(down, true)}
		return between(first, last.Add(Pt(1, 1)))
	}).moved(p.tree.corner), true
}

// axis is the bit that tells the two halves of a square apart in the index of a quarter.
type axis int

const (
	across axis = 1
	down   axis = 2
)

// outermost returns the first or last column or row with a live cell, counted
// from the tree's corner. It follows the distinct squares along that edge.
func (p *Pattern) outermost(along axis, last bool) *big.Int {
	s, position := p.universe.store, new(big.Int)
	edge := []store.ID{p.tree.planes[livePlane]}
	var halves [2][]store.ID
	for level := p.tree.level; level > leafLevel; level-- {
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
		used |= usedLines(s.Leaf(id), along)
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
