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
	search, crowd := recur.New(p, p.Rule().Grid().Bounded()), big.NewInt(limits.Population)
	for phase, age := p, 0; ; age++ {
		first, by, err := search.See(ctx, phase, true)
		switch {
		case err != nil:
			return Cycle{}, false, err
		case first != nil:
			start := int(num.Sub(first.Generation(), p.Generation()).Int64())
			return Cycle{Start: start, Period: age - start, Displacement: by, First: first}, true, nil
		case age >= limits.Generations || limits.Population > 0 && phase.Population().Cmp(crowd) > 0:
			return Cycle{}, false, nil
		case phase.Empty(): // whatever the background does
			return Cycle{Start: age, Period: 1, Displacement: hashlife.Pt(0, 0), First: phase}, true, nil
		}
		if phase, err = phase.Advance(ctx, big.NewInt(1)); err != nil {
			return Cycle{}, false, err
		}
	}
}

// Displacement reports whether to has exactly the cells of from, moved, and by
// how much. Both must belong to one Universe.
func Displacement(from, to *hashlife.Pattern) (by hashlife.Point, ok bool) {
	by = hashlife.Point(algebra.Bounds(to).Corner().Sub(algebra.Bounds(from).Corner()))
	return by, from.Shift(by).Equal(to)
}
