package formats

import (
	"bytes"
	"math"
	"strings"

	"github.com/life/life/formats/internal/text"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// An rleHeader is the size that a file declares. It only ever centres the cells.
type rleHeader struct{ width, height int64 }

// cutKey splits "key = rest", and gives an empty key for anything else.
func cutKey(b []byte) (key string, rest []byte) {
	n := 0
	for n < len(b) && isLetter(b[n]) {
		n++
	}
	rest, ok := bytes.CutPrefix(bytes.TrimLeft(b[n:], " \t"), []byte("="))
	if !ok || n == 0 {
		return "", b
	}
	return strings.ToLower(string(b[:n])), bytes.TrimLeft(rest, " \t")
}

// findRLEHeader returns where in line a header starts, or -1. Copying from a
// forum can glue words to the front of one.
func findRLEHeader(line []byte) int {
	if bytes.IndexByte(line, '=') < 0 {
		return -1
	}
	key, value := cutKey(line)
	if key == "rule" || (key == "x" || key == "y") && !isSentence(value) {
		return 0
	}
	for i := 1; i < min(len(line), 200); i++ {
		if key, value := cutKey(line[i:]); key == "x" {
			width, rest := text.CutField(value)
			if key, _ := cutKey(rest); key == "y" && allDigits(width) {
				return i
			}
		}
	}
	return -1
}

// isSentence tells the rest of "x = 5 is where it starts" from that of a header.
func isSentence(value []byte) bool {
	_, rest := text.CutField(value)
	return !bytes.Contains(rest, []byte("=")) && !isRLEData(rest) && isProse(rest)
}

// readHeader reads the keys of a header line and returns any cells after them.
func (d *decoding) readHeader(h *rleHeader, line []byte) (cells []byte, err error) {
	for {
		key, rest := cutKey(line)
		var value []byte
		switch key {
		case "":
			return line, nil
		case "rule", "rules":
			if value, line = cutRule(rest); len(value) > 0 {
				err = d.setRule(string(value), false)
			}
		case "x":
			value, line = text.CutField(rest)
			h.width, err = d.size(key, value)
		case "y":
			value, line = text.CutField(rest)
			h.height, err = d.size(key, value)
		default:
			_, line = text.CutField(rest)
		}
		if err != nil {
			return nil, err
		}
		line = bytes.TrimLeft(line, separators)
	}
}

func (d *decoding) size(key string, value []byte) (int64, error) {
	if !allDigits(value) {
		return 0, d.here().malformed("the header's %s must be a whole number of cells, not %s", key, excerpt(value))
	}
	if n, ok := smallInteger(value); ok {
		return n, nil
	}
	return math.MaxInt64, nil
}

// cutRule finds the end of a rule, which may hold commas and blanks: it is
// where another key starts, or the cells do.
func cutRule(b []byte) (ruleText, rest []byte) {
	const longest = 1000
	for i := 0; i < min(len(b), longest); i++ {
		if !text.IsSeparator(b[i]) {
			continue
		}
		rest = bytes.TrimLeft(b[i:], separators)
		if key, _ := cutKey(rest); key != "" || b[i] != ',' && cellsFollow(b[:i], rest) {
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
	survival := len(rest) > 1 && lower(rest[0]) == 's' && isDigit(rest[1])
	return !survival && consistsOf(items, rleChars) && (ended || bytes.ContainsAny(items, "$o"))
}

// cornerOn returns where Golly puts cells that have no position of their own.
func (h rleHeader) cornerOn(g rule.Grid) hashlife.Point {
	exceeds := func(size, limit int64) bool { return size == 0 || limit > 0 && size > limit }
	switch {
	case !g.Bounded():
		return hashlife.Pt(0, 0)
	case exceeds(h.width, g.Width) || exceeds(h.height, g.Height):
		return hashlife.Pt(g.Corner())
	}
	return hashlife.Pt(-(h.width / 2), -(h.height / 2))
}
