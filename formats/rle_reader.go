package formats

import (
	"bytes"
	"strings"

	"github.com/life/life/hashlife"
)

func (d *decoding) readRLE() (*hashlife.Pattern, error) {
	var header rleHeader
	first, err := d.readUpToItems(&header)
	if err != nil {
		return nil, err
	}
	own, err := d.fileRule()
	if err != nil {
		return nil, err
	}
	items, start := newItemReader(d, own), d.line.Number
	if err := d.readItems(items, first); err != nil {
		return nil, err
	}
	if header.height > 1 && items.origin == nil && items.y == 0 && items.x > header.width {
		d.warn(start, "the header says %d rows, but the cells are one long row; a shell or an editor may have removed the $ signs", header.height)
	}
	p, err := items.builder.Pattern()
	if err != nil {
		return nil, err
	}
	if d.corner != nil {
		return p.Shift(*d.corner), nil
	}
	return p.Shift(header.cornerOn(own.rule.Grid())), nil
}

// readUpToItems reads the header, which may be folded or absent, and the comments
// around it. It returns the first items.
func (d *decoding) readUpToItems(h *rleHeader) (items []byte, err error) {
	for len(items) == 0 && err == nil && d.in.Scan() {
		line := d.line.Text
		if isComment(d.line) && line[0] == '#' {
			err = d.readComment()
			continue
		}
		start := max(findRLEHeader(line), 0)
		if start > 0 {
			d.warn(d.line.Number, "skipped the text before the header: %s", excerpt(line[:start]))
		}
		items, err = d.readHeader(h, line[start:])
	}
	return items, err
}

func (d *decoding) readItems(r *itemReader, items []byte) error {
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
			return d.readAfterEnd(after)
		}
		if items, more, err = d.nextItems(); err != nil {
			return err
		}
	}
	if r.counting || r.prefix != 0 {
		return d.at(last).malformed("the data ends inside a count or a state, so the file is cut short")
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

// readAfterEnd keeps what follows the ! as comments, up to any second pattern.
func (d *decoding) readAfterEnd(rest []byte) error {
	before, l := d.notes, d.line
	rest = bytes.TrimLeft(rest, separators+"!")
	for sameLine := true; sameLine || d.in.Scan(); sameLine = false {
		if !sameLine {
			rest = l.Text
		}
		if len(rest) == 0 {
			continue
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
