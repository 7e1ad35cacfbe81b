package formats

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"unicode/utf8"

	"github.com/life/life/formats/internal/output"
	"github.com/life/life/formats/internal/safefile"
	"github.com/life/life/formats/internal/syntax"
	"github.com/life/life/formats/internal/text"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// A decoding is the state of reading one file that all formats share.
// Its first error sticks, and no further line is scanned.
type decoding struct {
	Decoder
	ctx      context.Context
	universe *hashlife.Universe
	in       *text.Scanner
	line     *text.Line
	err      error

	definitions *syntax.Definitions // of the whole text
	firstLine   int                 // if the input is one pattern of a Stream; else 0
	start       int                 // the line of the pattern's header or first cells

	doc            Document
	notes          notes
	ruleText       string // as the file gives it; empty if it gives none
	named          rule.Rule
	ruleErr        error // held back, since Decoder.Rule or a later line may replace the rule
	ruleLine       int
	replacementErr error           // of RuleText, which an embedded rule may yet mend
	ruleWarnings   []Warning       // of the rule that the pattern is to run by
	firstLines     [256]int        // where each state was met
	corner         *hashlife.Point // where the file says that its next rows start
	exact          bool            // the corner comes from #CXRLE, which outranks #P
	generation     *big.Int
	inData         bool // the first cells have been read

	afterHashComment bool // the last comment started with #
	declaresLife     bool // there is a #Life line
	snapshot         bool // the plaintext has the header that life show prints
	lastComment      int  // its line
	singleSpaced     bool // a comment has a comment or a row on the very next line
}

func (d *decoding) scan() bool           { return d.err == nil && d.in.Scan() }
func (d *decoding) at(line int) Location { return Location{d.Name, cmp.Or(line, d.firstLine)} }
func (d *decoding) here() Location       { return d.at(d.line.Number) }
func (d *decoding) inStream() bool       { return d.firstLine > 0 }

// fail keeps err, unless it is nil or follows another.
func (d *decoding) fail(err error) {
	if err != nil && d.err == nil {
		d.err = err
	}
}

// malformed fails at the current line.
func (d *decoding) malformed(format string, args ...any) { d.fail(d.here().malformed(format, args...)) }

// unexpected fails for the character that rest starts with.
func (d *decoding) unexpected(rest []byte, where string) {
	r, _ := utf8.DecodeRune(rest)
	d.malformed("unexpected character %q in %s", r, where)
}

func (d *decoding) lineTooLong() {
	d.fail(d.here().overLimit("the line is over the limit of %d MiB for %s", text.MaxWhole>>20, d.doc.Format.spec().title))
}

func (d *decoding) inputError(err error, line int) error {
	if _, ok := errors.AsType[*text.DamagedError](err); ok {
		return &SyntaxError{d.at(line), err}
	}
	if _, ok := errors.AsType[*text.ForeignError](err); ok {
		return &UnsupportedError{d.at(0), err}
	}
	if errors.Is(err, syntax.ErrRuleTooLarge) {
		return &LimitError{d.at(line), err}
	}
	return safefile.Named(d.Name, err)
}

func (d *decoding) warn(line int, format string, args ...any) {
	d.doc.Warnings = append(d.doc.Warnings, Warning{d.at(line), fmt.Sprintf(format, args...)})
}

// warnOnce warns of the current line, unless an earlier one got the same words.
func (d *decoding) warnOnce(format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if !slices.ContainsFunc(d.doc.Warnings, func(w Warning) bool { return w.Message == message }) {
		d.warn(d.line.Number, "%s", message)
	}
}

func (d *decoding) warnOfSecondPattern() {
	d.doc.LeftOut = "a second pattern" // which matters more than any text
	d.warnOnce("a second pattern starts here; only the first is read")
}

const surroundingText = "the text around its pattern"

// leaveOut records a part of the file that the Document will not hold.
func (d *decoding) leaveOut(part string) { d.doc.LeftOut = cmp.Or(d.doc.LeftOut, part) }

// skipText warns of words that are not kept.
func (d *decoding) skipText(line int, format string, args ...any) {
	d.leaveOut(surroundingText)
	d.warn(line, format, args...)
}

// meet notes that a state occurs on the current line, and fails if r lacks it.
func (d *decoding) meet(state int64, r rule.Rule) hashlife.State {
	if state >= int64(r.States()) {
		d.lacks(d.line.Number, r, state)
	} else if d.firstLines[state] == 0 {
		d.firstLines[state] = d.line.Number
	}
	return hashlife.State(state)
}

// checkStates fails at the first state that r lacks.
func (d *decoding) checkStates(r rule.Rule) {
	first, state := endOfFile, 0
	for s := r.States(); s < len(d.firstLines); s++ {
		if line := d.firstLines[s]; line > 0 && line < first {
			first, state = line, s
		}
	}
	if state > 0 {
		d.lacks(first, r, int64(state))
	}
}

func (d *decoding) lacks(line int, r rule.Rule, state int64) {
	if d.doc.Format == RLE {
		d.fail(d.at(line).malformed("the letter %s is state %d, which the rule %s does not have", output.StateTag(state), state, r))
	} else {
		d.fail(d.at(line).malformed("the rule %s does not have a state %d", r, state))
	}
}
