package hashlife

import (
	"context"
	"math/big"
)

// StrideOnTree takes one stride of at most n generations, even on a grid that
// Advance would pack.
func (p *Pattern) StrideOnTree(ctx context.Context, n *big.Int) (*Pattern, error) {
	run := gridRun{ctx: ctx, grid: p.rule.Grid()}
	return run.strideOnTree(p, n)
}
