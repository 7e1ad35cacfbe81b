package syntax

import (
	"bytes"
	"strings"

	"github.com/life/life/formats/internal/text"
)

// CutKey splits "key = rest", and gives an empty key for anything else.
func CutKey(b []byte) (key string, rest []byte) {
	n := 0
	for n < len(b) && IsLetter(b[n]) {
		n++
	}
	rest, ok := bytes.CutPrefix(bytes.TrimLeft(b[n:], " \t"), []byte("="))
	if !ok || n == 0 {
		return "", b
	}
	return strings.ToLower(string(b[:n])), bytes.TrimLeft(rest, " \t")
}

// FindRLEHeader returns where in line a header starts, or -1. Copying from a
// forum can glue words to the front of one.
func FindRLEHeader(line []byte) int {
	if bytes.IndexByte(line, '=') < 0 {
		return -1
	}
	key, value := CutKey(line)
	if key == "rule" || (key == "x" || key == "y") && !isSentence(value) {
		return 0
	}
	for i := 1; i < min(len(line), 200); i++ {
		if key, value := CutKey(line[i:]); key == "x" {
			width, rest := text.CutField(value)
			if key, _ := CutKey(rest); key == "y" && AllDigits(width) {
				return i
			}
		}
	}
	return -1
}

// isSentence tells the rest of "x = 5 is where it starts" from that of a header.
func isSentence(value []byte) bool {
	_, rest := text.CutField(value)
	return !bytes.Contains(rest, []byte("=")) && !isRLEData(rest) && IsProse(rest)
}

// CutRule finds the end of a rule, which may hold commas and blanks: it is
// where another key starts, or the cells do.
func CutRule(b []byte) (ruleText, rest []byte) {
	const longest = 1000
	for i := 0; i < min(len(b), longest); i++ {
		if !text.IsSeparator(b[i]) {
			continue
		}
		rest = bytes.TrimLeft(b[i:], text.Separators)
		if key, _ := CutKey(rest); key != "" || b[i] != ',' && cellsFollow(b[:i], rest) {
			return b[:i], rest
		}
		i = len(b) - len(rest)
	}
	return b, nil
}

func cellsFollow(ruleText, rest []byte) bool {
	if len(ruleText) == 0 || len(rest) == 0 || strings.IndexByte("/_:", ruleText[len(ruleText)-1]) >= 0 {
		return false
	}
	items, _, ended := bytes.Cut(rest, []byte("!"))
	survival := len(rest) > 1 && Lower(rest[0]) == 's' && IsDigit(rest[1])
	return !survival && ConsistsOf(items, rleChars) && (ended || bytes.ContainsAny(items, "$o"))
}
