package workbench

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/life/life/catalog"
	"github.com/life/life/cmd/life/internal/source"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// ruleFor returns the rule to run an entry under. The board and conflict mode
// stay as the user set them, so far as the entry allows.
func (b *Bench) ruleFor(entry catalog.Entry) rule.Rule {
	switch current := b.lastingRule(); {
	case b.forcedRule != nil:
		return *b.forcedRule
	case InConflict(current) && IsLife(entry.Rule):
		return current
	default:
		return b.withMarks(entry.Rule.WithGrid(current.Grid()))
	}
}

// Load makes an entry of the catalog the world.
func (b *Bench) Load(entry catalog.Entry) {
	u, r := b.Universe, b.ruleFor(entry)
	b.load(entry.Name, func(context.Context) (source.Loaded, error) {
		document, err := entry.LoadWithRule(u, r)
		return source.Loaded{Document: document, Origin: source.FromCatalog}, err
	})
}

// Open makes a file, a catalog name or an apgcode the world.
func (b *Bench) Open(name string) {
	loader := source.Loader{Universe: b.Universe, Options: b.Decoder(name, false)}
	b.load(name, func(ctx context.Context) (source.Loaded, error) {
		loaded, err := loader.Load(ctx, name)
		if missing, ok := errors.AsType[*source.NotFoundError](err); ok && len(missing.Suggestions) > 0 {
			err = fmt.Errorf("%w; did you mean %s?", err, strings.Join(missing.Suggestions, ", "))
		}
		return loaded, err
	})
}

// Adopt makes a pattern that came from elsewhere the world. Its name is only a title.
func (b *Bench) Adopt(name string, d *formats.Document) {
	b.load(name, func(context.Context) (source.Loaded, error) {
		return source.Loaded{Document: d, Origin: source.FromStdin}, nil
	})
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
			w.Credit, margin = Credit(entry), ElbowRoom(entry)
		}
		if loaded.Origin != source.FromCatalog {
			w.heritage = heritage(w.about)
		}
		note = remarks(loaded.Note, loaded.Warnings)
		return w.holding(ctx, loaded.Pattern, loaded.Pattern.Rule())
	}, func() {
		b.begin(margin)
		if note != "" {
			b.warn(General, "Note: "+note)
		}
	})
}

// heritage returns the comments for an edited copy of a document. Its name and
// author would be false there, but they may be the user's own, and are not lost.
func heritage(d formats.Document) []string {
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
	var all []string
	if note != "" {
		all = append(all, note)
	}
	for _, w := range warnings {
		all = append(all, w.String())
	}
	return strings.Join(all, "; ")
}

// Blank makes an empty world, for a new drawing.
func (b *Bench) Blank() { b.blank(b.lastingRule()) }

func (b *Bench) blank(r rule.Rule) {
	b.supersede(emptyWorld(b.Universe, r))
	b.begin(0)
	b.Clock.halt()
}

// begin shows a new world with a margin round it, and sets it going.
func (b *Bench) begin(margin int) {
	b.history.forgetVoid()
	b.view.ShowWorld(margin)
	b.Editor.EmptyHands()
	b.Clock.release()
}

const (
	defaultSpawnRate = 0.35
	// widestDefaultSoup bounds the side of a soup that fills a board unasked.
	widestDefaultSoup = 2000
)

// SoupSize returns the size of the next soup.
func (b *Bench) SoupSize() units.Size { return b.fitSoup(b.soupSize) }

// fitSoup returns the size set, or else the board's, or else the view's, and never more than the board holds.
func (b *Bench) fitSoup(set units.Size) units.Size {
	side := func(set, board, room int64) int64 {
		if board > 0 {
			return min(cmp.Or(set, widestDefaultSoup), board)
		}
		return cmp.Or(set, max(room, 8))
	}
	board, room := b.lastingRule().Grid(), b.view.Room()
	return units.Size{Width: side(set.Width, board.Width, room.Width), Height: side(set.Height, board.Height, room.Height)}
}

// soupWorld draws both species, so that conflict mode has colours to restart with.
func soupWorld(ctx context.Context, u *hashlife.Universe, r rule.Rule, s units.Size, rate float64) (World, error) {
	options := hashlife.SoupOptions{Width: s.Width, Height: s.Height, Density: rate, Seed: rand.Text()}
	p, err := u.Soup(ctx, drawingRule(r), options)
	if err != nil {
		return World{}, err
	}
	w := World{about: formats.Document{Name: "Random soup"}, Credit: fmt.Sprintf("%v, %s", s, units.Percent(rate)), soup: true, dyed: true}
	return w.holding(ctx, p.Shift(hashlife.Pt(-s.Width/2, -s.Height/2)), r)
}

func (b *Bench) rollSoup(set units.Size, then func()) {
	u, r, s, rate := b.Universe, b.lastingRule(), b.fitSoup(set), b.SpawnRate
	b.changeWorld("Rolling a soup", func(ctx context.Context, _ World) (World, error) {
		return soupWorld(ctx, u, r, s, rate)
	}, then)
}

// NewSoup makes a random soup the world.
func (b *Bench) NewSoup() { b.SetSoupSize(b.soupSize) }

// SetSoupSize rolls a soup of a size, and keeps the size if that works.
func (b *Bench) SetSoupSize(s units.Size) {
	b.rollSoup(s, func() {
		b.soupSize = s
		b.begin(0)
	})
}

// SetSpawnRate rolls again if the world is a soup, and leaves any other alone.
func (b *Bench) SetSpawnRate(rate float64) {
	if b.SpawnRate = rate; b.World.soup {
		b.Restart()
	}
	b.say(SpawnRateSet, "Spawn rate "+units.Percent(rate)+" for soups.")
}

// NudgeSpawnRate changes the spawn rate by so many twentieths.
func (b *Bench) NudgeSpawnRate(notches int) {
	const perWhole = 20
	notch := math.Round(b.SpawnRate*perWhole) + float64(notches)
	b.SetSpawnRate(max(1, min(notch, perWhole)) / perWhole)
}
