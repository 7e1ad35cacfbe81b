package tree

import (
	"context"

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
