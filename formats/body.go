package formats

import (
	"github.com/life/life/formats/internal/syntax"
	"github.com/life/life/formats/internal/text"
)

// A body is the lines of cells in a format that has no end mark.
type body struct {
	accepts func(line []byte) bool // whether a line has the look of the format's cells
	take    func(*text.Line)       // reads a line of them, and fails without effect if it starts wrongly
	special func(*text.Line) bool  // if set, sees each line first, and reports whether it has dealt with it
}

// readBody passes the lines of cells to b, and deals with any others.
func (d *decoding) readBody(b body) {
	for l := d.line; d.scan(); {
		switch {
		case b.special != nil && b.special(l):
		case l.Fence && d.inData:
			d.readToEnd(b.accepts)
		case len(l.Text) == 0 && l.Starts:
		case syntax.IsComment(l) && !(d.inData && syntax.StartsPattern(l.Text)):
			d.readComment()
		case len(d.definitions.All) > 0 && d.definitions.Holds(l.Number):
			return
		case !(l.Starts && l.Ends) && d.doc.Format != Cells && d.doc.Format != Life105: // only rows can be read in pieces
			d.lineTooLong()
		default:
			b.take(l)
			if d.err != nil {
				d.excuseFault(b.accepts)
				return
			}
			d.inData = true
		}
	}
}

// excuseFault judges a line that is not cells. It only ends the pattern if it starts
// another, or is words with no more cells after them; else the fault stands.
func (d *decoding) excuseFault(isCells func(line []byte) bool) {
	l := d.line
	switch _, malformed := d.err.(*SyntaxError); {
	case !malformed || !l.Starts || isCells(l.Text):
	case syntax.StartsPattern(l.Text):
		d.warnOfSecondPattern()
		d.err = nil
	case syntax.IsProse(l.Text):
		d.skipText(l.Number, "skipped the text after the pattern, from %s", excerpt(l.Text))
		for d.in.Scan() && !l.Fence && !syntax.StartsPattern(l.Text) && !d.definitions.Holds(l.Number) {
			if len(l.Text) > 0 && isCells(l.Text) {
				return
			}
		}
		d.err = nil
	}
}
