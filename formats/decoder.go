package formats

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"path/filepath"

	"github.com/life/life/formats/internal/budget"
	"github.com/life/life/formats/internal/safefile"
	"github.com/life/life/formats/internal/text"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// Read reads a pattern in any format into u.
func Read(u *hashlife.Universe, r io.Reader) (*Document, error) {
	return Decoder{}.Read(context.Background(), u, r)
}

// ReadFile reads a pattern file in any format into u. Its name plays no part.
func ReadFile(u *hashlife.Universe, path string) (*Document, error) {
	return Decoder{}.ReadFile(context.Background(), u, path)
}

// A Decoder reads patterns, with options.
type Decoder struct {
	// Name stands for the input in errors and warnings. ReadFile uses the path
	// if it is empty.
	Name string

	// Rule, if set, replaces the file's rule, even an unsupported one. It moves
	// no cell, but those outside its grid are dropped with a warning.
	Rule *rule.Rule

	// RuleText, if set, replaces the file's rule too, and Rule is then ignored. Where
	// Rule is taken as it is, RuleText is treated as if the file had named it: it may
	// be defined in or beside the file, and keeps its marks only as History says.
	RuleText string

	// Library, if set, is where a rule is sought that is neither built in nor
	// embedded in the file. ReadFile then looks beside the file first. If it is nil,
	// no other file is opened. Without a Budget it takes that of the Universe.
	Library *rule.Library

	// History keeps a History or Super rule and its marks, and gives a two-state rule its History
	// form. Without it such a file is read as the rule beneath, with a warning, unless it has a wall.
	History bool
}

// ReadFile is like the function [ReadFile], and stops when ctx ends.
func (dec Decoder) ReadFile(ctx context.Context, u *hashlife.Universe, path string) (*Document, error) {
	f, err := safefile.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if dec.Name == "" {
		dec.Name = path
	}
	if dec.Library != nil {
		dec.Library = new(*dec.Library)
		dec.Library.Dirs = append([]string{filepath.Dir(path)}, dec.Library.Dirs...)
	}
	return dec.Read(ctx, u, f)
}

// Read is like the function [Read], and stops when ctx ends. It reads r to the
// end, so that damage to compressed data is always noticed.
func (dec Decoder) Read(ctx context.Context, u *hashlife.Universe, r io.Reader) (*Document, error) {
	d, buffer := &decoding{Decoder: dec, ctx: ctx, universe: u}, budget.NewHold(u)
	d.notes.hold, d.embedded.hold = budget.NewHold(u), budget.NewHold(u)
	defer d.notes.hold.Release()
	defer d.embedded.hold.Release()
	defer buffer.Release()
	d.findRules()
	in, err := text.Open(ctx, safefile.Reader(ctx, r), buffer)
	if err != nil {
		return nil, d.inputError(err, 0)
	}
	d.in, d.line = in, &in.Line
	err = d.read()
	if in.Err() != nil { // whatever else went wrong followed from this
		return nil, d.inputError(in.Err(), in.Finished()+1)
	}
	if err != nil {
		return nil, err
	}
	return new(d.doc), nil // a copy, which does not keep the buffers alive
}

// A decoding is the state of reading one file that all formats share.
type decoding struct {
	Decoder
	ctx      context.Context
	universe *hashlife.Universe
	in       *text.Scanner
	line     *text.Line

	doc            Document
	notes          notes
	ruleText       string // as the file gives it; empty if it gives none
	named          fileRule
	ruleErr        error // held back, since Decoder.Rule or a later line may replace the rule
	ruleLine       int
	replacementErr error // of RuleText, which an embedded rule may yet mend
	embedded       embeddedRule
	firstLines     map[hashlife.State]int // where each state above 1 was met
	corner         *hashlife.Point        // where the file says that its next rows start
	exact          bool                   // the corner comes from #CXRLE, which outranks #P
	generation     *big.Int
	inData         bool // the first cells have been read

	afterHashComment bool // the last comment started with #
	noticedRule      bool // a plaintext comment names a rule
	declaresLife     bool // there is a #Life line
	snapshot         bool // the plaintext has the header that life show prints
	lastComment      int  // its line
	singleSpaced     bool // a comment has a comment or a row on the very next line
}

func (d *decoding) at(line int) Location { return Location{d.Name, line} }
func (d *decoding) here() Location       { return d.at(d.line.Number) }

func (d *decoding) warn(line int, format string, args ...any) {
	d.doc.Warnings = append(d.doc.Warnings, Warning{d.at(line), fmt.Sprintf(format, args...)})
}

func (d *decoding) inputError(err error, line int) error {
	if _, ok := errors.AsType[*text.DamagedError](err); ok {
		return &SyntaxError{d.at(line), err}
	}
	if _, ok := errors.AsType[*text.ForeignError](err); ok {
		return &UnsupportedError{d.at(0), err}
	}
	return safefile.Named(d.Name, err)
}

func (d *decoding) read() error {
	format, start, err := d.detect()
	if err != nil {
		return err
	}
	d.doc.Format = format
	if err := d.readPreamble(start); err != nil {
		return err
	}
	p, err := d.readCells()
	if err != nil {
		return err
	}
	for d.in.Scan() { // a gzip stream has its checksum at the end
	}
	if d.in.Padded() {
		d.warn(d.in.Finished(), "the file ends in NUL bytes, so it may be incomplete")
	}
	if err := d.notes.moveTo(&d.doc, d.universe); err != nil {
		return err
	}
	return d.finish(p)
}

// readPreamble takes the comments before the line start, and skips the rest.
func (d *decoding) readPreamble(start int) error {
	warned := false
	for d.in.Finished()+1 < start && d.in.Scan() {
		switch {
		case isComment(d.line):
			if err := d.readComment(); err != nil {
				return err
			}
		case len(d.line.Text) > 0 && !warned:
			d.warn(d.line.Number, "skipped the text before the pattern, from %s", excerpt(d.line.Text))
			warned = true
		}
	}
	return nil
}

func (d *decoding) readCells() (*hashlife.Pattern, error) {
	switch d.doc.Format {
	case RLE:
		return d.readRLE()
	case Cells, Life105:
		if d.hasLetters() {
			return d.readLetters()
		}
		return d.readRows()
	case Life106:
		return d.readLife106()
	case Macrocell:
		return d.readMacrocell()
	}
	return d.readApgcode()
}

// finish gives the cells their rule and generation.
func (d *decoding) finish(p *hashlife.Pattern) error {
	p, err := d.underRule(p)
	if err != nil {
		return err
	}
	if d.generation != nil {
		p = p.WithGeneration(d.generation)
	}
	var warnings []Warning
	d.doc.Pattern, warnings, err = clip(d.ctx, p, d.at(0))
	d.doc.Warnings = append(d.doc.Warnings, warnings...)
	return err
}

// clip drops the cells outside p's grid, and warns if there are any.
func clip(ctx context.Context, p *hashlife.Pattern, file Location) (*hashlife.Pattern, []Warning, error) {
	if !p.Rule().Grid().Bounded() {
		return p, nil, nil
	}
	inside, dropped, err := p.WithContext(ctx).Clip()
	if err != nil || dropped.Sign() == 0 {
		return inside, nil, err
	}
	cells := "cells"
	if dropped.BitLen() == 1 {
		cells = "cell"
	}
	return inside, []Warning{{file, fmt.Sprintf("dropped %d %s outside the grid of %s", dropped, cells, p.Rule())}}, nil
}
