package recur

import (
	"math/big"
	"slices"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/algebra"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/objects"
	"github.com/life/life/hashlife/rule"
)

// A Search keeps a few words for each generation that it is told to, and works
// that generation out again to confirm a repeat cell for cell.
type Search struct {
	first   pattern
	inPlace bool
	kept    map[mark][]int64 // ages
}

// A mark is the same for any two generations of which one repeats the other.
type mark struct {
	fingerprint uint64
	position    geom.Cell // along the axes on which it may not move
}

// New returns a search of first and what it becomes. With inPlace, a pattern that has moved is no repeat.
func New(first pattern, inPlace bool) *Search {
	return &Search{first, inPlace, map[mark][]int64{}}
}

// See returns an earlier, kept generation that p [hashlife.Pattern.Repeats], and how far it
// has moved since. If there is none it returns nil, and keeps p if told to.
func (s *Search) See(ops *algebra.Ops, p pattern, keep bool) (earlier pattern, by hashlife.Point) {
	m := mark{fingerprint: p.Fingerprint()}
	box, grid := algebra.Bounds(p), p.Rule().Grid()
	if s.inPlace || grid.Width != 0 && grid.Topology != rule.Torus {
		m.position.X = int64(num.Low(box.X))
	}
	if s.inPlace || grid.Height != 0 && grid.Topology != rule.Torus {
		m.position.Y = int64(num.Low(box.Y))
	}
	own := num.Sub(p.Generation(), s.first.Generation()).Int64()
	for _, age := range s.kept[m] {
		if age >= own {
			continue
		}
		earlier = ops.Advance(s.first, age)
		if by, repeats := p.Repeats(earlier); repeats && (!s.inPlace || by.Equal(hashlife.Point{})) && ops.OK() {
			return earlier, by
		}
	}
	if keep {
		s.kept[m] = append(s.kept[m], own)
	}
	return nil, by
}

// recurrence returns the motion that takes p to the later generation q, if q
// Repeats p and has not got there by crossing an edge faster than light.
func recurrence(p, q pattern) (Motion, bool) {
	period := num.Sub(q.Generation(), p.Generation()).Int64()
	by, same := q.Repeats(p)
	shift, possible := geom.Point(by).Within(reach(p, period))
	return Motion{period, shift}, same && possible
}

// reach returns how far light goes in so many generations under p's rule.
func reach(p pattern, generations int64) int64 { return generations * int64(p.Rule().Radius()) }

// CycleAt is [Search.See], and returns the cycle of p if it repeats a kept generation.
func (s *Search) CycleAt(ops *algebra.Ops, p pattern, keep bool) (Cycle, bool) {
	earlier, _ := s.See(ops, p, keep)
	if earlier == nil {
		return Cycle{}, false
	}
	m, possible := recurrence(earlier, p)
	if !possible {
		return Cycle{}, false
	}
	return acrossSeams(ops, Shortest(ops, earlier, m)), true
}

// StepToRecurrence steps p for at most the given number of generations, until
// it reappears or plausible rejects a phase.
func StepToRecurrence(ops *algebra.Ops, p pattern, most int64, plausible func(pattern) bool) (Cycle, bool) {
	for q, n := p, int64(0); n < most; n++ {
		q = ops.Advance(q, 1)
		if !ops.OK() || !plausible(q) {
			break
		}
		if m, found := recurrence(p, q); found {
			return Cycle{p, m}, true
		}
	}
	return Cycle{}, false
}

// acrossSeams shortens a cycle on a torus to the first time that it reappears
// anywhere, which comparing boxes misses while it lies across an edge.
func acrossSeams(ops *algebra.Ops, y Cycle) Cycle {
	p, grid, surface := y.Pattern, y.Pattern.Rule().Grid(), algebra.SurfaceOf(y.Pattern)
	hasSeam := p.Rule().Triangular() && (grid.Width|grid.Height)%2 != 0 // there two triangles point the same way
	if grid.Topology != rule.Torus || hasSeam || p.Empty() {
		return y
	}
	// On a small torus a shift may be a coincidence of symmetry, so start afresh
	// from the period in place, which that many shifts are sure to reach.
	const small = 1 << 16
	if cells := grid.Width * grid.Height; algebra.Finite(p) && cells <= small && y.Moves() {
		y = Shortest(ops, p, Motion{Period: y.Period * cells})
	}
	for _, period := range num.ProperDivisors(y.Period) {
		if q := ops.Advance(p, period); num.Equal(p.Population(), q.Population()) && algebra.Listable(p) && algebra.Listable(q) {
			from, to := ops.List(p, q)
			if shift, found := surface.Shift(from, to, reach(p, period)); found && Repeats(ops, p, Motion{period, shift}) {
				return Cycle{p, Motion{period, shift}}
			}
		}
	}
	return y
}

// OnPlane returns what y does on the unbounded plane. There is no answer if it
// depends on the edges of its grid.
func OnPlane(ops *algebra.Ops, y Cycle) (Cycle, bool) {
	if !algebra.Bounded(y.Pattern) {
		return y, true
	}
	try := func(flat pattern) (Cycle, bool) {
		onGrid := y.Pattern
		return StepToRecurrence(ops, flat, y.Period, func(q pattern) bool {
			onGrid = ops.Advance(onGrid, 1)
			return num.Equal(onGrid.Population(), q.Population())
		})
	}
	flat, found := try(algebra.Unbounded(y.Pattern))
	if !found && algebra.Listable(y.Pattern) && y.Pattern.Population().Int64() <= objects.MostMended {
		cells, surface := slices.Collect(algebra.CellsOf(y.Pattern)), algebra.SurfaceOf(y.Pattern)
		surface.Mend(cells)
		return try(ops.Build(algebra.Unbounded(y.Pattern), slices.Values(cells)))
	}
	return flat, found
}

// longestOwnPeriod is the longest period that [OwnCycle] sees.
const longestOwnPeriod = 2048

// OwnCycle returns the cycle that p, which is on the plane, is already in. Most
// patterns that are in none are told by a few jumps, after which they have spread,
// or have settled into something else.
func OwnCycle(ops *algebra.Ops, p pattern) (Cycle, bool) {
	const usual, swell = 60, 8
	spread := reach(p, 96)
	most, size := num.Scale(num.Add(p.Population(), big.NewInt(spread)), swell), algebra.Bounds(p).Size()
	plausible := func(q pattern) bool {
		_, near := algebra.Bounds(q).Size().Sub(size).Within(spread + num.AtMost(num.Half(num.Max(size.X, size.Y)), spread))
		return near && !q.Empty() && num.Less(q.Population(), most)
	}
	if m, found := recurrence(p, ops.Advance(p, 4)); found {
		return Shortest(ops, p, m), true
	}
	for q, n := p, 0; n < longestOwnPeriod; n += usual {
		next := ops.Advance(q, usual)
		if m, settled := recurrence(q, next); settled && n == 0 {
			return Shortest(ops, p, m), true
		} else if settled || !plausible(next) {
			return Cycle{}, false
		}
		q = next
	}
	landmark, age := p, 0 // coming back to a later generation shows a cycle that p is not in
	return StepToRecurrence(ops, p, longestOwnPeriod, func(q pattern) bool {
		if _, again := q.Repeats(landmark); again && landmark != p {
			return false
		}
		age++
		if age&(age-1) == 0 {
			landmark = q
		}
		return plausible(q)
	})
}
