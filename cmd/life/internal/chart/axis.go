package chart

import (
	"math"
	"math/big"

	"github.com/life/life/cmd/life/internal/units"
)

// An axis maps values to the range from 0 to 1.
type axis struct {
	place func(*big.Int) float64
	ticks []tick
}

type tick struct {
	at    float64
	label string
}

// An ending says where an axis stops.
type ending bool

const (
	atLast ending = false // at the largest value
	atTick ending = true  // at the first tick that is not below it
)

// linearAxis runs from 0 to at least highest.
func linearAxis(highest *big.Int, intervals int, end ending) axis {
	top := new(big.Int).Set(highest)
	if top.Sign() == 0 {
		top.SetInt64(1)
	}
	step := roundStep(top, intervals)
	if end == atTick {
		top.Mul(step, quotientUp(top, step))
	}
	whole := approximate(top)
	a := axis{place: func(n *big.Int) float64 {
		part := approximate(n)
		share, _ := part.Quo(part, whole).Float64()
		return share
	}}
	for n := new(big.Int); n.Cmp(top) <= 0; n.Add(n, step) {
		a.ticks = append(a.ticks, tick{a.place(n), label(n, top)})
	}
	return a
}

// logAxis has ticks at powers of ten. Zero has no logarithm, so it gets a place
// of its own a little way before 1.
func logAxis(lowest, highest *big.Int, intervals int, end ending) axis {
	first, top := decade(lowest), log10(highest)
	if end == atTick {
		top = float64(decade(new(big.Int).Sub(highest, big.NewInt(1))) + 1)
	}
	top = max(top, float64(first+1))
	step := int(roundStep(big.NewInt(int64(math.Ceil(top))-int64(first)), intervals).Int64())
	first -= first % step
	if end == atTick {
		top = math.Ceil(top/float64(step)) * float64(step)
	}
	var a axis
	start := 0.0
	if lowest.Sign() == 0 {
		start = 0.5 / float64(intervals)
		a.ticks = []tick{{0, "0"}}
	}
	a.place = func(n *big.Int) float64 {
		if n.Sign() == 0 {
			return 0
		}
		return min(1, max(0, start+(1-start)*(log10(n)-float64(first))/(top-float64(first))))
	}
	const rounding = 1e-9
	for exponent := first; float64(exponent) <= top+rounding; exponent += step {
		n := units.PowerOfTen(exponent)
		a.ticks = append(a.ticks, tick{a.place(n), label(n, highest)})
	}
	return a
}

// roundStep returns the least of 1, 2, 5, 10, 20... that covers span in the
// given number of intervals.
func roundStep(span *big.Int, intervals int) *big.Int {
	least := quotientUp(span, big.NewInt(int64(intervals)))
	unit := units.PowerOfTen(decade(least))
	for _, factor := range []int64{1, 2, 5} {
		if step := new(big.Int).Mul(unit, big.NewInt(factor)); step.Cmp(least) >= 0 {
			return step
		}
	}
	return unit.Mul(unit, big.NewInt(10))
}

// label writes a round number as a count is typed: in full on an axis whose top
// is below ten million, and otherwise like 2.5e17.
func label(n, top *big.Int) string {
	if decade(top) < 7 {
		return units.Grouped(n)
	}
	return units.Spell(n, 2)
}

// decade returns the exponent of the last power of ten that is at most n, or 0.
func decade(n *big.Int) int {
	if n.Sign() <= 0 {
		return 0
	}
	return len(n.String()) - 1
}

// log10 returns the logarithm of n, which may be past the range of a float64, or 0 for 0.
func log10(n *big.Int) float64 {
	excess := max(0, n.BitLen()-64)
	leading := max(1, new(big.Int).Rsh(n, uint(excess)).Uint64())
	return math.Log10(float64(leading)) + float64(excess)*math.Log10(2)
}

func quotientUp(n, d *big.Int) *big.Int {
	q := new(big.Int).Neg(n)
	return q.Neg(q.Div(q, d))
}

func approximate(n *big.Int) *big.Float { return new(big.Float).SetPrec(64).SetInt(n) }
