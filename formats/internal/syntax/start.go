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
	Other Kind = iota

	// These are told by [Heading].
	Blank // or a later piece of a long line
	Comment
	LifeHeader // #Life 1.05 or 1.06
	MacrocellHeader
	MCellHeader
	RLEHeader
	RuleHeader

	// These are told by [BareCells].
	Leaf
	Items // of RLE
	Pair
	Row
	Apgcode
	Words
)

// Heading returns the kind of a line that is blank, a comment or a header, and otherwise Other.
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

// BareCells returns the kind of cells that a line would be without a header. Other is for what is neither cells nor words.
func BareCells(line []byte) Kind {
	switch {
	case IsLeaf(line) && bytes.Contains(line, []byte("*")):
		return Leaf
	case startsItems(line):
		return Items
	case IsPair(line):
		return Pair
	case IsRow(line):
		return Row
	case IsApgcode(line):
		return Apgcode
	case IsProse(line):
		return Words
	}
	return Other
}

// startsItems accepts damaged items too, so that they are reported and not skipped.
func startsItems(line []byte) bool {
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
