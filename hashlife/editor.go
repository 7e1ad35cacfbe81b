package hashlife

import (
	"math/bits"
	"runtime"
	"sync"

	"github.com/life/life/hashlife/internal/store"
)

// editor creates nodes one at a time, for one edit at a time. Its first error
// sticks and makes every later node empty, so recursions need not check.
type editor struct {
	turn     sync.Mutex
	universe *Universe
	store    *store.Store
	writer   *store.Writer
	made     []store.ID // everything this edit created stays until it ends
	oneLeaf  [1]store.Leaf
	err      error
}

func (e *editor) init(u *Universe) {
	e.universe, e.store, e.writer = u, u.store, u.store.NewWriter(e)
}

// Hold lists the squares in flight.
func (e *editor) Hold(keep func(store.ID)) {
	for _, id := range e.made {
		keep(id)
	}
}

// edit runs work with the editor. The caller keeps alive the patterns that work reads.
func (u *Universe) edit(work func(*editor)) error {
	const keptCapacity = 1 << 12
	e := &u.editor
	e.turn.Lock()
	defer e.turn.Unlock()
	e.writer.Enter()
	defer e.writer.Leave()
	e.err = nil
	work(e)
	if e.made = e.made[:0]; cap(e.made) > keptCapacity {
		e.made = nil
	}
	return u.publicError(e.err)
}

// derive returns p with the cells that build makes.
func (p *Pattern) derive(build func(*editor) tree) (*Pattern, error) {
	q := *p
	err := p.universe.edit(func(e *editor) {
		q.tree, q.measures = e.trim(build(e)), new(measures)
		q.root = e.writer.NewRoot(q.tree.planes)
	})
	runtime.KeepAlive(p)
	if err != nil {
		return nil, err
	}
	return &q, nil
}

// reserve returns held room for n IDs, or nil after an error.
func (e *editor) reserve(n int) []store.ID {
	if e.err != nil {
		return nil
	}
	e.made = append(e.made, make([]store.ID, n)...)
	return e.made[len(e.made)-n:]
}

func (e *editor) node(quarters [4]store.ID) store.ID {
	quad := store.Join(quarters[0], quarters[1], quarters[2], quarters[3])
	if quad.Empty() || e.err != nil {
		return store.Empty
	}
	id := e.reserve(1)
	e.err = e.writer.Nodes([]store.Quad{quad}, id)
	return id[0]
}

func (e *editor) leaf(cells *store.Leaf) store.ID {
	if *cells == (store.Leaf{}) {
		return store.Empty
	}
	e.oneLeaf[0] = *cells
	return e.leaves(e.oneLeaf[:])[0]
}

// leaves returns the IDs of many leaves, valid until the editor next creates something.
func (e *editor) leaves(cells []store.Leaf) []store.ID {
	ids := e.reserve(len(cells))
	if e.err != nil {
		return make([]store.ID, len(cells))
	}
	e.err = e.writer.Leaves(cells, ids)
	return ids
}

// reframe returns what t has in another square.
func (e *editor) reframe(t tree, corner Point, level Level) tree {
	if level == t.level && corner.Equal(t.corner) {
		return t
	}
	framed := tree{level: level, corner: corner}
	for plane, root := range t.planes {
		if root == store.Empty {
			continue
		}
		l, view := t.view(e.store, plane, corner, level)
		copier := fold[store.ID]{lens: l, leaf: e.leaf, join: e.node, exact: func(id store.ID) store.ID { return id }}
		framed.planes[plane] = copier.of(view, level)
	}
	return framed
}

// trim halves t for as long as its cells fit one of the nine overlapping half-size squares.
func (e *editor) trim(t tree) tree {
	// The corner moves by one or two quarters at each level. Setting bits spares a long addition for each.
	moves := [3]Point{Pt(0, 0), Pt(0, 0), Pt(0, 0)}
	for t.level > smallestTree && !t.empty() {
		var parts [9]store.Quad
		e.store.Overlaps(e.store.Children(t.planes[livePlane]), &parts)
		columns, rows := occupied(&parts)
		x, fitsX := halfHolding(columns)
		y, fitsY := halfHolding(rows)
		if !fitsX || !fitsY {
			break
		}
		for plane, root := range t.planes {
			e.store.Overlaps(e.store.Children(root), &parts)
			t.planes[plane] = e.node(parts[3*y+x].Quarters())
		}
		t.level--
		moves[x].X.SetBit(moves[x].X, int(t.level)-2+x, 1)
		moves[y].Y.SetBit(moves[y].Y, int(t.level)-2+y, 1)
	}
	t.corner = t.corner.Add(moves[1]).Add(moves[2])
	if t.empty() || e.err != nil {
		return emptyTree()
	}
	return t
}

// occupied returns a bit for each of a square's four columns and rows that has cells.
func occupied(parts *[9]store.Quad) (columns, rows uint8) {
	for i, part := range [4]store.Quad{parts[0], parts[2], parts[6], parts[8]} {
		for j, id := range part.Quarters() {
			if id != store.Empty {
				columns |= 1 << (i&1*2 + j&1)
				rows |= 1 << (i&2 + j>>1)
			}
		}
	}
	return columns, rows
}

// halfHolding returns the first of two neighbouring strips that hold all occupied
// ones. It prefers an even one, which keeps the tree's lattice.
func halfHolding(strips uint8) (first int, ok bool) {
	if strips == 0b0110 {
		return 1, true
	}
	first = bits.TrailingZeros8(strips) &^ 1
	return first, strips>>first <= 0b11
}
