package hashlife

import (
	"context"
	"math/big"
)

// StrideOnTree takes one stride of at most n generations, even on a grid that
// Advance would pack.
func (p *Pattern) StrideOnTree(ctx context.Context, n *big.Int) (*Pattern, error) {
	return newGridRun(ctx, p.rule).strideOnTree(p, n)
}
