package formats

import (
	"cmp"
	"errors"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// A fileRule is the rule that a file names, which says what its states mean.
type fileRule struct {
	rule   rule.Rule
	marked bool // LifeHistory or the like; rule is only the one beneath if that cannot have marks
}

// multiState reports whether the rule has states above 1.
func (f fileRule) multiState() bool { return f.marked || f.rule.States() > 2 }

// cells returns the rule under which the cells are built. A History file may have
// the states of Super, for as long as its marks are dropped.
func (f fileRule) cells() rule.Rule {
	if f.marked {
		super, _ := rule.Parse("LifeSuper") // a name that the package always knows
		return super
	}
	return f.rule
}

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
		r, d.replacementErr = d.library().Parse(d.RuleText)
		d.Rule = &r
	}
	if d.ruleText == "" {
		return
	}
	r, err := d.library().Parse(d.ruleText)
	d.named, d.ruleErr = fileRule{r, r.Marked()}, err
	if _, unsupported := errors.AsType[*rule.UnsupportedError](err); unsupported {
		if beneath, marked, _ := rule.ParseMarked(d.ruleText); marked {
			d.named, d.ruleErr = fileRule{beneath, true}, nil
		}
	}
}

// fileRule returns the rule that says what the states mean: the file's, or failing that its replacement.
func (d *decoding) fileRule() (fileRule, error) {
	switch {
	case d.replacementErr != nil:
		return fileRule{}, d.ruleError(d.replacementErr, 0)
	case d.Rule != nil && (d.ruleErr != nil || d.ruleText == ""):
		r := d.Rule.WithGrid(rule.Grid{})
		return fileRule{r, r.Marked()}, nil
	case d.ruleErr != nil:
		return fileRule{}, d.ruleError(d.ruleErr, d.ruleLine)
	}
	return d.named, nil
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
	r, err := d.chooseRule(own)
	if err != nil {
		return nil, err
	}
	d.noticeEmbedded(r)
	if !own.marked {
		if err := d.checkStates(own.rule); err != nil {
			return nil, err
		}
		p = p.WithRule(own.rule)
	}
	switch keepsStates := r.Marked() || r.Family() == rule.FromFile && r.States() > 2; {
	case own.marked && !keepsStates:
		d.warnOfMarks(own, r)
	case own.rule.Family() == rule.Immigration && r.Unmarked().States() == 2:
		p = p.WithRule(r.Unmarked())
	default:
		if err := d.checkStates(r); err != nil {
			return nil, err
		}
	}
	return p.WithContext(d.ctx).Convert(r)
}

// chooseRule keeps the marks of a rule only if they are asked for, or there is a wall among them.
func (d *decoding) chooseRule(own fileRule) (rule.Rule, error) {
	r := *cmp.Or(d.Rule, &own.rule)
	if !d.History && d.Rule != nil && d.RuleText == "" {
		return r, nil
	}
	if !d.History && !d.hasWall() {
		return r.Unmarked(), nil
	}
	if !d.History && (d.Rule != nil || !own.marked) {
		return r, nil
	}
	marked, ok := r.WithHistory()
	if !ok && own.marked && r.States() == 2 {
		return r, d.at(d.ruleLine).unsupported("the rule %s has no History form, so it cannot keep marks or walls", r)
	} else if !ok {
		d.warn(d.ruleLine, "the rule %s has no History form, and is read as it is", r)
	}
	return marked, nil
}

func (d *decoding) warnOfMarks(own fileRule, r rule.Rule) {
	if d.hasWall() {
		advice := ""
		if _, markable := r.WithHistory(); markable {
			advice = "; --history keeps them"
		}
		d.warn(d.firstLines[rule.Wall], "the walls are dropped with the marks, since %s has none%s", r, advice)
		return
	}
	if d.named.marked {
		d.warn(d.ruleLine, "%s is read as %s: odd states are live, and its marks are dropped; --history keeps them", Printable(d.ruleText), own.rule.Unmarked())
	}
}
