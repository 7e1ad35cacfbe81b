package analysis

import (
	"math/big"
	"slices"
)

// maxPieces bounds a proof that looks at every pair of pieces.
const maxPieces = 2000

// provePiecewise tries to show that p is already pieces that each repeat, as
// round r can see, and never come near each other. It serves where proveScatter
// cannot: for periods that have no small common multiple, and on strips, where
// long jumps are slow.
func (s *search) provePiecewise(p pattern, r round) *fate {
	parts, found := s.cyclesIn(nil, p, r)
	if !found || len(parts) < 2 {
		return nil
	}
	movesOff := func(y cycle) bool { return y.velocity() != parts[0].velocity() }
	if !s.counting && !slices.ContainsFunc(parts, movesOff) {
		return nil // one long cycle, whose period Identify wants
	}
	if len(s.closeTimes(parts, p.Generation(), nil)) > 0 {
		return nil
	}
	return &fate{parts: parts}
}

// cyclesIn appends the cycle of p or, failing that, those of its pieces.
func (s *search) cyclesIn(parts []cycle, p pattern, r round) ([]cycle, bool) {
	if y := s.watch(p, r, false).cycle; y != nil && s.repeats(p, y.motion) {
		return append(parts, cycle{p, y.motion}), len(parts) < maxPieces
	}
	pieces := s.cutAtWideGaps(p)
	found := len(pieces) > 1
	for i := 0; found && i < len(pieces); i++ {
		parts, found = s.cyclesIn(parts, pieces[i], r)
	}
	return parts, found
}

// cutAtWideGaps cuts p along its widest empty lanes, since the narrower a lane
// is, the likelier it is to lie within one oscillator.
func (c *calc) cutAtWideGaps(p pattern) []pattern {
	grid := p.Rule().Grid()
	for _, width := range []int64{1 << 20, 1024, 128, 32, 24, 16, 12, 8, 6, 4, 3, 2} {
		for _, along := range []axis{horizontal, vertical} {
			var pieces []pattern
			for rest := p; along.of(vec{grid.Width, grid.Height}) == 0 && !rest.Empty(); {
				if len(pieces) == maxPieces {
					return nil
				}
				var piece pattern
				piece, rest = c.cutAtGap(rest, along, big.NewInt(width))
				pieces = append(pieces, piece)
			}
			if len(pieces) > 1 {
				return pieces
			}
		}
	}
	return nil
}

// cutAtGap returns the cells of p before its first gap of the given width, and
// the rest. It looks only so far for a gap.
func (c *calc) cutAtGap(p pattern, along axis, width *big.Int) (before, after pattern) {
	const mostSteps = 4096
	box := bounds(p)
	start, _ := along.span(box)
	for end, n := start, 0; n < mostSteps; n++ {
		next := c.crop(p, along.withSpan(box, end, width))
		if next.Empty() {
			return c.cut(p, along, sub(end, start))
		}
		end = add(along.span(bounds(next)))
	}
	return p, blank(p)
}
