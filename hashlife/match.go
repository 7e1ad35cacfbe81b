package hashlife

import (
	"errors"
	"fmt"
	"math/big"

	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/tree"
)

// Match returns a live cell for each copy of shape in p, at the top-left corner of
// the copy's box. In a copy the shape's cells are not dead, whatever their state,
// and all other cells that touch them are. The edges of a grid play no part.
//
// It fails if shape is empty, or more than 4,000 cells wide or high. To find any
// orientation and phase, see package analysis.
func (p *Pattern) Match(shape *Pattern) (*Pattern, error) {
	box, live := shape.Bounds()
	if !live {
		return nil, errors.New("the pattern to find is empty")
	}
	if num.Less(big.NewInt(tree.MaxShapeSide), num.Max(box.Width, box.Height)) {
		return nil, fmt.Errorf("the pattern to find is over the limit of %d cells across", tree.MaxShapeSide)
	}
	return p.holding(p.world.Cells.Match(p.ctx, shape.world.Cells))
}
