package analysis

import (
	"context"
	"fmt"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// RuleRange returns the isotropic rules with the fewest and the most transitions
// under which p goes through the same cells for so many generations, as it does under
// every rule between them. For a pattern that repeats, the Start and the Period of
// its [Identity] together cover all time.
//
// It looks at each cell of each generation, up to 4,000,000 in one, and fails unless p's own
// rule is isotropic, has no B0, and is on the unbounded plane. Species and marks are
// ignored; walls, and any other rule of more than two states, are errors.
func RuleRange(ctx context.Context, p *hashlife.Pattern, generations int64) (least, most rule.Rule, err error) {
	c := &calc{ctx: ctx}
	defer c.finish(&err)
	p = c.liveCells(p)
	var met rule.Table
	if _, _, possible := p.Rule().Range(met); !possible || bounded(p) {
		return least, most, fmt.Errorf("a range of rules needs an isotropic rule without B0 on the unbounded plane, not %s", p.Rule())
	}
	for range generations {
		if p = moved(p, toOrigin(p)); !listable(p) {
			return least, most, fmt.Errorf("a range of rules has a limit of %d cells, within 2^59 of each other", maxCells)
		}
		check(c.lists.set(p, neighbourhoodBytes*p.Population().Int64()))
		for _, i := range neighbourhoods(cellsOf(p)) {
			met[i/64] |= 1 << (i % 64)
		}
		p = c.advance(p, 1)
	}
	least, most, _ = p.Rule().Range(met)
	return least, most, nil
}
