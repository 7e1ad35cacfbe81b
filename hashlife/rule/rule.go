// Package rule parses and prints the rules of cellular automata, and the bounded
// grids they run on, in the notation of Golly.
//
// It knows birth and survival counts (B36/S23, 23/36), the von Neumann and
// hexagonal neighbourhoods (B2/S34H), isotropic letters (B2-a/S12, B2o/S2m34H), MAP strings,
// B0, Wolfram's rules (W110), the two-species rule Immigration, Generations
// (345/2/4), History and Super (LifeHistory), Larger than Life and HROT
// (R5,C0,M1,S34..58,B34..45,NM), and grid suffixes (B3/S23:T100,50).
// A [Library] also finds rule files.
//
// A [Rule] is a small immutable value, safe for concurrent use. [Parse] fails with
// a [*SyntaxError], which points at the fault, or an [*UnsupportedError], which
// names the rule's family.
package rule

import "math/bits"

// A Rule says how cells live and die, and on what grid. Two Rules are == if
// they have the same canonical spelling and, if they come from files, the same
// text. The zero Rule is Conway's Life, B3/S23, on the unbounded plane.
type Rule struct {
	changes       Table // the entries that differ from Life's, so that zero is Life
	grid          Grid
	definition    *definition // under FromFile and LongRange
	neighbourhood Neighbourhood
	notation      notation
	family        Family
	moreStates    uint8 // beyond two
}

// notation is the way a rule's table is spelled.
type notation uint8

const (
	birthSurvival notation = iota
	mapString
	wolframNumber
)

const immigrationName = "Immigration"

func newRule(t Table, n Neighbourhood, spelled notation) Rule {
	return Rule{changes: t.xor(lifeTable), neighbourhood: n, notation: spelled}
}

// written returns the table as the rule's text gives it, B0 included.
func (r Rule) written() Table { return r.changes.xor(lifeTable) }

// String returns the canonical spelling, which [Parse] reads back as r. For a
// rule from a file that is its name, which a [Library] reads back.
func (r Rule) String() string { return r.spell() + r.grid.String() }

func (r Rule) spell() string {
	switch {
	case r.family == Immigration:
		return immigrationName
	case r.definition != nil:
		return r.definition.name
	case r.family == Generations:
		return r.spellGenerations()
	case r.Marked() && r.Unmarked().WithGrid(Grid{}) == Rule{}:
		return "Life" + r.family.String()
	case r.Marked():
		return r.spellTable() + r.family.String()
	}
	return r.spellTable()
}

func (r Rule) spellTable() string {
	switch r.notation {
	case mapString:
		return spellMap(r.written(), r.neighbourhood, r.family)
	case wolframNumber:
		return spellWolfram(r.written())
	}
	birth, survival := conditionsOf(r.written(), r.neighbourhood)
	return "B" + birth.spell(r.neighbourhood) + "/S" + survival.spell(r.neighbourhood) + r.neighbourhood.letter()
}

// Grid returns the world that the rule runs on.
func (r Rule) Grid() Grid { return r.grid }

// WithGrid returns the same rule on another grid. Fields of g that its topology
// has no use for are cleared, and sizes and shifts are brought into range. A rule of long
// range has no twists or shifts, and no side under twice its radius.
func (r Rule) WithGrid(g Grid) Rule {
	r.grid = g.canonical()
	if r.IsLongRange() && r.grid.Bounded() {
		r.grid = r.fitGrid(r.grid)
	}
	return r
}

// Neighbourhood returns the cells that the rule counts as neighbours.
func (r Rule) Neighbourhood() Neighbourhood { return r.neighbourhood }

// WithNeighbourhood returns the rule with the same birth and survival counts,
// as far as n has that many cells, and the same grid. It returns r and false if
// counts alone do not describe r: for isotropic letters, MAP, Wolfram's rules,
// Immigration, rule files and rules of long range.
func (r Rule) WithNeighbourhood(n Neighbourhood) (Rule, bool) {
	if r.notation != birthSurvival || r.HasSpecies() || r.definition != nil || n > Hexagonal {
		return r, false
	}
	birth, survival := conditionsOf(r.written(), r.neighbourhood)
	if birth.hasLetters() || survival.hasLetters() {
		return r, false
	}
	changed := r
	changed.changes, changed.neighbourhood = tableOf(birth, survival, n).xor(lifeTable), n
	if changed.Marked() && changed.Alternates() {
		return r, false
	}
	return changed, true
}

// Isotropic reports whether a rotated or reflected pattern always evolves like
// the original. It ignores the grid. Hexagonal rules and most MAP rules are not.
func (r Rule) Isotropic() bool { return r.Respects(0, 1, 1, 0) && r.Respects(-1, 0, 0, 1) }

// Alternates reports whether the background flashes, as it does with B0 and
// without S8, so that even and odd generations step by different tables.
func (r Rule) Alternates() bool {
	t := r.written()
	return t.Next(0) && !t.Next(allAlive)
}

// Tables returns the steps from an even and from an odd generation, and whether they are the whole
// rule. If not, they step the cells that count as neighbours, before dying cells and walls
// have their say; for a rule file, states 0 and 1 alone. Under a rule of long range they mean nothing.
//
// Under B0 the plane would fill, so a pattern holds only the cells that differ
// from the background, and the tables step those. They therefore
// never give birth in an empty neighbourhood.
func (r Rule) Tables() (even, odd Table, whole bool) {
	return r.table(false), r.table(true), r.States() == 2 && !r.IsLongRange() && !r.FillsSpace()
}

func (r Rule) table(odd bool) (t Table) {
	fromHoles, toHoles := r.holes(odd)
	for i, word := range r.written() {
		if fromHoles { // entry i is then the written entry 511-i
			i, word = len(t)-1-i, bits.Reverse64(word)
		}
		if toHoles {
			word = ^word
		}
		t[i] = word
	}
	return t
}

// holes reports whether a pattern's cells are holes in a live background, before and after a step from an even or an odd generation.
func (r Rule) holes(odd bool) (before, after bool) {
	hasB0, flashes := r.written().Next(0), r.Alternates()
	return hasB0 && (odd || !flashes), hasB0 && !(odd && flashes)
}
