package hashlife

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/grid"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/tree"
	"github.com/life/life/hashlife/internal/world"
	"github.com/life/life/hashlife/rule"
)

// Union returns the cells that are occupied in p or q. Where both are, q's state wins.
//
// Like all set operations, it keeps p's rule and generation, and takes q as [Pattern.Convert]
// would to that rule. It fails if that does, or if q belongs to another Universe.
//
// Under History and Super, Union, Intersect, Xor and Minus let live cells meet only live cells,
// and marks only marks. A live cell then covers a mark, so that marks never change which cells live.
func (p *Pattern) Union(q *Pattern) (*Pattern, error) { return p.combineLayers(tree.Union, q) }

// Intersect returns the cells of p that are also occupied in q.
func (p *Pattern) Intersect(q *Pattern) (*Pattern, error) { return p.combineLayers(tree.Intersect, q) }

// Xor returns the cells that are occupied in exactly one of p and q.
func (p *Pattern) Xor(q *Pattern) (*Pattern, error) { return p.combineLayers(tree.Xor, q) }

// Minus returns the cells of p that are dead in q.
func (p *Pattern) Minus(q *Pattern) (*Pattern, error) { return p.combineLayers(tree.Minus, q) }

// Paint is [Pattern.Union], except that a mark of q covers even a live cell of p.
func (p *Pattern) Paint(q *Pattern) (*Pattern, error) { return p.combine(tree.Union, q) }

// Changes returns the cells whose states in p and q differ. Each has its state in q,
// or in p if it is dead in q. Under a rule of two states that is [Pattern.Xor].
func (p *Pattern) Changes(q *Pattern) (*Pattern, error) { return p.combine(tree.Changes, q) }

func (p *Pattern) combine(op tree.Operation, q *Pattern) (*Pattern, error) {
	cells, err := p.operand(p.ctx, q)
	if err != nil {
		return nil, err
	}
	return p.holding(p.world.Cells.Combine(p.ctx, op, cells))
}

// combineLayers is combine with any marks kept apart from the live cells.
func (p *Pattern) combineLayers(op tree.Operation, q *Pattern) (*Pattern, error) {
	cells, err := p.operand(p.ctx, q)
	if err != nil {
		return nil, err
	}
	return p.byLayers(func(layer func(tree.Tree) tree.Tree) (tree.Tree, error) {
		return layer(p.world.Cells).Combine(p.ctx, op, layer(cells))
	})
}

// byLayers makes an edit to the marks of p's rule, if it has any, and then to the live cells, and lays those over the marks.
// The edit calls layer for the part of a tree that it is to work on.
func (p *Pattern) byLayers(edit func(layer func(tree.Tree) tree.Tree) (tree.Tree, error)) (*Pattern, error) {
	r := &p.world.Rule
	if !r.Marked() {
		return p.holding(edit(func(t tree.Tree) tree.Tree { return t }))
	}
	var layers [2]tree.Tree // the marks have even states, and the live cells odd ones
	for parity := range layers {
		var only [256]tree.State
		for state := parity; state < r.States(); state += 2 {
			only[state] = tree.State(state)
		}
		var layerErr, editErr error
		layers[parity], editErr = edit(func(t tree.Tree) tree.Tree {
			part, err := t.Translate(p.ctx, world.Planes(*r), &only)
			layerErr = cmp.Or(layerErr, err)
			return part
		})
		if err := cmp.Or(layerErr, editErr); err != nil {
			return nil, p.universe.publicError(err)
		}
	}
	return p.holding(layers[0].Combine(p.ctx, tree.Union, layers[1]))
}

// operand returns the cells of q under p's rule.
func (p *Pattern) operand(ctx context.Context, q *Pattern) (tree.Tree, error) {
	if p.universe != q.universe {
		return tree.Tree{}, errors.New("the patterns belong to different universes")
	}
	if q.world.Rule == p.world.Rule {
		return q.world.Cells, nil
	}
	q, err := q.WithContext(ctx).Convert(p.Rule())
	if err != nil {
		return tree.Tree{}, err
	}
	return q.world.Cells, nil
}

// Crop returns the cells of p that lie in r.
func (p *Pattern) Crop(r Rect) (*Pattern, error) {
	return p.holding(p.world.Cells.Crop(p.ctx, geom.Rect(r)))
}

// Erase returns the cells of p that lie outside r.
func (p *Pattern) Erase(r Rect) (*Pattern, error) {
	return p.holding(p.world.Cells.Erase(p.ctx, geom.Rect(r)))
}

// Clip returns the cells that lie on the rule's grid, and the number that do not.
// Nothing else drops cells for being off the grid.
func (p *Pattern) Clip() (inside *Pattern, dropped *big.Int, err error) {
	inside, err = p.holding(grid.Clip(p.ctx, p.world.Cells, p.Rule().Grid(), 0))
	if err != nil || p.onGrid() {
		return inside, new(big.Int), err
	}
	return inside, num.Sub(p.world.Cells.Population(), inside.world.Cells.Population()), nil
}

// Wrap returns p with every cell on its rule's grid: on a torus, what lies past an edge comes round.
// It fails with [ErrOffGrid] if p is larger than the torus, or has cells off a grid of another kind.
func (p *Pattern) Wrap() (*Pattern, error) {
	if p.onGrid() {
		return p.holding(p.world.Cells, nil)
	}
	g, box := p.Rule().Grid(), p.world.Cells.Bounds()
	if g.Topology != rule.Torus || !grid.Holds(g, box) {
		return nil, fmt.Errorf("%w: its box is %v x %v at %v, and the rule is %v", ErrOffGrid, box.Width, box.Height, Point(box.Corner()), p.Rule())
	}
	return p.holding(grid.Wrap(p.ctx, p.world.Cells, g))
}

// Center returns p with its box in the middle of its rule's grid, if any cell lies off that.
// Along an unbounded axis it stays where it is. Cells may still lie off a grid that is too small.
func (p *Pattern) Center() *Pattern {
	if p.onGrid() {
		return p
	}
	g, box := p.Rule().Grid(), p.world.Cells.Bounds()
	move := func(size int64, from, length *big.Int) *big.Int {
		if size == 0 {
			return nil
		}
		return num.Neg(num.Add(from, num.Half(length)))
	}
	return p.Shift(Point{move(g.Width, box.X, box.Width), move(g.Height, box.Y, box.Height)})
}

func (p *Pattern) onGrid() bool {
	g := p.world.Rule.Grid()
	return !g.Bounded() || grid.Clearance(p.world.Cells, g) >= 0
}

// Orient returns p turned or mirrored, with the top-left corner of its bounding box where it was.
func (p *Pattern) Orient(o Orientation) (*Pattern, error) {
	if o > AntiTranspose {
		return nil, fmt.Errorf("unknown orientation %d", o)
	}
	turned, err := p.world.Cells.Move(p.ctx, geom.Motion{Turn: geom.Numbered[o]})
	return p.holding(turned.Shift(p.world.Cells.Bounds().Corner().Sub(turned.Bounds().Corner())), err)
}
