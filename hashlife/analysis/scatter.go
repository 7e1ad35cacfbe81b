package analysis

import (
	"math/big"

	"github.com/life/life/hashlife"
)

// proveScatter tries to show that p ends as parts
// that repeat every factor periods of t and never meet. If t ends instead, it
// returns the pattern at that point.
//
// After k periods a part that moves by d each period lies near k*d. With k far
// above the size of p and the distance light goes in a period, rounding a
// cell's position to a multiple of k tells which part it is in, and parts are
// out of each other's reach. They only get further apart, so it remains to see
// each of them repeat once by itself.
func (c *calc) proveScatter(p pattern, t trend, factor int64) (f *fate, end pattern) {
	period, radius := t.period*factor, extent(p)
	k := powerOfTwo(add(radius, big.NewInt(period)).BitLen() + 2)
	rest, lasted := c.gallop(p, t, scale(k, factor))
	if !lasted {
		return nil, rest
	}
	var parts []cycle
	for !rest.Empty() && c.ok() {
		cell := c.firstCell(rest)
		nearest := func(n *big.Int) *big.Int { return floorDiv(add(n, half(k)), k) }
		shift, possible := toVec(hashlife.Point{X: nearest(cell.X), Y: nearest(cell.Y)}, period)
		place := around(shift.times(k), radius)
		part := c.crop(rest, place)
		if !possible || part.Empty() || !c.repeats(part, motion{period, shift}) {
			return nil, nil
		}
		parts, rest = append(parts, c.shortest(part, motion{period, shift})), c.erase(rest, place)
	}
	if len(parts) == 0 {
		return nil, nil
	}
	return &fate{parts: parts}, nil
}
