package formats

import (
	"github.com/life/life/formats/internal/syntax"
	"github.com/life/life/formats/internal/text"
)

// A body is the lines of cells in a format that has no end mark.
type body struct {
	*decoding
	accepts func(line []byte) bool // whether a line has the look of the format's cells
	take    func(*text.Line)       // reads a line of them, and fails without effect if it starts wrongly
	ended   bool
}

func (b *body) scan() bool { return !b.ended && b.err == nil && b.in.Scan() }

// readBody reads one that has no special lines.
func readBody(d *decoding, accepts func(line []byte) bool, take func(*text.Line)) {
	b := body{decoding: d, accepts: accepts, take: take}
	for b.scan() {
		b.readLine()
	}
}

// readLine passes a line of cells to take, and deals with any other.
func (b *body) readLine() {
	switch l := b.line; {
	case l.Fence && b.inData:
		b.readToEnd(b.accepts)
	case len(l.Text) == 0 && l.Starts:
	case syntax.IsComment(l) && !(b.inData && syntax.StartsPattern(l.Text)):
		b.readComment()
	case len(b.definitions.All) > 0 && b.definitions.Holds(l.Number):
		b.ended = true
	case !(l.Starts && l.Ends) && b.doc.Format != Cells && b.doc.Format != Life105: // only rows can be read in pieces
		b.lineTooLong()
	default:
		b.take(l)
		if b.err == nil {
			b.inData = true
		} else {
			b.excuseFault()
		}
	}
}

// excuseFault judges a line that is not cells. It only ends the pattern if it starts
// another, or is words with no more cells after them; else the fault stands.
func (b *body) excuseFault() {
	switch _, malformed := b.err.(*SyntaxError); {
	case !malformed || !b.line.Starts || b.accepts(b.line.Text):
	case syntax.StartsPattern(b.line.Text):
		b.warnOfSecondPattern()
		b.err, b.ended = nil, true
	case syntax.IsProse(b.line.Text):
		b.skipText(b.line.Number, "skipped the text after the pattern, from %s", excerpt(b.line.Text))
		for l := b.line; b.in.Scan() && !l.Fence && !syntax.StartsPattern(l.Text) && !b.definitions.Holds(l.Number); {
			if len(l.Text) > 0 && b.accepts(l.Text) {
				return
			}
		}
		b.err, b.ended = nil, true
	}
}
