package growth

import (
	"iter"
	"math"
	"math/big"
	"slices"

	"github.com/life/life/hashlife/internal/algebra"
)

// maxVertices bounds the velocities in a growing pattern: finding each doubles the
// cells to work on.
const maxVertices = 12

// A skeleton is the displacements per period of the vertices of a growing pattern.
// After k periods the pattern looks, from afar, like k times the skeleton.
type skeleton []cell

// differences returns a generation, and then what has changed in it over so many
// periods, seen moving with one vertex after another. Each time that vertex vanishes,
// and its trails shrink to their far ends. Earlier is the same list from those periods ago.
func differences(ops *algebra.Ops, p pattern, earlier []pattern, vertices skeleton, periods *big.Int) []pattern {
	list := []pattern{p}
	for i, shift := range vertices {
		list = append(list, ops.Xor(list[i], algebra.Moved(earlier[i], shift.Times(periods))))
	}
	return list
}

// findSkeleton guesses the vertices of p, or returns nil. The first cell in reading order is never
// in the middle of a trail, so it moves with a vertex; taking differences
// removes that vertex and uncovers the next.
func findSkeleton(ops *algebra.Ops, p pattern, period int64) (vertices skeleton) {
	grid := p.Rule().Grid()
	for n, list := 0, []pattern{p}; !list[n].Empty(); n++ {
		later := differences(ops, ops.Advance(list[0], period), list, vertices, big.NewInt(1))
		shift, possible := ops.FirstCell(later[n]).Sub(ops.FirstCell(list[n])).Within(period)
		sideways := grid.Width != 0 && shift.X != 0 || grid.Height != 0 && shift.Y != 0
		if !possible || sideways || n == maxVertices || slices.Contains(vertices, shift) {
			return nil
		}
		vertices, list = append(vertices, shift), append(later, ops.Xor(later[n], algebra.Moved(list[n], shift.Point())))
	}
	return vertices
}

// spans yields the pairs of vertices that have no other on the line between them.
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

// clearance returns at most the least distance, along either axis, from a vertex
// to another vertex or to a span that does not end at it.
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
