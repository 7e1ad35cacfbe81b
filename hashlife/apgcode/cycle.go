package apgcode

import (
	"context"
	"math/big"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/algebra"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/recur"
)

// A Cycle is the loop of phases that a pattern falls into. A pattern that dies
// out falls into an empty cycle.
type Cycle struct {
	Start        int               // generations before the loop is entered
	Period       int               // generations once round it
	Displacement hashlife.Point    // how far each round moves the pattern
	First        *hashlife.Pattern // the pattern after Start generations
}

// Limits say when [FindCycle] gives up.
type Limits struct {
	Generations int   // the most that Start + Period may be
	Population  int64 // the most that any phase may have; 0 for no limit
}

// FindCycle advances p until it repeats an earlier phase, in place or moved. It
// keeps a few words for each generation, and confirms a repeat cell for cell.
// On a bounded grid, where the edges make one place unlike another, only a
// repeat in place counts.
func FindCycle(ctx context.Context, p *hashlife.Pattern, limits Limits) (c Cycle, found bool, err error) {
	c, err = algebra.Do(ctx, func(ops *algebra.Ops) (Cycle, error) { return findCycle(ops, p, limits), nil })
	return c, c.First != nil, err
}

func findCycle(ops *algebra.Ops, p *hashlife.Pattern, limits Limits) Cycle {
	search, crowd := recur.New(p, p.Rule().Grid().Bounded()), big.NewInt(limits.Population)
	for phase, age := p, 0; ops.OK(); phase, age = ops.Advance(phase, 1), age+1 {
		switch first, by := search.See(ops, phase, true); {
		case first != nil:
			start := int(num.Sub(first.Generation(), p.Generation()).Int64())
			return Cycle{Start: start, Period: age - start, Displacement: by, First: first}
		case age >= limits.Generations || limits.Population > 0 && phase.Population().Cmp(crowd) > 0:
			return Cycle{}
		case phase.Empty(): // whatever the background does
			return Cycle{Start: age, Period: 1, Displacement: hashlife.Pt(0, 0), First: phase}
		}
	}
	return Cycle{}
}

// Displacement reports whether to has exactly the cells of from, moved, and by
// how much. Both must belong to one Universe.
func Displacement(from, to *hashlife.Pattern) (by hashlife.Point, ok bool) {
	by = hashlife.Point(algebra.Bounds(to).Corner().Sub(algebra.Bounds(from).Corner()))
	return by, from.Shift(by).Equal(to)
}
