package analysis

import (
	"context"
	"fmt"
	"iter"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/algebra"
	"github.com/life/life/hashlife/rule"
)

// RuleRange returns the isotropic rules with the fewest and the most transitions
// under which p goes through the same cells for so many generations, as it does under
// every rule between them. For a pattern that repeats, the Start and the Period of
// its [Identity] together cover all time.
//
// It looks at each cell of each generation, up to 4,000,000 in one, and fails unless p's own
// rule is isotropic, has no B0, and is on the unbounded plane. Species and marks are
// ignored; walls, and any other rule of more than two states or of long range, are errors.
func RuleRange(ctx context.Context, p *hashlife.Pattern, generations int64) (least, most rule.Rule, err error) {
	ends, err := algebra.Do(ctx, func(ops *algebra.Ops) (ends [2]rule.Rule, err error) {
		p = ops.SeparableCells(p)
		var met rule.Table
		if _, _, possible := p.Rule().Range(met); !possible || algebra.Bounded(p) {
			return ends, fmt.Errorf("a range of rules needs an isotropic rule without B0 on the unbounded plane, not %s", p.Rule())
		}
		for _, phase := range ops.Generations(p, generations, 1) {
			phase = algebra.Moved(phase, algebra.ToOrigin(phase))
			if !algebra.Listable(phase) || !ops.Claim(algebra.Lists, p, neighbourhoodBytes*phase.Population().Int64()) {
				return ends, fmt.Errorf("a range of rules has a limit of %d cells, within 2^59 of each other", algebra.MaxCells)
			}
			for _, i := range neighbourhoods(algebra.CellsOf(phase)) {
				met[i/64] |= 1 << (i % 64)
			}
		}
		ends[0], ends[1], _ = p.Rule().Range(met)
		return ends, nil
	})
	return ends[0], ends[1], err
}

// neighbourhoodBytes is what neighbourhoods takes for each cell, at worst.
const neighbourhoodBytes = 9 * 64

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
