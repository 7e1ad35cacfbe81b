package explorer

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/life/life/catalog"
	"github.com/life/life/cmd/life/internal/source"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife/rule"
)

// classics names the catalog's entries on the keys 1 to 9.
func classics() []string {
	return []string{"blinker", "plus", "glider", "pulsar", "lwss", "gosper-glider-gun", "r-pentomino", "puffer-2", "max"}
}

// credit says who found an entry and when, as far as that is known.
func credit(entry catalog.Entry) string {
	if entry.Year == 0 {
		return entry.Discoverer
	}
	return strings.TrimPrefix(entry.Discoverer+", "+strconv.Itoa(entry.Year), ", ")
}

// elbowRoom is the margin, in cells, that leaves an entry room to do what it does.
func elbowRoom(entry catalog.Entry) int {
	switch entry.Kind {
	case catalog.StillLife, catalog.Oscillator:
		return 2
	case catalog.Spaceship, catalog.Other:
		return 7
	case catalog.Gun:
		return 12
	}
	return 24
}

func (a *app) loadClassic(i int) {
	if entry, ok := catalog.Lookup(classics()[i]); ok {
		a.loadEntry(entry)
	}
}

// ruleFor returns the rule to run an entry under. The board and conflict mode
// stay as the user set them, so far as the entry allows.
func (a *app) ruleFor(entry catalog.Entry) rule.Rule {
	switch current := a.world.rule(); {
	case a.forcedRule != nil:
		return *a.forcedRule
	case current.Species() == 2 && isLife(entry.Rule):
		return current
	default:
		return entry.Rule.WithGrid(current.Grid())
	}
}

func (a *app) loadEntry(entry catalog.Entry) {
	u, r := a.universe, a.ruleFor(entry)
	a.load(entry.Name, func(context.Context) (source.Loaded, error) {
		document, err := entry.LoadWithRule(u, r)
		return source.Loaded{Document: document, Origin: source.FromCatalog}, err
	})
}

func (a *app) open(name string) {
	loader := source.Loader{Universe: a.universe, Rule: a.forcedRule}
	a.load(name, func(ctx context.Context) (source.Loaded, error) {
		loaded, err := loader.Load(ctx, name)
		if missing, ok := errors.AsType[*source.NotFoundError](err); ok && len(missing.Suggestions) > 0 {
			err = fmt.Errorf("%w; did you mean %s?", err, strings.Join(missing.Suggestions, ", "))
		}
		return loaded, err
	})
}

// load makes a source the world.
func (a *app) load(name string, read func(context.Context) (source.Loaded, error)) {
	var note string
	margin := 2
	a.changeWorld("Opening "+name, func(ctx context.Context, _ world) (change, error) {
		loaded, err := read(ctx)
		if err != nil {
			return change{}, err
		}
		w := world{
			about:  formats.Document{Name: loaded.Name, Author: loaded.Author, Comments: loaded.Comments},
			credit: loaded.Author,
		}
		if loaded.Origin == source.FromFile {
			w.path = name
		} else if entry, ok := catalog.Lookup(name); ok {
			w.credit, margin = credit(entry), elbowRoom(entry)
		}
		note = remarks(loaded.Note, loaded.Warnings)
		return w.holding(loaded.Pattern, loaded.Pattern.Rule())
	}, func() {
		a.begin(margin)
		if note != "" {
			a.warn("Note: " + note)
		}
	})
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

// begin shows a new world with a margin round it, and sets it going.
func (a *app) begin(margin int) {
	a.home = a.firstSight(margin)
	if a.firstZoom != nil {
		a.home.zoom, a.firstZoom = *a.firstZoom, nil
	}
	a.camera, a.editor.cursor, a.overlay = a.home, a.home.centre, nil
	a.editor.emptyHands()
	a.release()
}

// firstSight shows the whole board if every cell of it can be told apart, and otherwise the pattern.
func (a *app) firstSight(margin int) camera {
	if box, ok := boardBox(a.world.rule()); ok {
		if c := framing(box, a.stage(), zoomLarge); c.zoom >= zoomBraille {
			return c
		}
	}
	if a.world.now.lifeless() {
		return origin()
	}
	return framing(grown(a.world.now.box, margin), a.stage(), zoomLarge)
}
