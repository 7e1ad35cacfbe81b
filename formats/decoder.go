package formats

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/life/life/formats/internal/budget"
	"github.com/life/life/formats/internal/safefile"
	"github.com/life/life/formats/internal/syntax"
	"github.com/life/life/formats/internal/text"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// Read reads a pattern in any format into u.
func Read(u *hashlife.Universe, r io.Reader) (*Document, error) {
	return Decoder{}.Read(context.Background(), u, r)
}

// Parse returns the pattern in a text of any format, such as "bo$2bo$3o!". For its name and any warnings, use [Read].
func Parse(u *hashlife.Universe, text string) (*hashlife.Pattern, error) {
	doc, err := Read(u, strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	return doc.Pattern, nil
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

	// Rule, if set, replaces the file's rule, even an unsupported one. If its grid would cut a
	// pattern that has no position of its own, that is centred. Cells that then lie past the edge of
	// a torus wrap round, and any that would be lost are an error that wraps [hashlife.ErrOffGrid].
	Rule *rule.Rule

	// RuleText, if set, replaces the file's rule too, and Rule is then ignored. It is
	// sought as if the file had named it, so it may be defined in or beside the file.
	// It may also be the path of a rule file: see [rule.Library.Open].
	RuleText string

	// KeepOffGrid returns a pattern that the replacement's grid cannot hold where the file
	// has it, and no error. It is for a caller that will crop the pattern.
	KeepOffGrid bool

	// Library, if set, is where a rule is sought that is neither built in nor
	// embedded in the file. ReadFile then looks beside the file first. If it is nil,
	// no other file is opened. Without a Budget it takes that of the Universe.
	Library *rule.Library

	// History gives a two-state rule its History form. A file of History or Super keeps its marks in any case.
	History bool

	// HeadOnly stops before the cells, for a quick look at a large file. The Document has the
	// words up to there, and an empty pattern of the file's generation.
	HeadOnly bool
}

// ReadFile is like the function [ReadFile], and stops when ctx ends.
func (dec Decoder) ReadFile(ctx context.Context, u *hashlife.Universe, path string) (*Document, error) {
	f, err := safefile.Open(ctx, path, os.O_RDONLY)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if dec.Name == "" {
		dec.Name = path
	}
	if dec.Library != nil {
		dec.Library = new(dec.Library.Beside(path))
	}
	return dec.Read(ctx, u, f)
}

// Read is like the function [Read], and stops when ctx ends. It reads r to the
// end, so that damage to compressed data is always noticed.
func (dec Decoder) Read(ctx context.Context, u *hashlife.Universe, r io.Reader) (*Document, error) {
	return (&decoding{Decoder: dec, ctx: ctx, universe: u}).decode(r)
}

func (d *decoding) decode(r io.Reader) (*Document, error) {
	buffer, rules := budget.NewHold(d.universe), budget.NewHold(d.universe)
	d.notes.hold = budget.NewHold(d.universe)
	defer d.notes.hold.Release()
	defer rules.Release()
	defer buffer.Release()
	in, err := text.Open(d.ctx, safefile.Reader(d.ctx, r), buffer)
	if err != nil {
		return nil, d.inputError(err, 0)
	}
	d.in, d.line = in, &in.Line
	if d.inStream() {
		in.StartAt(d.firstLine)
	} else {
		d.definitions = syntax.WatchForRules(in, rules)
	}
	d.fail(d.read())
	if in.Err() != nil { // whatever else went wrong followed from this
		return nil, d.inputError(in.Err(), in.Finished()+1)
	}
	if d.err != nil {
		return nil, d.err
	}
	return new(d.doc), nil // a copy, which does not keep the buffers alive
}

func (d *decoding) read() error {
	if err := d.detect(); err != nil {
		return err
	}
	d.findRules()
	d.readPreamble()
	if d.HeadOnly {
		return d.readHead()
	}
	p, err := d.doc.Format.spec().read(d)
	d.fail(err)
	d.readToEnd(nil)
	if end := d.in.Finished(); d.in.Padded() && d.doc.Format != RLE { // which has its own end mark
		return d.at(end).malformed("the file ends in NUL bytes, as after a crash, so it may be cut short; remove them if it is whole")
	} else if d.in.Padded() {
		d.warn(end, "the file ends in NUL bytes, so it may be incomplete")
	}
	if d.err != nil {
		return d.err
	}
	if d.doc.Format != RLE { // which has looked already
		d.findRulesAgain()
	}
	d.fail(d.notes.moveTo(&d.doc, d.universe))
	if p, err = d.underRule(p); err != nil {
		return err
	}
	d.doc.Pattern, err = d.placeOnGrid(p.WithGeneration(d.generation))
	return err
}

// readPreamble takes the comments before the pattern starts, and skips the rest.
func (d *decoding) readPreamble() {
	for warned := false; d.in.Finished()+1 < d.start && d.scan(); {
		switch {
		case d.definitions.Holds(d.line.Number):
		case syntax.IsComment(d.line):
			d.readComment()
		case len(d.line.Text) > 0 && !warned:
			d.skipText(d.line.Number, "skipped the text before the pattern, from %s", excerpt(d.line.Text))
			warned = true
		}
	}
}

// readHead takes the comments that follow the preamble, as those of macrocell do.
func (d *decoding) readHead() error {
	for d.doc.Format != MCell && d.scan() && (syntax.IsComment(d.line) || syntax.IsMacrocellSignature(d.line.Text)) {
		if syntax.IsComment(d.line) {
			d.readComment()
		}
	}
	d.doc.Pattern = d.universe.Empty(rule.Rule{}).WithGeneration(d.generation)
	return d.notes.moveTo(&d.doc, d.universe)
}

// readToEnd passes over what follows the pattern. That may define its rule, and a gzip stream has its checksum there.
// If isCells is not nil, it knows a second pattern that has no header.
func (d *decoding) readToEnd(isCells func(line []byte) bool) {
	for l := d.line; d.scan(); {
		switch {
		case len(l.Text) == 0 || d.definitions.At(l.Number) != nil:
		case l.Starts && (syntax.StartsPattern(l.Text) || d.definitions.At(l.Number-1) != nil), isCells != nil && isCells(l.Text):
			d.warnOfSecondPattern()
		default:
			d.leaveOut(surroundingText)
		}
	}
}

// placeOnGrid brings every cell onto the grid of p's rule. Only the file's own grid drops any, as in Golly.
func (d *decoding) placeOnGrid(p *hashlife.Pattern) (*hashlife.Pattern, error) {
	grid, placed := p.Rule().Grid(), p
	if !grid.Bounded() {
		return p, nil
	}
	isOwn, format := grid == d.named.Grid(), d.doc.Format
	if hasPosition := d.corner != nil || format == Life106 || format == Macrocell || (format == RLE || format == MCell) && isOwn; !hasPosition {
		placed = p.Center()
	}
	if isOwn {
		return d.clip(placed)
	}
	wrapped, err := placed.WithContext(d.ctx).Wrap()
	switch {
	case !errors.Is(err, hashlife.ErrOffGrid):
		return wrapped, err
	case d.KeepOffGrid:
		return p, nil
	}
	return nil, &LimitError{d.at(0), err}
}

func (d *decoding) clip(p *hashlife.Pattern) (*hashlife.Pattern, error) {
	inside, dropped, err := p.WithContext(d.ctx).Clip()
	if err != nil || dropped.Sign() == 0 {
		return inside, err
	}
	cells := "cells"
	if dropped.BitLen() == 1 {
		cells = "cell"
	}
	d.leaveOut("the cells outside its grid")
	d.warn(0, "dropped %d %s outside the grid of %s", dropped, cells, p.Rule())
	return inside, nil
}
