package tree

import (
	"context"
	"math/bits"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/internal/store"
)

// editor creates nodes one at a time, for one edit at a time. Its first error
// sticks and makes every later node empty, so recursions need only stop early.
type editor struct {
	turn  chan struct{}
	made  []store.ID // everything this edit created stays until it ends
	ctx   context.Context
	steps int
	// Between the squares of a tree and those of its form with small leaves. Nil until needed.
	toSmall, fromSmall *store.Memo
	buffer             [kernel.MaxPlanes]store.Leaf // for a leaf in the making
	placed             []placedLeaf
	account
}

// Hold lists the squares in flight.
func (e *editor) Hold(keep func(store.ID)) {
	for _, id := range e.made {
		keep(id)
	}
}

// edit runs work with the editor. Work may not use another account: that could wait for this edit to end.
func (f *Workspace) edit(ctx context.Context, work func(*editor)) error {
	const keptCapacity = 1 << 12
	e := &f.editor
	if err := store.TakeTurn(ctx, e.turn); err != nil {
		return err
	}
	e.writer.Enter()
	defer func() {
		e.made = e.made[:0]
		if cap(e.made) > keptCapacity {
			e.made = nil
		}
		e.close()
		e.writer.Leave()
		<-e.turn
	}()
	e.ctx = ctx
	work(e)
	return e.err
}

// derive returns the tree that build makes from the nodes of t; after an error, an empty one.
func (t Tree) derive(ctx context.Context, build func(*editor) frame) (Tree, error) {
	defer t.doneReading()
	made := t.workspace.Empty()
	err := t.workspace.edit(ctx, func(e *editor) {
		e.descend(t.level)
		if f := e.trim(build(e)); !f.Empty() {
			made = Tree{f, t.workspace, e.newRoot(f), new(measures)}
		}
	})
	if err != nil {
		return t.workspace.Empty(), err
	}
	return made, nil
}

// newRoot lets small trees share what it costs Go to tell us of their death.
func (e *editor) newRoot(f frame) *store.Root {
	const small = leafLevel + 3
	if f.level <= small && f.planes == 1 {
		return e.writer.NewSmallRoot(f.id)
	}
	return e.writer.NewRoot(f.id)
}

// failed reports whether the edit should stop. Each step of a recursion calls it.
func (e *editor) failed() bool {
	const stepsPerCheck = 256
	e.steps++
	if e.steps%stepsPerCheck == 0 && e.err == nil {
		e.writer.Yield()
		e.err = e.ctx.Err()
	}
	return e.err != nil
}

// reserve returns held room for n IDs, valid until the editor next creates something.
func (e *editor) reserve(n int) []store.ID {
	e.charge(int64(n) * 8)
	e.made = append(e.made, make([]store.ID, n)...)
	return e.made[len(e.made)-n:]
}

func (e *editor) node(quarters [4]store.ID) store.ID {
	quad := store.QuadOf(quarters)
	if quad.Empty() {
		return store.Empty
	}
	id := e.reserve(1)
	if e.err == nil {
		e.err = e.writer.Nodes([]store.Quad{quad}, id)
	}
	return id[0]
}

func (e *editor) leaf(cells block) store.ID {
	if cells[0] == (store.Leaf{}) {
		return store.Empty
	}
	var planes [kernel.MaxPlanes][]store.Leaf
	for plane := range cells {
		planes[plane] = cells[plane : plane+1]
	}
	return e.leaves(planes[:len(cells)])[0]
}

// leaves returns the IDs of many leaves, given by plane, valid until the editor next creates something.
func (e *editor) leaves(planes [][]store.Leaf) []store.ID {
	ids := e.reserve(len(planes[0]))
	if e.err == nil {
		e.err = e.writer.Stacks(planes, ids)
	}
	return ids
}

// reframe returns what t has in another square, without hidden planes.
func (e *editor) reframe(t frame, corner geom.Point, level geom.Level) frame {
	if level == t.level && corner.Equal(t.corner) && !t.hidden {
		return t
	}
	return e.copy(t, corner, level, geom.Identity)
}

// copy returns what t has in a square, turned within that square.
func (e *editor) copy(t frame, corner geom.Point, level geom.Level, turn geom.Orientation) frame {
	l, view := t.view(e.store, corner, level)
	c := copier{editor: e, lens: l, turn: turn}
	return frame{id: c.copy(view, level), level: level, corner: corner, planes: t.planes}
}

type copier struct {
	*editor
	lens  *lens
	turn  geom.Orientation
	known memo[sizedView, store.ID]
}

func (c *copier) copy(view store.Quad, level geom.Level) store.ID {
	switch {
	case view.Empty() || c.failed():
		return store.Empty
	case c.turn == geom.Identity && c.lens.exact(level):
		return view.NW()
	case level == leafLevel:
		return c.leaf(c.lens.cells(view).turned(c.turn))
	}
	id, ok := c.known[sizedView{view, level}]
	if !ok {
		var quarters [4]store.ID
		for i, quarter := range c.lens.quarters(view, level) {
			quarters[turnedQuarter(i, c.turn)] = c.copy(quarter, level-1)
		}
		id = c.node(quarters)
		c.known.offer(&c.account, sizedView{view, level}, id)
	}
	return id
}

// trim halves t for as long as its cells fit one of the nine overlapping half-size squares.
func (e *editor) trim(t frame) frame {
	// The corner moves by one or two quarters at each level. Setting bits spares a long addition for each.
	var moves [3]geom.Point
	var near geom.Cell // the moves that fit a word
	quarters, level := e.store.Children(t.id), t.level
	for t.level > smallestTree && !t.Empty() {
		var parts [9]store.Quad
		e.store.Overlaps(quarters, &parts)
		columns, rows := occupied(&parts)
		x, fitsX := halfHolding(columns)
		y, fitsY := halfHolding(rows)
		if !fitsX || !fitsY {
			break
		}
		quarters = parts[3*y+x]
		t.level--
		if t.level < 60 {
			near = near.Add(geom.Cell{X: int64(x) << (t.level - 1), Y: int64(y) << (t.level - 1)})
			continue
		}
		if moves[0].X == nil {
			moves = [3]geom.Point{geom.Pt(0, 0), geom.Pt(0, 0), geom.Pt(0, 0)}
		}
		moves[x].X.SetBit(moves[x].X, int(t.level)-2+x, 1)
		moves[y].Y.SetBit(moves[y].Y, int(t.level)-2+y, 1)
	}
	if t.level != level {
		t.id, t.corner = e.node(quarters.Quarters()), t.corner.Moved(near)
	}
	if moves[0].X != nil {
		t.corner = t.corner.Add(moves[1]).Add(moves[2])
	}
	if t.Empty() || e.err != nil {
		return emptyFrame()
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
