package tree

import (
	"context"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/store"
)

// An Operation on two trees is named by the cells it keeps: those only in the
// first, those only in the second, and those in both. These take their state from
// the second if the operation keeps any of its own, or with blend from the bits of both.
type Operation struct{ first, second, both, blend bool }

var (
	Union     = Operation{first: true, second: true, both: true}
	Intersect = Operation{both: true}
	Xor       = Operation{first: true, second: true}
	Minus     = Operation{first: true}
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
		return keptIf(m.op.both, a)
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
	sharedA, sharedB := keptIf(op.both && (!op.second || op.blend), all), keptIf(op.both && op.second, all)
	for plane := range m.buffer {
		cells, ofA, ofB := &m.buffer[plane], m.store.Plane(a, plane), m.store.Plane(b, plane)
		for y := range cells {
			cells[y] = ofA[y]&(onlyA&^inB[y]|sharedA&inB[y]) | ofB[y]&(onlyB&^inA[y]|sharedB&inA[y])
		}
	}
	return m.leaf(m.buffer)
}

func keptIf[T ~uint32](keep bool, value T) T {
	if keep {
		return value
	}
	return 0
}
