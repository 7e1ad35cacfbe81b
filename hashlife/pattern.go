package hashlife

import (
	"math/big"
	"runtime"
	"sync"

	"github.com/life/life/hashlife/internal/store"
	"github.com/life/life/hashlife/rule"
)

// State is what a cell holds.
type State uint8

// The states. Only a rule with two species has Second.
const (
	Dead   State = iota
	Alive        // the first or only species
	Second       // the second species
)

// A pattern is two trees, or planes, of one size.
const (
	livePlane   = 0 // all live cells
	secondPlane = 1 // those of them that are of the second species
)

type planes = [2]store.ID

// smallestTree keeps every root above the leaves.
const smallestTree = leafLevel + 1

// tree is a square of cells at a place. Since the place is apart from the
// nodes, moving costs nothing and a distant pattern is no deeper than a near one.
type tree struct {
	planes planes
	level  Level
	corner Point
}

func emptyTree() tree { return tree{level: smallestTree, corner: Pt(0, 0)} }

func (t tree) empty() bool { return t.planes[livePlane] == store.Empty }

func (t tree) square() Rect { return between(t.corner, t.corner.Add(diagonal(t.level))) }

// Pattern is a set of live cells with a rule and a generation. It never changes.
type Pattern struct {
	universe   *Universe
	tree       tree
	root       *store.Root // keeps the tree's nodes; whoever reads them keeps the Pattern alive
	measures   *measures
	rule       rule.Rule
	generation *big.Int
}

// measures caches what moving a tree does not change.
type measures struct {
	population [2]lazy[*big.Int] // by plane
	bounds     lazy[Rect]        // from the tree's corner
}

type lazy[T any] struct {
	once  sync.Once
	value T
}

func (l *lazy[T]) get(compute func() T) T {
	l.once.Do(func() { l.value = compute() })
	return l.value
}

// Empty returns the pattern without live cells, at generation 0.
func (u *Universe) Empty(r rule.Rule) *Pattern {
	return &Pattern{universe: u, tree: emptyTree(), measures: new(measures), rule: r, generation: new(big.Int)}
}

// Universe returns the Universe that p belongs to.
func (p *Pattern) Universe() *Universe { return p.universe }

// Rule returns the rule by which p evolves.
func (p *Pattern) Rule() rule.Rule { return p.rule }

// Generation returns the number of p's generation.
func (p *Pattern) Generation() *big.Int { return new(big.Int).Set(p.generation) }

// Empty reports, at no cost, whether p has no live cell.
func (p *Pattern) Empty() bool { return p.tree.empty() }

// Shift returns p moved, at no cost.
func (p *Pattern) Shift(by Point) *Pattern {
	q := *p
	q.tree.corner = p.tree.corner.Add(by)
	return &q
}

// WithGeneration returns the same cells as another generation, at no cost.
func (p *Pattern) WithGeneration(generation *big.Int) *Pattern {
	q := *p
	q.generation = new(big.Int).Set(orZero(generation))
	return &q
}

// WithRule returns the same cells under another rule, at no cost. A rule with
// one species makes both species one. Cells off a bounded grid stay until [Pattern.Clip].
func (p *Pattern) WithRule(r rule.Rule) *Pattern {
	q := *p
	q.rule = r
	if r.Species() == 1 && q.tree.planes[secondPlane] != store.Empty {
		q.tree.planes[secondPlane], q.measures = store.Empty, new(measures)
	}
	return &q
}

// At returns the state of one cell.
func (p *Pattern) At(cell Point) State {
	defer runtime.KeepAlive(p)
	state, s := Dead, p.universe.store
	for plane := range p.tree.planes {
		l, q := p.tree.view(s, plane, cell, leafLevel)
		if s.Leaf(q.NW())[l.leafY]>>l.leafX&1 != 0 {
			state++
		}
	}
	return state
}
