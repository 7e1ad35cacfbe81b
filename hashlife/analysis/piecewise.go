package analysis

import (
	"fmt"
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
	if !found {
		return nil
	}
	return s.proveApart(parts)
}

// proveCollection is provePiecewise, but tries harder. An empty lane may run
// through an oscillator, such as a shuttle, or there may be no lane between two.
// So it also groups the cells by the room that they take up over a while.
func (s *search) proveCollection(p pattern) *fate {
	const mostCells = 1 << 18
	if !p.Rule().Grid().Bounded() && p.Rule().Species() == 1 && below(p.Population(), big.NewInt(mostCells)) {
		room, later := p, p
		for _, stride := range []int64{1, 13, 13} { // a short look at every phase, then longer ones
			for range 256 {
				later = s.advance(later, stride)
				room = s.union(room, later)
			}
			if parts, found := s.cyclesByRoom(p, room); found {
				if f := s.proveApart(parts); f != nil {
					return f
				}
			}
		}
	}
	return s.provePiecewise(p, pieceRound())
}

// cyclesByRoom returns the cycles of the clusters of p.
func (s *search) cyclesByRoom(p, room pattern) ([]cycle, bool) {
	roomCells, listed := listCells(room)
	if !listed {
		return nil, false
	}
	cells, _ := listCells(p)
	clusters := s.clusters(cells, roomCells, vec{}, surface{})
	slices.SortStableFunc(clusters, func(a, b []vec) int { return len(b) - len(a) })
	var parts []cycle
	for len(clusters) > 0 {
		piece := s.build(p, clusters[0])
		clusters = clusters[1:]
		own, found := s.cyclesIn(nil, piece, pieceRound())
		if !found {
			// A slow oscillator may not have touched all of its parts yet.
			piece, clusters = s.withNeighbours(piece, clusters)
			y, slow := s.cycleOf(piece, overdueRound())
			if !slow {
				return nil, false
			}
			own = []cycle{y}
		}
		parts = s.merged(append(parts, own...))
	}
	return parts, true
}

// withNeighbours adds to p the clusters in or beside its box, and returns the others.
func (c *calc) withNeighbours(p pattern, clusters [][]vec) (pattern, [][]vec) {
	const margin = 8
	box := bounds(p)
	left, top := box.X.Int64()-margin, box.Y.Int64()-margin
	right, bottom := left+box.Width.Int64()+2*margin, top+box.Height.Int64()+2*margin
	near := func(v vec) bool { return left <= v.x && v.x < right && top <= v.y && v.y < bottom }
	var others [][]vec
	for _, cluster := range clusters {
		if slices.ContainsFunc(cluster, near) {
			p = c.union(p, c.build(p, cluster))
		} else {
			others = append(others, cluster)
		}
	}
	return p, others
}

// merged unites the parts that have the same motion.
func (c *calc) merged(parts []cycle) []cycle {
	var all []cycle
	for _, part := range parts {
		if i := slices.IndexFunc(all, func(y cycle) bool { return y.motion == part.motion }); i >= 0 {
			all[i].pattern = c.union(all[i].pattern, part.pattern)
		} else {
			all = append(all, part)
		}
	}
	return all
}

// proveApart returns the fate of parts, all of one generation, if they never come close.
func (s *search) proveApart(parts []cycle) *fate {
	parts = s.merged(parts)
	broken := func(y cycle) bool { return !s.repeats(y.pattern, y.motion) }
	if len(parts) < 2 || slices.ContainsFunc(parts, broken) || len(s.closeTimes(parts, parts[0].pattern.Generation(), nil)) > 0 {
		return nil
	}
	if s.counting || !abreast(parts) {
		return &fate{parts: parts}
	}
	// It is one long cycle, whose period Identify wants.
	period := big.NewInt(1)
	for _, part := range parts {
		own := big.NewInt(part.period)
		period = mul(period, floorDiv(own, new(big.Int).GCD(nil, nil, period, own)))
	}
	if parts[0].pattern.Rule().Grid().Bounded() || !below(s.limit, period) {
		return nil // the rounds will find it
	}
	const reason = "its parts repeat, and a census counts them, but together only every %v generations, past the limit of %v"
	return &fate{doubt: fmt.Sprintf(reason, period, s.limit)}
}

// abreast reports whether the parts all have one velocity.
func abreast(parts []cycle) bool {
	return !slices.ContainsFunc(parts, func(y cycle) bool { return y.velocity() != parts[0].velocity() })
}

// cycleOf returns the cycle that p is already in, if round r can see it.
func (s *search) cycleOf(p pattern, r round) (cycle, bool) {
	y := s.watch(p, r, false).cycle
	if y == nil || !s.repeats(p, y.motion) {
		return cycle{}, false
	}
	return cycle{p, y.motion}, true
}

// cyclesIn appends the cycle of p or, failing that, those of its pieces.
func (s *search) cyclesIn(parts []cycle, p pattern, r round) ([]cycle, bool) {
	if y, found := s.cycleOf(p, r); found {
		return append(parts, y), len(parts) < maxPieces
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
