package rule

import (
	"slices"

	"github.com/life/life/hashlife/internal/geom"
)

// Range returns the isotropic rules with the fewest and the most transitions that
// agree with r on the empty neighbourhood, and on each neighbourhood i for which
// met.Next(i) is true. They have r's grid. It returns false unless r is itself an
// isotropic rule of two states without B0.
func (r Rule) Range(met Table) (least, most Rule, ok bool) {
	own := r.written()
	if r.States() != 2 || r.IsLongRange() || r.FillsSpace() || !r.Isotropic() || own.Next(0) {
		return least, most, false
	}
	otherwise := func(live bool) Rule {
		t := tabulate(func(i int) bool {
			if i == 0 || slices.ContainsFunc(geom.Square[:], func(m geom.Matrix) bool { return met.Next(m.Neighbourhood(i)) }) {
				return own.Next(i)
			}
			return live
		})
		return newRule(t, Moore, birthSurvival).WithGrid(r.grid)
	}
	return otherwise(false), otherwise(true), true
}
