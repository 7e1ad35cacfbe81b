package tree

import (
	"context"
	"math/big"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/store"
)

// Evolve returns the cells that step makes of t, in so many planes. Step is given
// a square that holds t, and returns its middle half, which has room for all within reach of t.
func (t Tree) Evolve(ctx context.Context, reach *big.Int, planes int, step func(store.ID, geom.Level) (*store.Root, error)) (Tree, error) {
	centre, level := t.paddingFor(reach)
	padded, result := t, t
	defer t.doneReading()
	err := t.workspace.edit(ctx, func(e *editor) {
		e.descend(level)
		padded.root = e.writer.NewRoot(e.reframe(t.frame, centre.Sub((level - 1).Diagonal()), level).id)
	})
	defer padded.doneReading()
	if err == nil {
		result.root, err = step(padded.root.ID, level)
	}
	if err != nil {
		return t.workspace.Empty(), err
	}
	// What has been worked out is worth the little that is left to do.
	return result.derive(context.WithoutCancel(ctx), func(*editor) frame {
		return frame{id: result.root.ID, level: level - 1, corner: centre.Sub((level - 2).Diagonal()), planes: planes}
	})
}

// paddingFor returns a square whose middle half has room for all within reach of t.
func (t Tree) paddingFor(reach *big.Int) (centre geom.Point, level geom.Level) {
	// The root's centre is a corner of squares of every size. Cells that straddle
	// it would lie in nine overlapping squares per level and not four, so it is put beside the pattern.
	return t.corner.Sub(t.level.Diagonal()), geom.LevelFor(num.Add((t.level+1).Side(), reach)) + 2
}

// EvolveParts is [Tree.Evolve] for cells of one plane, and a step that takes and returns a
// square in two parts. The result remembers its parts; any other tree has all cells in the first.
func (t Tree) EvolveParts(ctx context.Context, reach *big.Int, step func([2]store.ID, geom.Level) ([2]*store.Root, error)) (Tree, error) {
	parts := [2]Tree{t, t.workspace.Empty()}
	if kept := t.measures.parts; kept != nil {
		parts = [2]Tree{kept[0].Shift(t.corner), kept[1].Shift(t.corner)}
	}
	centre, level := t.paddingFor(reach)
	var padded, roots [2]*store.Root
	defer func() {
		for i, part := range parts {
			part.doneReading()
			t.workspace.store.DoneReading(padded[i])
		}
	}()
	err := t.workspace.edit(ctx, func(e *editor) {
		e.descend(level)
		for i, part := range parts {
			padded[i] = e.writer.NewRoot(e.reframe(part.frame, centre.Sub((level - 1).Diagonal()), level).id)
		}
	})
	if err == nil {
		roots, err = step([2]store.ID{padded[0].ID, padded[1].ID}, level)
	}
	if err != nil {
		return t.workspace.Empty(), err
	}
	// The parts are not trimmed, so they keep the lattice of the whole.
	var later [2]Tree
	for i, root := range roots {
		later[i] = Tree{frame{id: root.ID, level: level - 1, corner: centre.Sub((level - 2).Diagonal()), planes: 1}, t.workspace, root, new(measures)}
	}
	whole, err := later[0].Combine(context.WithoutCancel(ctx), Union, later[1])
	if err == nil && !later[1].Empty() {
		for i := range later {
			later[i].corner = later[i].corner.Sub(whole.corner)
		}
		whole.measures.parts = &later
	}
	return whole, err
}
