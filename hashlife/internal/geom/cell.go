// Package geom has places and their symmetries: [Cell] and [Box] in machine
// words, and [Point] and [Rect] of any size. x grows rightward and y downward.
package geom

import (
	"cmp"
	"math"
	"math/big"
	"slices"

	"github.com/life/life/hashlife/internal/num"
)

// A Cell is a position or a displacement.
type Cell struct{ X, Y int64 }

func (c Cell) Add(d Cell) Cell { return Cell{c.X + d.X, c.Y + d.Y} }
func (c Cell) Sub(d Cell) Cell { return Cell{c.X - d.X, c.Y - d.Y} }
func (c Cell) Point() Point    { return Pt(c.X, c.Y) }

// Times and Over scale c up and down.
func (c Cell) Times(n *big.Int) Point { return c.Point().Times(n) }
func (c Cell) Over(n int64) Cell      { return Cell{c.X / n, c.Y / n} }

// Length returns the generations that light takes to go as far as c.
func (c Cell) Length() int64 { return max(c.X, -c.X, c.Y, -c.Y) }

// MajorAxis returns the axis along which c goes further.
func (c Cell) MajorAxis() Axis { return c.Length() > max(c.X, -c.X) }

// Cross is positive if d turns clockwise from c, and zero if they are parallel.
func (c Cell) Cross(d Cell) *big.Int {
	return num.Sub(num.Scale(big.NewInt(c.X), d.Y), num.Scale(big.NewInt(c.Y), d.X))
}

// DistanceToSegment never overstates by more than rounding, and is 0 only on the segment ab.
func (c Cell) DistanceToSegment(a, b Cell) float64 {
	along := b.Sub(a)
	area, _ := along.Cross(c.Sub(a)).Float64()
	outside := max(0, min(a.X, b.X)-c.X, c.X-max(a.X, b.X), min(a.Y, b.Y)-c.Y, c.Y-max(a.Y, b.Y))
	return max(math.Abs(area)/math.Hypot(float64(along.X), float64(along.Y)), float64(outside))
}

// Crosses reports whether the segments ab and cd cross away from their ends.
func Crosses(a, b, c, d Cell) bool {
	straddles := func(a, b, c, d Cell) bool {
		return b.Sub(a).Cross(c.Sub(a)).Sign()*b.Sub(a).Cross(d.Sub(a)).Sign() < 0
	}
	return straddles(a, b, c, d) && straddles(c, d, a, b)
}

// AppendMoved appends cells, moved by so much.
func AppendMoved(to, cells []Cell, by Cell) []Cell {
	to = slices.Grow(to, len(cells))
	for _, c := range cells {
		to = append(to, c.Add(by))
	}
	return to
}

// ReadingOrder compares cells by row, and then by column.
func ReadingOrder(a, b Cell) int {
	if a.Y != b.Y {
		return cmp.Compare(a.Y, b.Y)
	}
	return cmp.Compare(a.X, b.X)
}
