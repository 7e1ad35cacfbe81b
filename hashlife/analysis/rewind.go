package analysis

import (
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/num"
)

// Rewind returns p as it was n generations earlier. p must repeat from its own
// generation on, or be [Objects] that each do, such as the gliders of a synthesis.
// Those must get to where they are without disturbing each other. Anything else is an
// error, as are marks, walls and a negative n.
//
// A generation that would be negative becomes 0, or 1 if that keeps the phase of a
// flashing background.
func Rewind(ctx context.Context, p *hashlife.Pattern, n *big.Int) (_ *hashlife.Pattern, err error) {
	if n = num.OrZero(n); n.Sign() < 0 {
		return nil, errors.New("cannot go back by a negative number of generations")
	}
	c := &calc{ctx: ctx}
	defer c.finish(&err)
	if marked(p) {
		live := c.unmarked(p)
		if !live.Equal(p) {
			return nil, errors.New("marks and walls cannot be run backwards")
		}
		return must(Rewind(ctx, live, n)).WithRule(p.Rule()), nil
	}
	parts := c.repeatingParts(p)
	if parts == nil {
		f := newSearch(c, p, Options{}).run()
		if len(f.parts) != 1 || !c.repeats(p, f.parts[0].motion) {
			return nil, errors.New("only still lifes, oscillators and spaceships can be run backwards")
		}
		parts = []cycle{{p, f.parts[0].motion}}
	}
	generation := num.Sub(p.Generation(), n)
	earlier, _ := c.assemble(parts, generation)
	if generation.Sign() < 0 {
		if generation = num.Mod(generation, big.NewInt(2)); !p.Rule().Alternates() {
			generation = new(big.Int)
		}
	}
	if earlier = earlier.WithGeneration(generation); len(parts) > 1 && !c.jump(earlier, n).Equal(p) {
		return nil, errors.New("its objects would have met on the way, so it cannot be run backwards that far")
	}
	return earlier, nil
}

// repeatingParts returns the objects of a small pattern on the plane, united by
// their motion, or nil unless there are several motions and nothing is active.
func (c *calc) repeatingParts(p pattern) (parts []cycle) {
	const mostCells = 1 << 18
	if bounded(p) || p.Rule().States() > 2 || num.Less(big.NewInt(mostCells), p.Population()) {
		return nil
	}
	for origin, each := range c.takeApart(p) {
		if each.active() {
			return nil
		}
		parts = c.merged(append(parts, cycle{moved(c.build(p, slices.Values(each.cells)), origin), each.nature.motion}))
	}
	if !c.severalCycles(parts) {
		return nil
	}
	return parts
}
