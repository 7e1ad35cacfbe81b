package formats

import (
	"bytes"
	"slices"
	"strings"

	"github.com/life/life/formats/internal/syntax"
	"github.com/life/life/formats/internal/text"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// splitTag takes a # line apart into its letter and the rest. The letter is 0 if
// the line starts with a word instead, as #Glider does.
func splitTag(line []byte) (tag byte, value []byte) {
	if len(line) < 2 || line[0] != '#' || !syntax.IsLetter(line[1]) || len(line) > 2 && syntax.IsLetter(line[2]) {
		return 0, nil
	}
	return line[1], bytes.TrimLeft(line[2:], " \t")
}

// readComment takes in a line that starts with # or !, in any format.
func (d *decoding) readComment() error {
	if d.definitions.Holds(d.line.Number) {
		return nil
	}
	line := d.line.Text
	d.noticeSpacing()
	d.afterHashComment, d.lastComment = line[0] == '#', d.line.Number
	switch {
	case !d.line.Ends:
		return d.here().noteTooLong()
	case d.notes.foldable && bytes.HasPrefix(line[1:], []byte(foldMark)):
		return d.notes.extend(strings.TrimPrefix(d.line.After(line[0]), foldMark), d.here())
	case syntax.IsSpreadsheetError(line):
		return d.here().malformed("a spreadsheet's error stands in place of a value: %s", excerpt(line))
	case syntax.IsLifeSignature(line):
		d.declaresLife = true
		return nil
	case syntax.HasPrefixFold(line, "#CXRLE"):
		return d.readExtendedRLE(line[len("#CXRLE"):])
	}
	if obeyed, err := d.obey(line); obeyed || err != nil {
		return err
	}
	return d.readNote()
}

func (d *decoding) noticeSpacing() {
	d.singleSpaced = d.singleSpaced || d.lastComment > 0 && d.line.Number == d.lastComment+1
}

// readNote keeps a comment line as the name, the author or a comment.
func (d *decoding) readNote() error {
	words := d.line.After(d.line.Text[0])
	tag, _ := splitTag(d.line.Text)
	if !strings.HasPrefix(words, string(tag)) {
		tag = 0
	}
	switch syntax.Lower(tag) {
	case 'n':
		return d.notes.add(nameNote, words[1:], d.here())
	case 'o':
		return d.notes.add(authorNote, words[1:], d.here())
	case 'c', 'd':
		words = words[1:]
	}
	if words != "" && (words[0] == ' ' || words[0] == '\t') {
		words = words[1:]
	}
	if f := d.doc.Format; f == RLE || f == Macrocell {
		return d.notes.add(commentNote, words, d.here())
	}
	if err := d.readSnapshotHeader(); err != nil {
		return err
	}
	if obeyed, err := d.readRuleComment(words); obeyed || err != nil {
		return err
	}
	return d.notes.addLabelled(words, d.here())
}

// ruleLabel starts the plaintext comment that gives the rule.
const ruleLabel = "Rule:"

// ruleInComment returns what follows the word Rule at the start of a comment, and whether that is just a rule.
func ruleInComment(comment string) (text string, ok bool) {
	const word = "Rule"
	comment = strings.TrimSpace(comment)
	if !syntax.HasPrefixFold(comment, word) {
		return "", false
	}
	text = strings.TrimLeft(comment[len(word):], ":= \t")
	_, err := rule.Parse(text)
	return text, err == nil
}

// readRuleComment obeys the first plaintext comment that is only a rule.
func (d *decoding) readRuleComment(comment string) (obeyed bool, err error) {
	if d.doc.Format != Cells || d.ruleText != "" {
		return false, nil
	}
	text, ok := ruleInComment(comment)
	// A name may be that of a rule file. But a comment that was only passed on, with a blank after its !, may say anything.
	isName := text != "" && !strings.Contains(text, " ") && syntax.HasPrefixFold(d.line.Text, "!"+ruleLabel)
	if ok || isName {
		return true, d.setRule(text, false)
	}
	first, _, _ := strings.Cut(text, " ")
	if r, err := rule.Parse(strings.TrimSuffix(first, ",")); err == nil && r != (rule.Rule{}) && d.Rule == nil {
		d.warnOnce(`a comment names the rule %s, but only a line that is just "!Rule: %[1]s" sets it`, r)
	}
	return false, nil
}

// obey acts on a # line that gives a rule, a position or a generation.
func (d *decoding) obey(line []byte) (obeyed bool, err error) {
	format := d.doc.Format
	tag, value := splitTag(line)
	if syntax.HasPrefixFold(line, "#R") && tag == 0 && syntax.IsRule(line[2:]) {
		tag, value = line[1], line[2:] // #RB3/S23
	}
	switch {
	case tag == 'R' && format == RLE && syntax.IsPair(value):
		return true, d.readCorner(value)
	case tag == 'R' && format == RLE && !syntax.IsRule(value):
		return false, nil
	case syntax.Lower(tag) == 'r' && len(value) > 0:
		return true, d.setRule(string(value), format == RLE)
	case tag == 'N' && len(value) == 0 && (format == Life105 || format == Life106):
		return true, d.setRule(rule.Rule{}.String(), false)
	case syntax.Lower(tag) == 'g' && format == Macrocell:
		return true, d.readGeneration(bytes.ReplaceAll(value, []byte(","), nil))
	case isBlockStart(line) && (format == Life106 || format == Macrocell || format == Apgcode):
		d.warnOnce("ignored #P: the cells of %s have positions of their own", format.names().title)
		return true, nil
	case isBlockStart(line) || syntax.Lower(tag) == 'p' && format == Life105:
		return true, d.readCorner(value)
	case (tag == 'I' || tag == 'B') && format == Life105:
		return true, d.here().unsupported("XLife's named and included blocks (#%c) are not supported", tag)
	}
	return false, nil
}

// isBlockStart reports whether line is #P, alone or before a number.
func isBlockStart(line []byte) bool {
	tag, value := splitTag(line)
	return syntax.Lower(tag) == 'p' && (len(value) == 0 || syntax.StartsAsNumber(value))
}

// setRule takes the rule on this line. In RLE the header's outranks a # line's.
func (d *decoding) setRule(text string, onlyFirst bool) error {
	if d.inData && d.doc.Format == RLE {
		return d.here().malformed("a rule in the middle of the cells")
	}
	if !onlyFirst || d.ruleText == "" {
		d.ruleText, d.ruleLine = text, d.line.Number
		d.findRules()
	}
	return nil
}

// readCorner reads the "x y" of a #P or #R line; none at all is 0 0.
func (d *decoding) readCorner(value []byte) error {
	if d.exact && d.doc.Format == RLE && !d.inData {
		return nil
	}
	if len(value) == 0 {
		value = []byte("0 0")
	}
	if !syntax.IsPair(value) {
		return d.here().malformed("a position needs two whole numbers, not %s", excerpt(value))
	}
	return d.setCorner(syntax.CutPair(value))
}

func (d *decoding) setCorner(x, y []byte) error {
	if d.inData && d.doc.Format == RLE {
		return d.here().malformed("a position in the middle of the cells")
	}
	corner, err := d.here().point(x, y)
	d.corner = corner
	return err
}

func (l Location) point(xField, yField []byte) (*hashlife.Point, error) {
	x, err := l.integer(xField, "coordinate")
	if err != nil {
		return nil, err
	}
	y, err := l.integer(yField, "coordinate")
	return &hashlife.Point{X: x, Y: y}, err
}

func (d *decoding) readGeneration(field []byte) (err error) {
	d.generation, err = d.here().integer(field, "generation")
	if err == nil && d.generation.Sign() < 0 {
		return d.here().malformed("the generation is negative")
	}
	return err
}

// readExtendedRLE reads the "Pos=-7,12 Gen=345" of a #CXRLE line.
func (d *decoding) readExtendedRLE(value []byte) (err error) {
	if d.inData && d.doc.Format != RLE {
		return nil // it belongs to a second pattern
	}
	fields := bytes.FieldsFunc(value, func(r rune) bool { return r == '=' || r < 0x80 && text.IsSeparator(byte(r)) })
	for len(fields) > 0 && err == nil {
		n := 1
		for n < len(fields) && !syntax.IsLetter(fields[n][0]) {
			n++
		}
		key, numbers := strings.ToLower(string(fields[0])), fields[1:n]
		switch fields = fields[n:]; {
		case key == "pos" && len(numbers) == 2:
			d.exact, err = true, d.setCorner(numbers[0], numbers[1])
		case key == "gen" && len(numbers) > 0 && inThousands(numbers):
			err = d.readGeneration(bytes.Join(numbers, nil))
		case key == "pos" || key == "gen":
			err = d.here().malformed("#CXRLE takes Pos=x,y and Gen=n in whole numbers, not %s", excerpt(bytes.TrimSpace(value)))
		}
	}
	return err
}

func inThousands(groups [][]byte) bool {
	return !slices.ContainsFunc(groups[1:], func(group []byte) bool { return len(group) != 3 })
}
