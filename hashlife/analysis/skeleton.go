package analysis

import (
	"iter"
	"math"
	"math/big"
	"slices"
)

// maxKnots bounds the velocities in a growing pattern: finding each doubles the
// cells to work on.
const maxKnots = 12

// A skeleton is the displacements per period of the knots of a growing pattern.
// After k periods the pattern looks, from afar, like k times the skeleton.
type skeleton []cell

// differences takes generations that are so many periods apart, and replaces them by
// what changes from each to the next, seen moving with one knot after another.
// Each time that knot vanishes, and its streams shrink to their far ends.
func (c *calc) differences(generations []pattern, knots skeleton, periods *big.Int) []pattern {
	row := slices.Clone(generations)
	for _, shift := range knots {
		for i := range row[1:] {
			row[i] = c.xor(row[i+1], moved(row[i], shift.Times(periods)))
		}
		row = row[:len(row)-1]
	}
	return row
}

// findSkeleton guesses the knots of p. The first cell in reading order is never
// in the middle of a stream, so it moves with a knot; taking differences
// removes that knot and uncovers the next.
func (c *calc) findSkeleton(p pattern, period int64) (knots skeleton, found bool) {
	grid := p.Rule().Grid()
	for generations := []pattern{p}; ; {
		generations = append(generations, c.advance(generations[len(knots)], period))
		left := c.differences(generations, knots, big.NewInt(1))
		if left[0].Empty() {
			return knots, len(knots) > 1
		}
		shift, possible := c.firstCell(left[1]).Sub(c.firstCell(left[0])).Within(period)
		sideways := grid.Width != 0 && shift.X != 0 || grid.Height != 0 && shift.Y != 0
		if !possible || sideways || len(knots) == maxKnots || slices.Contains(knots, shift) {
			return nil, false
		}
		knots = append(knots, shift)
	}
}

// spans yields the pairs of knots that have no other on the line between them.
func (s skeleton) spans() iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for i, a := range s {
			for j, b := range s[:i] {
				between := func(v cell) bool { return v != a && v != b && v.DistanceToSegment(a, b) == 0 }
				if !slices.ContainsFunc(s, between) && !yield(i, j) {
					return
				}
			}
		}
	}
}

// clearance returns at most the least distance, along either geom.Axis, from a knot
// to another knot or to a span that does not end at it.
func (s skeleton) clearance() float64 {
	least := math.Inf(1)
	for i, j := range s.spans() {
		least = min(least, float64(s[i].Sub(s[j]).Length()))
		for n, v := range s {
			if n != i && n != j {
				least = min(least, v.DistanceToSegment(s[i], s[j]))
			}
		}
	}
	return least / 2 // covers rounding, and measuring along the axes
}
