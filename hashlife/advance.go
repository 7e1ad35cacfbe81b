package hashlife

import (
	"context"
	"errors"
	"math/big"

	"github.com/life/life/hashlife/internal/choose"
	"github.com/life/life/hashlife/internal/grid"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/pace"
	"github.com/life/life/hashlife/internal/world"
)

// ErrOffGrid is the error of advancing a Pattern that has live cells outside its
// rule's bounded grid. [Pattern.Center] and [Pattern.Wrap] move them onto it, and [Pattern.Clip] drops them.
var ErrOffGrid = errors.New("the pattern has cells outside its rule's grid")

// Advance returns p as it is n generations later. It fails if n is negative,
// ctx ends, memory runs out, or cells lie off the rule's grid ([ErrOffGrid]).
// The Universe remembers what Hashlife worked out before a failure, but not steps through chaos.
func (p *Pattern) Advance(ctx context.Context, n *big.Int) (*Pattern, error) {
	return p.AdvanceInSlices(ctx, n, nil)
}

// Step is [Pattern.Advance] for a count that fits a word. To be able to stop it, use [Pattern.WithContext].
func (p *Pattern) Step(n int64) (*Pattern, error) { return p.Advance(p.ctx, big.NewInt(n)) }

// AdvanceInSlices is [Pattern.Advance] with progress. A jump that takes more
// than a moment goes on in slices, and reached is called, on the calling
// goroutine, with the pattern after each but the last, and before
// any failure with the furthest one that it has not seen. Slices aim to last from a
// second to half a minute, but grow beyond that if the whole is much faster so.
func (p *Pattern) AdvanceInSlices(ctx context.Context, n *big.Int, reached func(*Pattern)) (*Pattern, error) {
	n = num.OrZero(n)
	if n.Sign() < 0 {
		return nil, errors.New("cannot advance by a negative number of generations")
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if !p.onGrid() {
		return nil, ErrOffGrid
	}
	if p.Rule().FillsSpace() {
		return p.advanceFilling(ctx, n, reached)
	}
	u := p.universe
	later, done, err := u.chooser.Shortcut(ctx, p.world, n)
	if !done {
		var report func(world.World)
		if reached != nil {
			report = func(w world.World) { reached(u.pattern(w)) }
		}
		later, err = pace.Run(ctx, u.stepperFor(p.world, n), p.world, n, report)
	}
	if err != nil {
		return nil, u.publicError(err)
	}
	return u.pattern(later), nil
}

// stepperFor returns the way to take w through n generations. On the plane, that goes on choosing as it runs.
func (u *Universe) stepperFor(w world.World, n *big.Int) world.Stepper {
	if w.Rule.Grid().Bounded() {
		u.chooser.Used.Add(choose.Grid)
		return grid.New(u.engine, w.Rule)
	}
	return u.chooser.Stepper(w, n)
}
