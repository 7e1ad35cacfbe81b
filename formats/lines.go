package formats

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/life/life/formats/internal/text"
	"github.com/life/life/hashlife/apgcode"
)

// This file tells what a line of tidied text looks like, on its own.

func lower(c byte) byte {
	if c-'A' < 26 {
		return c + 'a' - 'A'
	}
	return c
}

func isLetter(c byte) bool { return lower(c)-'a' < 26 }

func hasPrefixFold[T string | []byte](s T, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(string(s[:len(prefix)]), prefix)
}

// consistsOf reports whether every byte of line is one of chars.
func consistsOf(line []byte, chars string) bool { return len(bytes.TrimLeft(line, chars)) == 0 }

const (
	separators = text.Separators
	liveMarks  = "Oo*Xx#@1"
	deadMarks  = ".-_0"
	rleChars   = "0123456789bopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.$ \t"
)

func isLifeSignature(line []byte) bool {
	if !hasPrefixFold(line, "#Life") {
		return false
	}
	version := bytes.TrimLeft(line[len("#Life"):], separators)
	return hasPrefixFold(version, "1.05") || hasPrefixFold(version, "1.06")
}

func isMacrocellSignature(line []byte) bool { return hasPrefixFold(line, "[M2]") }

// startsPattern reports whether line can only be the start of a file.
func startsPattern(line []byte) bool {
	return isLifeSignature(line) || isMacrocellSignature(line) || findRLEHeader(line) == 0 || hasPrefixFold(line, "!"+nameLabel) || isSnapshotHeader(line)
}

func isHTML(line []byte) bool {
	tags := []string{"<!doctype", "<html", "<head", "<body", "<title", "<meta", "<?xml", "<svg", "<script", "<h1"}
	return slices.ContainsFunc(tags, func(tag string) bool { return hasPrefixFold(line, tag) })
}

// isDblifeMove reports whether line is one such as 2k4h@!, which places dblife's cells.
func isDblifeMove(line []byte) bool {
	move, ok := bytes.CutSuffix(line, []byte("@!"))
	return ok && (consistsOf(move, "0123456789-hjkl") || bytes.HasSuffix(move, []byte("h")))
}

// startsRuleFile knows the first line of Golly's .rule, .table and .tree files.
func startsRuleFile(line []byte) bool {
	return hasPrefixFold(line, "@RULE") || hasPrefixFold(line, "n_states:") || hasPrefixFold(line, "num_states=")
}

// isSpreadsheetError reports whether line starts with what a failed formula leaves.
func isSpreadsheetError(line []byte) bool {
	field, _ := text.CutField(line)
	return slices.Contains([]string{"#N/A", "#DIV/0!", "#REF!", "#VALUE!", "#NUM!", "#NAME?"}, string(field))
}

// isRLEData reports whether line holds only RLE items, up to any ! that ends them.
func isRLEData(line []byte) bool {
	items, _, _ := bytes.Cut(line, []byte("!"))
	return len(items) > 0 && consistsOf(items, rleChars)
}

func isLeaf(line []byte) bool { return consistsOf(line, ".*$") && bytes.Contains(line, []byte("$")) }

func isRow(line []byte) bool {
	return consistsOf(line, liveMarks+deadMarks+separators) && !isRuled(line)
}

// isHashRow reports whether a line that starts with # may be cells, not a comment.
func isHashRow(line []byte) bool { return consistsOf(line, "#.-_"+separators) }

// isRuled reports whether line is a rule drawn across the text.
func isRuled(line []byte) bool { return len(line) > 0 && consistsOf(line, "-_=:+"+separators) }

func startsAsNumber(line []byte) bool {
	line = bytes.TrimLeft(line, "+-([")
	return len(line) > 0 && isDigit(line[0])
}

// cutPair splits "x y", "x,y" or "(x, y)".
func cutPair(line []byte) (x, y []byte) {
	if n := len(line) - 1; n > 0 && (line[0] == '(' && line[n] == ')' || line[0] == '[' && line[n] == ']') {
		line = bytes.TrimSpace(line[1:n])
	}
	return text.CutField(line)
}

func isPair(line []byte) bool {
	x, y := cutPair(line)
	return isInteger(x) && isInteger(y)
}

func isApgcode(line []byte) bool {
	return bytes.Contains(line, []byte("_")) && apgcode.Is(string(line))
}

// isProse reports whether line is surely words, and not damaged cells.
func isProse(line []byte) bool {
	if x, y := text.CutField(line); isRuled(line) || bytes.EqualFold(x, []byte("x")) && bytes.EqualFold(y, []byte("y")) {
		return true
	}
	oneWordOfItems := bytes.Contains(line, []byte("$")) && !bytes.Contains(line, []byte(" "))
	if oneWordOfItems || consistsOf(line, "0123456789bo$! ") || startsAsNumber(line) || bytes.HasPrefix(line, []byte(".")) {
		return false
	}
	if i := bytes.LastIndexAny(line, ",;\t"); i >= 0 && (isInteger(line[i+1:]) || len(line) == i+2) {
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
