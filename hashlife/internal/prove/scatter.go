package prove

import (
	"math/big"

	"github.com/life/life/hashlife/internal/algebra"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/recur"
)

// proveScatter tries to show that a level population is parts that repeat and never
// meet. A falling one cannot last, and is skipped.
func proveScatter(ops *algebra.Ops, p pattern, r *round) Verdict {
	if r.trend.gain.Sign() == 0 {
		return r.trend.prove(ops, p, scatters)
	}
	end, _ := r.trend.follow(ops, p, num.Scale(num.Add(p.Population(), big.NewInt(1)), r.trend.period))
	return Verdict{regularUntil: end}
}

// scatters is the proof for one period.
//
// After k periods a part that moves by d each period lies near k*d. With k far
// above the size of p and the distance light goes in a period, rounding a
// cell's position to a multiple of k tells which part it is in, and parts are
// out of each other's reach. They only get further apart, so it remains to see
// each of them repeat once by itself.
func scatters(ops *algebra.Ops, p pattern, period int64, follow func(*big.Int) pattern) Verdict {
	radius := algebra.Extent(p)
	k := geom.Level(num.Add(radius, big.NewInt(period)).BitLen() + 2).Side()
	rest := follow(num.Scale(k, period))
	if rest == nil {
		return Verdict{}
	}
	var parts []recur.Cycle
	for !rest.Empty() {
		first := ops.FirstCell(rest)
		nearest := func(n *big.Int) *big.Int { return num.FloorDiv(num.Add(n, num.Half(k)), k) }
		shift, possible := geom.Point{X: nearest(first.X), Y: nearest(first.Y)}.Within(period)
		place := shift.Times(k).Around(radius)
		part := ops.Crop(rest, place)
		if !possible || part.Empty() || !recur.Repeats(ops, part, recur.Motion{Period: period, Shift: shift}) {
			return Verdict{}
		}
		parts, rest = append(parts, recur.Shortest(ops, part, recur.Motion{Period: period, Shift: shift})), ops.Erase(rest, place)
	}
	return Verdict{Parts: parts}
}
