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
type skeleton []vec

// A differences is a table of patterns. Row 0 holds generations a fixed step
// apart. Each later row is what changes in the row before, seen moving with one
// more knot: that knot vanishes, and its streams shrink to their far ends.
type differences struct {
	*calc
	step   *big.Int
	shifts skeleton
	times  *big.Int // how many shifts a knot moves in a step
	rows   [][]pattern
}

func (c *calc) differences(p pattern, period int64, shifts skeleton, periods *big.Int) *differences {
	return &differences{c, scale(periods, period), shifts, periods, [][]pattern{{p}}}
}

func (d *differences) at(row, column int) pattern {
	for len(d.rows) <= row {
		d.rows = append(d.rows, nil)
	}
	for n := len(d.rows[row]); n <= column; n++ {
		var next pattern
		if row == 0 {
			next = d.jump(d.rows[0][n-1], d.step)
		} else {
			next = d.xor(d.at(row-1, n+1), d.at(row-1, n).Shift(d.shifts[row-1].times(d.times)))
		}
		d.rows[row] = append(d.rows[row], next)
	}
	return d.rows[row][column]
}

// findSkeleton guesses the knots of p. The first cell in reading order is never
// in the middle of a stream, so it moves with a knot; taking differences
// removes that knot and uncovers the next.
func (c *calc) findSkeleton(p pattern, period int64) (skeleton, bool) {
	d := c.differences(p, period, nil, big.NewInt(1))
	for row := 0; !d.at(row, 0).Empty(); row++ {
		a, b := c.firstCell(d.at(row, 0)), c.firstCell(d.at(row, 1))
		b.X, b.Y = sub(b.X, a.X), sub(b.Y, a.Y)
		shift, possible := toVec(b, period)
		grid := p.Rule().Grid()
		sideways := grid.Width != 0 && shift.x != 0 || grid.Height != 0 && shift.y != 0
		if !possible || sideways || row == maxKnots || slices.Contains(d.shifts, shift) {
			return nil, false
		}
		d.shifts = append(d.shifts, shift)
	}
	return d.shifts, len(d.shifts) > 1
}

// spans yields the pairs of knots that have no other on the line between them.
func (s skeleton) spans() iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for i, a := range s {
			for j, b := range s[:i] {
				between := func(v vec) bool { return v != a && v != b && distanceToSegment(v, a, b) == 0 }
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
		least = min(least, float64(s[i].minus(s[j]).length()))
		for n, v := range s {
			if n != i && n != j {
				least = min(least, distanceToSegment(v, s[i], s[j]))
			}
		}
	}
	return least / 2 // covers rounding, and measuring along the axes
}

// distanceToSegment never overstates by more than rounding, and is 0 only on the segment.
func distanceToSegment(v, a, b vec) float64 {
	along := b.minus(a)
	area, _ := along.cross(v.minus(a)).Float64()
	outside := max(0, min(a.x, b.x)-v.x, v.x-max(a.x, b.x), min(a.y, b.y)-v.y, v.y-max(a.y, b.y))
	return max(math.Abs(area)/math.Hypot(float64(along.x), float64(along.y)), float64(outside))
}

// crosses reports whether the segments ab and cd cross away from their ends.
func crosses(a, b, c, d vec) bool {
	straddles := func(a, b, c, d vec) bool {
		return b.minus(a).cross(c.minus(a)).Sign()*b.minus(a).cross(d.minus(a)).Sign() < 0
	}
	return straddles(a, b, c, d) && straddles(c, d, a, b)
}
