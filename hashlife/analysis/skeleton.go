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

// differences returns a generation, and then what has changed in it over so many
// periods, seen moving with one knot after another. Each time that knot vanishes,
// and its streams shrink to their far ends. Earlier is the same list from those periods ago.
func (c *calc) differences(p pattern, earlier []pattern, knots skeleton, periods *big.Int) []pattern {
	list := []pattern{p}
	for i, shift := range knots {
		list = append(list, c.xor(list[i], moved(earlier[i], shift.Times(periods))))
	}
	return list
}

// findSkeleton guesses the knots of p. The first cell in reading order is never
// in the middle of a stream, so it moves with a knot; taking differences
// removes that knot and uncovers the next.
func (c *calc) findSkeleton(p pattern, period int64) (knots skeleton, found bool) {
	grid := p.Rule().Grid()
	for n, list := 0, []pattern{p}; !list[n].Empty(); n++ {
		later := c.differences(c.advance(list[0], period), list, knots, big.NewInt(1))
		shift, possible := c.firstCell(later[n]).Sub(c.firstCell(list[n])).Within(period)
		sideways := grid.Width != 0 && shift.X != 0 || grid.Height != 0 && shift.Y != 0
		if !possible || sideways || n == maxKnots || slices.Contains(knots, shift) {
			return nil, false
		}
		knots, list = append(knots, shift), append(later, c.xor(later[n], moved(list[n], shift.Point())))
	}
	return knots, len(knots) > 1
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

// clearance returns at most the least distance, along either axis, from a knot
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
