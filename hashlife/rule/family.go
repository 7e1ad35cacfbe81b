package rule

import "fmt"

// A Family is a kind of rule, which says what its states mean. Later versions may add more.
type Family uint8

const (
	TwoState    Family = iota // counts, Hensel letters, MAP and Wolfram's rules
	Immigration               // Life with two species
	Generations               // a cell that dies ages through the states above 1, and cannot be born meanwhile
	History                   // odd states are live; the others are marks, and 6 is a wall
	Super                     // History with further marks, some of which are inherited
	FromFile                  // a table or a tree, of any number of states
	LongRange                 // Larger than Life and HROT, whose states age as under Generations
)

// String returns the family's name.
func (f Family) String() string {
	if f > LongRange {
		return fmt.Sprintf("Family(%d)", uint8(f))
	}
	return [...]string{"two-state", immigrationName, "Generations", "History", "Super", "rule file", "long range"}[f]
}

const (
	mostStates    = 256
	historyStates = 7
	superStates   = 26
)

// Wall is the state that, under History and Super, never changes and kills the live cells beside it.
const Wall = 6

// Family returns the kind of rule that r is.
func (r Rule) Family() Family { return r.family }

// States returns the number of states, from 2 to 256, of which 0 is the background.
func (r Rule) States() int { return 2 + int(r.moreStates) }

// Plain reports whether r is a rule of two states that its spelling describes in full.
func (r Rule) Plain() bool { return r.States() == 2 && !r.HasFile() }

// HasSpecies reports whether the states are only colours of live cells, which all act alike, as under Immigration.
func (r Rule) HasSpecies() bool { return r.family == Immigration }

// HasStates reports whether r has more than two states, and they are more than colours.
func (r Rule) HasStates() bool { return r.States() > 2 && !r.HasSpecies() }

// HasFile reports whether a rule file defines r.
func (r Rule) HasFile() bool { return r.family == FromFile }

// HasTransition reports whether r can be stepped only by its [Rule.Transition].
func (r Rule) HasTransition() bool { return r.family == Super || r.HasFile() && r.States() > 2 }

// Alive reports whether the cells of a state count as population: under History
// and Super the odd states, and otherwise all but 0.
func (r Rule) Alive(state uint8) bool { return state%2 == 1 || state != 0 && !r.Marked() }

// Marked reports whether r is of History or Super, whose even states are marks on dead cells.
func (r Rule) Marked() bool { return r.family == History || r.family == Super }

// Unmarked returns the two-state rule beneath a History or Super rule, and any other as it is.
func (r Rule) Unmarked() Rule {
	if r.Marked() {
		r.family, r.moreStates = TwoState, 0
	}
	return r
}

// WithHistory returns the History form of a two-state rule; one of History or Super is its own.
// It returns r and false for other families, Wolfram's rules, and a background that flashes.
func (r Rule) WithHistory() (Rule, bool) {
	if !r.markable() {
		return r, r.Marked()
	}
	return r.withMarks(History), true
}

func (r Rule) markable() bool {
	return r.family == TwoState && r.notation != wolframNumber && !r.Alternates()
}

func (r Rule) withMarks(f Family) Rule {
	r.family, r.moreStates = f, historyStates-2
	if f == Super {
		r.moreStates = superStates - 2
	}
	return r
}

// Transition returns the step of one cell under Super or a rule file, which no
// [Table] describes, and nil under other families. The function takes the 3x3 block
// around the cell in reading order, whose states must all be r's. It is safe for concurrent use.
func (r Rule) Transition() func(block *[9]uint8) uint8 {
	switch r.family {
	case Super:
		return (&superRule{r.table(false), r.neighbourhood.mask()}).next
	case FromFile:
		return r.definition.next
	}
	return nil
}
