package formats

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// setRule takes the rule on this line, unless it is empty.
func (d *decoding) setRule(text string) {
	if text != "" {
		d.ruleText, d.ruleLine = text, d.line.Number
		d.findRules()
	}
}

// findRules looks up the file's rule and the one that replaces it, in what has been read so far.
func (d *decoding) findRules() {
	var warnings []Warning
	if d.ruleText != "" {
		d.named, warnings, d.ruleErr = d.seek(d.ruleText, rule.Library.Parse)
	}
	if d.RuleText != "" {
		d.Rule = new(rule.Rule)
		*d.Rule, d.ruleWarnings, d.replacementErr = d.seek(d.RuleText, rule.Library.Open)
	} else if d.Rule == nil {
		d.ruleWarnings = warnings
	}
}

// findRulesAgain is for when more of the text has been read.
func (d *decoding) findRulesAgain() {
	if len(d.definitions.All) > 0 {
		d.findRules()
	}
}

// seek looks up one rule, first in the text itself.
func (d *decoding) seek(ruleText string, find func(rule.Library, string) (rule.Rule, error)) (r rule.Rule, warnings []Warning, err error) {
	l := *cmp.Or(d.Library, &rule.Library{})
	l.Budget = cmp.Or(l.Budget, d.universe.Stats().Budget)
	embedded, rival := d.embeddedFor(ruleText)
	if embedded != nil && embedded.Text == "" {
		return r, nil, d.at(d.start).overLimit("the rule %s on line %d lies behind too many others; repeat it nearer to this pattern", excerpt([]byte(embedded.Name)), embedded.First)
	} else if embedded != nil {
		l.Embedded = embedded.Text
	}
	if rival != nil {
		message := fmt.Sprintf("the rule %s is defined again here, differently; the one on line %d is used", excerpt([]byte(rival.Name)), embedded.First)
		warnings = append(warnings, Warning{d.at(rival.First), message})
	}
	place := func(e *rule.FileError) Location {
		if e.Path == "" && embedded != nil {
			return d.at(embedded.First + e.Line - 1)
		}
		return Location{e.Path, e.Line}
	}
	l.Warn = func(slip *rule.FileError) { warnings = append(warnings, Warning{place(slip), slip.Problem}) }
	r, err = find(l, ruleText)
	if broken, ok := errors.AsType[*rule.FileError](err); ok && broken.Path == "" && embedded != nil {
		err = place(broken).malformed("%s", broken.Problem)
	}
	return r, warnings, err
}

// fileRule returns the rule that says what the states mean: the file's, or failing that its replacement.
func (d *decoding) fileRule() (rule.Rule, error) {
	switch {
	case d.replacementErr != nil:
		return rule.Rule{}, d.at(0).ruleError(d.replacementErr)
	case d.Rule != nil && d.ruleErr != nil && namesMarks(d.ruleText):
		return rule.Parse("LifeSuper") // whatever the rule beneath, odd states are the live ones
	case d.Rule != nil && (d.ruleErr != nil || d.ruleText == ""):
		return d.Rule.WithGrid(rule.Grid{}), nil
	case d.ruleErr != nil:
		return rule.Rule{}, d.at(d.ruleLine).ruleError(d.ruleErr)
	}
	return d.named, nil
}

// ownRule is fileRule for when no later line can mend it.
func (d *decoding) ownRule() rule.Rule {
	r, err := d.fileRule()
	d.fail(err)
	return r
}

func namesMarks(ruleText string) bool {
	name, _, _ := strings.Cut(strings.ToLower(ruleText), ":")
	return strings.HasSuffix(name, "history") || strings.HasSuffix(name, "super")
}

func (l Location) ruleError(err error) error {
	switch err.(type) {
	case *SyntaxError, *UnsupportedError, *LimitError: // which know their line
		return err
	}
	if _, ok := errors.AsType[*rule.UnsupportedError](err); ok {
		return &UnsupportedError{l, err}
	}
	return &SyntaxError{l, err}
}

// underRule gives the cells the rule that they are to run by.
func (d *decoding) underRule(p *hashlife.Pattern) (*hashlife.Pattern, error) {
	own := d.ownRule()
	r := *cmp.Or(d.Rule, &own)
	if history, ok := r.WithHistory(); d.History && ok {
		r = history
	} else if d.History {
		d.warn(d.ruleLine, "the rule %s has no History form, and is read as it is", r)
	}
	d.doc.Warnings = append(d.doc.Warnings, d.ruleWarnings...)
	d.noticeEmbedded(r)
	d.checkStates(own)
	p = p.WithRule(own)
	switch keepsStates := r.Marked() || r.HasFile() && r.States() > 2; {
	case own.Marked() && !keepsStates:
		if line := d.firstLines[rule.Wall]; line > 0 {
			d.warn(line, "the walls are dropped with the marks, since %s has none", r)
		}
	case own.HasSpecies() && r.Unmarked().States() == 2:
		p = p.WithRule(r.Unmarked())
	default:
		d.checkStates(r)
	}
	return p.WithContext(d.ctx).Convert(r)
}
