package analysis

import (
	"math/big"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
)

// proveScatter tries to show that a level population is parts that repeat and never
// meet. A falling one cannot last, and is skipped.
func (s *search) proveScatter(r *round) *fate {
	switch {
	case r.trend == nil || r.trend.rises() || bounded(r.last) || s.awaitsChange(r):
	case r.trend.gain.Sign() == 0:
		return s.proveTrend(r, r.trend, s.scatter)
	default:
		s.follow(r.last, r.trend, num.Scale(num.Add(r.last.Population(), big.NewInt(1)), r.trend.period))
	}
	return nil
}

// scatter is the proof for one period.
//
// After k periods a part that moves by d each period lies near k*d. With k far
// above the size of p and the distance light goes in a period, rounding a
// cell's position to a multiple of k tells which part it is in, and parts are
// out of each other's reach. They only get further apart, so it remains to see
// each of them repeat once by itself.
func (s *search) scatter(p pattern, t *trend, period int64) *fate {
	radius := extent(p)
	k := geom.Level(num.Add(radius, big.NewInt(period)).BitLen() + 2).Side()
	rest := s.follow(p, t, num.Scale(k, period))
	if rest == nil || rest.Empty() {
		return nil
	}
	var parts []cycle
	for !rest.Empty() {
		first := s.firstCell(rest)
		nearest := func(n *big.Int) *big.Int { return num.FloorDiv(num.Add(n, num.Half(k)), k) }
		shift, possible := geom.Point{X: nearest(first.X), Y: nearest(first.Y)}.Within(period)
		place := shift.Times(k).Around(radius)
		part := s.crop(rest, place)
		if !possible || part.Empty() || !s.repeats(part, motion{period, shift}) {
			return nil
		}
		parts, rest = append(parts, s.shortest(part, motion{period, shift})), s.erase(rest, place)
	}
	return &fate{parts: parts}
}
