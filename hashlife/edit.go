package hashlife

import (
	"errors"
	"fmt"
	"math/big"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/grid"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/tree"
)

// Union returns the cells that are live in p or q. Where both are, q's state wins.
//
// Like all set operations, it keeps p's rule and generation, and takes q as [Pattern.Convert]
// would to that rule. It fails if that does, or if q belongs to another Universe.
func (p *Pattern) Union(q *Pattern) (*Pattern, error) { return p.combine(tree.Union, q) }

// Intersect returns the cells of p that are also live in q.
func (p *Pattern) Intersect(q *Pattern) (*Pattern, error) { return p.combine(tree.Intersect, q) }

// Xor returns the cells that are live in exactly one of p and q.
func (p *Pattern) Xor(q *Pattern) (*Pattern, error) { return p.combine(tree.Xor, q) }

// Changes returns the cells whose states in p and q differ. Each has its state in q,
// or in p if it is dead in q. Under a rule of two states that is [Pattern.Xor].
func (p *Pattern) Changes(q *Pattern) (*Pattern, error) { return p.combine(tree.Changes, q) }

// Minus returns the cells of p that are dead in q.
func (p *Pattern) Minus(q *Pattern) (*Pattern, error) { return p.combine(tree.Minus, q) }

func (p *Pattern) combine(op tree.Operation, q *Pattern) (*Pattern, error) {
	if p.universe != q.universe {
		return nil, errors.New("the patterns belong to different universes")
	}
	q, err := q.WithContext(p.ctx).Convert(p.Rule())
	if err != nil {
		return nil, err
	}
	return p.holding(p.world.Cells.Combine(p.ctx, op, q.world.Cells))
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
	if inside, err = p.holding(grid.Clip(p.ctx, p.world.Cells, p.Rule().Grid(), 0)); err != nil || p.onGrid() {
		return inside, new(big.Int), err
	}
	return inside, num.Sub(p.world.Cells.Population(), inside.world.Cells.Population()), nil
}

func (p *Pattern) onGrid() bool { return grid.Clearance(p.world.Cells, p.Rule().Grid()) >= 0 }

// Orient returns p turned or mirrored, with the top-left corner of its bounding box where it was.
func (p *Pattern) Orient(o Orientation) (*Pattern, error) {
	if int(o) >= len(orientations) {
		return nil, fmt.Errorf("unknown orientation %d", o)
	}
	turned, err := p.world.Cells.Move(p.ctx, geom.Motion{Turn: orientations[o]})
	return p.holding(turned.Shift(p.world.Cells.Bounds().Corner().Sub(turned.Bounds().Corner())), err)
}
