package hashlife

import (
	"errors"
	"runtime"

	"github.com/life/life/hashlife/internal/store"
)

// operation is a set operation, as the cells it keeps: those only in the first
// operand, those only in the second, and those in both.
type operation struct{ first, second, both bool }

var (
	union     = operation{first: true, second: true, both: true}
	intersect = operation{both: true}
	xor       = operation{first: true, second: true}
	minus     = operation{first: true}
)

// Union returns the cells that are live in p or q. Where both are, q's species wins.
//
// Like all set operations, it keeps p's rule and generation, and fails if q
// belongs to another Universe.
func (p *Pattern) Union(q *Pattern) (*Pattern, error) { return p.combine(union, q) }

// Intersect returns the cells of p that are also live in q.
func (p *Pattern) Intersect(q *Pattern) (*Pattern, error) { return p.combine(intersect, q) }

// Xor returns the cells that are live in exactly one of p and q.
func (p *Pattern) Xor(q *Pattern) (*Pattern, error) { return p.combine(xor, q) }

// Minus returns the cells of p that are dead in q.
func (p *Pattern) Minus(q *Pattern) (*Pattern, error) { return p.combine(minus, q) }

func (p *Pattern) combine(op operation, q *Pattern) (*Pattern, error) {
	if p.universe != q.universe {
		return nil, errors.New("the patterns belong to different universes")
	}
	defer runtime.KeepAlive(q)
	return p.derive(func(e *editor) tree {
		a, b := p.tree, q.WithRule(p.rule).tree
		if op.second {
			a, b = e.commonFrame(a, b)
		} else {
			b = e.reframe(b, a.corner, a.level)
		}
		return e.combine(op, a, b)
	})
}

// commonFrame puts two trees into one square, on the lattice of the larger.
func (e *editor) commonFrame(a, b tree) (tree, tree) {
	switch {
	case a.empty():
		return tree{level: b.level, corner: b.corner}, b
	case b.empty():
		return a, tree{level: a.level, corner: a.corner}
	}
	anchor := a
	if b.level > a.level {
		anchor = b
	}
	both := a.square().Union(b.square())
	corner := anchor.corner.Add(both.Corner().Sub(anchor.corner).floor(anchor.level))
	level := between(corner, both.end()).level()
	return e.reframe(a, corner, level), e.reframe(b, corner, level)
}

// combine applies op to two trees in the same square.
func (e *editor) combine(op operation, a, b tree) tree {
	merge := func(op operation, x, y store.ID) store.ID { return e.merge(op, x, y, a.level) }
	live := merge(op, a.planes[livePlane], b.planes[livePlane])
	second := a.planes[secondPlane]
	if op.second {
		second = merge(union, merge(minus, second, b.planes[livePlane]), b.planes[secondPlane])
	}
	a.planes = planes{live, merge(intersect, second, live)}
	return a
}

// merge applies op to two squares of one level.
func (e *editor) merge(op operation, a, b store.ID, level Level) store.ID {
	m := merger{editor: e, op: op}
	return m.merge(a, b, level)
}

type merger struct {
	editor *editor
	op     operation
	known  map[planes]store.ID
}

func (m *merger) merge(a, b store.ID, level Level) store.ID {
	e := m.editor
	switch {
	case a == b:
		return keptIf(m.op.both, a)
	case b == store.Empty:
		return keptIf(m.op.first, a)
	case a == store.Empty:
		return keptIf(m.op.second, b)
	case e.err != nil:
		return store.Empty
	case level == leafLevel:
		return m.mergeLeaves(e.store.Leaf(a), e.store.Leaf(b))
	}
	id, ok := m.known[planes{a, b}]
	if !ok {
		quarters, others := e.store.Children(a).Quarters(), e.store.Children(b).Quarters()
		for i := range quarters {
			quarters[i] = m.merge(quarters[i], others[i], level-1)
		}
		id = e.node(quarters)
		m.remember(a, b, id)
	}
	return id
}

// remember stops the edit when the pairs outgrow the budget, as they can without making any node.
func (m *merger) remember(a, b, id store.ID) {
	const bytesPerPair = 32
	if m.known == nil {
		m.known = map[planes]store.ID{}
	}
	m.known[planes{a, b}] = id
	if bytes := int64(len(m.known)) * bytesPerPair; bytes > m.editor.universe.budget {
		m.editor.err = &store.FullError{Needed: 2 * bytes}
	}
}

func (m *merger) mergeLeaves(a, b *store.Leaf) store.ID {
	const all = ^uint32(0)
	first, second, both := keptIf(m.op.first, all), keptIf(m.op.second, all), keptIf(m.op.both, all)
	var cells store.Leaf
	for y := range cells {
		cells[y] = a[y]&^b[y]&first | b[y]&^a[y]&second | a[y]&b[y]&both
	}
	return m.editor.leaf(&cells)
}

func keptIf[T ~uint32](keep bool, value T) T {
	if keep {
		return value
	}
	return 0
}
