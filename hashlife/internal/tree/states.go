package tree

import (
	"context"
	"math/big"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/internal/store"
)

const smallSide = leafSide >> kernel.SmallLeafLevels

// A rewriter makes a tree from another by replacing each leaf.
type rewriter struct {
	*editor
	replace func(store.ID) store.ID
	known   memo[store.ID, store.ID]
	// If set, these outlast the edit: forth is for this rewriting and back for its inverse.
	forth, back *store.Memo
}

// rewrite replaces each leaf of a square.
func (e *editor) rewrite(id store.ID, level geom.Level, forth, back *store.Memo, replace func(store.ID) store.ID) store.ID {
	e.descend(level)
	return (&rewriter{editor: e, replace: replace, forth: forth, back: back}).rewrite(id, level)
}

func (r *rewriter) rewrite(id store.ID, level geom.Level) store.ID {
	if id == store.Empty || r.failed() {
		return store.Empty
	}
	made, ok := r.known[id]
	if ok {
		return made
	}
	made, ok = r.recall(id)
	if !ok {
		made = r.work(id, level)
		r.note(r.forth, id, made)
		r.note(r.back, made, id)
	}
	r.known.add(&r.account, id, made)
	return made
}

func (r *rewriter) work(id store.ID, level geom.Level) store.ID {
	if level == leafLevel {
		return r.replace(id)
	}
	quarters := r.store.Children(id).Quarters()
	for i, quarter := range quarters {
		quarters[i] = r.rewrite(quarter, level-1)
	}
	return r.node(quarters)
}

func (r *rewriter) recall(id store.ID) (made store.ID, ok bool) {
	if r.forth == nil {
		return store.Empty, false
	}
	held := r.reserve(1)
	if r.err == nil {
		held[0], ok, r.err = r.writer.Recall(r.forth, id)
	}
	return held[0], ok
}

func (r *rewriter) note(m *store.Memo, id, made store.ID) {
	if m != nil && r.err == nil {
		r.err = r.writer.Note(m, id, made)
	}
}

// Translate returns t in so many planes, with each state s that is not dead replaced by to[s].
func (t Tree) Translate(ctx context.Context, planes int, to *[256]State) (Tree, error) {
	return t.derive(ctx, func(e *editor) frame {
		made, before, after := t.frame, make(block, t.planes), make(block, planes)
		made.planes, made.hidden = planes, false
		made.id = e.rewrite(t.id, t.level, nil, nil, func(id store.ID) store.ID {
			clear(after)
			for y, row := range before.load(e.store, id)[0] {
				for x := 0; row>>x != 0; x += 8 {
					var translated uint64
					for states, shift := before.bytesAt(x, y), 0; states != 0; states, shift = states>>8, shift+8 {
						translated |= uint64(to[uint8(states)]) << shift
					}
					after.addBytes(x, y, translated)
				}
			}
			return e.leaf(after)
		})
		return made
	})
}

// EvolveSmall is [Tree.Evolve] for a step that takes and returns a tree of small leaves (see
// [kernel.BlockStepper]). Its level is given as if they were ordinary ones. Only what is new since
// earlier steps is rewritten.
func (t Tree) EvolveSmall(ctx context.Context, reach *big.Int, planes int, step func(store.ID, geom.Level) (*store.Root, error)) (Tree, error) {
	return t.Evolve(ctx, reach, planes, func(id store.ID, level geom.Level) (result *store.Root, err error) {
		var before, after *store.Root
		defer func() {
			t.workspace.store.DoneReading(before)
			t.workspace.store.DoneReading(after)
		}()
		cells, small := make(block, max(planes, t.planes)), make([]store.Leaf, 16)
		err = t.workspace.edit(ctx, func(e *editor) {
			if e.toSmall == nil {
				e.toSmall, e.fromSmall = e.writer.NewMemo(0), e.writer.NewMemo(0)
			}
			before = e.writer.NewRoot(e.rewrite(id, level, e.toSmall, e.fromSmall, func(id store.ID) store.ID { return e.split(cells.load(e.store, id), small) }))
		})
		if err == nil {
			after, err = step(before.ID, level+kernel.SmallLeafLevels)
		}
		if err == nil {
			err = t.workspace.edit(context.WithoutCancel(ctx), func(e *editor) {
				result = e.writer.NewRoot(e.rewrite(after.ID, level-1, e.fromSmall, e.toSmall, func(id store.ID) store.ID { return e.unsplit(id, cells) }))
			})
		}
		return result, err
	})
}

// smallCorner returns where in a leaf one of its 16 small ones lies, counted quarter by quarter.
func smallCorner(i int) (x, y int) { return (i>>1&2 | i&1) * smallSide, (i>>2&2 | i>>1&1) * smallSide }

// split returns cells as a square of small leaves.
func (e *editor) split(cells block, small []store.Leaf) store.ID {
	for i := range small {
		x, y := smallCorner(i)
		for row := 0; row < smallSide; row += 2 {
			var upper, lower uint64
			if uint8((cells[0][y+row]|cells[0][y+row+1])>>x) != 0 {
				upper, lower = cells.bytesAt(x, y+row), cells.bytesAt(x, y+row+1)
			}
			for column := range 4 {
				small[i][2*row+column] = uint32(uint16(upper>>(16*column))) | uint32(lower>>(16*column))<<16
			}
		}
	}
	ids := [16]store.ID(e.leaves([][]store.Leaf{small}))
	var quarters [4]store.ID
	for i := range quarters {
		quarters[i] = e.node([4]store.ID(ids[4*i:]))
	}
	return e.node(quarters)
}

// unsplit is the inverse of split.
func (e *editor) unsplit(id store.ID, cells block) store.ID {
	clear(cells)
	for i := range 16 {
		small := e.store.Children(e.store.Children(id).Quarters()[i/4]).Quarters()[i%4]
		if small == store.Empty {
			continue
		}
		x, y := smallCorner(i)
		blocks := e.store.Plane(small, 0)
		for row := range smallSide {
			var states uint64
			for column, four := range blocks[row/2*4:][:4] {
				states |= uint64(uint16(four>>(row%2*16))) << (16 * column)
			}
			if states != 0 {
				cells.addBytes(x, y+row, states)
			}
		}
	}
	return e.leaf(cells)
}
