package formats

import (
	"bytes"
	"cmp"
	"math"
	"strings"

	"github.com/life/life/formats/internal/syntax"
	"github.com/life/life/formats/internal/text"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// An rleReader reads the header of RLE, and what surrounds its items.
type rleReader struct{ *decoding }

func (d rleReader) read() (*hashlife.Pattern, error) {
	var header rleHeader
	first, err := d.readUpToItems(&header)
	if err != nil {
		return nil, err
	}
	// A rule that has a name may yet be defined after the cells.
	own, ruleErr := d.fileRule()
	if ruleErr != nil || own.States() > 2 || bytes.ContainsAny(first, "ACDEFGHIJKLMN") {
		if open, awaited := placeholder(cmp.Or(d.ruleText, d.RuleText)); awaited {
			own = open
		} else if ruleErr != nil {
			return nil, ruleErr
		}
	}
	items, start := newItemReader(d.decoding, own), d.line.Number
	fault := d.readItems(items, first, header)
	if _, malformed := fault.(*SyntaxError); fault != nil && (!malformed || ruleErr == nil) {
		return nil, fault
	}
	d.readToEnd()
	d.findRulesAgain()
	own, err = d.fileRule()
	if err := cmp.Or(err, fault); err != nil { // the cells may be sound under the rule that is missing
		return nil, err
	}
	if own.States() > 2 && (items.sawCapitalB || items.sawOtherLive) {
		return nil, d.at(start).unsupported("the cells were read by the two-state rule of this name; give the embedded rule a name of its own")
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
func (d rleReader) readUpToItems(h *rleHeader) (items []byte, err error) {
	warned := false
	for len(items) == 0 && err == nil && d.in.Scan() {
		line := d.line.Text
		if syntax.IsComment(d.line) && line[0] == '#' {
			err = d.readComment()
			continue
		}
		start := max(syntax.FindRLEHeader(line), 0)
		if start > 0 && !warned {
			warned = true
			d.leaveOut(surroundingText)
			d.warn(d.line.Number, "skipped the text before the header: %s", excerpt(line[:start]))
		}
		items, err = d.readHeader(h, line[start:])
	}
	return items, err
}

func (d rleReader) readItems(r *itemReader, items []byte, h rleHeader) error {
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
func (d rleReader) nextItems() (items []byte, more bool, err error) {
	l := d.line
	switch {
	case !d.in.Scan() || l.Fence:
		return nil, false, nil
	case !l.Starts || len(l.Text) == 0:
	case syntax.Lower(l.Text[0]) == 'x' && syntax.StartsPattern(l.Text):
		d.warnOfSecondPattern()
		return nil, false, nil
	case l.Text[0] == '#':
		return nil, true, d.readComment()
	}
	return l.Text, true, nil
}

// readAfterEnd keeps what follows the ! as comments, up to any rule or second pattern.
func (d rleReader) readAfterEnd(rest []byte, lacksRows bool) error {
	before, l := d.notes, d.line
	rest = bytes.TrimLeft(rest, text.Separators+"!")
	for sameLine := true; sameLine || d.in.Scan(); sameLine = false {
		if !sameLine {
			rest = l.Text
		}
		if len(rest) == 0 {
			continue
		}
		if !sameLine && d.definitions.Holds(l.Number) {
			return nil
		}
		if lacksRows && !syntax.StartsPattern(rest) && syntax.IsMoreCells(rest) {
			return d.here().malformed("more cells follow a ! that comes before the header's last row")
		}
		if syntax.StartsPattern(rest) || syntax.IsMoreCells(rest) {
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

func (d rleReader) readClosingNote(afterEndMark bool) error {
	switch l := d.line; {
	case !l.Ends:
		return d.here().noteTooLong()
	case afterEndMark:
		return d.notes.add(commentNote, strings.TrimLeft(l.After('!'), " \t"), d.here())
	case syntax.IsComment(l):
		return d.readNote()
	}
	return d.notes.add(commentNote, d.line.Original(), d.here())
}

// An rleHeader is the size that a file declares. It only ever centres the cells.
type rleHeader struct{ width, height int64 }

// readHeader reads the keys of a header line and returns any cells after them.
func (d rleReader) readHeader(h *rleHeader, line []byte) (cells []byte, err error) {
	for {
		key, rest := syntax.CutKey(line)
		var value []byte
		switch key {
		case "":
			return line, nil
		case "rule", "rules":
			value, line = syntax.CutRule(rest)
			if len(value) > 0 {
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
		line = bytes.TrimLeft(line, text.Separators)
	}
}

func (d rleReader) size(key string, value []byte) (int64, error) {
	if negative, ok := bytes.CutPrefix(value, []byte("-")); ok && syntax.AllDigits(negative) {
		return 0, nil // as good as none
	}
	if !syntax.AllDigits(value) {
		return 0, d.here().malformed("the header's %s must be a whole number of cells, not %s", key, excerpt(value))
	}
	if n, ok := syntax.SmallInteger(value); ok {
		return n, nil
	}
	return math.MaxInt64, nil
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
