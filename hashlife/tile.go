package hashlife

import (
	"context"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/tree"
	"github.com/life/life/hashlife/rule"
)

// Rectangle returns a pattern whose live cells fill a box, as generation 0. It costs the logarithm of the size.
func (u *Universe) Rectangle(r rule.Rule, box Rect) (*Pattern, error) {
	return u.Empty(r).holding(u.workspace.Solid(context.Background(), geom.Rect(box)))
}

// Tile returns a copy of p for each live cell i,j of layout, moved by i times pitch.X and j times
// pitch.Y. Either may be negative, or 0. Where copies overlap the higher state wins, except that under
// History and Super a live cell covers a mark. It keeps p's rule and generation.
//
// The cost follows the distinct squares of the layout and of the result. Those are fewest
// if each pitch is a power of two.
func (p *Pattern) Tile(layout *Pattern, pitch Point) (*Pattern, error) {
	places, err := p.WithRule(rule.Rule{}).operand(p.ctx, layout)
	if err != nil {
		return nil, err
	}
	return p.byLayers(func(layer func(tree.Tree) tree.Tree) (tree.Tree, error) {
		return layer(p.world.Cells).Tile(p.ctx, places, geom.Point(pitch))
	})
}

// Convolve returns a copy of p moved by each live cell of q. It is [Pattern.Tile] with a pitch of 1,1.
func (p *Pattern) Convolve(q *Pattern) (*Pattern, error) { return p.Tile(q, Pt(1, 1)) }

// Grow returns p with all the cells that lie within so many rows and columns of it.
func (p *Pattern) Grow(margin int64) (*Pattern, error) {
	square, err := p.universe.Rectangle(rule.Rule{}, Box(0, 0, 1, 1).Grow(margin))
	if err != nil {
		return nil, err
	}
	return p.Convolve(square)
}

// Placements returns a cell for each move that would put a live cell of q on one of p, as a pattern of Life.
// To find where a catalyst would touch a reaction, [Pattern.Grow] either by 2 first.
func (p *Pattern) Placements(q *Pattern) (*Pattern, error) {
	life := p.WithRule(rule.Rule{})
	fixed, err := life.operand(p.ctx, p)
	if err != nil {
		return nil, err
	}
	moving, err := life.operand(p.ctx, q)
	if err == nil {
		moving, err = moving.Move(p.ctx, geom.Motion{Turn: geom.Rotate180})
	}
	if err != nil {
		return nil, p.universe.publicError(err)
	}
	return life.holding(fixed.Tile(p.ctx, moving, geom.Pt(1, 1)))
}
