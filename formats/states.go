package formats

import (
	"cmp"

	"github.com/life/life/formats/internal/output"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// meet notes that a state occurs on the current line.
func (d *decoding) meet(state hashlife.State) {
	if state > hashlife.Alive && d.firstLines[state] == 0 {
		if d.firstLines == nil {
			d.firstLines = map[hashlife.State]int{}
		}
		d.firstLines[state] = d.line.Number
	}
}

// checkStates fails at the first state that r lacks.
func (d *decoding) checkStates(r rule.Rule) error {
	var first hashlife.State
	for state, line := range d.firstLines {
		if int(state) >= r.States() && (first == 0 || cmp.Or(line-d.firstLines[first], int(state)-int(first)) < 0) {
			first = state
		}
	}
	if first != 0 {
		return d.lacks(d.firstLines[first], r, int64(first))
	}
	return nil
}

func (d *decoding) lacks(line int, r rule.Rule, state int64) error {
	if d.doc.Format == RLE {
		return d.at(line).malformed("the letter %s is state %d, which the rule %s does not have", output.StateTag(state), state, r)
	}
	return d.at(line).malformed("the rule %s does not have a state %d", r, state)
}

// loseStates leaves the cells of one state, for a format that knows only live and dead.
func (e *encoding) loseStates() (err error) {
	switch r := e.pattern.Rule(); {
	case r.HasSpecies(): // which is Life without its colours
		e.pattern = e.pattern.WithRule(rule.Rule{}.WithGrid(r.Grid()))
		e.lost = append(e.lost, "the two species of the rule Immigration")
	case r.Marked():
		lost := "the marks"
		if e.pattern.PopulationOf(rule.Wall).Sign() > 0 {
			if e.format == Apgcode {
				return e.file.unsupported("an apgcode cannot hold the walls of the rule %s", r)
			}
			lost += " and walls"
		}
		e.lost = append(e.lost, lost+" of the rule "+r.String())
		e.pattern, err = e.pattern.WithContext(e.ctx).Convert(r.Unmarked())
	case r.States() > 2 && e.format == Apgcode:
		return e.file.unsupported("an apgcode cannot hold the %d states of the rule %s", r.States(), r)
	case r.States() > 2:
		e.loseIf(e.pattern.Population().Cmp(e.pattern.PopulationOf(hashlife.Alive)) != 0, "the states above 1 (they are written as live)")
		e.pattern = e.pattern.WithRule(rule.Rule{}).WithRule(r)
	}
	e.loseIf(err == nil && (e.format != Cells || e.pattern.Rule().States() == 2) && e.embeddedRule() != "", "the rule's definition")
	return err
}
