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
	w := b.World
	write := func(d Draft) {
		b.perform("Saving", func(ctx context.Context) (apply func(), err error) {
			b.saving.Lock()
			defer b.saving.Unlock()
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			warnings, err := formats.Encoder{Format: format}.WriteFile(ctx, path, d.document())
			if err != nil {
				return nil, fmt.Errorf("not saved: %w", err)
			}
			return func() {
				b.World.Path = path
				b.saved(d, path, path, warnings)
			}, nil
		})
	}
	b.perform("Saving", func(ctx context.Context) (apply func(), err error) {
		if err := b.checkOverwrite(ctx, w.Path, path, format); err != nil {
			return nil, err
		}
		d, err := w.Draft(ctx, format, start)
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

// A Draft is a file that is ready to be written.
type Draft struct {
	Loss string // what the file will lack of the cells, their states and the rule, or empty

	world   World // that it holds
	rewound bool  // it holds the start of a world that has run since
	format  formats.Format
}

// Draft works out, away from the loop, what a file would hold of the present or, with start, of what Restart would return to.
func (w World) Draft(ctx context.Context, format formats.Format, start bool) (d Draft, err error) {
	d = Draft{world: w, rewound: start && !w.AsDrawn(), format: format}
	if start || w.AsDrawn() { // which also finds out what the rule and the board make of the drawing
		if d.world, err = w.restarted(ctx); err != nil {
			return d, err
		}
	}
	if d.Loss, err = formatLoss(ctx, d.world.Now, format); err != nil {
		return d, fmt.Errorf("not saved: %w", err)
	}
	d.Loss = cmp.Or(d.Loss, d.world.ruleLoss())
	return d, nil
}

func (d Draft) document() *formats.Document { return withCells(d.world.about, d.world.Now.Pattern) }

// withCells completes a document, so that it opens also where its rule is unknown.
func withCells(about formats.Document, p *hashlife.Pattern) *formats.Document {
	about.Pattern, about.EmbedRule = p, !(rule.Library{}).Knows(p.Rule())
	return &about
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

// Download is Save for a file that the user's browser keeps, away from the loop. The loop must call saved once that has it all.
func (b *Bench) Download(ctx context.Context, d Draft, out io.Writer, name string) (saved func(), err error) {
	warnings, err := formats.Encoder{Format: d.format}.Write(ctx, out, d.document())
	if err != nil {
		return nil, fmt.Errorf("not saved: %w", err)
	}
	return func() { b.saved(d, rand.Text(), name, warnings) }, nil // a download never replaces another of its name
}

// saved notes that a file has been written. The drawing counts as saved only if that holds all of it, as it was drawn.
func (b *Bench) saved(d Draft, file, name string, warnings []formats.Warning) {
	w, news := d.world, Notice{Text: "Saved " + name}
	if !w.AsDrawn() {
		news.Text += " at generation " + units.Number(w.Now.Generation())
	} else if d.rewound {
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
