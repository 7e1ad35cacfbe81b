package tree

import (
	"context"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/store"
)

// MaxShapeSide is the widest and highest shape that can be matched.
const MaxShapeSide = 4000

// Match returns a cell at the corner of the box of each copy of shape in t: where
// its cells are not dead, and all others that touch them are. Shape is not empty,
// and at most MaxShapeSide across.
func (t Tree) Match(ctx context.Context, shape Tree) (Tree, error) {
	size := shape.Bounds().Size().Cell()
	base := max(geom.Box{Width: size.X, Height: size.Y}.Grow(1).Rect().Level(), leafLevel)
	population := shape.Population().Int64() // counting may run the collector, which would wait for this edit
	return t.derive(ctx, func(e *editor) frame {
		m := finder{editor: e, base: base, side: 2 << (base - leafLevel)}
		m.learn(shape, population)
		if e.err != nil {
			return emptyFrame()
		}
		f := e.reframe(t.frame, t.corner, max(t.level, base))
		// A copy's dead border may begin in the empty squares north and west of the root.
		var quarters [4]store.ID
		for i := range quarters {
			var around [4]store.ID
			around[3-i] = f.id
			quarters[i] = m.match(store.Join(around[0], around[1], around[2], around[3]), f.level)
		}
		return frame{id: e.node(quarters), level: f.level + 1, corner: f.corner.Sub(f.level.Diagonal()).Add(geom.Pt(1, 1)), planes: 1}
	})
}

// A finder marks the corners of the bordered shape. One that begins in a square of
// level base or above ends within the quad of which that is the north-western
// quarter, so equal quads have equal marks.
type finder struct {
	*editor
	probes []probe // the first is of a live cell
	base   geom.Level
	known  memo[store.Quad, store.ID]

	side     int           // of a quad at level base, in leaves
	grid     []*store.Leaf // that quad, row by row; nil where it is empty
	occupied []geom.Cell   // the corners of its leaves, and then a stack of those that matter
}

// A probe tests one cell of the bordered shape.
type probe struct {
	x, y uint16
	flip uint32 // all ones if it must be dead
}

// learn follows each live cell with its border, so that neither a crowd nor a void passes many probes.
func (m *finder) learn(shape Tree, population int64) {
	const bytesPerCell = 9 * 64
	m.charge(population*bytesPerCell + 8*int64(m.side*m.side))
	if m.err != nil {
		return
	}
	var cells []geom.Cell
	probed := map[geom.Cell]bool{}
	shape.Shift(geom.Pt(1, 1).Sub(shape.Bounds().Corner())).Runs(func(r Run) bool {
		for x := r.X; x < r.X+r.Length; x++ {
			cells, probed[geom.Cell{X: x, Y: r.Y}] = append(cells, geom.Cell{X: x, Y: r.Y}), true
		}
		return true
	})
	for _, live := range cells {
		m.probes = append(m.probes, probe{x: uint16(live.X), y: uint16(live.Y)})
		for i := range int64(9) {
			if next := live.Add(geom.Cell{X: i%3 - 1, Y: i/3 - 1}); !probed[next] {
				m.probes, probed[next] = append(m.probes, probe{uint16(next.X), uint16(next.Y), ^uint32(0)}), true
			}
		}
	}
	m.grid = make([]*store.Leaf, m.side*m.side)
}

func (m *finder) match(quad store.Quad, level geom.Level) store.ID {
	if quad.Empty() || m.failed() {
		return store.Empty
	}
	id, ok := m.known[quad]
	if ok {
		return id
	}
	if level == m.base {
		m.spread(quad, level, geom.Cell{})
		id = m.mark(m.occupied, level, geom.Cell{})
		for _, at := range m.occupied {
			*m.leafAt(int(at.X), int(at.Y)) = nil
		}
		m.occupied = m.occupied[:0]
	} else {
		var parts [9]store.Quad
		m.store.Overlaps(quad, &parts)
		id = m.node([4]store.ID{m.match(parts[0], level-1), m.match(parts[1], level-1), m.match(parts[3], level-1), m.match(parts[4], level-1)})
	}
	m.known.add(&m.account, quad, id)
	return id
}

func (m *finder) leafAt(x, y int) **store.Leaf { return &m.grid[y/leafSide*m.side+x/leafSide] }

// spread lays four squares of a level on the grid.
func (m *finder) spread(quad store.Quad, level geom.Level, corner geom.Cell) {
	for i, id := range quad.Quarters() {
		switch at := quarterCorner(corner, i, level); {
		case id == store.Empty:
		case level == leafLevel:
			*m.leafAt(int(at.X), int(at.Y)), m.occupied = m.store.Plane(id, 0), append(m.occupied, at)
		default:
			m.spread(m.store.Children(id), level-1, at)
		}
	}
}

// mark returns the marks in one square of the grid, given the leaves that may hold their first live cell.
func (m *finder) mark(leaves []geom.Cell, level geom.Level, corner geom.Cell) store.ID {
	first, outer := corner.Add(geom.Cell{X: int64(m.probes[0].x), Y: int64(m.probes[0].y)}), len(m.occupied)
	defer func() { m.occupied = m.occupied[:outer] }()
	for _, at := range leaves {
		if d := at.Sub(first); min(d.X, d.Y) > -leafSide && max(d.X, d.Y) < 1<<level {
			m.occupied = append(m.occupied, at)
		}
	}
	leaves = m.occupied[outer:]
	if len(leaves) == 0 || m.failed() {
		return store.Empty
	}
	if level == leafLevel {
		var marks [1]store.Leaf
		for y := range leafSide {
			marks[0][y] = m.markRow(int(corner.X), int(corner.Y)+y)
		}
		return m.leaf(marks[:])
	}
	var quarters [4]store.ID
	for i := range quarters {
		quarters[i] = m.mark(leaves, level-1, quarterCorner(corner, i, level-1))
	}
	return m.node(quarters)
}

// markRow tries the 32 places from x, y at once.
func (m *finder) markRow(x, y int) uint32 {
	marks := ^uint32(0)
	for _, p := range m.probes {
		x, y := x+int(p.x), y+int(p.y)
		var cells uint64
		if west := *m.leafAt(x, y); west != nil {
			cells = uint64(west[y%leafSide])
		}
		if east := *m.leafAt(x+leafSide-1, y); east != nil {
			cells |= uint64(east[y%leafSide]) << leafSide
		}
		marks &= uint32(cells>>(x%leafSide)) ^ p.flip
		if marks == 0 {
			break
		}
	}
	return marks
}
