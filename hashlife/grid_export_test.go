package hashlife

import (
	"context"
	"math/big"

	"github.com/life/life/hashlife/internal/grid"
)

// StrideOnTree takes one stride of at most n generations, even on a grid that
// Advance would pack.
func (p *Pattern) StrideOnTree(ctx context.Context, n *big.Int) (*Pattern, error) {
	next, err := grid.New(p.universe.engine, p.Rule()).StepOnTree(ctx, p.world, n)
	return p.universe.pattern(next.World), err
}
