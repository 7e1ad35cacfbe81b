package streamlife

import (
	"math/bits"
	"slices"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/step"
	"github.com/life/life/hashlife/internal/store"
)

// An axis is a line that gliders or the *WSS fly along. A lane is a line of cells along it.
type axis struct {
	dx, dy int // how far what flies forth moves in a period
	ux, uy int // the cell x, y lies in lane ux*x + uy*y
	// margin is the most lanes by which two cells can differ and still change each other's future.
	margin int
}

const period = 4

var axes = [...]axis{
	{dx: 1, dy: 1, ux: 1, uy: -1, margin: 3},
	{dx: -1, dy: 1, ux: 1, uy: 1, margin: 3},
	{dx: 0, dy: 2, ux: 1, margin: 2},
	{dx: -2, dy: 0, uy: 1, margin: 2},
}

// The lanes of a square are a set for each axis: those that its cells will ever
// use, or all if it does not drift along that axis. Those of what flies forth
// include the margin. The sets just fill a leaf, and are interned as one, so that the
// store's budget and collector serve them like any result.
const (
	wordsPerSet = len(store.Leaf{}) / len(axes)
	lanesPerSet = 32 * wordsPerSet // further lanes wrap round
)

type laneSet [wordsPerSet]uint32

func setOf(lanes *store.Leaf, axis int) *laneSet { return (*laneSet)(lanes[axis*wordsPerSet:]) }

func (s *laneSet) add(lane int) {
	wrapped := uint(lane) % uint(lanesPerSet)
	s[wrapped/32] |= 1 << (wrapped % 32)
}

var allLanes = func() (all store.Leaf) {
	for i := range all {
		all[i] = ^uint32(0)
	}
	return all
}()

// passing reports whether two halves drift along one axis, in lanes of their own.
func passing(forth, back *store.Leaf) bool {
	for axis := range axes {
		shared, allForth, allBack := uint32(0), ^uint32(0), ^uint32(0)
		for i, f := range setOf(forth, axis) {
			b := setOf(back, axis)[i]
			shared, allForth, allBack = shared|f&b, allForth&f, allBack&b
		}
		if shared == 0 && ^allForth != 0 && ^allBack != 0 {
			return true
		}
	}
	return false
}

// findLanes works out the lanes of plain squares, as flying forth or back.
func (w worker) findLanes(level geom.Level, way step.Span, squares []store.Quad, results []store.ID) {
	if level == kernelLevel {
		w.internLanes(results, func(i int, lanes *store.Leaf) {
			cells := rowsOf(leavesOf(w.store, squares[i]))
			cells.findLanes(way, lanes)
		})
		return
	}
	// The corners come first: they are nodes, so known more often, and they rule out most squares.
	n := len(squares)
	parts, ids := w.Push(9*n, 9*n)
	defer w.Pop()
	corners, others := parts[:4*n], parts[4*n:]
	for i, q := range squares {
		for j, id := range q.Quarters() {
			corners[4*i+j] = w.store.Children(id)
		}
	}
	w.Solve(level-1, way, corners, ids[:4*n])
	if w.Failed() {
		return
	}
	blocked := func(i int) bool { return slices.Contains(ids[4*i:][:4], w.blocked.ID) }
	for i, q := range squares {
		if !blocked(i) {
			var nine [9]store.Quad
			w.store.Overlaps(q, &nine)
			*(*[5]store.Quad)(others[5*i:]) = [5]store.Quad{nine[1], nine[3], nine[4], nine[5], nine[7]}
		}
	}
	w.Solve(level-1, way, others, ids[4*n:])
	w.internLanes(results, func(i int, lanes *store.Leaf) {
		if blocked(i) {
			*lanes = allLanes
			return
		}
		c, o := ids[4*i:], ids[4*n+5*i:]
		for part, id := range [9]store.ID{c[0], o[0], c[1], o[1], o[2], o[3], c[2], o[4], c[3]} {
			if id != store.Empty {
				addLanes(lanes, w.store.Leaf(id), part%3, part/3, level-2)
			}
		}
	})
}

// addLanes adds the lanes of a part whose corner is at x, y, in units of a square of that level.
func addLanes(lanes, part *store.Leaf, x, y int, unit geom.Level) {
	words := 1 << min(unit-store.LeafLevel, geom.Level(wordsPerSet))
	for i, a := range axes {
		to, by := setOf(lanes, i), (a.ux*x+a.uy*y)*words
		if *to == *setOf(&allLanes, i) { // as three of the four soon are
			continue
		}
		for j, word := range setOf(part, i) {
			to[uint(j+by)%uint(wordsPerSet)] |= word
		}
	}
}

// internLanes sets each result to what find makes of an empty leaf.
func (w worker) internLanes(results []store.ID, find func(int, *store.Leaf)) {
	b := buffers.Get().(*buffer)
	defer buffers.Put(b)
	for start := 0; start < len(results) && !w.Failed(); start += group {
		leaves := b.out[0][:min(group, len(results)-start)]
		clear(leaves)
		for i := range leaves {
			find(start+i, &leaves[i])
		}
		w.Fail(w.Writer().Leaves(leaves, results[start:]))
	}
}

// findLanes fills an empty leaf with the lanes of r. Every phase counts, and so do
// the cells in the rim, whose own future is not known.
func (r *rows) findLanes(way step.Span, lanes *store.Leaf) {
	var used rows
	later := *r
	for rim := 1; rim <= period; rim++ {
		for y, row := range &later {
			used[y] |= row
		}
		later = later.next(rim)
	}
	for i, a := range axes {
		if way == backLanes {
			a.dx, a.dy, a.margin = -a.dx, -a.dy, 0
		}
		set := setOf(lanes, i)
		if !r.driftsTo(&later, a.dx, a.dy) {
			*set = *setOf(&allLanes, i)
			continue
		}
		for y, row := range &used {
			for ; row != 0; row &= row - 1 {
				lane := a.ux*bits.TrailingZeros64(row) + a.uy*y
				for near := lane - a.margin; near <= lane+a.margin; near++ {
					set.add(near)
				}
			}
		}
	}
}
