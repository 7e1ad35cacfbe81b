package tree

import (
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
