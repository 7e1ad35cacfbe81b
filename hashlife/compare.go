package hashlife

import (
	"math/bits"
	"runtime"

	"github.com/life/life/hashlife/internal/store"
	"github.com/life/life/hashlife/rule"
)

// Equal reports whether p and q have the same cells, of the same species, in
// the same place. It ignores rule and generation. The patterns may belong to
// different Universes, though within one it is often instant.
func (p *Pattern) Equal(q *Pattern) bool {
	defer runtime.KeepAlive(p)
	defer runtime.KeepAlive(q)
	a, b := p.tree, q.tree
	if p.universe == q.universe && a.level == b.level && a.corner.Equal(b.corner) {
		return a.planes == b.planes
	}
	ours, _ := p.Bounds()
	theirs, _ := q.Bounds()
	if !ours.Corner().Equal(theirs.Corner()) || !ours.size().Equal(theirs.size()) {
		return false
	}
	for plane, root := range a.planes {
		l, view := b.view(q.universe.store, plane, a.corner, a.level)
		m := matcher{store: p.universe.store, lens: l, matched: map[match]struct{}{}}
		if !m.shows(view, root, a.level) {
			return false
		}
	}
	return true
}

type match struct {
	sizedView
	id store.ID
}

// matcher compares the squares of one tree with views of another.
type matcher struct {
	store   *store.Store
	lens    *lens
	matched map[match]struct{}
	buffer  store.Leaf
}

func (m *matcher) shows(view store.Quad, id store.ID, level Level) bool {
	switch {
	case view.Empty():
		return id == store.Empty
	case m.store == m.lens.store && m.lens.exact(level):
		return id == view.NW()
	case level == leafLevel:
		return *m.lens.cells(view, &m.buffer) == *m.store.Leaf(id)
	}
	pair := match{sizedView{view, level}, id}
	if _, ok := m.matched[pair]; ok {
		return true
	}
	children := m.store.Children(id).Quarters()
	for i, quarter := range m.lens.quarters(view, level) {
		if !m.shows(quarter, children[i], level-1) {
			return false
		}
	}
	m.matched[pair] = struct{}{}
	return true
}

// Fingerprint returns a hash of p's cells and species that does not depend on
// where they lie. Equal fingerprints are only a hint: confirm with [Pattern.Shift]
// and [Pattern.Equal]. The value may differ between versions, so do not store it.
func (p *Pattern) Fingerprint() uint64 {
	defer runtime.KeepAlive(p)
	bounds, _ := p.Bounds()
	level := max(bounds.level(), leafLevel)
	hash := uint64(level)
	for plane := range p.tree.planes {
		l, view := p.tree.view(p.universe.store, plane, bounds.Corner(), level)
		hasher := fold[uint64]{
			lens: l,
			leaf: func(cells *store.Leaf) uint64 { return hashOf(cells[:]) },
			join: func(quarters [4]uint64) uint64 { return hashOf(quarters[:]) },
		}
		hash = hashOf([]uint64{hash, hasher.of(view, level)})
	}
	return hash
}

// hashOf is 0 if all words are, since a view that shows no cell may or may not be an empty view.
func hashOf[W uint32 | uint64](words []W) (hash uint64) {
	for i, word := range words {
		if word != 0 {
			high, low := bits.Mul64(hash^uint64(word)^0xa0761d6478bd642f, 0x9e3779b97f4a7c15*uint64(2*i+1))
			hash = (high ^ low) * 0xff51afd7ed558ccd
		}
	}
	return hash
}

// Repeats reports whether p has the cells of an earlier generation and will go
// on as that did, and how far they have moved. So a background that flashes must
// be in the same phase, and on a bounded grid they may have moved only in a
// direction in which it is the same everywhere: round a torus, or along a strip.
func (p *Pattern) Repeats(earlier *Pattern) (by Point, ok bool) {
	from, _ := earlier.Bounds()
	to, _ := p.Bounds()
	by, g := to.Corner().Sub(from.Corner()), p.rule.Grid()
	blocked := g.Topology != rule.Torus && (g.Width != 0 && by.X.Sign() != 0 || g.Height != 0 && by.Y.Sign() != 0)
	return by, !blocked && p.law() == earlier.law() && earlier.Shift(by).Equal(p)
}
