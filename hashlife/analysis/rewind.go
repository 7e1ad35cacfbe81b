package analysis

import (
	"context"
	"errors"
	"fmt"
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
// error, which names the place if it can. So are marks, walls and a negative n.
//
// A generation that would be negative becomes 0, or 1 if that keeps the phase of a
// flashing background.
func Rewind(ctx context.Context, p *hashlife.Pattern, n *big.Int) (*hashlife.Pattern, error) {
	n = num.OrZero(n)
	if n.Sign() < 0 {
		return nil, errors.New("cannot go back by a negative number of generations")
	}
	return algebra.Do(ctx, func(ops *algebra.Ops) (pattern, error) { return rewind(ops, p, n) })
}

func rewind(ops *algebra.Ops, given pattern, n *big.Int) (pattern, error) {
	p := ops.Unmarked(given)
	if !p.Equal(given) {
		return nil, errors.New("marks and walls cannot be run backwards")
	}
	parts, active := repeatingParts(ops, p)
	if parts == nil {
		found := prove.Search(ops, p, prove.Options{}).Parts
		if len(found) != 1 || !recur.Repeats(ops, p, found[0].Motion) {
			place := ""
			if active != nil {
				place = fmt.Sprintf(", which the %v x %v cells at %v are not,", active.Width, active.Height, active.Corner())
			}
			return nil, fmt.Errorf("only still lifes, oscillators and spaceships%s can be run backwards", place)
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
		place, ago := meeting(ops, parts, n)
		return nil, fmt.Errorf("its objects would have met on the way, near %v in generation -%v, so it cannot be run backwards that far", place, ago)
	}
	return earlier.WithRule(given.Rule()), nil
}

// meeting returns where parts disturb each other, if they set out n generations ago, and how long ago that is.
func meeting(ops *algebra.Ops, parts []recur.Cycle, n *big.Int) (place hashlife.Point, ago *big.Int) {
	now := parts[0].Pattern.Generation()
	start, _ := recur.Assemble(ops, parts, num.Sub(now, n))
	met := ops.FirstWhere(start, now, func(p pattern) bool { return !recur.ConsistsOf(ops, p, parts) })
	wrong := met
	for _, part := range parts {
		wrong = ops.Xor(wrong, recur.PhaseAt(ops, part, met.Generation()))
	}
	return hashlife.Point(ops.FirstCell(wrong)), num.Sub(now, met.Generation())
}

// repeatingParts returns the objects of a small pattern on the plane, united by their motion, or
// nil unless there are several motions and nothing is active. If something is, it returns its box.
func repeatingParts(ops *algebra.Ops, p pattern) (parts []recur.Cycle, active *hashlife.Rect) {
	const mostCells = 1 << 18
	if algebra.Bounded(p) || p.Rule().States() > 2 || !algebra.Separable(p) || num.Less(big.NewInt(mostCells), p.Population()) {
		return nil, nil
	}
	for origin, each := range takeApart(ops, p) {
		if each.active() {
			return nil, new(each.placed(origin, p.Generation()).Bounds)
		}
		object := algebra.Moved(ops.Build(p, slices.Values(each.cells)), origin)
		parts = recur.Merged(ops, append(parts, recur.Cycle{Pattern: object, Motion: each.behaviour.Motion}))
	}
	if !recur.SeveralCycles(ops, parts) {
		return nil, nil
	}
	return parts, nil
}
