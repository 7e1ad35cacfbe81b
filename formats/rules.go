package formats

import (
	"bytes"
	"cmp"
	"errors"
	"strings"

	"github.com/life/life/formats/internal/budget"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

const (
	embeddedStart = "@RULE "
	// embeddedMark starts each line of a rule file within macrocell, where Golly takes it for a comment.
	embeddedMark = "#@"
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
		if defined && findRLEHeader(l.Text) == 0 { // before the table, it may be an example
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
	d.named, d.ruleErr = fileRule{r, r.Unmarked() != r}, err
	if _, unsupported := errors.AsType[*rule.UnsupportedError](err); unsupported {
		if beneath, marked, _ := rule.ParseMarked(d.ruleText); marked {
			d.named, d.ruleErr = fileRule{beneath, true}, nil
		}
	}
}

// placeholder returns a rule of 256 states, if one that is embedded further on could define the file's.
func (d *decoding) placeholder() (fileRule, bool) {
	text := cmp.Or(d.ruleText, d.RuleText)
	if text == "" {
		return fileRule{}, false
	}
	name, _, _ := strings.Cut(text, ":")
	name = strings.NewReplacer("/", "_", `\`, "_").Replace(name)
	r, err := rule.Library{Embedded: embeddedStart + name + "\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:none"}.Parse(text)
	return fileRule{rule: r}, err == nil && r.States() == 256 && r.Family() == rule.FromFile
}

func (d *decoding) fileRule() (fileRule, error) {
	switch {
	case d.replacementErr != nil:
		return fileRule{}, d.ruleError(d.replacementErr, 0)
	case d.Rule != nil && (d.ruleErr != nil || d.ruleText == ""):
		r := d.Rule.WithGrid(rule.Grid{})
		return fileRule{r, r.Unmarked() != r}, nil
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
		return d.at(line).malformed("the letter %s is state %d, which the rule %s does not have", stateTag(state), state, r)
	}
	return d.at(line).malformed("the rule %s does not have a state %d", r, state)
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
	switch keepsStates := r.Unmarked() != r || r.Family() == rule.FromFile && r.States() > 2; {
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

func (d *decoding) hasWall() bool { return d.firstLines[rule.Wall] > 0 }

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

func (d *decoding) noticeEmbedded(r rule.Rule) {
	first, _, _ := strings.Cut(string(d.embedded.text[:min(len(d.embedded.text), 1<<10)]), "\n")
	if words := strings.Fields(first); len(words) > 1 {
		used := words[1] == r.WithGrid(rule.Grid{}).String()
		if d.doc.EmbedRule = used && r.Family() == rule.FromFile; !used && d.Rule == nil {
			d.warn(d.embedded.line, "ignored the embedded rule %s, since the pattern's is %s", excerpt([]byte(words[1])), r)
		}
	}
}

// embeddedRule returns the rule file that goes with the pattern, or "".
func (e *encoding) embeddedRule() string {
	if !e.doc.EmbedRule {
		return ""
	}
	return e.pattern.Rule().File()
}

// loseStates leaves the cells of one state, for a format that knows only live and dead.
func (e *encoding) loseStates() (err error) {
	switch r := e.pattern.Rule(); {
	case r.Family() == rule.Immigration: // which is Life without its colours
		e.pattern = e.pattern.WithRule(rule.Rule{}.WithGrid(r.Grid()))
		e.lost = append(e.lost, "the two species of the rule Immigration")
	case r.Unmarked() != r:
		walls := e.pattern.PopulationOf(rule.Wall).Sign() > 0
		if walls && e.format == Apgcode {
			return e.file.unsupported("an apgcode cannot hold the walls of the rule %s", r)
		}
		e.lost = append(e.lost, map[bool]string{false: "the marks", true: "the marks and walls"}[walls]+" of the rule "+r.String())
		e.pattern, err = e.pattern.WithContext(e.ctx).Convert(r.Unmarked())
	case r.States() > 2 && e.format == Apgcode:
		return e.file.unsupported("an apgcode cannot hold the %d states of the rule %s", r.States(), r)
	case r.States() > 2:
		e.loseIf(e.pattern.Population().Cmp(e.pattern.PopulationOf(hashlife.Alive)) != 0, "the states above 1 (they are written as live)")
		e.pattern = e.pattern.WithRule(rule.Rule{}).WithRule(r)
	}
	e.loseIf(err == nil && e.format != Cells && e.embeddedRule() != "", "the rule's definition")
	return err
}
