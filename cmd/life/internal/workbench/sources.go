package workbench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/life/life/catalog"
	"github.com/life/life/cmd/life/internal/source"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// Load makes an entry of the catalog the world.
func (b *Bench) Load(entry catalog.Entry) {
	u, r := b.Universe, b.Rules.ruleFor(entry)
	b.load(entry.Name, func(context.Context) (source.Loaded, error) {
		document, err := entry.LoadWithRule(u, r)
		return source.Loaded{Document: document, Origin: source.FromCatalog}, err
	})
}

// Open makes a file, a catalog name or an apgcode the world.
func (b *Bench) Open(name string) {
	loader := source.Loader{Universe: b.Universe, Options: b.Rules.decoder(name)}
	b.load(name, func(ctx context.Context) (source.Loaded, error) {
		loaded, err := loader.Load(ctx, name)
		if missing, ok := errors.AsType[*source.NotFoundError](err); ok && len(missing.Suggestions) > 0 {
			err = fmt.Errorf("%w; did you mean %s?", err, strings.Join(missing.Suggestions, ", "))
		}
		return loaded, err
	})
}

// A Reader reads a pattern away from the loop, and returns the call for the loop that puts it to use.
type Reader func(context.Context, io.Reader) (use func(), err error)

// Reader returns one that makes a pattern from elsewhere the world. Its name is only a title.
func (b *Bench) Reader(name string) Reader {
	decoder := b.Rules.decoder(name)
	return func(ctx context.Context, r io.Reader) (func(), error) {
		d, err := decoder.Read(ctx, b.Universe, r)
		return func() { b.adopt(name, source.Loaded{Document: d, Origin: source.FromStdin}) }, err
	}
}

func (b *Bench) adopt(name string, loaded source.Loaded) {
	b.load(name, func(context.Context) (source.Loaded, error) { return loaded, nil })
}

// load makes a source the world.
func (b *Bench) load(name string, read func(context.Context) (source.Loaded, error)) {
	var note string
	margin := 2
	b.changeWorld("Opening "+name, func(ctx context.Context, _ World) (World, error) {
		loaded, err := read(ctx)
		if err != nil {
			return World{}, err
		}
		w := World{
			about:  formats.Document{Name: loaded.Name, Author: loaded.Author, Comments: loaded.Comments},
			Credit: loaded.Author,
		}
		if loaded.Origin == source.FromFile {
			w.Path = name
		} else if loaded.Origin == source.FromStdin && name != source.Stdin {
			w.label = name
		} else if entry, ok := catalog.Lookup(name); ok {
			w.Credit, margin = Describe(entry).Credit, Margin(entry)
		}
		if loaded.Origin != source.FromCatalog {
			w.editedComments = editedComments(w.about)
		}
		note = remarks(loaded.Note, loaded.Warnings)
		return w.holding(ctx, loaded.Pattern, loaded.Pattern.Rule())
	}, func() {
		b.begin(margin)
		if note != "" {
			b.warn(noAdvice, "Note: "+note)
		}
	})
}

// editedComments returns the comments for an edited copy of a document. Its name and
// author would be false there, but they may be the user's own, and are not lost.
func editedComments(d formats.Document) []string {
	if d.Name == "" && d.Author == "" {
		return d.Comments
	}
	origin := "Edited from " + cmp.Or(d.Name, "a pattern")
	if d.Author != "" {
		origin += ", by " + d.Author
	}
	return append([]string{origin}, d.Comments...)
}

// remarks joins a note, which may be empty, and warnings.
func remarks(note string, warnings []formats.Warning) string {
	all := units.Names(warnings)
	if note != "" {
		all = slices.Insert(all, 0, note)
	}
	return strings.Join(all, "; ")
}

// Blank makes an empty world, for a new drawing.
func (b *Bench) Blank() { b.blank(b.Rules.lastingRule()) }

func (b *Bench) blank(r rule.Rule) {
	b.supersede(emptyWorld(b.Universe, r))
	b.begin(0)
	b.Clock.halt()
}

// begin shows a new world with a margin round it, and sets it going.
func (b *Bench) begin(margin int) {
	b.history.forgetPlaceholder()
	b.view.ShowWorld(margin)
	b.Editor.PutDown()
	b.Clock.release()
}

// PatternOf takes the results of reading a document, and keeps only its pattern.
func PatternOf(document *formats.Document, err error) (*hashlife.Pattern, error) {
	if err != nil {
		return nil, err
	}
	return document.Pattern, nil
}
