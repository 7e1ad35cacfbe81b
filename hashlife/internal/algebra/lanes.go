package algebra

import (
	"math/big"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
)

// MaxPieces bounds the pieces that are cut at once, and so a proof that looks at every pair.
const MaxPieces = 2000

// FindLane returns where the first empty rows or columns, so many together, begin
// in p, at or after from. It looks only so far, and never beyond the last cell.
func (ops *Ops) FindLane(p pattern, along geom.Axis, from *big.Int, width int64, mostSteps int) (at *big.Int, found bool) {
	box := Bounds(p)
	end := num.Add(along.Span(box))
	for n := 0; n < mostSteps && num.Less(from, end) && ops.OK(); n++ {
		strip := ops.Crop(p, along.WithSpan(box, from, big.NewInt(width)))
		if strip.Empty() {
			return from, true
		}
		from = num.Add(along.Span(Bounds(strip)))
	}
	return nil, false
}

// Cut divides p into the cells before a row or column, and the rest.
func (ops *Ops) Cut(p pattern, along geom.Axis, at *big.Int) (before, after pattern) {
	from, _ := along.Span(Bounds(p))
	side := along.WithSpan(Bounds(p), from, num.Max(num.Sub(at, from), new(big.Int)))
	return ops.Crop(p, side), ops.Erase(p, side)
}

// CutAtWidestLanes cuts p along all its widest empty lanes, since the narrower a
// lane is, the likelier it is to lie within one oscillator.
func (ops *Ops) CutAtWidestLanes(p pattern) (pieces []pattern) {
	const mostSteps = 4096
	for width := int64(1 << 20); width >= 2; width /= 2 {
		for _, along := range OpenAxes(p) {
			for len(pieces) < MaxPieces {
				from, _ := along.Span(Bounds(p))
				at, found := ops.FindLane(p, along, from, width, mostSteps)
				if !found {
					break
				}
				piece, rest := ops.Cut(p, along, at)
				pieces, p = append(pieces, piece), rest
			}
			if len(pieces) > 0 {
				return append(pieces, p)
			}
		}
	}
	return nil
}
