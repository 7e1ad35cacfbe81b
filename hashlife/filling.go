package hashlife

import (
	"context"
	"fmt"
	"math/big"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/tree"
	"github.com/life/life/hashlife/internal/world"
	"github.com/life/life/hashlife/rule"
)

// advanceFilling is [Pattern.AdvanceInSlices] under a rule that fills empty space. Every stepper
// needs that to stay empty, so the whole grid is occupied and run by [rule.Rule.Raised].
func (p *Pattern) advanceFilling(ctx context.Context, n *big.Int, reached func(*Pattern)) (*Pattern, error) {
	r, g := p.Rule(), p.Rule().Grid()
	if g.Width == 0 || g.Height == 0 {
		return nil, fmt.Errorf("the rule %v fills empty space, so it needs a finite grid", r)
	}
	raised, err := p.withStatesMoved(ctx, r.Raised(), +1)
	if err != nil {
		return nil, err
	}
	x, y := g.Corner()
	cells, err := p.universe.workspace.Solid(ctx, geom.Rect(Box(x, y, g.Width, g.Height)))
	if err == nil {
		cells, err = cells.Combine(ctx, tree.Union, raised.world.Cells)
	}
	if raised, err = raised.holding(cells, err); err != nil {
		return nil, err
	}
	var report func(*Pattern)
	if reached != nil {
		report = func(q *Pattern) { // which is also called once ctx has ended
			if lowered, err := q.withStatesMoved(context.WithoutCancel(ctx), r, -1); err == nil {
				reached(lowered)
			}
		}
	}
	later, err := raised.AdvanceInSlices(ctx, n, report)
	if err != nil {
		return nil, err
	}
	return later.withStatesMoved(ctx, r, -1)
}

// withStatesMoved returns p under r, with a number added to the state of each occupied cell.
func (p *Pattern) withStatesMoved(ctx context.Context, r rule.Rule, by int) (*Pattern, error) {
	var to [256]tree.State
	for state := 1; state < p.Rule().States(); state++ {
		to[state] = tree.State(state + by)
	}
	return p.universe.Empty(r).WithGeneration(p.world.Generation).holding(p.world.Cells.Translate(ctx, world.Planes(r), &to))
}
