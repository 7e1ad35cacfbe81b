package analysis

import (
	"errors"
	"math/big"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/recur"
)

// DefaultLimit is the limit, in generations, of the zero [Options].
const DefaultLimit = 1_000_000

// Options tune [Identify], [Census] and [Survey]. The zero value is ready to use.
type Options struct {
	// Limit is the last generation, counted from the pattern's own, by which the
	// pattern must have settled. To confirm that it has, later generations are
	// looked at too. If Limit is nil it is DefaultLimit, and a pattern that grows
	// ever faster, such as a breeder, in disorder or in ever wider swings, is given
	// up well before that.
	Limit *big.Int

	// Reached, if set, is called now and then, on the caller's goroutine, with a
	// generation that the search has reached.
	Reached func(*hashlife.Pattern)
}

// A fate is what a pattern was proved to do for ever. One field is set.
type fate struct {
	parts  []cycle // one cycle, which may be empty, or several that move apart
	growth *growth
	doubt  string // why nothing was proved
}

// A prover returns the fate that it can prove from what a round saw, or nil.
// Hashes and populations only suggest what to try; the proofs compare cells. One
// that finds nothing to happen for a while may [search.skipTo] the end of that.
type prover func(*search, *round) *fate

// provers are tried in this order after each round.
var provers = []prover{
	(*search).proveCycle,
	(*search).proveCycleByLeaps,
	(*search).provePiecesOnStrip,
	(*search).proveScatter,
	(*search).proveGrowth,
	(*search).proveLongPeriodGrowth,
	(*search).proveCollection,
}

// proversFor returns those that are sound for p.
func proversFor(p pattern) []prover {
	switch {
	case marked(p):
		return []prover{(*search).proveWallsIdle, (*search).proveCycle}
	case manyStates(p):
		return []prover{(*search).proveCycle, (*search).proveCycleByLeaps}
	}
	return provers
}

// A search looks for a pattern's fate in rounds that double in length.
type search struct {
	*calc
	policy
	origin   pattern
	born     *big.Int   // the generation from which ages count
	shift    geom.Point // by which the pattern was moved, to lie near 0,0
	now      pattern    // where the next round starts
	skipped  pattern    // the last generation skipped to, if any
	counting bool       // the fate is for a census
	reached  func(*hashlife.Pattern)
}

func newSearch(c *calc, p pattern, o Options) *search {
	if num.Less(o.Limit, nil) {
		check(errors.New("the limit is negative"))
	}
	p = c.essence(p)
	s := &search{calc: c, born: p.Generation(), reached: o.Reached}
	s.startFrom(p)
	if s.limit, s.patient = o.Limit, o.Limit != nil; !s.patient {
		s.limit = big.NewInt(DefaultLimit)
	}
	if s.reached == nil {
		s.reached = func(pattern) {}
	}
	return s
}

func (s *search) startFrom(p pattern) {
	by := toOrigin(p)
	s.origin, s.now, s.shift = moved(p, by), moved(p, by), s.shift.Add(by)
}

// restarted returns a search that goes on from p, and has seen nothing yet.
func (s *search) restarted(p pattern) *search {
	next := &search{calc: s.calc, policy: policy{limit: s.limit, patient: s.patient}, born: s.born, shift: s.shift, counting: s.counting, reached: s.reached}
	next.startFrom(p)
	return next
}

// age returns the generation of p, counted from that of the pattern that was given.
func (s *search) age(p pattern) *big.Int { return num.Sub(p.Generation(), s.born) }

func (s *search) run() fate {
	for l := firstPlan; ; l = l.next() {
		r := s.watch(s.now, l, s.mayBeInCycle())
		s.now, r.trend = r.last, findTrend(r)
		s.noteGrowth(r)
		for _, prove := range proversFor(s.origin) {
			if f := prove(s, r); f != nil {
				return *f
			}
		}
		if reason := s.reasonToGiveUp(r); reason != "" {
			return fate{doubt: reason}
		}
	}
}

func (s *search) proveCycle(r *round) *fate {
	if r.cycle == nil {
		return nil
	}
	return &fate{parts: []cycle{*r.cycle}}
}

// proveCycleByLeaps is for large machines, such as metapixels. A single step of one
// costs as much as a leap by a power of two, and their periods have a small odd
// part, so that a few leaps reach a multiple.
func (s *search) proveCycleByLeaps(r *round) *fate {
	const large, leap, leaps = 1 << 18, 1 << 12, 256
	if r.plan != piecePlan || bounded(r.last) || num.Less(r.last.Population(), big.NewInt(large)) || !staysPut(r.first, r.last) {
		return nil
	}
	history := recur.New(r.last, false)
	for p, n := r.last, 0; n <= leaps && staysPut(r.last, p); p, n = s.advance(p, leap), n+1 {
		s.reached(p)
		if y := s.cycleAt(history, p, true); y != nil {
			return &fate{parts: []cycle{*y}}
		}
	}
	return nil
}

// staysPut reports whether the later generation q has hardly left the box of p.
func staysPut(p, q pattern) bool {
	const slack = 64
	_, near := bounds(p).Union(bounds(q)).Size().Sub(bounds(p).Size()).Within(slack)
	return near
}

// cycleAt returns the cycle of p, if p repeats a generation in history.
func (c *calc) cycleAt(history *recur.Search, p pattern, keep bool) *cycle {
	earlier, _, err := history.See(c.ctx, p, keep)
	if check(err); earlier != nil {
		if m, possible := recurrence(earlier, p); possible {
			return new(c.acrossSeams(c.shortest(earlier, m)))
		}
	}
	return nil
}

// A plan is for a round that takes stride single steps and then count strides, and
// so sees any period up to their product in little more than its square root of steps.
type plan struct{ stride, count int64 }

var (
	firstPlan = plan{12, 16}
	piecePlan = plan{60, 64}   // sees the period of nearly any single oscillator
	longPlan  = plan{240, 256} // the first that few methuselahs live to see
)

func (l plan) span() int64   { return l.stride * l.count }
func (l plan) longest() bool { return l.span() >= 1<<27 }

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
	cycle       *cycle     // if there is one, the round ended there
	populations []*big.Int // after each stride
	trend       *trend     // that the search saw in those, if any
}

// watch runs a round from first. Watching only the population, and not for a
// cycle, costs half as much.
func (s *search) watch(first pattern, l plan, forCycle bool) *round {
	r, history := &round{plan: l, first: first, last: first}, recur.New(first, false)
	repeated := func(keep bool) bool {
		r.cycle = s.cycleAt(history, r.last, keep)
		return r.cycle != nil
	}
	for n := int64(0); forCycle && n < l.stride && !repeated(true); n++ {
		r.last = s.advance(r.last, 1)
	}
	for n := int64(0); n < l.count && r.cycle == nil && !(forCycle && repeated(false)); n++ {
		s.reached(r.last)
		r.last = s.advance(r.last, l.stride)
		r.populations = append(r.populations, r.last.Population())
	}
	return r
}
