package workbench

import (
	"context"
	"fmt"
	"io"

	"github.com/life/life/cmd/life/internal/source"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife/rule"
)

// Formats returns those to offer for saving.
func Formats() []formats.Format {
	return []formats.Format{formats.RLE, formats.Cells, formats.Life105, formats.Life106, formats.Macrocell, formats.Apgcode}
}

// Save writes the present generation to a file or, with start, what Restart would return to.
func (b *Bench) Save(path string, format formats.Format, start bool) {
	b.Clock.stopStep()
	export, opened := b.Export(start), b.World.Path
	b.perform("Saving", func(ctx context.Context) (apply func(), err error) {
		if err := b.checkOverwrite(ctx, opened, path, format); err != nil {
			return nil, err
		}
		saved, err := export.deliver(ctx, path, func(d *formats.Document) ([]formats.Warning, error) { return b.write(ctx, path, format, d) })
		return func() {
			b.World.Path = path
			saved()
		}, err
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

// Write is Save for a file that the user's browser keeps. The loop must call saved once that has it all.
func (e Export) Write(ctx context.Context, out io.Writer, name string, format formats.Format) (saved func(), err error) {
	return e.deliver(ctx, name, func(d *formats.Document) ([]formats.Warning, error) {
		return formats.Encoder{Format: format}.Write(ctx, out, d)
	})
}

func (e Export) deliver(ctx context.Context, name string, write func(*formats.Document) ([]formats.Warning, error)) (saved func(), err error) {
	b, w := e.bench, e.present
	if e.start {
		if w, err = w.restarted(ctx); err != nil {
			return nil, err
		}
	}
	document := w.about
	document.Pattern, document.EmbedRule = w.Now.Pattern, !(rule.Library{}).Knows(w.Rule())
	warnings, err := write(&document)
	if err != nil {
		return nil, fmt.Errorf("not saved: %w", err)
	}
	news := Notice{Text: "Saved " + name}
	if !w.AsDrawn() {
		news.Text += " at generation " + units.Number(w.Now.Generation())
	} else if !e.present.AsDrawn() {
		news.Text += " as it was at the start"
	}
	for _, warning := range warnings {
		news.Text, news.Tone = news.Text+"; "+warning.Message, Warning
	}
	if w.hidesSpecies() {
		news = Notice{news.Text + "; species 2 became species 1.", Warning, SpeciesMerged}
	}
	return func() {
		if w.Now.Empty() && !w.AsDrawn() {
			delete(b.history.saved, name) // nothing of the drawing is in it
		} else {
			b.history.saved[name] = w.edit
			b.Discard(w.rescued)
		}
		b.view.Tell(news)
	}, nil
}

func (b *Bench) write(ctx context.Context, path string, format formats.Format, d *formats.Document) ([]formats.Warning, error) {
	b.saving.Lock()
	defer b.saving.Unlock()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return formats.Encoder{Format: format}.WriteFile(ctx, path, d)
}
