package tree

import (
	"context"
	"math/big"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/store"
)

// Tile returns a copy of t for each cell i,j of layout, moved by i times pitch.X and j times pitch.Y.
// Where copies overlap, the higher state wins.
func (t Tree) Tile(ctx context.Context, layout Tree, pitch geom.Point) (Tree, error) {
	var flip geom.Orientation
	if num.Less(pitch.X, nil) {
		flip, pitch.X = flip|geom.FlipX, num.Neg(pitch.X)
	}
	if num.Less(pitch.Y, nil) {
		flip, pitch.Y = flip|geom.FlipY, num.Neg(pitch.Y)
	}
	layout, err := layout.Narrow(1).Move(ctx, geom.Motion{Turn: flip})
	if err != nil || t.Empty() || layout.Empty() {
		return t.workspace.Empty(), err
	}
	if t.planes == 1 && pitch.Equal(geom.Pt(1, 1)) && num.Less(t.Population(), layout.Population()) {
		t, layout = layout, t // which gives the same cells in fewer unions
	}
	defer layout.doneReading()
	end := t.ownBounds().End()
	return t.derive(ctx, func(e *editor) frame {
		c := tiler{editor: e, shape: e.reframe(t.frame, t.corner, t.level)}
		c.plan(end, pitch, layout.level)
		if e.err != nil {
			return emptyFrame()
		}
		corner := t.corner.Add(geom.Point{X: num.Mul(layout.corner.X, pitch.X), Y: num.Mul(layout.corner.Y, pitch.Y)})
		return frame{id: c.ofSquare(layout.id, layout.level), level: c.scales[layout.level].level, corner: corner, planes: t.planes}
	})
}

// A tiler works out the copies for each distinct square of a layout, from those for its quarters.
// The copies for all squares of one size lie in squares of one size, and are joined by the same four moves.
type tiler struct {
	*editor
	shape  frame
	scales []scale // by the level of the layout's square
	known  memo[store.ID, store.ID]
}

type scale struct {
	level    geom.Level // of the square that holds the copies
	quarters [4]placement
}

// A placement adds the copies for one quarter.
type placement struct {
	merger
	slot int // where they lie in a view of the whole
}

// plan sets the scales, for a shape whose cells lie before end.
func (c *tiler) plan(end, pitch geom.Point, top geom.Level) {
	c.scales = []scale{{level: c.shape.level}}
	aligned := memo[[2]store.ID, store.ID]{}
	for below := c.shape.level; geom.Level(len(c.scales)) <= top && !c.failed(); {
		end = end.Add(pitch)
		s := scale{level: max(below, geom.LevelFor(num.Max(end.X, end.Y)))}
		for i := range s.quarters {
			move := geom.Point{X: num.Scale(pitch.X, int64(i&1)), Y: num.Scale(pitch.Y, int64(i>>1))}
			l, _ := frame{level: below, corner: move, planes: c.shape.planes}.view(c.store, origin, s.level)
			m := merger{copier: copier{editor: c.editor, lens: l}, op: overlay, aligned: aligned, buffer: c.buffer[:c.shape.planes]}
			s.quarters[i] = placement{m, move.X.Sign() + 2*move.Y.Sign()}
		}
		const bytesPerScale = 8 << 10 // with its share of the stack
		c.charge(bytesPerScale + 4*int64(s.level))
		c.descend(s.level - below)
		c.scales, below, pitch = append(c.scales, s), s.level, pitch.Times(big.NewInt(2))
	}
}

// ofSquare returns the copies for a square of the layout.
func (c *tiler) ofSquare(id store.ID, level geom.Level) store.ID {
	copies, ok := c.known[id]
	if ok || id == store.Empty || c.failed() {
		return copies
	}
	if level == leafLevel {
		copies = c.ofCells(c.store.Plane(id, 0), 0, 0, level)
	} else {
		for i, child := range c.store.Children(id).Quarters() {
			copies = c.add(copies, c.ofSquare(child, level-1), i, level)
		}
	}
	c.known.add(&c.account, id, copies)
	return copies
}

// ofCells is ofSquare for part of a leaf. The mergers' memos spare it the work of parts that recur.
func (c *tiler) ofCells(leaf *store.Leaf, x, y int, level geom.Level) (copies store.ID) {
	var columns uint32
	for _, row := range leaf[y:][:1<<level] {
		columns |= row
	}
	if columns>>x<<(leafSide-1<<level) == 0 {
		return store.Empty
	} else if level == 0 {
		return c.shape.id
	}
	for i := range 4 {
		copies = c.add(copies, c.ofCells(leaf, x+i&1<<(level-1), y+i>>1<<(level-1), level-1), i, level)
	}
	return copies
}

// add puts the copies for a quarter among those for the whole square.
func (c *tiler) add(whole, part store.ID, quarter int, level geom.Level) store.ID {
	s := &c.scales[level]
	p := &s.quarters[quarter]
	var view [4]store.ID
	view[p.slot] = part
	return p.merge(whole, store.QuadOf(view), s.level)
}

// Solid returns a rectangle of cells of state 1.
func (f *Workspace) Solid(ctx context.Context, r geom.Rect) (Tree, error) {
	if r.Empty() {
		return f.empty, nil
	}
	return f.empty.derive(ctx, func(e *editor) frame {
		e.descend(r.Level())
		return e.solid(r, 1)
	})
}
