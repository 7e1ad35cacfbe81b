// Package rule parses and prints the rules of two-state cellular automata, and
// the bounded grids they run on, in the notation of Golly.
//
// It knows birth and survival counts (B36/S23, 23/36), the von Neumann and
// hexagonal neighbourhoods (B2/S34H), Hensel letters (B2-a/S12), MAP strings,
// B0, the two-species rule Immigration, and grid suffixes (B3/S23:T100,50).
//
// A [Rule] is a small immutable value, safe for concurrent use. Parsing and
// printing take microseconds. [Parse] fails with a [*SyntaxError], which points
// at the fault, or an [*UnsupportedError], which names the rule's family.
package rule

import "github.com/life/life/hashlife/internal/geom"

// A Rule says how cells live and die, and on what grid. Two Rules are == if
// they have the same canonical spelling. The zero Rule is Conway's Life, B3/S23,
// on the unbounded plane.
type Rule struct {
	changes       Table // the entries that differ from Life's, so that zero is Life
	grid          Grid
	neighbourhood Neighbourhood
	notation      notation
}

// notation is the way a rule is spelled.
type notation uint8

const (
	birthSurvival notation = iota
	mapString
	immigration
)

const immigrationName = "Immigration"

func newRule(t Table, n Neighbourhood, spelled notation) Rule {
	return Rule{changes: t.xor(lifeTable()), neighbourhood: n, notation: spelled}
}

// written returns the table as the rule's text gives it, B0 included.
func (r Rule) written() Table { return r.changes.xor(lifeTable()) }

// String returns the canonical spelling, which [Parse] reads back as r.
func (r Rule) String() string {
	switch r.notation {
	case immigration:
		return immigrationName + r.grid.String()
	case mapString:
		return spellMap(r.written(), r.neighbourhood) + r.grid.String()
	}
	return spellCounts(r.written(), r.neighbourhood) + r.grid.String()
}

// Species returns the number of kinds of live cell: 2 for Immigration, else 1.
func (r Rule) Species() int {
	if r.notation == immigration {
		return 2
	}
	return 1
}

// Grid returns the world that the rule runs on.
func (r Rule) Grid() Grid { return r.grid }

// WithGrid returns the same rule on another grid. Fields of g that its topology
// has no use for are cleared, and sizes and shifts are brought into range.
func (r Rule) WithGrid(g Grid) Rule {
	r.grid = g.canonical()
	return r
}

// Neighbourhood returns the cells that the rule counts as neighbours.
func (r Rule) Neighbourhood() Neighbourhood { return r.neighbourhood }

// WithNeighbourhood returns the rule with the same birth and survival counts,
// as far as n has that many cells, and the same grid. It returns r and false if
// counts alone do not describe r: for Hensel letters, MAP and Immigration.
func (r Rule) WithNeighbourhood(n Neighbourhood) (Rule, bool) {
	if r.notation != birthSurvival || n > Hexagonal {
		return r, false
	}
	birth, survival := conditionsOf(r.written(), r.neighbourhood)
	if birth.hasLetters() || survival.hasLetters() {
		return r, false
	}
	return newRule(tableOf(birth, survival, n), n, birthSurvival).WithGrid(r.grid), true
}

// Isotropic reports whether a rotated or reflected pattern always evolves like
// the original. It ignores the grid. Hexagonal rules and most MAP rules are not.
func (r Rule) Isotropic() bool {
	t := r.written()
	return geom.Transpose.Preserves(t.Next) && geom.FlipX.Preserves(t.Next)
}

// Alternates reports whether the background flashes, as it does with B0 and
// without S8, so that even and odd generations step by different tables.
func (r Rule) Alternates() bool {
	t := r.written()
	return t.Next(0) && !t.Next(allAlive)
}

// Table returns the step from an even or an odd generation.
//
// Under B0 the plane would fill, so a pattern holds only the cells that differ
// from the background, and the table is the one that steps those. It therefore
// never gives birth in an empty neighbourhood.
func (r Rule) Table(odd bool) Table {
	t := r.written()
	switch {
	case !t.Next(0):
		return t
	case t.Next(allAlive):
		return t.invertInputs().invertOutputs()
	case odd:
		return t.invertInputs()
	}
	return t.invertOutputs()
}
