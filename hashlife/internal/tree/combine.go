package tree

import (
	"context"
	"math/bits"

	"github.com/life/life/hashlife/internal/geom"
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

// Combine applies op to t and another tree of its workspace.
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
	l, view := b.view(e.store, corner, level)
	m := merger{copier: copier{editor: e, lens: l}, op: op, buffer: e.buffer[:a.planes]}
	a.id = m.merge(a.id, view, level)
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
	// All is counted from a's corner.
	from := b.corner.Sub(a.corner)
	if near, ok := from.Within(1 << 60); ok && a.level < 60 {
		first := geom.Cell{X: min(near.X, 0) >> a.level << a.level, Y: min(near.Y, 0) >> a.level << a.level}
		side := max(max(near.X+1<<b.level, 1<<a.level)-first.X, max(near.Y+1<<b.level, 1<<a.level)-first.Y)
		return a.corner.Moved(first), geom.Level(bits.Len64(uint64(side - 1)))
	}
	both := a.square().Union(b.square())
	corner := a.corner.Add(both.Corner().Sub(a.corner).Floor(a.level))
	return corner, geom.Between(corner, both.End()).Level()
}

// A merger combines the squares of one tree with views of another.
type merger struct {
	copier
	op      Operation
	aligned memo[[2]store.ID, store.ID] // where a view is one node
	others  memo[comparison, store.ID]
	buffer  block
}

func (m *merger) merge(a store.ID, view store.Quad, level geom.Level) store.ID {
	exact, pair := m.lens.exact(level), comparison{sizedView{view, level}, a}
	switch {
	case view.Empty():
		return keptIf(m.op.first, a)
	case a == store.Empty && m.op.second:
		return m.copy(view, level)
	case a == store.Empty || m.failed():
		return store.Empty
	case exact && a == view.NW():
		return keptIf(m.op.both && !m.op.unlike, a)
	case level == leafLevel:
		return m.mergeLeaves(a, m.lens.cells(view))
	case exact:
		if id, ok := m.aligned[[2]store.ID{a, view.NW()}]; ok {
			return id
		}
	default:
		if id, ok := m.others[pair]; ok {
			return id
		}
	}
	before := m.store.Children(a).Quarters()
	quarters := before
	for i, quarter := range m.lens.quarters(view, level) {
		quarters[i] = m.merge(quarters[i], quarter, level-1)
	}
	id := a
	if quarters != before {
		id = m.node(quarters)
	}
	if exact {
		m.aligned.offer(&m.account, [2]store.ID{a, view.NW()}, id)
	} else {
		m.others.offer(&m.account, pair, id)
	}
	return id
}

func (m *merger) mergeLeaves(a store.ID, b block) store.ID {
	const all = ^uint32(0)
	op, inA, inB := m.op, m.store.Plane(a, 0), &b[0]
	onlyA, onlyB := keptIf(op.first, all), keptIf(op.second, all)
	sharedA, sharedB := keptIf(op.both && !op.second, all), keptIf(op.both && op.second, all)
	// Going down from the highest plane, the cells in which one state has been seen to be the higher.
	var aboveB, aboveA store.Leaf
	for plane := len(m.buffer) - 1; plane >= 0; plane-- {
		cells, ofA, ofB := &m.buffer[plane], m.store.Plane(a, plane), b.plane(plane)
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
func (m *merger) dropAlike(a store.ID, b block) {
	var differing store.Leaf
	for plane := range m.buffer {
		for y, row := range b.plane(plane) {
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
