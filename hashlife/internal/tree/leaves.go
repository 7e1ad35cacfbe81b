package tree

import (
	"context"
	"math/bits"
	"slices"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/store"
)

// Leaves yields each plane of the leaves that have cells, and where they lie from
// t's corner, modulo 2^64. It costs the leaves, and not just the distinct ones.
func (t Tree) Leaves(yield func(at geom.Cell, plane int, cells *store.Leaf) bool) {
	defer t.doneReading()
	s := t.workspace.store
	var visit func(id store.ID, level geom.Level, at geom.Cell) bool
	visit = func(id store.ID, level geom.Level, at geom.Cell) bool {
		more := true
		switch {
		case id == store.Empty:
		case level == leafLevel:
			for plane := range t.planes {
				more = more && yield(at, plane, s.Plane(id, plane))
			}
		default:
			for i, child := range s.Children(id).Quarters() {
				more = more && visit(child, level-1, quarterCorner(at, i, level-1))
			}
		}
		return more
	}
	visit(t.id, t.level, geom.Cell{})
}

// HasMoreLeaves reports whether [Tree.Leaves] would visit more than so many. It costs at most that many.
func (t Tree) HasMoreLeaves(most int) bool {
	t.Narrow(1).Leaves(func(geom.Cell, int, *store.Leaf) bool { most--; return most >= 0 })
	return most < 0
}

// quarterCorner returns the corner of quarter i of a square, given its own and the level of the quarter.
func quarterCorner(corner geom.Cell, i int, level geom.Level) geom.Cell {
	return corner.Add(geom.Cell{X: int64(i&1) << level, Y: int64(i>>1) << level})
}

// FromLeaves returns the tree of some leaves, which are given by plane. Their places differ, and count in
// leaves from a cell that lies offset from corner.
func (f *Workspace) FromLeaves(ctx context.Context, corner geom.Point, offset geom.Cell, places []geom.Cell, planes [][]store.Leaf) (Tree, error) {
	return f.empty.derive(ctx, func(e *editor) frame { return e.ofLeaves(corner, offset, places, planes) })
}

func (e *editor) ofLeaves(corner geom.Point, offset geom.Cell, places []geom.Cell, planes [][]store.Leaf) frame {
	const keptCapacity = 1 << 10
	// The tree keeps to the lattice of the places, on which a pattern's parts recur and other trees lie.
	box := geom.Around(places)
	lattice := levelsAcross(box)
	box = box.Union(geom.Box{X: box.X >> lattice << lattice, Y: box.Y >> lattice << lattice, Width: 1, Height: 1})
	level := max(leafLevel+levelsAcross(box), smallestTree)
	leaves := slices.Grow(e.placed[:0], len(places))
	for i, id := range e.leaves(planes) {
		leaves = append(leaves, placedLeaf{places[i].Sub(box.Corner()), id})
	}
	if cap(leaves) <= keptCapacity {
		e.placed = leaves
	}
	at := corner.Moved(offset.Add(geom.Cell{X: box.X * leafSide, Y: box.Y * leafSide}))
	return frame{id: e.arrange(leaves, level), level: level, corner: at, planes: len(planes)}
}

// levelsAcross returns how often one place must be doubled to be as wide and as high as box.
func levelsAcross(box geom.Box) geom.Level {
	return geom.Level(bits.Len64(uint64(max(box.Width, box.Height, 1) - 1)))
}

type placedLeaf struct {
	at geom.Cell
	id store.ID
}

// arrange returns the square of a level that holds some leaves. It reorders them.
func (e *editor) arrange(leaves []placedLeaf, level geom.Level) store.ID {
	if len(leaves) == 0 {
		return store.Empty
	} else if level == leafLevel {
		return leaves[0].id
	}
	var quarters [4]store.ID
	bit := level - 1 - leafLevel
	for quarter := range quarters {
		n := 0
		for i, leaf := range leaves {
			if int(leaf.at.X>>bit&1|leaf.at.Y>>bit&1<<1) == quarter {
				leaves[i], leaves[n] = leaves[n], leaf
				n++
			}
		}
		quarters[quarter], leaves = e.arrange(leaves[:n], level-1), leaves[n:]
	}
	return e.node(quarters)
}
