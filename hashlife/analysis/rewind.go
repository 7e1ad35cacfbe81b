package analysis

import (
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/algebra"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/prove"
	"github.com/life/life/hashlife/internal/recur"
)

// Rewind returns p as it was n generations earlier. p must repeat from its own
// generation on, or be [Objects] that each do, such as the gliders of a synthesis.
// Those must get to where they are without disturbing each other. Anything else is an
// error, as are marks, walls and a negative n.
//
// A generation that would be negative becomes 0, or 1 if that keeps the phase of a
// flashing background.
func Rewind(ctx context.Context, p *hashlife.Pattern, n *big.Int) (*hashlife.Pattern, error) {
	n = num.OrZero(n)
	if n.Sign() < 0 {
		return nil, errors.New("cannot go back by a negative number of generations")
	}
	return algebra.Do(ctx, func(ops *algebra.Ops) (pattern, error) {
		live := ops.Unmarked(p)
		if !live.Equal(p) {
			return nil, errors.New("marks and walls cannot be run backwards")
		}
		earlier, err := rewind(ops, live, n)
		if err != nil {
			return nil, err
		}
		return earlier.WithRule(p.Rule()), nil
	})
}

func rewind(ops *algebra.Ops, p pattern, n *big.Int) (pattern, error) {
	parts := repeatingParts(ops, p)
	if parts == nil {
		found := prove.Search(ops, p, prove.Options{}).Parts
		if len(found) != 1 || !recur.Repeats(ops, p, found[0].Motion) {
			return nil, errors.New("only still lifes, oscillators and spaceships can be run backwards")
		}
		parts = []recur.Cycle{{Pattern: p, Motion: found[0].Motion}}
	}
	generation := num.Sub(p.Generation(), n)
	earlier, _ := recur.Assemble(ops, parts, generation)
	if generation.Sign() < 0 {
		generation = num.Mod(generation, big.NewInt(2))
		if !p.Rule().Alternates() {
			generation = new(big.Int)
		}
	}
	earlier = earlier.WithGeneration(generation)
	if len(parts) > 1 && !ops.Jump(earlier, n).Equal(p) {
		return nil, errors.New("its objects would have met on the way, so it cannot be run backwards that far")
	}
	return earlier, nil
}

// repeatingParts returns the objects of a small pattern on the plane, united by
// their motion, or nil unless there are several motions and nothing is active.
func repeatingParts(ops *algebra.Ops, p pattern) (parts []recur.Cycle) {
	const mostCells = 1 << 18
	if algebra.Bounded(p) || p.Rule().States() > 2 || !algebra.Separable(p) || num.Less(big.NewInt(mostCells), p.Population()) {
		return nil
	}
	for origin, each := range takeApart(ops, p) {
		if each.active() {
			return nil
		}
		object := algebra.Moved(ops.Build(p, slices.Values(each.cells)), origin)
		parts = recur.Merged(ops, append(parts, recur.Cycle{Pattern: object, Motion: each.behaviour.Motion}))
	}
	if !recur.SeveralCycles(ops, parts) {
		return nil
	}
	return parts
}
