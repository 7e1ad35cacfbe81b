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

// Options tune a search. Limit and Reached are those of package analysis.
type Options struct {
	Limit    *big.Int
	Reached  func(*hashlife.Pattern)
	Counting bool // it is for a census, so parts need no period in common
}

// A Result is what a search found. Unless Parts or Growth is set, Doubt says why not.
type Result struct {
	Verdict
	Doubt string

	Origin pattern    // what was searched: with no marks, near 0,0, and from when any walls ceased to matter
	Shift  geom.Point // by which it was moved there

	born    *big.Int // the generation from which ages count
	limit   *big.Int
	skipped pattern // the last generation skipped to, if any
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
	holds := func(p pattern) bool { return recur.ConsistsOf(ops, p, parts) }
	if len(parts) == 1 {
		holds = func(p pattern) bool { return recur.Repeats(ops, p, parts[0].Motion) }
	}
	p, known := r.Origin, parts[0].Pattern.Generation()
	if r.skipped != nil && !holds(r.skipped) {
		p = r.skipped // the way there may be slow
	}
	// Parts can touch and come out unchanged, so bisection may land too early.
	for {
		p = ops.FirstWhere(p, known, holds)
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

// A search runs a pattern in rounds that double in length. It alone has state.
type search struct {
	Result
	policy
	ops     *algebra.Ops
	options Options
	now     pattern // where the next round starts
}

// Search finds out what p does for ever. Marks are ignored, and walls respected.
func Search(ops *algebra.Ops, p pattern, o Options) *Result {
	if num.Less(o.Limit, nil) {
		ops.Check(errors.New("the limit is negative"))
	}
	if o.Reached == nil {
		o.Reached = func(pattern) {}
	}
	return run(ops, ops.CellsAndWalls(p), o, p.Generation())
}

func run(ops *algebra.Ops, p pattern, o Options, born *big.Int) *Result {
	by := algebra.ToOrigin(p)
	s := &search{ops: ops, options: o, now: algebra.Moved(p, by)}
	s.Result = Result{Origin: s.now, Shift: by, born: born, limit: cmp.Or(o.Limit, big.NewInt(DefaultLimit))}
	for l := firstPlan; s.Doubt == "" && ops.OK(); l = l.next() {
		r := watch(ops, s.now, l, s.mayBeInCycle(), o.Reached)
		s.now, r.trend = r.last, findTrend(r)
		s.noteGrowth(r)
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
