package formats

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/life/life/formats/internal/budget"
	"github.com/life/life/formats/internal/syntax"
	"github.com/life/life/hashlife/rule"
)

const (
	embeddedStart = "@RULE "
	// embeddedMark starts each line of a rule file within macrocell, where Golly takes it for a comment.
	embeddedMark = "#@"
)

// An embeddedRule is the text of a rule file within a pattern's.
type embeddedRule struct {
	text []byte
	line int // its first
	hold *budget.Hold
}

// embed adds the current line, or piece of one, to the embedded rule.
func (d *decoding) embed(words string) error {
	e := &d.embedded
	e.line, e.text = cmp.Or(e.line, d.line.Number), append(e.text, words...)
	if d.line.Ends {
		e.text = append(e.text, '\n')
	}
	if len(e.text) > rule.MaxFileSize {
		return d.here().overLimit("the embedded rule is over the limit of %d MiB", rule.MaxFileSize>>20)
	}
	return e.hold.Cover(4 * int64(len(e.text)))
}

// readEmbeddedRule takes the rule file that starts on the current line, after the cells of RLE.
func (d *decoding) readEmbeddedRule() error {
	l, defined := d.line, false
	quoted := !strings.HasPrefix(l.Original(), embeddedStart)
	for more := true; more && !l.Fence; more = d.in.Scan() {
		if defined && syntax.FindRLEHeader(l.Text) == 0 { // before the table, it may be an example
			d.warnOfSecondPattern()
			break
		}
		defined = defined || bytes.HasPrefix(l.Text, []byte("@T"))
		words := l.Original()
		if quoted || !l.Starts || !l.Ends {
			words = string(l.Text)
		}
		if err := d.embed(words); err != nil {
			return err
		}
	}
	d.findRules()
	return nil
}

// embedsRule skips the rest of a file that has failed, and reports whether a rule was to come.
func (d *decoding) embedsRule() bool {
	for d.in.Scan() {
		if bytes.HasPrefix(d.line.Text, []byte(embeddedStart)) {
			return true
		}
	}
	return false
}

// placeholder returns a rule of 256 states, if one that is embedded further on could define the file's.
// The cells are built under it, and their states are checked once the true rule is known.
func (d *decoding) placeholder() (rule.Rule, bool) {
	text := cmp.Or(d.ruleText, d.RuleText)
	if text == "" {
		return rule.Rule{}, false
	}
	name, _, _ := strings.Cut(text, ":")
	name = strings.NewReplacer("/", "_", `\`, "_").Replace(name)
	r, err := rule.Library{Embedded: embeddedStart + name + "\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:none"}.Parse(text)
	return r, err == nil && r.States() == 256 && r.HasFile()
}

// noticeEmbedded records that r is the embedded rule, or warns that there is one and it is not.
func (d *decoding) noticeEmbedded(r rule.Rule) {
	first, _, _ := strings.Cut(string(d.embedded.text[:min(len(d.embedded.text), 1<<10)]), "\n")
	if words := strings.Fields(first); len(words) > 1 {
		used := words[1] == r.WithGrid(rule.Grid{}).String()
		d.doc.EmbedRule = used && r.HasFile()
		if !used && d.Rule == nil {
			d.leaveOut("an embedded rule")
			d.warn(d.embedded.line, "ignored the embedded rule %s, since the pattern's is %s", excerpt([]byte(words[1])), r)
		}
	}
}

// embeddedRule returns the rule file that goes with the pattern, or "". Like any text that is
// written, it cannot control a terminal.
func (e *encoding) embeddedRule() string {
	if !e.doc.EmbedRule {
		return ""
	}
	return strings.Map(func(r rune) rune {
		if r == '\n' || r == '\t' {
			return r
		}
		return printableRune(r)
	}, e.pattern.Rule().File())
}
