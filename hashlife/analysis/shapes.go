package analysis

import (
	"errors"
	"iter"
	"math/big"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/rule"
)

// under returns p on the plane, under the rule of model.
func (c *calc) under(model, p pattern) pattern {
	if p.Universe() != model.Universe() {
		check(errors.New("the patterns belong to different universes"))
	}
	return c.liveCells(p).WithRule(unbounded(model).Rule())
}

// orientationsOf returns the orientations in which a pattern does under r what it did before.
func orientationsOf(r rule.Rule) (all []hashlife.Orientation) {
	if r.HasFile() && r.States() > 2 && !r.Isotropic() {
		return []hashlife.Orientation{hashlife.Identity}
	}
	even, odd, _ := r.Tables()
	for _, o := range hashlife.Orientations() {
		if turn := geom.Numbered[o]; turn.Preserves(even.Next) && turn.Preserves(odd.Next) {
			all = append(all, o)
		}
	}
	return all
}

// turned returns p turned about the cell 0,0.
func (c *calc) turned(p pattern, o hashlife.Orientation) pattern {
	box, turn := bounds(p), geom.Numbered[o]
	corner, last := box.Corner(), box.End().Sub(geom.Pt(1, 1))
	if turn.Has(geom.Transpose) {
		corner, last = geom.Point{X: corner.Y, Y: corner.X}, geom.Point{X: last.Y, Y: last.X}
	}
	if turn.Has(geom.FlipX) {
		corner.X = num.Neg(last.X)
	}
	if turn.Has(geom.FlipY) {
		corner.Y = num.Neg(last.Y)
	}
	return moved(must(c.editing(p).Orient(o)), corner.Sub(box.Corner()))
}

// neighbourhoods maps each cell that has one of cells among its nine to its index in a rule's table.
func neighbourhoods(cells iter.Seq[cell]) map[cell]int {
	all := map[cell]int{}
	for at := range cells {
		for i := range int64(9) {
			all[at.Add(cell{X: i%3 - 1, Y: i/3 - 1})] |= 1 << i
		}
	}
	return all
}

// neighbourhoodBytes is what neighbourhoods takes for each cell, at worst.
const neighbourhoodBytes = 9 * 64

// longestOwnPeriod is the longest period that [calc.ownCycle] sees.
const longestOwnPeriod = 2048

// ownCycle returns the cycle that p, which is on the plane, is already in. Most
// patterns that are in none are told by a few jumps, after which they have spread,
// or have settled into something else.
func (c *calc) ownCycle(p pattern) (cycle, bool) {
	const usual, spread, swell = 60, 96, 8
	recurs := func(q pattern, n int64) (motion, bool) { return recurrence(q, c.advance(q, n)) }
	most, size := num.Scale(num.Add(p.Population(), big.NewInt(spread)), swell), bounds(p).Size()
	plausible := func(q pattern) bool {
		_, near := bounds(q).Size().Sub(size).Within(spread + num.AtMost(num.Half(num.Max(size.X, size.Y)), spread))
		return near && !q.Empty() && num.Less(q.Population(), most)
	}
	for _, n := range []int64{4, usual} {
		if m, found := recurs(p, n); found {
			return c.shortest(p, m), true
		}
	}
	for n := int64(usual); n < longestOwnPeriod; n *= 2 {
		q := c.advance(p, n)
		if !plausible(q) {
			return cycle{}, false
		}
		if _, settled := recurs(q, usual); settled {
			return cycle{}, false
		}
	}
	landmark, age := p, 0 // coming back to a later generation shows a cycle that p is not in
	return c.stepToRecurrence(p, longestOwnPeriod, func(q pattern) bool {
		if _, again := q.Repeats(landmark); again && landmark != p {
			return false
		}
		if age++; age&(age-1) == 0 {
			landmark = q
		}
		return plausible(q)
	})
}
