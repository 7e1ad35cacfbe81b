package tree

import (
	"context"
	"math/big"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/store"
)

// An Operation on two trees is named by the cells it keeps: those only in the
// first, those only in the second, and those in both. These take their state from
// the second if the operation keeps any of its own, or with blend the higher of the two.
// With unlike, it keeps of those in both only the ones whose states differ.
type Operation struct{ first, second, both, blend, unlike bool }

var (
	Union     = Operation{first: true, second: true, both: true}
	Intersect = Operation{both: true}
	Xor       = Operation{first: true, second: true}
	Minus     = Operation{first: true}
	Changes   = Operation{first: true, second: true, both: true, unlike: true}
	overlay   = Operation{first: true, second: true, both: true, blend: true}
)

// Combine applies op to t and another tree of its forest.
func (t Tree) Combine(ctx context.Context, op Operation, other Tree) (Tree, error) {
	defer other.doneReading()
	return t.derive(ctx, func(e *editor) frame { return e.combine(op, t.frame, other.frame) })
}

func (e *editor) combine(op Operation, a, b frame) frame {
	corner, level := a.corner, a.level
	if op.second {
		corner, level = commonSquare(a, b)
		a = e.reframe(a, corner, level)
		a.planes = max(a.planes, b.planes)
	}
	m := merger{editor: e, op: op, buffer: make(block, a.planes)}
	a.id = m.merge(a.id, e.reframe(b, corner, level).id, level)
	return a
}

// commonSquare returns a square that holds two frames, on the lattice of the larger.
func commonSquare(a, b frame) (geom.Point, geom.Level) {
	if a.Empty() || !b.Empty() && b.level > a.level {
		a, b = b, a
	}
	if b.Empty() {
		return a.corner, a.level
	}
	both := a.square().Union(b.square())
	corner := a.corner.Add(both.Corner().Sub(a.corner).Floor(a.level))
	return corner, geom.Between(corner, both.End()).Level()
}

type merger struct {
	*editor
	op     Operation
	known  memo[[2]store.ID, store.ID]
	buffer block
}

func (m *merger) merge(a, b store.ID, level geom.Level) store.ID {
	switch {
	case a == b:
		return keptIf(m.op.both && !m.op.unlike, a)
	case b == store.Empty:
		return keptIf(m.op.first, a)
	case a == store.Empty:
		return keptIf(m.op.second, b)
	case m.failed():
		return store.Empty
	case level == leafLevel:
		return m.mergeLeaves(a, b)
	}
	id, ok := m.known[[2]store.ID{a, b}]
	if !ok {
		quarters, others := m.store.Children(a).Quarters(), m.store.Children(b).Quarters()
		for i := range quarters {
			quarters[i] = m.merge(quarters[i], others[i], level-1)
		}
		id = m.node(quarters)
		m.known.add(&m.account, [2]store.ID{a, b}, id)
	}
	return id
}

func (m *merger) mergeLeaves(a, b store.ID) store.ID {
	const all = ^uint32(0)
	op, inA, inB := m.op, m.store.Plane(a, 0), m.store.Plane(b, 0)
	onlyA, onlyB := keptIf(op.first, all), keptIf(op.second, all)
	sharedA, sharedB := keptIf(op.both && !op.second, all), keptIf(op.both && op.second, all)
	// Going down from the highest plane, the cells in which one state has been seen to be the higher.
	var aboveB, aboveA store.Leaf
	for plane := len(m.buffer) - 1; plane >= 0; plane-- {
		cells, ofA, ofB := &m.buffer[plane], m.store.Plane(a, plane), m.store.Plane(b, plane)
		if op.blend {
			for y := range cells {
				cells[y] = higherBit(ofA[y], ofB[y], &aboveB[y], &aboveA[y])
			}
			continue
		}
		for y := range cells {
			cells[y] = ofA[y]&(onlyA&^inB[y]|sharedA&inB[y]) | ofB[y]&(onlyB&^inA[y]|sharedB&inA[y])
		}
	}
	if op.unlike {
		m.dropAlike(a, b)
	}
	return m.leaf(m.buffer)
}

// dropAlike clears the cells of the buffer in which two leaves agree.
func (m *merger) dropAlike(a, b store.ID) {
	var differing store.Leaf
	for plane := range m.buffer {
		for y, row := range m.store.Plane(b, plane) {
			differing[y] |= row ^ m.store.Plane(a, plane)[y]
		}
	}
	for plane := range m.buffer {
		for y, row := range differing {
			m.buffer[plane][y] &= row
		}
	}
}

// higherBit returns a plane of the higher of two states, and notes where either has now proved to be that.
func higherBit(a, b uint32, aIsHigher, bIsHigher *uint32) uint32 {
	a, b = a&^*bIsHigher, b&^*aIsHigher
	*aIsHigher, *bIsHigher = *aIsHigher|a&^b, *bIsHigher|b&^a
	return a | b
}

func keptIf[T ~uint32](keep bool, value T) T {
	if keep {
		return value
	}
	return 0
}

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
	t := frame{level: r.Level() + 1, corner: r.Corner().Floor(r.Level()), planes: PlanesFor(state)}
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
	if r = r.Intersect(t.square()); r.Empty() {
		t.id = keptIf(!inside, t.id)
		return t
	}
	first, last := r.Corner().Sub(t.corner), r.End().Sub(t.corner).Sub(geom.Pt(1, 1))
	c := cutter{editor: e, columns: interval{first.X, last.X}, rows: interval{first.Y, last.Y}, inside: inside, buffer: make(block, t.planes)}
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
			if quarters[i] = keptIf(!c.inside, quarter); inColumns && inRows {
				quarters[i] = c.cut(cutSquare{quarter, columns, rows}, level-1)
			}
		}
		id = c.node(quarters)
		c.known.add(&c.account, s, id)
	}
	return id
}
