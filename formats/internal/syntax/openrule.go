package syntax

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/life/life/formats/internal/text"
)

// An openRule is a Definition whose end has not been seen. A rule file has no end mark, so it runs up to
// the next pattern or rule, and then gives back the words and comments after its last line that is surely its own.
// Words with more of the table after them stay in it, and are reported as its fault.
type openRule struct {
	*Definition
	lines []byte
	sure  int // the length of lines up to Last

	marked, quoted bool // each line starts with RuleMark; or with what mail or a forum adds
	section        ruleSection
	variables      map[string]bool
	afterGap       bool
}

type ruleSection uint8

const (
	inDescription ruleSection = iota // which may have examples
	inSteps                          // @TABLE or @TREE
	inOther                          // such as colours, names or icons
)

// endsAt reports whether a line starts something else.
func (r *openRule) endsAt(l *text.Line) bool {
	switch line := l.Text; {
	case !l.Starts:
		return false
	case r.marked:
		return len(line) > 0 && !bytes.HasPrefix(line, []byte(RuleMark))
	case l.Fence || startsRule(line) && (r.quoted || startsRule(l.Indented)):
		return true
	case r.section == inDescription || len(line) == 0 || strings.Contains(l.Original(), `"`): // as the pixels of icons are
		return false
	case line[0] == '#':
		return IsLifeSignature(line) || IsMCellSignature(line)
	default:
		at := FindRLEHeader(line)
		isHeader := at >= 0 && !bytes.ContainsAny(line[:at], "#,") && !HasPrefixFold(line, "var ")
		return isHeader || line[0] == '!' || IsMacrocellSignature(line) || IsMoreCells(line) || startsWithApgcode(line) || isBareRow(line)
	}
}

func (r *openRule) add(l *text.Line) {
	switch {
	case r.marked && l.Starts:
		r.lines = append(r.lines, l.After('@')...)
	case r.quoted || !l.Starts || !l.Ends:
		r.lines = append(r.lines, l.Text...)
	default:
		r.lines = append(r.lines, l.Original()...)
	}
	if l.Ends {
		r.lines = append(r.lines, '\n')
	}
	r.end = l.Number
	switch line := l.Text; {
	case l.Starts && len(line) == 0:
		r.afterGap = true
	case !r.marked && l.Starts && line[0] == '#':
	case !r.marked && l.Starts && r.isWords(line):
		r.Words = cmp.Or(r.Words, l.Number)
	default:
		r.Last, r.sure, r.Words, r.afterGap = l.Number, len(r.lines), 0, false
	}
}

// isWords reports whether a line reads like the post around a rule. It notes the sections and variables that it meets.
func (r *openRule) isWords(line []byte) bool {
	const enough = 4 // entries, for the shortest transition
	if line[0] == '@' {
		switch title, _ := text.CutField(line); {
		case string(title) == "@TABLE" || string(title) == "@TREE":
			r.section = inSteps
			return false
		case r.section != inDescription || slices.Contains([]string{"@COLORS", "@NAMES", "@ICONS"}, string(title)):
			r.section = inOther
			return false
		}
	}
	if r.section != inSteps {
		return r.section == inOther && r.afterGap && IsLetter(line[0]) && bytes.Contains(line, []byte(" "))
	}
	line, _, _ = bytes.Cut(line, []byte("#"))
	words := bytes.FieldsFunc(line[:min(len(line), 1<<10)], func(c rune) bool { return strings.ContainsRune(" \t,={}", c) })
	if len(words) > 1 && bytes.EqualFold(words[0], []byte("var")) {
		r.variables[string(words[1])] = true
		return false
	}
	isSetting := slices.ContainsFunc([]string{"n_states", "neighbo", "symmetr", "num_"}, func(key string) bool { return HasPrefixFold(line, key) })
	if isSetting || len(line) >= enough && AllDigits(line[:enough]) || len(words) >= enough && !bytes.Contains(line, []byte(" ")) {
		return false
	}
	words, entries := words[:min(len(words), enough)], 0
	for _, word := range words {
		if IsDigit(word[0]) || r.variables[string(word)] {
			entries++
		}
	}
	return 2*entries <= len(words)
}

// finish sets the Text. If nothing follows, what comes last is the rule's own, unless it would spoil its table.
func (r *openRule) finish(nothingFollows bool) {
	if nothingFollows && (r.Words == 0 || r.section != inSteps) {
		r.Last, r.sure, r.Words = r.end, len(r.lines), 0
	}
	r.Text = string(r.lines[:r.sure])
}
