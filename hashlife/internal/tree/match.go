package tree

import (
	"context"
	"slices"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/store"
)

// MaxShapeSide is the widest and highest shape that can be matched.
const MaxShapeSide = 4000

// Match returns for each shape a cell at the corner of the box of each copy of it in t: where
// its cells are not dead, and all others that touch them are. A shape is not empty, and at
// most MaxShapeSide across. They all share one pass over t.
func (t Tree) Match(ctx context.Context, shapes []Tree) ([]Tree, error) {
	defer t.doneReading()
	base, population := leafLevel, int64(0)
	for _, s := range shapes { // measuring may run the collector, which would wait for the edit
		base, population = max(base, s.Bounds().Level()), population+s.Population().Int64()
	}
	all := slices.Repeat([]Tree{t.workspace.Empty()}, len(shapes))
	return all, t.workspace.edit(ctx, func(e *editor) {
		const bytesPerCell = 2 * 9 * 16
		m := finder{editor: e, base: base}
		e.descend(t.level)
		e.charge(population * bytesPerCell)
		if e.err != nil {
			return
		}
		for _, s := range shapes {
			m.shapes = append(m.shapes, newStencil(s))
		}
		f := e.reframe(t.frame, t.corner, max(t.level, base))
		for i, id := range m.match(surroundings{1: {1: f.id}}, f.level) {
			if found := e.trim(frame{id: id, level: f.level, corner: f.corner.Moved(m.shapes[i].corner), planes: 1}); !found.Empty() {
				all[i] = Tree{found, t.workspace, e.newRoot(found), new(measures)}
			}
		}
	})
}

// A stencil is a shape as seen from its first cell in reading order.
type stencil struct {
	live, dead []geom.Cell
	corner     geom.Cell // of its box
}

func newStencil(shape Tree) (s stencil) {
	shape.Shift(geom.Point{}.Sub(shape.Bounds().Corner())).Runs(func(r Run) bool {
		if s.live == nil {
			s.corner.X = -r.X
		}
		for x := r.X - 1; x <= r.X+r.Length; x++ {
			at, kind := geom.Cell{X: x + s.corner.X, Y: r.Y}, &s.live
			if x < r.X || x == r.X+r.Length {
				kind = &s.dead
			}
			*kind = append(*kind, at)
			s.dead = append(s.dead, at.Add(geom.Cell{Y: -1}), at.Add(geom.Cell{Y: 1}))
		}
		return true
	})
	s.dead = slices.DeleteFunc(s.dead, func(at geom.Cell) bool {
		_, lives := slices.BinarySearchFunc(s.live, at, geom.ReadingOrder)
		return lives
	})
	return s
}

// surroundings are a square and its eight neighbours, by row and column.
type surroundings [3][3]store.ID

// marks are a square for each shape, with the first cell of each copy. They may be nil if all are empty.
type marks []store.ID

// A finder marks copies of shapes. One whose first cell is in a square of level base or
// above lies, with its border, within the surroundings of that. So equal surroundings have equal marks.
type finder struct {
	*editor
	shapes []stencil
	base   geom.Level
	known  memo[surroundings, marks]
	around surroundings // of the square of level base that is being marked
}

func (m *finder) match(around surroundings, level geom.Level) marks {
	if around[1][1] == store.Empty || m.failed() {
		return nil
	}
	found, seen := m.known[around]
	if seen {
		return found
	}
	began := m.steps
	if level == m.base {
		m.around = around
		found = m.mark(around[1][1], level, geom.Cell{X: 1 << level, Y: 1 << level})
	} else {
		var parts [6][6]store.ID
		for i := range 9 {
			children, y, x := m.store.Children(around[i/3][i%3]), i/3*2, i%3*2
			parts[y][x], parts[y][x+1], parts[y+1][x], parts[y+1][x+1] = children.NW(), children.NE(), children.SW(), children.SE()
		}
		found = m.join(func(quarter int) marks {
			var inner surroundings
			for y := range inner {
				inner[y] = [3]store.ID(parts[1+quarter/2+y][1+quarter%2:])
			}
			return m.match(inner, level-1)
		})
	}
	// Squares of only a few leaves would fill the memo, and save little.
	const fewSteps = 16
	if m.steps-began > fewSteps {
		m.known.add(&m.account, around, found)
		m.charge(4 * int64(len(found)))
	}
	return found
}

// join puts together the marks of four quarters.
func (m *finder) join(marksOf func(quarter int) marks) marks {
	quarters := [4]marks{marksOf(0), marksOf(1), marksOf(2), marksOf(3)}
	if !slices.ContainsFunc(quarters[:], func(q marks) bool { return q != nil }) {
		return nil
	}
	found := make(marks, len(m.shapes))
	for i := range found {
		var ids [4]store.ID
		for n, quarter := range quarters {
			if quarter != nil {
				ids[n] = quarter[i]
			}
		}
		found[i] = m.node(ids)
	}
	return found
}

// mark returns the marks of a square, whose corner counts from that of m.around.
func (m *finder) mark(id store.ID, level geom.Level, corner geom.Cell) (found marks) {
	if id == store.Empty || m.failed() {
		return nil
	} else if level > leafLevel {
		children := m.store.Children(id).Quarters()
		return m.join(func(i int) marks { return m.mark(children[i], level-1, quarterCorner(corner, i, level-1)) })
	}
	var leaves []store.Leaf // by shape
	for y, row := range m.store.Plane(id, 0) {
		if row == 0 {
			continue
		}
		// Whatever the shape, the four cells that touch its first one and come before that are dead.
		from := corner.Add(geom.Cell{Y: int64(y)})
		firsts := m.keep(row, from, []geom.Cell{{Y: -1}, {X: -1}, {X: -1, Y: -1}, {X: 1, Y: -1}}, false)
		for i := 0; firsts != 0 && i < len(m.shapes); i++ {
			if copies := m.keep(m.keep(firsts, from, m.shapes[i].live, true), from, m.shapes[i].dead, false); copies != 0 {
				if leaves == nil {
					leaves = make([]store.Leaf, len(m.shapes))
				}
				leaves[i][y] = copies
			}
		}
	}
	for i := range leaves {
		found = append(found, m.leaf(leaves[i:i+1]))
	}
	return found
}

// keep narrows down 32 places in a row to those from which some cells are all live, or all dead.
func (m *finder) keep(places uint32, from geom.Cell, cells []geom.Cell, live bool) uint32 {
	for i := 0; places != 0 && i < len(cells); i++ {
		at := from.Add(cells[i])
		row := uint64(m.row(at.X, at.Y)) | uint64(m.row(at.X+leafSide-1, at.Y))<<leafSide
		if !live {
			row = ^row
		}
		places &= uint32(row >> (uint(at.X) % leafSide))
	}
	return places
}

// row returns the row of a leaf that has a cell of m.around.
func (m *finder) row(x, y int64) uint32 {
	id := m.around[y>>m.base][x>>m.base]
	for level := m.base - 1; level >= leafLevel && id != store.Empty; level-- {
		id = m.store.Children(id).Quarters()[y>>level&1*2+x>>level&1]
	}
	return m.store.Plane(id, 0)[uint(y)%leafSide]
}
