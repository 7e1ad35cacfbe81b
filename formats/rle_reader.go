package formats

import (
	"bytes"
	"math"
	"strings"

	"github.com/life/life/formats/internal/text"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

func (d *decoding) readRLE() (*hashlife.Pattern, error) {
	var header rleHeader
	first, err := d.readUpToItems(&header)
	if err != nil {
		return nil, err
	}
	// A rule that has a name may yet be defined after the cells.
	own, ruleErr := d.fileRule()
	if ruleErr != nil || own.States() > 2 || bytes.ContainsAny(first, "ACDEFGHIJKLMN") {
		if open, awaited := d.placeholder(); awaited {
			own = open
		} else if ruleErr != nil {
			return nil, ruleErr
		}
	}
	items, start := newItemReader(d, own), d.line.Number
	if err := d.readItems(items, first, header); err != nil {
		if _, malformed := err.(*SyntaxError); malformed && ruleErr != nil && !d.embedsRule() {
			err = ruleErr
		}
		return nil, err
	}
	if own, err = d.fileRule(); err != nil {
		return nil, err
	}
	if own.States() > 2 && (items.sawCapitalB || items.sawOtherLive) {
		return nil, d.at(d.embedded.line).unsupported("the cells were read by the two-state rule of this name; give the embedded rule a name of its own")
	}
	if header.height > 1 && items.origin == nil && items.y == 0 && items.x > header.width {
		return nil, d.at(start).malformed("the header says %d rows, but the cells are one long row; a shell or an editor may have removed the $ signs", header.height)
	}
	p, err := items.builder.Pattern()
	if err != nil {
		return nil, err
	}
	if d.corner != nil {
		return p.Shift(*d.corner), nil
	}
	return p.Shift(header.cornerOn(own.Grid())), nil
}

// readUpToItems reads the header, which may be folded or absent, and the comments
// around it. It returns the first items.
func (d *decoding) readUpToItems(h *rleHeader) (items []byte, err error) {
	warned := false
	for len(items) == 0 && err == nil && d.in.Scan() {
		line := d.line.Text
		if isComment(d.line) && line[0] == '#' {
			err = d.readComment()
			continue
		}
		start := max(findRLEHeader(line), 0)
		if start > 0 && !warned {
			warned = true
			d.leaveOut(surroundingText)
			d.warn(d.line.Number, "skipped the text before the header: %s", excerpt(line[:start]))
		}
		items, err = d.readHeader(h, line[start:])
	}
	return items, err
}

func (d *decoding) readItems(r *itemReader, items []byte, h rleHeader) error {
	d.inData = true
	last := d.line.Number
	for more := true; more; {
		if len(items) > 0 {
			last = d.line.Number
		}
		after, ended, err := r.read(items)
		if err != nil {
			return err
		}
		if ended {
			return d.readAfterEnd(after, r.rows() < h.height)
		}
		if items, more, err = d.nextItems(); err != nil {
			return err
		}
	}
	if r.counting || r.prefix != 0 {
		return d.at(last).malformed("the data ends inside a count or a state, so the file is cut short")
	}
	if r.rows() < h.height {
		return d.at(last).malformed("the cells end without a ! after %d of their %d rows, so the file is cut short", r.rows(), h.height)
	}
	d.warn(last, "the cells do not end with !, so the file may be cut short")
	return nil
}

// nextItems returns the next line's items, if the cells go on.
func (d *decoding) nextItems() (items []byte, more bool, err error) {
	l := d.line
	switch {
	case !d.in.Scan() || l.Fence:
		return nil, false, nil
	case !l.Starts || len(l.Text) == 0:
	case lower(l.Text[0]) == 'x' && startsPattern(l.Text):
		d.warnOfSecondPattern()
		return nil, false, nil
	case l.Text[0] == '#':
		return nil, true, d.readComment()
	}
	return l.Text, true, nil
}

// readAfterEnd keeps what follows the ! as comments, up to any rule or second pattern.
func (d *decoding) readAfterEnd(rest []byte, lacksRows bool) error {
	before, l := d.notes, d.line
	rest = bytes.TrimLeft(rest, separators+"!")
	for sameLine := true; sameLine || d.in.Scan(); sameLine = false {
		if !sameLine {
			rest = l.Text
		}
		if len(rest) == 0 {
			continue
		}
		if !sameLine && bytes.HasPrefix(rest, []byte(embeddedStart)) {
			return d.readEmbeddedRule()
		}
		if lacksRows && !startsPattern(rest) && isMoreCells(rest) {
			return d.here().malformed("more cells follow a ! that comes before the header's last row")
		}
		if startsPattern(rest) || isMoreCells(rest) {
			d.notes = before
			d.warnOfSecondPattern()
			return nil
		}
		if err := d.readClosingNote(sameLine); err != nil {
			return err
		}
	}
	return nil
}

func (d *decoding) readClosingNote(afterEndMark bool) error {
	switch l := d.line; {
	case !l.Ends:
		return d.here().noteTooLong()
	case afterEndMark:
		return d.notes.add(commentNote, strings.TrimLeft(l.After('!'), " \t"), d.here())
	case isComment(l):
		return d.readNote()
	}
	return d.notes.add(commentNote, d.line.Original(), d.here())
}

// isMoreCells reports whether text after the ! is items, as when a stray ! has
// cut the pattern in two.
func isMoreCells(line []byte) bool {
	return consistsOf(line, "0123456789bo.ABCDEF$!") && bytes.ContainsAny(line, "$!") && bytes.ContainsAny(line, "oABCDEF")
}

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
	if negative, ok := bytes.CutPrefix(value, []byte("-")); ok && allDigits(negative) {
		return 0, nil // as good as none
	}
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
