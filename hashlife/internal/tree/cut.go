package tree

import (
	"context"
	"math/big"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/store"
)

// Crop returns the cells of t that lie in r. It costs the distinct squares on r's edges.
func (t Tree) Crop(ctx context.Context, r geom.Rect) (Tree, error) {
	return t.derive(ctx, func(e *editor) frame { return e.cut(t.frame, r, true) })
}

// Erase returns the cells of t that lie outside r.
func (t Tree) Erase(ctx context.Context, r geom.Rect) (Tree, error) {
	return t.derive(ctx, func(e *editor) frame { return e.cut(t.frame, r, false) })
}

// solid returns r filled with one state. It takes a few nodes per level.
func (e *editor) solid(r geom.Rect, state State) frame {
	level := max(r.Level(), leafLevel)
	t := frame{level: level + 1, corner: r.Corner().Floor(level), planes: PlanesFor(state)}
	cells := make(block, t.planes)
	for plane := range cells {
		for y := range leafSide {
			cells[plane][y] = -uint32(state.planeBits() >> plane & 1)
		}
	}
	t.id = e.leaf(cells)
	for range t.level - leafLevel {
		t.id = e.node([4]store.ID{t.id, t.id, t.id, t.id})
	}
	return e.cut(t, r, true)
}

// cut keeps either the inside of r or the outside.
func (e *editor) cut(t frame, r geom.Rect, inside bool) frame {
	r = r.Intersect(t.square())
	if r.Empty() {
		t.id = keptIf(!inside, t.id)
		return t
	}
	first, last := r.Corner().Sub(t.corner), r.End().Sub(t.corner).Sub(geom.Pt(1, 1))
	c := cutter{editor: e, columns: interval{first.X, last.X}, rows: interval{first.Y, last.Y}, inside: inside, buffer: e.buffer[:t.planes]}
	t.id = c.cut(cutSquare{t.id, ends{true, true}, ends{true, true}}, t.level)
	return t
}

// interval is the columns or rows from first to last, both included.
type interval struct{ first, last *big.Int }

// ends says which ends of an interval lie within a strip.
type ends struct{ first, last bool }

// half returns the ends within the lower (0) or upper (1) half of a strip, and whether the interval reaches it.
func (v interval) half(within ends, level geom.Level, half uint) (ends, bool) {
	first, last := v.first.Bit(int(level-1)), v.last.Bit(int(level-1))
	missed := within.first && first > half || within.last && last < half
	return ends{within.first && first == half, within.last && last == half}, !missed
}

// inLeaf returns a bit for each of a leaf's columns or rows that the interval covers.
func (v interval) inLeaf(within ends) uint32 {
	covered := ^uint32(0)
	if within.first {
		covered <<= num.Low(v.first) % leafSide
	}
	if within.last {
		covered &= ^uint32(0) >> (leafSide - 1 - num.Low(v.last)%leafSide)
	}
	return covered
}

// cutSquare is a square that overlaps a rectangle, and the edges that cross it.
type cutSquare struct {
	id            store.ID
	columns, rows ends
}

type cutter struct {
	*editor
	columns, rows interval
	inside        bool
	known         memo[cutSquare, store.ID]
	buffer        block
}

func (c *cutter) cut(s cutSquare, level geom.Level) store.ID {
	if s.id == store.Empty || s.columns == (ends{}) && s.rows == (ends{}) || c.failed() {
		return keptIf(c.inside, s.id)
	}
	if level == leafLevel {
		columns, rows, invert := c.columns.inLeaf(s.columns), c.rows.inLeaf(s.rows), keptIf(!c.inside, ^uint32(0))
		for plane := range c.buffer {
			for y, row := range c.store.Plane(s.id, plane) {
				c.buffer[plane][y] = row & (keptIf(rows>>y&1 != 0, columns) ^ invert)
			}
		}
		return c.leaf(c.buffer)
	}
	id, ok := c.known[s]
	if !ok {
		quarters := c.store.Children(s.id).Quarters()
		for i, quarter := range quarters {
			columns, inColumns := c.columns.half(s.columns, level, uint(i&1))
			rows, inRows := c.rows.half(s.rows, level, uint(i>>1))
			quarters[i] = keptIf(!c.inside, quarter)
			if inColumns && inRows {
				quarters[i] = c.cut(cutSquare{quarter, columns, rows}, level-1)
			}
		}
		id = c.node(quarters)
		c.known.offer(&c.account, s, id)
	}
	return id
}
