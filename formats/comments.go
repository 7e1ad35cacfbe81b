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
func (d *decoding) readComment() {
	if d.definitions.Holds(d.line.Number) {
		return
	}
	line := d.line.Text
	d.noticeSpacing()
	d.afterHashComment, d.lastComment = line[0] == '#', d.line.Number
	switch {
	case !d.line.Ends:
		d.fail(d.here().noteTooLong())
	case d.notes.foldable && bytes.HasPrefix(line[1:], []byte(foldMark)):
		d.fail(d.notes.extend(strings.TrimPrefix(d.line.After(line[0]), foldMark), d.here()))
	case syntax.IsSpreadsheetError(line):
		d.malformed("a spreadsheet's error stands in place of a value: %s", excerpt(line))
	case syntax.IsLifeSignature(line):
		d.declaresLife = true
	case syntax.HasPrefixFold(line, "#CXRLE"):
		readExtendedRLE(d, line[len("#CXRLE"):])
	default:
		d.readTagged(line)
	}
}

func (d *decoding) noticeSpacing() {
	d.singleSpaced = d.singleSpaced || d.lastComment > 0 && d.line.Number == d.lastComment+1
}

// readNote keeps a comment line as the name, the author or a comment.
func (d *decoding) readNote() {
	kind, words := commentNote, d.line.After(d.line.Text[0])
	tag, _ := splitTag(d.line.Text)
	if !strings.HasPrefix(words, string(tag)) {
		tag = 0
	}
	switch syntax.Lower(tag) {
	case 'n':
		kind, words = nameNote, words[1:]
	case 'o':
		kind, words = authorNote, words[1:]
	case 'c', 'd':
		words = words[1:]
	}
	if words != "" && (words[0] == ' ' || words[0] == '\t') {
		words = words[1:]
	}
	if f := d.doc.Format; kind == commentNote && f != RLE && f != Macrocell {
		readSnapshotHeader(d)
		if ruleText, sets := d.commentsRule(words); sets {
			d.setRule(ruleText)
			return
		}
		kind, words = d.notes.cutLabel(words)
	}
	d.fail(d.notes.add(kind, words, d.here()))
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

// commentsRule returns the rule of the first plaintext comment that is only a rule, and warns of one that says more.
func (d *decoding) commentsRule(comment string) (ruleText string, sets bool) {
	if d.doc.Format != Cells || d.ruleText != "" {
		return "", false
	}
	text, ok := ruleInComment(comment)
	// A name may be that of a rule file. But a comment that was only passed on, with a blank after its !, may say anything.
	isName := text != "" && !strings.Contains(text, " ") && syntax.HasPrefixFold(d.line.Text, "!"+ruleLabel)
	if ok || isName {
		return text, true
	}
	first, _, _ := strings.Cut(text, " ")
	if r, err := rule.Parse(strings.TrimSuffix(first, ",")); err == nil && r != (rule.Rule{}) && d.Rule == nil {
		d.warnOnce(`a comment names the rule %s, but only a line that is just "!Rule: %[1]s" sets it`, r)
	}
	return "", false
}

// readTagged acts on a # line that gives a rule, a position or a generation, and keeps any other line as a note.
func (d *decoding) readTagged(line []byte) {
	format := d.doc.Format
	tag, value := splitTag(line)
	if syntax.HasPrefixFold(line, "#R") && tag == 0 && syntax.IsRule(line[2:]) {
		tag, value = line[1], line[2:] // #RB3/S23
	}
	switch {
	case tag == 'R' && format == RLE && syntax.IsPair(value):
		d.readCorner(value)
	case tag == 'R' && format == RLE && !syntax.IsRule(value):
		d.readNote()
	case syntax.Lower(tag) == 'r' && len(value) > 0 && format == RLE && d.inData:
		d.malformed("a rule in the middle of the cells")
	case syntax.Lower(tag) == 'r' && len(value) > 0:
		if format != RLE || d.ruleText == "" { // in RLE the header's rule outranks this
			d.setRule(string(value))
		}
	case tag == 'N' && len(value) == 0 && (format == Life105 || format == Life106):
		d.setRule(rule.Rule{}.String())
	case syntax.Lower(tag) == 'g' && format == Macrocell:
		d.readGeneration(bytes.ReplaceAll(value, []byte(","), nil))
	case isBlockStart(line) && (format == Life106 || format == Macrocell || format == Apgcode):
		d.warnOnce("ignored #P: the cells of %s have positions of their own", format.spec().title)
	case isBlockStart(line) || syntax.Lower(tag) == 'p' && format == Life105:
		d.readCorner(value)
	case (tag == 'I' || tag == 'B') && format == Life105:
		d.fail(d.here().unsupported("XLife's named and included blocks (#%c) are not supported", tag))
	default:
		d.readNote()
	}
}

// isBlockStart reports whether line is #P, alone or before a number.
func isBlockStart(line []byte) bool {
	tag, value := splitTag(line)
	return syntax.Lower(tag) == 'p' && (len(value) == 0 || syntax.StartsAsNumber(value))
}

// readCorner reads the "x y" of a #P or #R line; none at all is 0 0.
func (d *decoding) readCorner(value []byte) {
	switch {
	case d.exact && d.doc.Format == RLE && !d.inData:
	case len(value) == 0:
		d.setCorner([]byte("0"), []byte("0"))
	case syntax.IsPair(value):
		d.setCorner(syntax.CutPair(value))
	default:
		d.malformed("a position needs two whole numbers, not %s", excerpt(value))
	}
}

func (d *decoding) setCorner(x, y []byte) {
	if d.inData && d.doc.Format == RLE {
		d.malformed("a position in the middle of the cells")
	}
	d.corner = &hashlife.Point{X: d.integer(x, "coordinate"), Y: d.integer(y, "coordinate")}
}

func (d *decoding) readGeneration(field []byte) {
	d.generation = d.integer(field, "generation")
	if d.generation.Sign() < 0 {
		d.malformed("the generation is negative")
	}
}

// readExtendedRLE reads the "Pos=-7,12 Gen=345" of a #CXRLE line.
func readExtendedRLE(d *decoding, value []byte) {
	if d.inData && d.doc.Format != RLE {
		return // it belongs to a second pattern
	}
	fields := bytes.FieldsFunc(value, func(r rune) bool { return r == '=' || r < 0x80 && text.IsSeparator(byte(r)) })
	for len(fields) > 0 && d.err == nil {
		n := 1
		for n < len(fields) && !syntax.IsLetter(fields[n][0]) {
			n++
		}
		key, numbers := strings.ToLower(string(fields[0])), fields[1:n]
		switch fields = fields[n:]; {
		case key == "pos" && len(numbers) == 2:
			d.exact = true
			d.setCorner(numbers[0], numbers[1])
		case key == "gen" && len(numbers) > 0 && inThousands(numbers):
			d.readGeneration(bytes.Join(numbers, nil))
		case key == "pos" || key == "gen":
			d.malformed("#CXRLE takes Pos=x,y and Gen=n in whole numbers, not %s", excerpt(bytes.TrimSpace(value)))
		}
	}
}

func inThousands(groups [][]byte) bool {
	return !slices.ContainsFunc(groups[1:], func(group []byte) bool { return len(group) != 3 })
}
