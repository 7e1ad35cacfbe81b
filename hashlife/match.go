package hashlife

import (
	"errors"
	"fmt"
	"math/big"

	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/tree"
)

// Match returns a pattern, of p's rule and generation, with an Alive cell at the
// top-left corner of the box of each copy of shape in p. In a copy the shape's cells
// are live, whatever their states, and all other cells that touch them are dead. The
// edges of a grid play no part, nor do the shape's place, rule and Universe.
//
// It fails if shape is empty, or more than 4,000 cells wide or high. To find any
// orientation and phase, see package analysis.
func (p *Pattern) Match(shape *Pattern) (*Pattern, error) {
	corners, err := p.MatchEach([]*Pattern{shape})
	if err != nil {
		return nil, err
	}
	return corners[0], nil
}

// MatchEach is [Pattern.Match] for several shapes. A dozen of like size cost little more than one.
func (p *Pattern) MatchEach(shapes []*Pattern) (corners []*Pattern, err error) {
	var cells []tree.Tree
	for _, shape := range shapes {
		box, live := shape.Bounds()
		if !live {
			return nil, errors.New("the pattern to find is empty")
		}
		if num.Less(big.NewInt(tree.MaxShapeSide), num.Max(box.Width, box.Height)) {
			return nil, fmt.Errorf("the pattern to find is over the limit of %d cells across", tree.MaxShapeSide)
		}
		cells = append(cells, shape.world.Cells)
	}
	if cells, err = p.world.Cells.Match(p.ctx, cells); err != nil {
		return nil, p.universe.publicError(err)
	}
	for _, found := range cells {
		corners = append(corners, p.universe.pattern(p.world.With(found)))
	}
	return corners, nil
}
