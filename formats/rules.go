package formats

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/life/life/formats/internal/syntax"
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

// fileName returns the name that a rule file would have to have, to define a rule.
func fileName(ruleText string) string {
	name, _, _ := strings.Cut(ruleText, ":")
	return strings.ReplaceAll(strings.ReplaceAll(strings.TrimSpace(name), "/", "_"), `\`, "_")
}

// placeholder returns a rule of 256 states, if one that is embedded further on could define a rule.
// The cells are built under it, and their states are checked once the true rule is known.
func placeholder(ruleText string) (rule.Rule, bool) {
	if ruleText == "" {
		return rule.Rule{}, false
	}
	r, err := rule.Library{Embedded: syntax.RuleStart + fileName(ruleText) + "\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:none"}.Parse(ruleText)
	return r, err == nil && r.States() == 256 && r.HasFile()
}

// embeddedFor returns the text's own definition of a rule, or nil, and any other that might be meant.
func (d *decoding) embeddedFor(ruleText string) (found, rival *syntax.Definition) {
	const usual = "B3/S23" // which no file can define; long lists of patterns are spared finding that out
	if ruleText != usual && !d.definitions.HasLookedAhead() && !d.HeadOnly {
		if _, awaited := placeholder(ruleText); awaited {
			d.definitions.LookAhead()
		}
	}
	if len(d.definitions.All) == 0 {
		return nil, nil
	}
	return d.definitions.Find(fileName(ruleText), d.start)
}

// noticeEmbedded records whether r is an embedded rule, and what is lost with any others.
func (d *decoding) noticeEmbedded(r rule.Rule) {
	all := d.definitions.All
	used := slices.ContainsFunc(all, func(e *syntax.Definition) bool { return e.Text != "" && e.Name == r.WithGrid(rule.Grid{}).String() })
	d.doc.EmbedRule = used && r.HasFile()
	if d.inStream() && !used && (d.Rule == nil || d.RuleText != "") {
		noteUnserved(d.definitions.Unserved, cmp.Or(d.RuleText, d.ruleText))
	}
	if len(all) == 0 || d.inStream() {
		return
	}
	if len(all) > 1 || !used && d.Rule == nil {
		d.leaveOut("an embedded rule")
	}
	if !used && d.Rule == nil {
		d.warn(all[0].First, "ignored the embedded rule %s, since the pattern's is %s", excerpt([]byte(all[0].Name)), r)
	}
	if i := slices.IndexFunc(all, func(e *syntax.Definition) bool { return e.Words > d.start }); i >= 0 {
		d.skipText(all[i].Words, "skipped the text after the rule %s", excerpt([]byte(all[i].Name)))
	}
}

// noteUnserved adds the name of a rule that a later one could define. Asking that is slow for a long list of
// patterns, so it takes a text with a slash for a spelling.
func noteUnserved(names map[string]bool, ruleText string) {
	name := strings.ToLower(fileName(ruleText))
	if strings.Contains(ruleText, "/") || names[name] {
		return
	}
	if _, definable := placeholder(ruleText); definable {
		names[name] = true
	}
}
