package hashlife

import (
	"iter"
	"runtime"

	"github.com/life/life/hashlife/internal/store"
)

// Square is one node of a pattern written out as a tree, as in a macrocell
// file. Squares are numbered from 1 in the order they come.
type Square struct {
	Level Level
	// Leaf says that the square holds cells and not children: in Cells if its
	// level is 3, in States if it is 1.
	Leaf bool
	// Children are the numbers of earlier squares one level down, or 0 for an
	// empty quarter, in the order north-west, north-east, south-west, south-east.
	Children [4]uint32
	// Cells has bit 8y+x set for each live cell.
	Cells uint64
	// States are four cells, in the order of Children.
	States [4]State
}

const (
	statesLevel Level = 1
	blockLevel  Level = 3
	blockSide         = 1 << blockLevel
)

// Squares yields p as a tree, children before parents and the root last; for an
// empty pattern, nothing. The root is at least of level 4, and the top-left cell
// of its south-east quarter is centre. Leaves hold Cells, or States under a rule
// with two species.
func (p *Pattern) Squares(centre Point) iter.Seq[Square] {
	return func(yield func(Square) bool) {
		defer runtime.KeepAlive(p)
		bounds, ok := p.Bounds()
		if !ok {
			return
		}
		before, after := centre.Sub(bounds.Corner()), bounds.end().Sub(centre)
		level := max(levelFor(larger(larger(before.X, before.Y), larger(after.X, after.Y))), blockLevel) + 1
		corner := centre.Sub(diagonal(level - 1))

		const budgetPerEntry = 1024
		w := squareWriter{
			yield: yield, species: p.rule.Species() == 2, capacity: int(min(max(p.universe.budget/budgetPerEntry, 1<<16), 1<<30)),
			views: map[viewPair]uint32{}, blocks: map[uint64]uint32{}, parents: map[[4]uint32]uint32{}, states: map[[4]State]uint32{},
		}
		root := viewPair{level: level}
		for plane := range root.views {
			w.lens, root.views[plane] = p.tree.view(p.universe.store, plane, corner, max(level, leafLevel))
		}
		w.view(root)
	}
}

// viewPair is a square in both planes.
type viewPair struct {
	views [2]store.Quad
	level Level
}

// squareWriter numbers and yields squares. It remembers the large ones for good,
// and others only up to a capacity: a square written twice is harmless.
type squareWriter struct {
	yield    func(Square) bool
	stopped  bool
	species  bool
	lens     *lens
	count    uint32
	capacity int
	views    map[viewPair]uint32
	blocks   map[uint64]uint32
	parents  map[[4]uint32]uint32
	states   map[[4]State]uint32
	buffers  [2]store.Leaf
}

func (w *squareWriter) view(v viewPair) uint32 {
	if v.views[livePlane].Empty() || w.stopped {
		return 0
	}
	if v.level <= leafLevel {
		return w.part(w.lens.cells(v.views[livePlane], &w.buffers[0]), w.lens.cells(v.views[secondPlane], &w.buffers[1]), 0, 0, v.level)
	}
	number, ok := w.views[v]
	if !ok {
		var children [4]uint32
		live, second := w.lens.quarters(v.views[livePlane], v.level), w.lens.quarters(v.views[secondPlane], v.level)
		for i := range children {
			children[i] = w.view(viewPair{[2]store.Quad{live[i], second[i]}, v.level - 1})
		}
		number = w.parent(children, v.level)
		w.views[v] = number
	}
	return number
}

// part writes the square at x, y within a leaf.
func (w *squareWriter) part(live, second *store.Leaf, x, y int, level Level) uint32 {
	if level == blockLevel {
		var cells uint64
		for row := range blockSide {
			cells |= uint64(uint8(live[y+row]>>x)) << (blockSide * row)
		}
		if cells == 0 || !w.species {
			return numbered(w, w.blocks, cells, Square{Level: level, Leaf: true, Cells: cells})
		}
	}
	if level == statesLevel {
		var states [4]State
		for i := range states {
			states[i] = State(live[y+i>>1]>>(x+i&1)&1 + second[y+i>>1]>>(x+i&1)&1)
		}
		return numbered(w, w.states, states, Square{Level: level, Leaf: true, States: states})
	}
	var children [4]uint32
	half := 1 << (level - 1)
	for i := range children {
		children[i] = w.part(live, second, x+i&1*half, y+i>>1*half, level-1)
	}
	return w.parent(children, level)
}

func (w *squareWriter) parent(children [4]uint32, level Level) uint32 {
	return numbered(w, w.parents, children, Square{Level: level, Children: children})
}

// numbered returns the number of a square with the given content, yielding it if it is new.
func numbered[K comparable](w *squareWriter, known map[K]uint32, content K, square Square) uint32 {
	if content == *new(K) || w.stopped {
		return 0
	}
	number, ok := known[content]
	if !ok {
		if len(known) >= w.capacity {
			clear(known)
		}
		w.count++
		number, known[content] = w.count, w.count
		w.stopped = !w.yield(square)
	}
	return number
}
