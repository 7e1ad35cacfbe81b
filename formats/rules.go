package formats

import (
	"cmp"
	"errors"
	"strings"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

func (d *decoding) library() rule.Library {
	l := *cmp.Or(d.Library, &rule.Library{})
	l.Budget = cmp.Or(l.Budget, d.universe.Stats().Budget)
	if len(d.embedded.text) > 0 {
		l.Embedded = string(d.embedded.text)
	}
	return l
}

// findRules looks up the file's rule and the one that replaces it, in what has been read so far.
func (d *decoding) findRules() {
	if d.RuleText != "" {
		var r rule.Rule
		r, d.replacementErr = d.library().Open(d.RuleText)
		d.Rule = &r
	}
	if d.ruleText == "" {
		return
	}
	d.named, d.ruleErr = d.library().Parse(d.ruleText)
}

// fileRule returns the rule that says what the states mean: the file's, or failing that its replacement.
func (d *decoding) fileRule() (rule.Rule, error) {
	switch {
	case d.replacementErr != nil:
		return rule.Rule{}, d.ruleError(d.replacementErr, 0)
	case d.Rule != nil && d.ruleErr != nil && namesMarks(d.ruleText):
		return rule.Parse("LifeSuper") // whatever the rule beneath, odd states are the live ones
	case d.Rule != nil && (d.ruleErr != nil || d.ruleText == ""):
		return d.Rule.WithGrid(rule.Grid{}), nil
	case d.ruleErr != nil:
		return rule.Rule{}, d.ruleError(d.ruleErr, d.ruleLine)
	}
	return d.named, nil
}

func namesMarks(ruleText string) bool {
	name, _, _ := strings.Cut(strings.ToLower(ruleText), ":")
	return strings.HasSuffix(name, "history") || strings.HasSuffix(name, "super")
}

func (d *decoding) ruleError(err error, line int) error {
	if broken, ok := errors.AsType[*rule.FileError](err); ok && broken.Path == "" && d.embedded.line > 0 {
		return d.at(d.embedded.line+broken.Line-1).malformed("%s", broken.Problem)
	}
	if _, ok := errors.AsType[*rule.UnsupportedError](err); ok {
		return &UnsupportedError{d.at(line), err}
	}
	return &SyntaxError{d.at(line), err}
}

// underRule gives the cells the rule that they are to run by.
func (d *decoding) underRule(p *hashlife.Pattern) (*hashlife.Pattern, error) {
	own, err := d.fileRule()
	if err != nil {
		return nil, err
	}
	r := *cmp.Or(d.Rule, &own)
	if history, ok := r.WithHistory(); d.History && ok {
		r = history
	} else if d.History {
		d.warn(d.ruleLine, "the rule %s has no History form, and is read as it is", r)
	}
	d.noticeEmbedded(r)
	if err := d.checkStates(own); err != nil {
		return nil, err
	}
	p = p.WithRule(own)
	switch keepsStates := r.Marked() || r.HasFile() && r.States() > 2; {
	case own.Marked() && !keepsStates:
		if line := d.firstLines[rule.Wall]; line > 0 {
			d.warn(line, "the walls are dropped with the marks, since %s has none", r)
		}
	case own.HasSpecies() && r.Unmarked().States() == 2:
		p = p.WithRule(r.Unmarked())
	default:
		if err := d.checkStates(r); err != nil {
			return nil, err
		}
	}
	return p.WithContext(d.ctx).Convert(r)
}
