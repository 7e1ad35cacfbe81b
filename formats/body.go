package formats

import (
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/life/life/formats/internal/syntax"
	"github.com/life/life/formats/internal/text"
	"github.com/life/life/hashlife"
)

// A bodyReader reads the lines of cells in a format that has no end mark.
type bodyReader interface {
	// accepts reports whether a line has the look of the format's cells.
	accepts(line []byte) bool
	// read takes in a line, and fails without effect if it starts wrongly.
	read(l *text.Line) error
}

// readBody passes each line of cells to r, and deals with all other lines.
func (d *decoding) readBody(r bodyReader) error {
	for d.in.Scan() {
		if done, err := d.readBodyLine(r); done || err != nil {
			return err
		}
	}
	return nil
}

func (d *decoding) readBodyLine(r bodyReader) (done bool, err error) {
	switch l := d.line; {
	case l.Fence && d.inData:
		d.skipRest(r)
		return true, nil
	case len(l.Text) == 0 && l.Starts:
		return false, nil
	case syntax.IsComment(l) && !(d.inData && syntax.StartsPattern(l.Text)):
		return false, d.readComment()
	case d.definitions.Holds(l.Number):
		return true, nil
	}
	fault := r.read(d.line)
	if fault == nil {
		d.inData = true
		return false, nil
	}
	return true, d.endOfCells(r, fault)
}

// endOfCells judges a line that is not cells. It ends the pattern if it starts
// another, or is words with no more cells after them; else fault stands.
func (d *decoding) endOfCells(r bodyReader, fault error) error {
	l := d.line
	if _, malformed := fault.(*SyntaxError); !malformed || !l.Starts || r.accepts(l.Text) {
		return fault
	}
	if syntax.StartsPattern(l.Text) {
		d.warnOfSecondPattern()
		return nil
	}
	if !syntax.IsProse(l.Text) {
		return fault
	}
	d.leaveOut(surroundingText)
	d.warn(l.Number, "skipped the text after the pattern, from %s", excerpt(l.Text))
	for d.in.Scan() && !l.Fence && !syntax.StartsPattern(l.Text) && !d.definitions.Holds(l.Number) {
		if len(l.Text) > 0 && r.accepts(l.Text) {
			return fault
		}
	}
	return nil
}

// skipRest passes over what follows a closed block of code.
func (d *decoding) skipRest(r bodyReader) {
	for d.in.Scan() {
		if line := d.line.Text; d.definitions.Holds(d.line.Number) {
			return
		} else if len(line) > 0 && (syntax.StartsPattern(line) || r.accepts(line)) {
			d.warnOfSecondPattern()
			return
		} else if len(line) > 0 {
			d.leaveOut(surroundingText)
		}
	}
}

func (d *decoding) warnOfSecondPattern() {
	d.doc.LeftOut = "a second pattern" // which matters more than any text
	d.warnOnce("a second pattern starts here; only the first is read")
}

// warnOnce warns of the current line, unless an earlier one got the same words.
func (d *decoding) warnOnce(format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if !slices.ContainsFunc(d.doc.Warnings, func(w Warning) bool { return w.Message == message }) {
		d.warn(d.line.Number, "%s", message)
	}
}

// unexpected reports the character that rest starts with.
func (d *decoding) unexpected(rest []byte, where string) error {
	r, _ := utf8.DecodeRune(rest)
	return d.here().malformed("unexpected character %q in %s", r, where)
}

// onThisLine makes an error a fault of the current line, unless it is nil or for want of memory.
func (d *decoding) onThisLine(err error) error {
	if _, full := errors.AsType[*hashlife.MemoryError](err); err == nil || full {
		return err
	}
	return &SyntaxError{d.here(), err}
}

// whole fails for a line so long that it comes in pieces.
func (d *decoding) whole() error {
	if d.line.Starts && d.line.Ends {
		return nil
	}
	return d.here().overLimit("the line is over the limit of %d MiB for %s", text.MaxWhole>>20, d.doc.Format.names().title)
}
