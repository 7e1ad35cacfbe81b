package syntax

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/life/life/formats/internal/text"
	"github.com/life/life/hashlife/apgcode"
	"github.com/life/life/hashlife/rule"
)

func Lower(c byte) byte {
	if c-'A' < 26 {
		return c + 'a' - 'A'
	}
	return c
}

func IsLetter(c byte) bool { return Lower(c)-'a' < 26 }

func HasPrefixFold[T string | []byte](s T, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(string(s[:len(prefix)]), prefix)
}

// ConsistsOf reports whether every byte of line is one of chars.
func ConsistsOf(line []byte, chars string) bool { return len(bytes.TrimLeft(line, chars)) == 0 }

const (
	liveMarks = "Oo*Xx#@1"
	deadMarks = ".-_0"
	rleChars  = "0123456789bopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.$ \t"
)

func IsLifeSignature(line []byte) bool {
	if !HasPrefixFold(line, "#Life") {
		return false
	}
	version := bytes.TrimLeft(line[len("#Life"):], text.Separators)
	return HasPrefixFold(version, "1.05") || HasPrefixFold(version, "1.06")
}

func IsMacrocellSignature(line []byte) bool { return HasPrefixFold(line, "[M2]") }

func IsMCellSignature(line []byte) bool { return HasPrefixFold(line, "#MCell") }

// StartsPattern reports whether line can only be the start of a file.
func StartsPattern(line []byte) bool {
	return IsLifeSignature(line) || IsMacrocellSignature(line) || IsMCellSignature(line) || FindRLEHeader(line) == 0 || HasPrefixFold(line, "!Name:") || IsSnapshotHeader(line)
}

func IsHTML(line []byte) bool {
	tags := []string{"<!doctype", "<html", "<head", "<body", "<title", "<meta", "<?xml", "<svg", "<script", "<h1"}
	return slices.ContainsFunc(tags, func(tag string) bool { return HasPrefixFold(line, tag) })
}

// startsRuleFile knows the first line of Golly's .rule, .table and .tree files.
func startsRuleFile(line []byte) bool {
	return HasPrefixFold(line, "@RULE") || HasPrefixFold(line, "n_states:") || HasPrefixFold(line, "num_states=")
}

// IsSpreadsheetError reports whether line starts with what a failed formula leaves.
func IsSpreadsheetError(line []byte) bool {
	field, _ := text.CutField(line)
	return slices.Contains([]string{"#N/A", "#DIV/0!", "#REF!", "#VALUE!", "#NUM!", "#NAME?"}, string(field))
}

// isRLEData reports whether line holds only RLE items, up to any ! that ends them.
func isRLEData(line []byte) bool {
	items, _, _ := bytes.Cut(line, []byte("!"))
	return len(items) > 0 && ConsistsOf(items, rleChars)
}

func IsLeaf(line []byte) bool { return ConsistsOf(line, ".*$") && bytes.Contains(line, []byte("$")) }

func IsLiveLeaf(line []byte) bool { return IsLeaf(line) && bytes.Contains(line, []byte("*")) }

func IsRow(line []byte) bool {
	return ConsistsOf(line, liveMarks+deadMarks+text.Separators) && !IsRuled(line)
}

// IsHashRow reports whether a line that starts with # may be cells, not a comment.
func IsHashRow(line []byte) bool { return ConsistsOf(line, "#.-_"+text.Separators) }

// IsRuled reports whether line is a rule drawn across the text.
func IsRuled(line []byte) bool { return len(line) > 0 && ConsistsOf(line, "-_=:+"+text.Separators) }

func StartsAsNumber(line []byte) bool {
	line = bytes.TrimLeft(line, "+-([")
	return len(line) > 0 && IsDigit(line[0])
}

// CutPair splits "x y", "x,y" or "(x, y)".
func CutPair(line []byte) (x, y []byte) {
	if n := len(line) - 1; n > 0 && (line[0] == '(' && line[n] == ')' || line[0] == '[' && line[n] == ']') {
		line = bytes.TrimSpace(line[1:n])
	}
	return text.CutField(line)
}

func IsPair(line []byte) bool {
	x, y := CutPair(line)
	return IsInteger(x) && IsInteger(y)
}

func IsApgcode(line []byte) bool {
	return bytes.Contains(line, []byte("_")) && apgcode.Is(string(line))
}

// IsProse reports whether line is surely words, and not damaged cells.
func IsProse(line []byte) bool {
	if x, y := text.CutField(line); IsRuled(line) || bytes.EqualFold(x, []byte("x")) && bytes.EqualFold(y, []byte("y")) {
		return true
	}
	oneWordOfItems := bytes.Contains(line, []byte("$")) && !bytes.Contains(line, []byte(" "))
	if oneWordOfItems || ConsistsOf(line, "0123456789bo$! ") || StartsAsNumber(line) || bytes.HasPrefix(line, []byte(".")) {
		return false
	}
	if i := bytes.LastIndexAny(line, ",;\t"); i >= 0 && (IsInteger(line[i+1:]) || len(line) == i+2) {
		return false // a table's row with one bad value
	}
	letters, cells := 0, 0
	for _, r := range string(line) {
		switch {
		case strings.ContainsRune(".*OoXx", r):
			cells++
		case unicode.IsLetter(r):
			letters++
		}
	}
	return letters >= 2 && letters >= cells
}

func IsComment(l *text.Line) bool {
	return l.Starts && len(l.Text) > 0 && (l.Text[0] == '#' || l.Text[0] == '!')
}

// IsRule reports whether text is meant as a rule, if perhaps a bad one.
func IsRule(text []byte) bool {
	_, err := rule.Parse(string(text))
	return len(text) > 0 && (err == nil || bytes.Contains(text, []byte("/")) && !bytes.Contains(text, []byte(" ")))
}

// IsMoreCells reports whether text after the ! is items, as when a stray ! has
// cut the pattern in two.
func IsMoreCells(line []byte) bool {
	return ConsistsOf(line, "0123456789bo.ABCDEF$!") && bytes.ContainsAny(line, "$!") && bytes.ContainsAny(line, "oABCDEF")
}

func IsLetterRow(line []byte) bool { return ConsistsOf(line, ".ABCDEFGHIJKLMNOPQRSTUVWXYZ?") }

// CutSnapshotHeader takes apart a line such as "!Rule B36/S23, generation 7, population 5".
func CutSnapshotHeader(line []byte) (ruleText, generation []byte, ok bool) {
	rest, ok := bytes.CutPrefix(line, []byte("!Rule "))
	ruleText, rest, _ = bytes.Cut(rest, []byte(", generation "))
	generation, _, whole := bytes.Cut(rest, []byte(", population "))
	return ruleText, generation, ok && whole && AllDigits(generation)
}

func IsSnapshotHeader(line []byte) bool {
	if !bytes.HasPrefix(line, []byte("!")) {
		return false
	}
	_, _, ok := CutSnapshotHeader(line)
	return ok
}
