package hashlife

import (
	"math/big"

	"github.com/life/life/hashlife/internal/store"
)

// Crop returns the cells of p that lie in r.
func (p *Pattern) Crop(r Rect) (*Pattern, error) { return p.mask(intersect, r) }

// Erase returns the cells of p that lie outside r.
func (p *Pattern) Erase(r Rect) (*Pattern, error) { return p.mask(minus, r) }

func (p *Pattern) mask(op operation, r Rect) (*Pattern, error) {
	return p.derive(func(e *editor) tree {
		return e.combine(op, p.tree, e.solid(r, p.tree.corner, p.tree.level))
	})
}

// solid returns the given square with the cells of r alive. It takes a few nodes per level.
func (e *editor) solid(r Rect, corner Point, level Level) tree {
	t := tree{level: level, corner: corner}
	if r = r.Intersect(t.square()); r.Empty() {
		return t
	}
	first, last := r.Corner().Sub(corner), r.end().Sub(corner).Sub(Pt(1, 1))
	f := filler{editor: e, columns: interval{first.X, last.X}, rows: interval{first.Y, last.Y}, known: map[cutSquare]store.ID{}}
	t.planes[livePlane] = f.fill(cutSquare{level, ends{true, true}, ends{true, true}})
	return t
}

// interval is the columns or rows from first to last, both included.
type interval struct{ first, last *big.Int }

// ends says which ends of an interval lie within a strip.
type ends struct{ first, last bool }

// half returns the ends within the lower (0) or upper (1) half of a strip, and whether the interval reaches it.
func (v interval) half(within ends, level Level, half uint) (ends, bool) {
	first, last := v.first.Bit(int(level-1)), v.last.Bit(int(level-1))
	missed := within.first && first > half || within.last && last < half
	return ends{within.first && first == half, within.last && last == half}, !missed
}

// inLeaf returns a bit for each of a leaf's columns or rows that the interval covers.
func (v interval) inLeaf(within ends) uint32 {
	covered := ^uint32(0)
	if within.first {
		covered <<= lowBits(v.first) % leafSide
	}
	if within.last {
		covered &= ^uint32(0) >> (leafSide - 1 - lowBits(v.last)%leafSide)
	}
	return covered
}

// cutSquare is a square that overlaps a rectangle, known by the edges that cross it.
type cutSquare struct {
	level         Level
	columns, rows ends
}

type filler struct {
	editor        *editor
	columns, rows interval
	known         map[cutSquare]store.ID
}

func (f *filler) fill(s cutSquare) store.ID {
	id, ok := f.known[s]
	if ok {
		return id
	}
	if s.level == leafLevel {
		var cells store.Leaf
		columns, rows := f.columns.inLeaf(s.columns), f.rows.inLeaf(s.rows)
		for y := range cells {
			cells[y] = keptIf(rows>>y&1 != 0, columns)
		}
		id = f.editor.leaf(&cells)
	} else {
		var quarters [4]store.ID
		for i := range uint(4) {
			columns, inColumns := f.columns.half(s.columns, s.level, i&1)
			rows, inRows := f.rows.half(s.rows, s.level, i>>1)
			if inColumns && inRows {
				quarters[i] = f.fill(cutSquare{s.level - 1, columns, rows})
			}
		}
		id = f.editor.node(quarters)
	}
	f.known[s] = id
	return id
}
