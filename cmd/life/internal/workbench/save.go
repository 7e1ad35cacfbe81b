package workbench

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"math/big"
	"slices"

	"github.com/life/life/cmd/life/internal/source"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// Save writes the present generation to a file or, with start, what Restart would return to.
// If the file would lose something, it first calls confirm, which goes on by calling yes.
func (b *Bench) Save(path string, format formats.Format, start bool, confirm func(loss string, yes func())) {
	b.Clock.stopStep()
	export, opened := b.Export(start), b.World.Path
	write := func(d Draft) {
		b.perform("Saving", func(ctx context.Context) (apply func(), err error) {
			b.saving.Lock()
			defer b.saving.Unlock()
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			warnings, err := formats.Encoder{Format: format}.WriteFile(ctx, path, &d.document)
			if err != nil {
				return nil, fmt.Errorf("not saved: %w", err)
			}
			return func() {
				b.World.Path = path
				d.saved(path, path, warnings)
			}, nil
		})
	}
	b.perform("Saving", func(ctx context.Context) (apply func(), err error) {
		if err := b.checkOverwrite(ctx, opened, path, format); err != nil {
			return nil, err
		}
		d, err := export.Draft(ctx, format)
		if d.Loss != "" {
			return func() { confirm(d.Loss, func() { write(d) }) }, err
		}
		return func() { write(d) }, err
	})
}

// checkOverwrite fails if path is the file that was opened, and writing over it would lose something in it.
func (b *Bench) checkOverwrite(ctx context.Context, opened, path string, format formats.Format) error {
	if !source.SameFile(opened, path) {
		return nil
	}
	doc, err := formats.Decoder{Library: &b.Rules.library}.ReadFile(ctx, b.Universe, path)
	if err != nil { // it has changed, or was opened under another rule; the user has been asked about replacing it
		return ctx.Err()
	}
	return source.CheckOverwrite(ctx, path, doc, format)
}

// An Export is a world as it was when the user asked to keep it. It may be written away from the loop.
type Export struct {
	bench   *Bench
	present World
	start   bool
}

// Export returns the present generation or, with start, what Restart would return to.
func (b *Bench) Export(start bool) Export { return Export{b, b.World, start} }

// A Draft is a file that is ready to be written.
type Draft struct {
	// Loss says what the file will lack of the cells, their states and the rule, or is empty.
	Loss string

	Export
	written  World
	document formats.Document
	format   formats.Format
}

// Draft works out what a file in a format would hold.
func (e Export) Draft(ctx context.Context, format formats.Format) (d Draft, err error) {
	w := e.present
	if e.start || w.AsDrawn() { // which also finds out what the rule and the board make of the drawing
		if w, err = w.restarted(ctx); err != nil {
			return d, err
		}
	}
	d = Draft{Export: e, written: w, document: w.about, format: format}
	d.document.Pattern, d.document.EmbedRule = w.Now.Pattern, !(rule.Library{}).Knows(w.Rule())
	if d.Loss, err = formatLoss(ctx, w.Now, format); err != nil {
		return d, fmt.Errorf("not saved: %w", err)
	}
	d.Loss = cmp.Or(d.Loss, w.ruleLoss())
	return d, nil
}

// formatLoss says what a format cannot hold of m. The generation and the place count only if they change its future.
func formatLoss(ctx context.Context, m Moment, format formats.Format) (string, error) {
	if source.HoldsEverything(format) {
		return "", nil
	}
	p, r := m.Pattern, m.Rule()
	if !r.Alternates() {
		p = p.WithGeneration(new(big.Int))
	}
	if !p.Empty() && !r.Grid().Bounded() && !r.Triangular() {
		p = p.Shift(hashlife.Point{}.Sub(m.Box.Corner()))
	}
	lost, err := formats.Encoder{Format: format}.Write(ctx, io.Discard, &formats.Document{Pattern: p})
	if len(lost) == 0 {
		return "", err
	}
	return sentence(lost[0].Message), err
}

// ruleLoss says what was drawn that the rule or the board leaves out of a world that has just been restarted.
func (w World) ruleLoss() string {
	switch {
	case w.hidesSpecies():
		return "Outside conflict mode, species 2 becomes species 1."
	case w.edit == 0 || !w.AsDrawn():
	case w.dropped.Sign() > 0:
		return "The board leaves out " + units.Plural(w.dropped, "cell") + " of the drawing."
	case !takesSpecies(w.drawn.Rule()) && !slices.Equal(statesIn(w.drawn), statesIn(w.Now.Pattern)):
		return "This rule lacks states that were drawn."
	}
	return ""
}

// Download is Save for a file that the user's browser keeps. The loop must call saved once that has it all.
func (d Draft) Download(ctx context.Context, out io.Writer, name string) (saved func(), err error) {
	warnings, err := formats.Encoder{Format: d.format}.Write(ctx, out, &d.document)
	if err != nil {
		return nil, fmt.Errorf("not saved: %w", err)
	}
	return func() { d.saved(rand.Text(), name, warnings) }, nil // a download never replaces another of its name
}

// saved notes that a file has been written. The drawing counts as saved only if that holds all of it, as it was drawn.
func (d Draft) saved(file, name string, warnings []formats.Warning) {
	b, w := d.bench, d.written
	news := Notice{Text: "Saved " + name}
	if !w.AsDrawn() {
		news.Text += " at generation " + units.Number(w.Now.Generation())
	} else if !d.present.AsDrawn() {
		news.Text += " as it was at the start"
	}
	for _, warning := range warnings {
		news.Text, news.Tone = news.Text+"; "+warning.Message, Warning
	}
	delete(b.history.saved, file)
	if w.AsDrawn() && d.Loss == "" && !w.Now.Empty() {
		b.history.saved[file] = w.edit
		b.Discard(w.rescued)
	} else if b.history.unsaved(w) {
		news.Text, news.Tone = news.Text+". Your drawing is still not saved.", Warning
	}
	b.view.Tell(news)
}
