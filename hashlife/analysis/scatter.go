package analysis

import (
	"math/big"
	"slices"

	"github.com/life/life/hashlife"
)

// proveScatter tries to show that p ends as parts
// that repeat every factor periods of t and never meet. If t ends instead, it
// returns the pattern at that point.
//
// After k periods a part that moves by d each period lies near k*d. With k far
// above the size of p and the distance light goes in a period, rounding a
// cell's position to a multiple of k tells which part it is in, and parts are
// out of each other's reach. They only get further apart, so it remains to see
// each of them repeat once by itself.
func (c *calc) proveScatter(p pattern, t trend, factor int64) (f *fate, end pattern) {
	period, radius := t.period*factor, extent(p)
	k := powerOfTwo(add(radius, big.NewInt(period)).BitLen() + 2)
	rest, lasted := c.gallop(p, t, scale(k, factor))
	if !lasted {
		return nil, rest
	}
	var parts []cycle
	for !rest.Empty() && c.ok() {
		cell := c.firstCell(rest)
		nearest := func(n *big.Int) *big.Int { return floorDiv(add(n, half(k)), k) }
		shift, possible := toVec(hashlife.Point{X: nearest(cell.X), Y: nearest(cell.Y)}, period)
		place := around(shift.times(k), radius)
		part := c.crop(rest, place)
		if !possible || part.Empty() || !c.repeats(part, motion{period, shift}) {
			return nil, nil
		}
		parts, rest = append(parts, c.shortest(part, motion{period, shift})), c.erase(rest, place)
	}
	if len(parts) == 0 {
		return nil, nil
	}
	return &fate{parts: parts}, nil
}

// proveProcession is proveScatter for a strip, a grid that is unbounded one way,
// where long jumps are slow. It cuts p at every wide gap along the strip. Each
// piece must repeat by itself, and be no faster than the one ahead of it.
func (s *search) proveProcession(p pattern, r round) *fate {
	along := axis(p.Rule().Grid().Height == 0)
	var parts []cycle
	var behind cycle // the envelope of the last part
	for !p.Empty() && s.ok() {
		var piece pattern
		piece, p = s.cutAtGap(p, along, big.NewInt(2*r.stride))
		found := s.watch(piece, r, false).cycle
		if found == nil || found.pattern.Empty() || !s.repeats(piece, found.motion) {
			return nil
		}
		track := cycle{s.envelope(piece, found.period), found.motion}
		if len(parts) > 0 {
			if _, meet := approach(behind, track, nil); meet {
				return nil
			}
		}
		parts, behind = append(parts, cycle{piece, found.motion}), track
	}
	if len(parts) < 2 || !slices.ContainsFunc(parts, func(y cycle) bool { return y.velocity() != parts[0].velocity() }) {
		return nil // one cycle, which a longer round will find
	}
	return &fate{parts: parts}
}

// cutAtGap returns the cells of p before its first gap of the given width, and the rest.
func (c *calc) cutAtGap(p pattern, along axis, width *big.Int) (before, after pattern) {
	box := bounds(p)
	start, _ := along.span(box)
	for end := start; ; {
		next := c.crop(p, along.withSpan(box, end, width))
		if next.Empty() {
			return c.cut(p, along, sub(end, start))
		}
		end = add(along.span(bounds(next)))
	}
}
