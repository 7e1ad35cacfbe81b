// Package prove finds out what a pattern does for ever. A search runs it in rounds, and
// after each tries the provers that are due. A prover takes a generation and what the round
// saw, and returns a [Verdict]. Hashes and populations only suggest; the proofs compare cells.
package prove

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/algebra"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/recur"
)

type (
	pattern = *hashlife.Pattern
	cell    = geom.Cell
)

// DefaultLimit is the limit, in generations, of the zero [Options].
const DefaultLimit = 1_000_000

// Options tune a search. All but Counting are those of package analysis.
type Options struct {
	Limit    *big.Int
	Period   int64
	Reached  func(*hashlife.Pattern)
	Learned  func(clause string)
	Counting bool // it is for a census, so parts need no period in common
}

// A Result is what a search found. Unless Parts or Growth is set, Doubt says why not.
type Result struct {
	Verdict
	Doubt string

	Origin pattern    // what was searched: with no marks, near 0,0, and from when any walls ceased to matter
	Shift  geom.Point // by which it was moved there

	options Options
	born    *big.Int // the generation from which ages count
	limit   *big.Int
	skipped pattern // the last generation skipped to, if any
}

// Tell passes on what has been learned, unless that may come from operations that had failed.
func (r *Result) Tell(ops *algebra.Ops, format string, args ...any) {
	if r.options.Learned != nil && ops.OK() {
		r.options.Learned(fmt.Sprintf(format, args...))
	}
}

// Age returns the generation of p, counted from that of the pattern that was given.
func (r *Result) Age(p pattern) *big.Int { return num.Sub(p.Generation(), r.born) }

// PastLimit reports whether an age is later than the search was asked about.
func (r *Result) PastLimit(age *big.Int) bool { return num.Less(r.limit, age) }

// NotByLimit is the reason to give for what happens too late, if at all.
func (r *Result) NotByLimit() string {
	return fmt.Sprintf("no end state was established within the limit of %v generations", r.limit)
}

// Settling returns the first generation from which the history is nothing but
// the parts, each running by itself.
func (r *Result) Settling(ops *algebra.Ops) pattern {
	parts := r.Parts
	// Parts are proved long after they settle, and each jump from the start would go through all the chaos again.
	first, holds := ops.FirstSoonWhere, func(p pattern) bool { return recur.ConsistsOf(ops, p, parts) }
	if len(parts) == 1 {
		first, holds = ops.FirstWhere, inCycle(ops, r.Origin, parts[0])
	}
	p, known := r.Origin, parts[0].Pattern.Generation()
	if r.skipped != nil && !holds(r.skipped) {
		p = r.skipped // the way there may be slow
	}
	// Parts can touch and come out unchanged, so bisection may land too early.
	for {
		p = first(p, known, holds)
		if !ops.OK() || recur.SameVelocity(parts) { // these were proved apart in every phase
			return p
		}
		disturbed := recur.Disturbance(ops, p, parts, recur.CloseTimes(ops, parts, p.Generation(), num.Sub(known, p.Generation())))
		if disturbed == nil {
			return p
		}
		p = disturbed
	}
}

// inCycle returns a test of whether a generation of origin has entered y. If the period is
// longer than the wait, it keeps a second run one period ahead, and so jumps that only once.
func inCycle(ops *algebra.Ops, origin pattern, y recur.Cycle) func(pattern) bool {
	age := func(p pattern) *big.Int { return num.Sub(p.Generation(), origin.Generation()) }
	if wait := age(y.Pattern); wait.Sign() == 0 || !num.Less(wait, big.NewInt(y.Period)) || algebra.Bounded(origin) {
		return func(p pattern) bool { return recur.Repeats(ops, p, y.Motion) }
	}
	ahead := ops.Advance(origin, y.Period)
	return func(p pattern) bool {
		return algebra.InPlace(algebra.Moved(p, y.Shift.Point()), ops.Jump(ahead, age(p)))
	}
}

// A search runs a pattern in rounds that double in length. It alone has state.
type search struct {
	Result
	policy
	ops *algebra.Ops
	now pattern // where the next round starts
}

// Search finds out what p does for ever. Marks are ignored, and walls respected.
func Search(ops *algebra.Ops, p pattern, o Options) *Result {
	if num.Less(o.Limit, nil) {
		ops.Check(errors.New("the limit is negative"))
	}
	if o.Period < 0 {
		ops.Check(errors.New("the period is negative"))
	} else if o.Period > 0 {
		o.Limit = big.NewInt(o.Period)
	}
	if o.Reached == nil {
		o.Reached = func(pattern) {}
	}
	return run(ops, ops.CellsAndWalls(p), o, p.Generation())
}

func run(ops *algebra.Ops, p pattern, o Options, born *big.Int) *Result {
	by := algebra.ToOrigin(p)
	s := &search{ops: ops, now: algebra.Moved(p, by)}
	s.Result = Result{Origin: s.now, Shift: by, options: o, born: born, limit: cmp.Or(o.Limit, big.NewInt(DefaultLimit))}
	if s.endsBeforeRounds() {
		return &s.Result
	}
	for l := firstPlan; s.Doubt == "" && ops.OK(); l = s.nextPlan(l) {
		r := watch(ops, s.now, l, s.mayBeInCycle(), s.mostCells(), o.Reached)
		if r.overgrown {
			s.now = r.last
			s.Doubt = s.withPopulation("it has grown to many times its size")
			break
		}
		s.now, r.trend = r.last, findTrend(r)
		s.noteGrowth(r)
		if r.forCycle && !r.repeats {
			s.ruleOut(r.first, r.span())
		}
		if free := s.withoutWalls(r); free != nil {
			return free
		}
		for _, each := range provers {
			if ops.OK() && each.suits(s.now) && each.due(s, r) && s.accept(each.prove(ops, s.now, r)) {
				return &s.Result
			}
		}
		s.Doubt = s.reasonToGiveUp(r)
	}
	return &s.Result
}

// endsBeforeRounds tries what needs no round: a period that is claimed, or that of a large pattern.
// A census waits with the latter, since what it is given is seldom one machine.
func (s *search) endsBeforeRounds() bool {
	switch p := s.now; {
	case !onOpenPlane(p):
	case s.options.Period > 0:
		if y, found := recur.Claimed(s.ops, p, s.options.Period); found {
			return s.accept(Verdict{Parts: []recur.Cycle{y}})
		}
		s.Doubt = s.NotByLimit()
		return true
	case isLarge(p) && !s.options.Counting:
		y, found := recur.ByStrides(s.ops, p, num.AtMost(s.limit, longestSpan), func(later pattern) {
			s.options.Reached(later)
			s.ruleOut(p, num.Sub(later.Generation(), p.Generation()).Int64()/recur.ShortStep)
			if !num.Less(s.Age(later), s.limit) { // the rounds need not come all this way again
				s.now = later
			}
		})
		return found && s.accept(Verdict{Parts: []recur.Cycle{y}})
	}
	return false
}

// ruleOut tells the caller that p is in no cycle of up to so many generations.
func (s *search) ruleOut(p pattern, period int64) {
	what := "period"
	if algebra.Bounded(p) { // a ship may be missed while it lies across an edge
		what = "period in place"
	}
	s.Tell(s.ops, "no %s up to %d had begun by generation %v", what, period, s.Age(p))
}

// accept acts on a verdict, and reports whether that ends the search.
func (s *search) accept(v Verdict) bool {
	switch {
	case !s.ops.OK():
		return true
	case v.regularUntil != nil:
		s.change = s.Age(v.regularUntil)
		if !s.PastLimit(s.change) {
			s.now, s.skipped = v.regularUntil, v.regularUntil
		} else if v.collides {
			s.Doubt = s.changesTooLate()
		}
	case len(v.Parts) > 1 && !s.options.Counting && recur.SameVelocity(v.Parts):
		s.Doubt = s.commonPeriodTooLong(v.Parts)
	default:
		s.Verdict = v
	}
	return s.Parts != nil || s.Growth != nil || s.Doubt != ""
}

// withoutWalls searches afresh without the walls, from the first generation after which no
// live cell is ever beside one. It returns nil if there are none, or they may still matter.
func (s *search) withoutWalls(r *round) *Result {
	// Whatever is proved to go on for ever moves a cell in far fewer generations than this, if it moves at all.
	const slowest = 1 << 32
	if !algebra.Marked(s.Origin) {
		return nil
	}
	ops, area, first, end := s.ops, s.ops.BesideWalls(s.Origin), r.first, r.last.Generation()
	if r.repeats {
		first, end = r.cycle.Pattern, num.Add(r.cycle.Pattern.Generation(), big.NewInt(r.cycle.Period))
	}
	staysAway := func(p pattern) bool { return !ops.Enters(p, area, num.Sub(end, p.Generation())) }
	if !staysAway(first) {
		return nil
	}
	from := ops.FirstWhere(s.Origin, first.Generation(), staysAway)
	free := run(ops, ops.Unmarked(from), s.options, s.born)
	grid := from.Rule().Grid()
	distance := num.Add(num.Add(algebra.Extent(from), s.limit), big.NewInt(grid.Width*grid.Height+1))
	// The walls are left out of this look ahead, since meeting one may end in chaos.
	if free.Doubt == "" && ops.Enters(ops.Unmarked(from).WithRule(from.Rule()), area, num.Scale(distance, slowest)) {
		return nil
	}
	free.Shift = free.Shift.Add(s.Shift)
	return free
}
