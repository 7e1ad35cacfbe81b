package workbench

import (
	"context"
	"fmt"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats"
)

// Save writes the present generation to a file or, with start, what Restart would return to.
func (b *Bench) Save(path string, format formats.Format, start bool) {
	b.Clock.stopStep()
	present := b.World
	b.perform("Saving", func(ctx context.Context) (apply func(), err error) {
		w := present
		if start {
			if w, err = w.restarted(ctx); err != nil {
				return nil, err
			}
		}
		document := w.about
		document.Pattern = w.Now.Pattern
		warnings, err := b.write(ctx, path, format, &document)
		if err != nil {
			return nil, fmt.Errorf("not saved: %w", err)
		}
		news := Notice{Text: "Saved " + path}
		if !w.AsDrawn() {
			news.Text += " at generation " + units.Number(w.Now.Generation())
		} else if !present.AsDrawn() {
			news.Text += " as it was at the start"
		}
		for _, warning := range warnings {
			news.Text, news.Tone = news.Text+"; "+warning.Message, Warning
		}
		if w.hidesSpecies() {
			news = Notice{news.Text + "; species 2 became species 1.", Warning, SpeciesMerged}
		}
		return func() {
			if b.World.Path = path; w.Now.Empty() && !w.AsDrawn() {
				delete(b.history.saved, path) // nothing of the drawing is in it
			} else {
				b.history.saved[path] = w.edit
				b.Discard(w.rescued)
			}
			b.view.Tell(news)
		}, nil
	})
}

func (b *Bench) write(ctx context.Context, path string, format formats.Format, d *formats.Document) ([]formats.Warning, error) {
	b.saving.Lock()
	defer b.saving.Unlock()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return formats.Encoder{Format: format}.WriteFile(ctx, path, d)
}
