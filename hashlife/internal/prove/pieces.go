package prove

import (
	"math/big"
	"slices"

	"github.com/life/life/hashlife/internal/algebra"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/recur"
)

// proveByLanes tries to show that empty lanes cut p into pieces that repeat, and never disturb each other.
func proveByLanes(ops *algebra.Ops, p pattern, r *round) Verdict {
	return r.proveApart(ops, p, r.cyclesByLanes(ops, nil, p, r.plan))
}

// proveCollection tries to show that a pattern is already pieces that each repeat,
// with periods that have no small common multiple, and never come near each other.
//
// An empty lane may run through an oscillator, such as a shuttle, or there may be no
// lane between two. So it first groups the cells by the room that they take up over a while.
func proveCollection(ops *algebra.Ops, p pattern, r *round) Verdict {
	const mostCells = 1 << 18
	if !algebra.Bounded(p) && p.Rule().States() == 2 && num.Less(p.Population(), big.NewInt(mostCells)) {
		room := p
		for _, stride := range []int64{1, 27} { // a short look at every phase, then a long one for loops and other slow oscillators
			room = ops.Union(room, ops.Envelope(p, 256, stride))
			if v := r.proveApart(ops, p, r.cyclesByRoom(ops, p, room)); v.found() {
				return v
			}
		}
	}
	return r.proveApart(ops, p, r.cyclesByLanes(ops, nil, p, piecePlan))
}

// proveApart shows that the parts of p never make a difference to each other, or else
// when they first do, if that is longer off than r was long.
func (r *round) proveApart(ops *algebra.Ops, p pattern, parts []recur.Cycle) Verdict {
	parts = recur.Merged(ops, parts)
	if !recur.SeveralCycles(ops, parts) {
		return Verdict{}
	}
	times := recur.CloseTimes(ops, parts, p.Generation(), nil)
	if slices.ContainsFunc(times, func(t recur.Interval) bool { return t.Last == nil || num.Less(t.First, big.NewInt(r.span())) }) {
		return Verdict{}
	}
	if disturbed := recur.Disturbance(ops, p, parts, times); disturbed != nil {
		return Verdict{regularUntil: disturbed, collides: true}
	}
	return Verdict{Parts: parts}
}

// cyclesByRoom returns the cycles of the clusters of p, or nil.
func (r *round) cyclesByRoom(ops *algebra.Ops, p, room pattern) (parts []recur.Cycle) {
	if !algebra.Listable(room) {
		return nil
	}
	clusters := ops.Clusters(p, room, cell{})
	slices.SortStableFunc(clusters, func(a, b []cell) int { return len(b) - len(a) })
	for len(clusters) > 0 {
		piece := ops.Build(p, slices.Values(clusters[0]))
		clusters = clusters[1:]
		own := r.cyclesByLanes(ops, nil, piece, piecePlan)
		if own == nil { // a slow oscillator may not have touched all of its parts yet
			piece, clusters = withNeighbours(ops, piece, clusters)
			own = r.cycleOf(ops, piece, longPlan)
		}
		if own == nil {
			return nil
		}
		parts = recur.Merged(ops, append(parts, own...))
	}
	return parts
}

// withNeighbours adds to p the clusters in or beside its box, and returns the others.
func withNeighbours(ops *algebra.Ops, p pattern, clusters [][]cell) (pattern, [][]cell) {
	const margin = 8
	box := algebra.BoxOf(p)
	near := func(at cell) bool { return box.Distance(geom.Box{X: at.X, Y: at.Y, Width: 1, Height: 1}) <= margin }
	var others [][]cell
	for _, cluster := range clusters {
		if slices.ContainsFunc(cluster, near) {
			p = ops.Union(p, ops.Build(p, slices.Values(cluster)))
		} else {
			others = append(others, cluster)
		}
	}
	return p, others
}

// cycleOf returns the one cycle that p is already in, or nil if a round does not see it.
func (r *round) cycleOf(ops *algebra.Ops, p pattern, l plan) []recur.Cycle {
	if period, _ := ops.RunOnPatch(p, l.span(), nil); period != 0 {
		return []recur.Cycle{{Pattern: p, Motion: recur.Motion{Period: period}}}
	}
	if own := watch(ops, p, l, true, nil, r.reached); own.repeats && recur.Repeats(ops, p, own.cycle.Motion) {
		return []recur.Cycle{{Pattern: p, Motion: own.cycle.Motion}}
	}
	return nil
}

// cyclesByLanes appends the cycle of p or, failing that, those of its pieces. If
// any piece has none, it returns nil.
func (r *round) cyclesByLanes(ops *algebra.Ops, parts []recur.Cycle, p pattern, l plan) []recur.Cycle {
	if own := r.cycleOf(ops, p, l); own != nil {
		return append(parts, own...)
	}
	pieces := ops.CutAtWidestLanes(p)
	if len(pieces) == 0 || len(parts)+len(pieces) > algebra.MaxPieces {
		return nil
	}
	for _, piece := range pieces {
		parts = r.cyclesByLanes(ops, parts, piece, l)
		if parts == nil {
			break
		}
	}
	return parts
}
