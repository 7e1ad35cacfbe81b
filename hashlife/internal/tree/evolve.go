package tree

import (
	"cmp"
	"context"
	"math/big"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/store"
)

// Evolve returns the cells that step makes of t, in so many planes. Step is given
// a square that holds t, and returns its middle half, which has room for all within reach of t.
func (t Tree) Evolve(ctx context.Context, reach *big.Int, planes int, step func(store.ID, geom.Level) (*store.Root, error)) (Tree, error) {
	padded, err := t.padded(ctx, t, reach)
	if err != nil {
		return t.workspace.Empty(), err
	}
	defer padded.doneReading()
	root, err := step(padded.id, padded.level)
	if err != nil {
		return t.workspace.Empty(), err
	}
	// What has been worked out is worth the little that is left to do.
	later := padded.middle(root, planes)
	return later.derive(context.WithoutCancel(ctx), func(*editor) frame { return later.frame })
}

// padded returns some of t's cells in a square whose middle half has room for all within reach of t.
func (t Tree) padded(ctx context.Context, part Tree, reach *big.Int) (Tree, error) {
	defer part.doneReading()
	// The root's centre is a corner of squares of every size. Cells that straddle
	// it would lie in nine overlapping squares per level and not four, so it is put beside the pattern.
	centre, level := t.corner.Sub(t.level.Diagonal()), geom.LevelFor(num.Add((t.level+1).Side(), reach))+2
	padded := t.workspace.Empty()
	err := t.workspace.edit(ctx, func(e *editor) {
		e.descend(level)
		padded.frame = e.reframe(part.frame, centre.Sub((level - 1).Diagonal()), level)
		padded.root = e.writer.NewRoot(padded.id)
	})
	return padded, err
}

// middle returns a square that takes the place of t's middle half.
func (t Tree) middle(root *store.Root, planes int) Tree {
	return Tree{frame{id: root.ID, level: t.level - 1, corner: t.corner.Add((t.level - 2).Diagonal()), planes: planes}, t.workspace, root, new(measures)}
}

// EvolveParts is [Tree.Evolve] for cells of one plane, and a step that takes and returns a
// square in two parts. The result remembers its parts; any other tree has all cells in the first.
func (t Tree) EvolveParts(ctx context.Context, reach *big.Int, step func([2]store.ID, geom.Level) ([2]*store.Root, error)) (Tree, error) {
	parts := [2]Tree{t, t.workspace.Empty()}
	if kept := t.measures.parts; kept != nil {
		parts = [2]Tree{kept[0].Shift(t.corner), kept[1].Shift(t.corner)}
	}
	forth, forthErr := t.padded(ctx, parts[0], reach)
	defer forth.doneReading()
	back, backErr := t.padded(ctx, parts[1], reach)
	defer back.doneReading()
	if err := cmp.Or(forthErr, backErr); err != nil {
		return t.workspace.Empty(), err
	}
	roots, err := step([2]store.ID{forth.id, back.id}, forth.level)
	if err != nil {
		return t.workspace.Empty(), err
	}
	// The parts are not trimmed, so they keep the lattice of the whole.
	later := [2]Tree{forth.middle(roots[0], 1), back.middle(roots[1], 1)}
	whole, err := later[0].Combine(context.WithoutCancel(ctx), Union, later[1])
	if err == nil && !later[1].Empty() {
		for i := range later {
			later[i].corner = later[i].corner.Sub(whole.corner)
		}
		whole.measures.parts = &later
	}
	return whole, err
}
