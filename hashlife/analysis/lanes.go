package analysis

import (
	"math/big"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
)

// findLane returns where the first empty rows or columns, so many together, begin
// in p, at or after from. It looks only so far, and never beyond the last cell.
func (c *calc) findLane(p pattern, along geom.Axis, from *big.Int, width int64, mostSteps int) (at *big.Int, found bool) {
	box := bounds(p)
	end := num.Add(along.Span(box))
	for n := 0; n < mostSteps && num.Less(from, end); n++ {
		strip := c.crop(p, along.WithSpan(box, from, big.NewInt(width)))
		if strip.Empty() {
			return from, true
		}
		from = num.Add(along.Span(bounds(strip)))
	}
	return nil, false
}

// cut divides p into the cells before a row or column, and the rest.
func (c *calc) cut(p pattern, along geom.Axis, at *big.Int) (before, after pattern) {
	from, _ := along.Span(bounds(p))
	side := along.WithSpan(bounds(p), from, num.Max(num.Sub(at, from), new(big.Int)))
	return c.crop(p, side), c.erase(p, side)
}

// cutAtWidestLanes cuts p along all its widest empty lanes, since the narrower a
// lane is, the likelier it is to lie within one oscillator.
func (c *calc) cutAtWidestLanes(p pattern) (pieces []pattern) {
	const mostSteps = 4096
	for _, width := range []int64{1 << 20, 1024, 128, 32, 24, 16, 12, 8, 6, 4, 3, 2} {
		for _, along := range openAxes(p) {
			for len(pieces) < maxPieces {
				from, _ := along.Span(bounds(p))
				at, found := c.findLane(p, along, from, width, mostSteps)
				if !found {
					break
				}
				piece, rest := c.cut(p, along, at)
				pieces, p = append(pieces, piece), rest
			}
			if len(pieces) > 0 {
				return append(pieces, p)
			}
		}
	}
	return nil
}
