package tree

import (
	"github.com/life/life/hashlife/internal/budget"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/store"
)

// Square is a node of a macrocell file: see hashlife.Square.
type Square struct {
	Level    geom.Level
	Leaf     bool
	Children [4]uint32
	Cells    uint64
	States   [4]State
}

const (
	statesLevel geom.Level = 1
	blockLevel  geom.Level = 3
	// A square below lastingLevel is named only by those that follow it within [recentSquares].
	// So what is written under a budget can be read under it, by forgetting the older ones.
	lastingLevel geom.Level = 8
	blockSide               = 1 << blockLevel
)

func recentSquares(s *store.Store) uint32 {
	return uint32(min(max(budget.RecentSquares.Of(s.Budget()), 1<<16), 1<<30))
}

// Squares yields t as hashlife.Pattern.Squares describes, with leaves of States if states is set.
// Off t's own lattice there may be vastly more squares than nodes. It
// fails when their numbers outgrow the budget.
func (t Tree) Squares(centre geom.Point, states bool, yield func(Square) bool) error {
	defer t.doneReading()
	if t.Empty() {
		return nil
	}
	before, after := centre.Sub(t.Bounds().Corner()), t.Bounds().End().Sub(centre)
	level := max(geom.LevelFor(num.Max(num.Max(before.X, before.Y), num.Max(after.X, after.Y))), blockLevel) + 1
	l, view := t.view(t.workspace.store, centre.Sub((level - 1).Diagonal()), max(level, leafLevel))
	w := squareWriter{
		account: account{store: l.store}, yield: yield, states: states, lens: l,
		recent: map[sizedView]uint32{}, blocks: map[uint64]uint32{}, parents: map[[4]uint32]uint32{}, fours: map[[4]State]uint32{},
	}
	defer w.close()
	w.descend(level)
	w.view(view, level)
	return w.failure
}

// squareWriter numbers and yields squares. It remembers the large ones for good,
// and others only for a while: a square written twice is harmless.
type squareWriter struct {
	account
	yield   func(Square) bool
	states  bool
	stopped bool
	failure error
	lens    *lens
	count   uint32
	lasting memo[sizedView, uint32]

	cleared uint32 // the count when the maps below last were
	recent  map[sizedView]uint32
	blocks  map[uint64]uint32
	parents map[[4]uint32]uint32
	fours   map[[4]State]uint32
}

func (w *squareWriter) view(view store.Quad, level geom.Level) uint32 {
	if w.err != nil && !w.stopped {
		w.stopped, w.failure = true, w.err
	}
	if view.Empty() || w.stopped {
		return 0
	}
	if level <= leafLevel {
		return w.part(w.lens.cells(view), 0, 0, level)
	}
	if w.count-w.cleared >= recentSquares(w.store) {
		w.cleared = w.count
		clear(w.recent)
		clear(w.blocks)
		clear(w.parents)
		clear(w.fours)
	}
	key := sizedView{view, level}
	number, ok := w.lasting[key]
	if level < lastingLevel {
		number, ok = w.recent[key]
	}
	if ok {
		return number
	}
	var children [4]uint32
	for i, quarter := range w.lens.quarters(view, level) {
		children[i] = w.view(quarter, level-1)
	}
	number = w.parent(children, level)
	if level >= lastingLevel {
		w.lasting.add(&w.account, key, number)
	} else if len(w.recent) < int(recentSquares(w.store)/4) {
		w.recent[key] = number
	}
	return number
}

// part writes the square at x, y within a leaf.
func (w *squareWriter) part(b block, x, y uint, level geom.Level) uint32 {
	if level == blockLevel {
		var cells uint64
		for row := range uint(blockSide) {
			cells |= uint64(uint8(b[0][y+row]>>x)) << (blockSide * row)
		}
		if cells == 0 || !w.states {
			return numbered(w, w.blocks, cells, Square{Level: level, Leaf: true, Cells: cells})
		}
	}
	if level == statesLevel {
		states := [4]State{b.at(x, y), b.at(x+1, y), b.at(x, y+1), b.at(x+1, y+1)}
		return numbered(w, w.fours, states, Square{Level: level, Leaf: true, States: states})
	}
	var children [4]uint32
	for i := range uint(4) {
		children[i] = w.part(b, x+i&1<<(level-1), y+i>>1<<(level-1), level-1)
	}
	return w.parent(children, level)
}

func (w *squareWriter) parent(children [4]uint32, level geom.Level) uint32 {
	return numbered(w, w.parents, children, Square{Level: level, Children: children})
}

// numbered returns the number of a square with the given content, yielding it if it is new.
func numbered[K comparable](w *squareWriter, known map[K]uint32, content K, square Square) uint32 {
	if content == *new(K) || w.stopped {
		return 0
	}
	number, ok := known[content]
	if !ok {
		w.count++
		number, known[content] = w.count, w.count
		w.stopped = !w.yield(square)
	}
	return number
}
