package analysis

import (
	"context"
	"math/big"
	"slices"

	"github.com/life/life/hashlife"
)

// An engine is the working part of a gun or puffer, with endless streams.
type engine struct {
	far      pattern
	place    hashlife.Point
	reach    *big.Int
	spacings []vec // of its streams
}

func (c *calc) engineAt(g *growth, knot int) *engine {
	e := &engine{far: g.far, place: g.knotPlace(knot), reach: g.reach}
	for _, s := range g.streams {
		if s.from == knot || s.to == knot {
			e.spacings = append(e.spacings, c.spacing(g, s))
		}
	}
	return e
}

// signature returns a finite pattern that stands for the engine in p, which is
// e.far or a little later: each stream is cancelled against itself, moved by one piece.
func (c *calc) signature(e *engine, p pattern) pattern {
	p = c.crop(p, around(e.place, scale(e.reach, 7)))
	for _, spacing := range e.spacings {
		p = c.xor(p, p.Shift(spacing.pt()))
	}
	return c.crop(p, around(e.place, scale(e.reach, 4)))
}

// SameEngine reports whether id is a gun or puffer and p becomes one with the
// same engine and output, in any phase, place and orientation. It ignores what
// does not travel with the engine, such as the start of a puffer's trail. The
// pattern p must be in the Universe of the one that was identified.
func (id Identity) SameEngine(ctx context.Context, p *hashlife.Pattern) (bool, error) {
	if id.engine == nil || unbounded(id.engine.far).Rule() != unbounded(oneSpecies(p)).Rule() {
		return false, nil
	}
	s, err := newSearch(ctx, p, Options{})
	if err != nil {
		return false, err
	}
	same := false
	if g := s.run().growth; g != nil {
		other := s.nameGrowth(g, s.knotMotions(g))
		same = other.engine != nil && id.Period == other.Period && id.Speed() == other.Speed() &&
			s.enginesMatch(id.engine, other.engine, id.Period)
	}
	return s.ok() && same, s.err
}

// enginesMatch tries every difference of phase, as steps of a against strides of b.
func (c *calc) enginesMatch(a, b *engine, period int64) bool {
	if len(a.spacings) != len(b.spacings) {
		return false
	}
	stride := new(big.Int).Sqrt(big.NewInt(period)).Int64()
	phases := make([]pattern, stride)
	for n, p := 0, a.far; n < len(phases); n, p = n+1, c.advance(p, 1) {
		phases[n] = c.signature(a, p)
	}
	for n, q := int64(0), b.far; n < period+stride && c.ok(); n, q = n+stride, c.advance(q, stride) {
		wanted := c.signature(b, q)
		if slices.ContainsFunc(phases, func(p pattern) bool { return oddStep(p) == oddStep(q) && c.alike(p, wanted) }) {
			return true
		}
	}
	return false
}
