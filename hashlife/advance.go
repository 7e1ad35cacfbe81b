package hashlife

import (
	"context"
	"errors"
	"math/big"
	"runtime"

	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/internal/step"
	"github.com/life/life/hashlife/internal/store"
	"github.com/life/life/hashlife/rule"
)

// Advance returns p as it is n generations later. It fails if n is negative,
// ctx ends, memory runs out, or cells lie off the rule's grid ([ErrOffGrid]).
// Work done before a failure is not lost: the Universe remembers it.
func (p *Pattern) Advance(ctx context.Context, n *big.Int) (*Pattern, error) {
	return p.AdvanceInSlices(ctx, n, nil)
}

// AdvanceInSlices is [Pattern.Advance] with progress. A jump that takes more
// than a moment goes on in slices, and reached is called, on the calling
// goroutine, with the pattern after each but the last. Slices aim to last from a
// second to half a minute, but grow beyond that if the whole is much faster so.
func (p *Pattern) AdvanceInSlices(ctx context.Context, n *big.Int, reached func(*Pattern)) (*Pattern, error) {
	if n = orZero(n); n.Sign() < 0 {
		return nil, errors.New("cannot advance by a negative number of generations")
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	switch {
	case p.rule.Grid().Bounded():
		return p.advanceOnGrid(ctx, n, reached)
	case reached != nil:
		return p.sliceOnPlane(ctx, n, reached)
	default:
		return p.advanceOnPlane(ctx, n)
	}
}

func (p *Pattern) law() step.Law {
	return step.Law{Rule: p.rule.WithGrid(rule.Grid{}), Odd: p.rule.Alternates() && p.generation.Bit(0) == 1}
}

// program returns the kernel whose first step is the one from p's generation.
func (p *Pattern) program() *kernel.Program { return p.universe.engine.Program(p.law()) }

// advanceOnPlane jumps as if the rule had no grid.
func (p *Pattern) advanceOnPlane(ctx context.Context, n *big.Int) (_ *Pattern, err error) {
	for done := new(big.Int); done.Cmp(n) < 0; {
		part := p.nextPart(difference(n, done), Level(done.BitLen()))
		if p, _, err = p.pass(ctx, part); err != nil {
			return nil, err
		}
		done.Add(done, part)
	}
	return p, nil
}

// nextPart returns the low binary digits of a count that one pass should take,
// after about 2^done generations of the same jump. A pass needs memory for all
// its digits at once. But it goes through every level of the pattern anyway, and
// takes little for the levels above one that stays small.
func (p *Pattern) nextPart(n *big.Int, done Level) *big.Int {
	const budgetPerDigit, fewestDigits = 256 << 10, 64
	digits := max(p.universe.budget/budgetPerDigit, fewestDigits)
	end := max(int64(n.TrailingZeroBits()), int64(p.tree.level)) + digits
	if end >= int64(n.BitLen()) || p.tree.level < done/2 {
		return n
	}
	return new(big.Int).Mod(n, Level(end).side())
}

// pass jumps n generations, at least 1, in one go. Even after an error, longest is the binary
// logarithm of the longest stretch of generations for which some part of the pattern was finished.
func (p *Pattern) pass(ctx context.Context, n *big.Int) (q *Pattern, longest int, err error) {
	later := p.WithGeneration(sum(p.generation, n))
	if p.Empty() {
		return later, 0, nil
	}
	u, t, species := p.universe, p.tree, p.rule.Species() == 2
	// The root's centre is a corner of squares of every size. Cells that straddle
	// it would lie in nine overlapping squares per level and not four, so it is put
	// beside the pattern. The result, the root's middle half, must hold all that light can reach.
	centre := t.corner.Sub(diagonal(t.level))
	level := levelFor(sum((t.level+1).side(), n)) + 2
	var root *store.Root
	err = u.edit(func(e *editor) {
		padded := e.reframe(t, centre.Sub(diagonal(level-1)), level).planes
		if species {
			padded = planes{e.zip(padded, level)}
		}
		root = e.writer.NewRoot(padded)
	})
	runtime.KeepAlive(p)
	if err != nil {
		return nil, 0, err
	}

	outcome, err := u.engine.Run(ctx, p.law(), root, store.Level(level), n)
	runtime.KeepAlive(root)
	if err != nil {
		return nil, outcome.Longest, u.publicError(err)
	}
	defer runtime.KeepAlive(outcome.Centre)
	q, err = later.derive(func(e *editor) tree {
		result := tree{outcome.Centre.Planes, level - 1, centre.Sub(diagonal(level - 2))}
		if species {
			result.planes = e.unzip(result.planes[0], result.level)
		}
		return result
	})
	return q, outcome.Longest, err
}
