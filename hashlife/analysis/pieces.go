package analysis

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
)

// maxPieces bounds a proof that looks at every pair of pieces.
const maxPieces = 2000

// provePiecesOnStrip stands in for proveScatter where long jumps are slow.
func (s *search) provePiecesOnStrip(r *round) *fate {
	if r.trend == nil || r.trend.rises() || !bounded(r.last) {
		return nil
	}
	return s.proveApart(r, s.cyclesByLanes(nil, s.now, r.plan))
}

// proveCollection tries to show that a pattern is already pieces that each repeat,
// with periods that have no small common multiple, and never come near each other.
// It is costly, and so is tried once when most patterns have settled, and at the end;
// a census, which needs no common period, tries sooner if nothing is leaving.
//
// An empty lane may run through an oscillator, such as a shuttle, or there may be no
// lane between two. So it first groups the cells by the room that they take up over a while.
func (s *search) proveCollection(r *round) *fate {
	const mostCells = 1 << 18
	early := s.counting && r.plan == piecePlan && staysPut(r.first, r.last)
	last := s.isLast(r) && s.growing < 2 // one rise may be an oscillator's swing
	if !last && (s.growing > 0 || !early && r.plan != longPlan) {
		return nil
	}
	p := s.now
	if !bounded(p) && p.Rule().States() == 2 && num.Less(p.Population(), big.NewInt(mostCells)) {
		room := p
		for _, stride := range []int64{1, 13, 27} { // a short look at every phase, then longer ones
			room = s.union(room, s.envelope(p, 256, stride))
			if f := s.proveApart(r, s.cyclesByRoom(p, room)); f != nil || s.now != p {
				return f
			}
		}
	}
	return s.proveApart(r, s.cyclesByLanes(nil, p, piecePlan))
}

// cyclesByRoom returns the cycles of the clusters of p, or nil.
func (s *search) cyclesByRoom(p, room pattern) (parts []cycle) {
	if !listable(room) {
		return nil
	}
	clusters := s.clusters(p, room, cell{})
	slices.SortStableFunc(clusters, func(a, b []cell) int { return len(b) - len(a) })
	for len(clusters) > 0 {
		piece := s.build(p, slices.Values(clusters[0]))
		clusters = clusters[1:]
		own := s.cyclesByLanes(nil, piece, piecePlan)
		if own == nil { // a slow oscillator may not have touched all of its parts yet
			piece, clusters = s.withNeighbours(piece, clusters)
			if own = s.cycleOf(piece, longPlan); own == nil {
				return nil
			}
		}
		parts = s.merged(append(parts, own...))
	}
	return parts
}

// withNeighbours adds to p the clusters in or beside its box, and returns the others.
func (c *calc) withNeighbours(p pattern, clusters [][]cell) (pattern, [][]cell) {
	const margin = 8
	box := boxOf(p)
	near := func(at cell) bool { return box.Distance(geom.Box{X: at.X, Y: at.Y, Width: 1, Height: 1}) <= margin }
	var others [][]cell
	for _, cluster := range clusters {
		if slices.ContainsFunc(cluster, near) {
			p = c.union(p, c.build(p, slices.Values(cluster)))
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

// severalCycles reports whether there are two parts or more, and each repeats as it claims.
func (c *calc) severalCycles(parts []cycle) bool {
	return len(parts) > 1 && !slices.ContainsFunc(parts, func(y cycle) bool { return !c.repeats(y.pattern, y.motion) })
}

// proveApart returns the fate of parts, all of one generation, if they never make
// a difference to each other. If they do long after round r, it skips to then.
func (s *search) proveApart(r *round, parts []cycle) *fate {
	parts = s.merged(parts)
	if !s.severalCycles(parts) {
		return nil
	}
	times := s.closeTimes(parts, s.now.Generation(), nil)
	if slices.ContainsFunc(times, func(t interval) bool { return t.last == nil || num.Less(t.first, big.NewInt(r.span())) }) {
		return nil
	}
	if disturbed := s.disturbance(s.now, parts, times); disturbed != nil {
		if s.skipTo(disturbed); s.pastLimit(s.change) {
			return &fate{doubt: s.changesTooLate()}
		}
		return nil
	}
	if s.counting || !abreast(parts) {
		return &fate{parts: parts}
	}
	// It is one long cycle, whose period Identify wants.
	period := big.NewInt(1)
	for _, part := range parts {
		own := big.NewInt(part.period)
		period = num.Mul(period, num.FloorDiv(own, new(big.Int).GCD(nil, nil, period, own)))
	}
	if bounded(parts[0].pattern) || !s.pastLimit(period) {
		return nil // the rounds will find it
	}
	const reason = "its parts repeat, and a census counts them, but together only every %v generations, past the limit of %v"
	return &fate{doubt: fmt.Sprintf(reason, period, s.limit)}
}

// abreast reports whether the parts all have one velocity.
func abreast(parts []cycle) bool {
	return !slices.ContainsFunc(parts, func(y cycle) bool { return y.velocity() != parts[0].velocity() })
}

// cycleOf returns the one cycle that p is already in, or nil if a round does not see it.
func (s *search) cycleOf(p pattern, l plan) []cycle {
	if _, period := s.runOnPatch(p, l.span(), nil); period != 0 {
		return []cycle{{p, motion{period: period}}}
	}
	if y := s.watch(p, l, true).cycle; y != nil && s.repeats(p, y.motion) {
		return []cycle{{p, y.motion}}
	}
	return nil
}

// cyclesByLanes appends the cycle of p or, failing that, those of its pieces. If
// any piece has none, it returns nil.
func (s *search) cyclesByLanes(parts []cycle, p pattern, l plan) []cycle {
	if own := s.cycleOf(p, l); own != nil {
		return append(parts, own...)
	}
	pieces := s.cutAtWidestLanes(p)
	if len(pieces) == 0 || len(parts)+len(pieces) > maxPieces {
		return nil
	}
	for _, piece := range pieces {
		if parts = s.cyclesByLanes(parts, piece, l); parts == nil {
			break
		}
	}
	return parts
}
