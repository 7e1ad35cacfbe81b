package formats

import (
	"cmp"
	"slices"
	"strings"

	"github.com/life/life/formats/internal/syntax"
	"github.com/life/life/hashlife/rule"
)

// placeholder returns a rule of 256 states, if one that is embedded further on could define a rule.
// The cells are built under it, and their states are checked once the true rule is known.
func placeholder(ruleText string) (rule.Rule, bool) {
	if ruleText == "" {
		return rule.Rule{}, false
	}
	r, err := rule.Library{Embedded: syntax.RuleStart + rule.FileName(ruleText) + "\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:none"}.Parse(ruleText)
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
	return d.definitions.Find(rule.FileName(ruleText), d.start)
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
	name := strings.ToLower(rule.FileName(ruleText))
	if strings.Contains(ruleText, "/") || names[name] {
		return
	}
	if _, definable := placeholder(ruleText); definable {
		names[name] = true
	}
}
