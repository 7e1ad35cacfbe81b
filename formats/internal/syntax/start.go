// Package syntax tells what a line of a pattern file looks like, and where a pattern starts.
// It reads lines that package text has tidied.
package syntax

import (
	"bytes"

	"github.com/life/life/formats/internal/text"
)

// A Kind is what a line is, as far as that shows without its neighbours.
type Kind uint8

const (
	Other Kind = iota // cells, words or neither
	Blank             // or a later piece of a long line
	Comment
	LifeHeader // #Life 1.05 or 1.06
	MacrocellHeader
	MCellHeader
	RLEHeader
	RuleHeader
)

// Heading returns the kind of a line.
func Heading(l *text.Line) Kind {
	switch line := l.Text; {
	case !l.Starts || len(line) == 0:
		return Blank
	case IsLifeSignature(line):
		return LifeHeader
	case IsMCellSignature(line):
		return MCellHeader
	case IsComment(l):
		return Comment
	case IsMacrocellSignature(line):
		return MacrocellHeader
	case FindRLEHeader(line) >= 0:
		return RLEHeader
	case startsRuleFile(line):
		return RuleHeader
	}
	return Other
}

// StartsItems reports whether a line starts RLE that has no header. It accepts damaged items too, so that they are reported and not skipped.
func StartsItems(line []byte) bool {
	items, _, ended := bytes.Cut(line, []byte("!"))
	switch {
	case bytes.Contains(items, []byte("$")):
		return MayBeItems(line) || !bytes.ContainsAny(items, " \t") && bytes.ContainsAny(items, "oABC")
	case !ended || !MayBeItems(line):
		return false
	case IsRow(items): // which a remark or a stray ! may follow
		cells := bytes.TrimLeft(items, "10") // a count may be spelt in the digits that rows use
		return items[0] != '0' && len(cells) > 0 && ConsistsOf(cells, "o")
	}
	return !ConsistsOf(items, "0123456789 \t")
}

// MayBeItems reports whether a line could be part of RLE's cells, such as the start of a long first row.
func MayBeItems(line []byte) bool {
	items, _, _ := bytes.Cut(line, []byte("!"))
	return isRLEData(line) && !IsProse(items)
}

// Refusal says why the file that a line gives away is not read, or is "".
func Refusal(line []byte) string {
	move, isMove := bytes.CutSuffix(line, []byte("@!")) // such as 2k4h@!
	switch {
	case isMove && (ConsistsOf(move, "0123456789-hjkl") || bytes.HasSuffix(move, []byte("h"))):
		return "the dblife format is not supported"
	case HasPrefixFold(line, "3D version"):
		return "three-dimensional patterns (RLE3) are not supported"
	}
	return ""
}
