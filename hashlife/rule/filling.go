package rule

import "fmt"

// FillsSpace reports whether r is a rule file under which a cell of state 0 with only such
// neighbours changes. An empty pattern then does not stay empty. See [Library.AllowFilling].
func (r Rule) FillsSpace() bool { return r.definition != nil && r.definition.raised != nil }

// Raised returns the rule by which one that [Rule.FillsSpace] is stepped, and any other as it is. Each state is one higher
// there. Its state 0 is what lies off the grid, which never changes, and is empty space to its neighbours.
func (r Rule) Raised() Rule {
	if !r.FillsSpace() {
		return r
	}
	return r.definition.raised.rule().WithGrid(r.grid)
}

// raise returns nil unless d fills empty space.
func (d *definition) raise() *definition {
	if !d.lives(0) {
		return nil
	}
	a, next := d.automaton, d.next
	a.states, a.next = d.states+1, func(block *[9]uint8) uint8 {
		if block[atC] == 0 {
			return 0
		}
		var lowered [9]uint8
		for i, state := range block {
			lowered[i] = max(state, 1) - 1
		}
		return next(&lowered) + 1
	}
	return &definition{name: d.name, automaton: a, colors: readColors(section{}, a.states), names: readNames(section{}, a.states)}
}

func (l Library) admitFilling(d *definition) error {
	var problem string
	switch {
	case d.raised == nil:
		return nil
	case !l.finite:
		problem = fmt.Sprintf("so it needs a finite grid, as in %s:T100,100", d.name)
	case d.states == mostStates:
		problem = fmt.Sprintf("so it may have at most %d states", mostStates-1)
	case !l.AllowFilling:
		problem = "so its patterns can be advanced and drawn, but not analysed or explored"
	default:
		return nil
	}
	return fmt.Errorf("the rule turns empty space into state %d, %s", d.next(new([9]uint8)), problem)
}
