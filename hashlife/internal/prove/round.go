package prove

import (
	"math/big"

	"github.com/life/life/hashlife/internal/algebra"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/recur"
)

// A plan is for a round that takes stride single steps and then count strides, and
// so sees any period up to their product in little more than its square root of steps.
type plan struct{ stride, count int64 }

var (
	firstPlan = plan{12, 16}
	piecePlan = plan{60, 64}   // sees the period of nearly any single oscillator
	longPlan  = plan{240, 256} // the first that few methuselahs live to see
)

const longestSpan = 1 << 27

func (l plan) span() int64   { return l.stride * l.count }
func (l plan) longest() bool { return l.span() >= longestSpan }

// next returns a plan about twice as long. Strides have many small factors, so
// that the populations sampled repeat soon whatever oscillators are about.
func (l plan) next() plan {
	switch {
	case l.longest():
	case l.count < 2*l.stride:
		l.count *= 2
	case l.stride == 24:
		l.stride = 60
	case l.stride == 240:
		l.stride = 840
	default:
		l.stride *= 2
	}
	return l
}

// A round is what was seen in one stretch of a pattern's history.
type round struct {
	plan
	first, last pattern
	forCycle    bool // whether it looked for a cycle
	repeats     bool // if so, the round ended on finding cycle
	cycle       recur.Cycle
	overgrown   bool       // it was cut short
	populations []*big.Int // after each stride
	trend       *trend     // that the search saw in those, if any
	reached     func(pattern)
}

// watch runs a round from first. Watching only the population, and not for a
// cycle, costs half as much. It is cut short if the population passes mostCells, unless that is nil.
func watch(ops *algebra.Ops, first pattern, l plan, forCycle bool, mostCells *big.Int, reached func(pattern)) *round {
	r, history := &round{plan: l, first: first, last: first, forCycle: forCycle, reached: reached}, recur.New(first, false)
	over := func(keep bool) bool {
		if forCycle && !r.repeats && ops.OK() {
			r.cycle, r.repeats = history.CycleAt(ops, r.last, keep)
		}
		r.overgrown = !r.repeats && mostCells != nil && num.Less(mostCells, r.last.Population())
		return r.repeats || r.overgrown || !ops.OK()
	}
	for n := int64(0); forCycle && n < l.stride && !over(true); n++ {
		r.last = ops.Advance(r.last, 1)
	}
	for n := int64(0); n < l.count && !over(false); n++ {
		reached(r.last)
		r.last = ops.Advance(r.last, l.stride)
		r.populations = append(r.populations, r.last.Population())
	}
	return r
}

func proveCycle(_ *algebra.Ops, _ pattern, r *round) Verdict {
	return Verdict{Parts: []recur.Cycle{r.cycle}}
}

// proveCycleByStrides is for large machines, such as metapixels.
func proveCycleByStrides(ops *algebra.Ops, p pattern, r *round) Verdict {
	if y, found := recur.ByStrides(ops, p, DefaultLimit, r.reached); found {
		return Verdict{Parts: []recur.Cycle{y}}
	}
	return Verdict{}
}

// staysPut reports whether the later generation q has hardly left the box of p.
func staysPut(p, q pattern) bool {
	const slack = 64
	_, near := algebra.Bounds(p).Union(algebra.Bounds(q)).Size().Sub(algebra.Bounds(p).Size()).Within(slack)
	return near
}
