package workbench

import (
	"cmp"
	"context"
	"math/big"
	"path/filepath"
	"slices"

	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// A Moment is a pattern with the figures that a view shows, which can take
// too long for the loop to work out.
type Moment struct {
	*hashlife.Pattern
	Population *big.Int
	Second     *big.Int      // how many are of the second species; nil if there is only one
	Box        hashlife.Rect // meaningless if the pattern is empty
}

// Measure works out the figures of p.
func Measure(p *hashlife.Pattern) Moment {
	m := Moment{Pattern: p, Population: p.Population()}
	m.Box, _ = p.Bounds()
	if p.Rule().Species() == 2 {
		m.Second = p.PopulationOf(hashlife.Second)
	}
	return m
}

// extinct reports whether nothing lives or ever will.
func (m Moment) extinct() bool { return m.Empty() && !m.Rule().Alternates() }

// A World is everything that undo restores. It is a value: a change makes a new one.
type World struct {
	about  formats.Document // name, author and comments; no pattern
	Credit string
	Path   string // the file it was opened from or saved to
	soup   bool   // rolled and not edited since, so that restart rolls again
	edit   int    // numbers the last edit; 0 if there was none

	// drawn is what restart returns to. It keeps both species under any rule.
	drawn *hashlife.Pattern
	// first is as far back as time goes: drawn, or the last change of rule.
	first Moment
	Now   Moment
	Fate  Fate

	dropped *big.Int // how many cells fell off the board when it was made
}

func emptyWorld(u *hashlife.Universe, r rule.Rule) World {
	nothing := Measure(u.Empty(r))
	return World{drawn: u.Empty(immigration()), first: nothing, Now: nothing}
}

// Rule returns the rule in force, with its board.
func (w World) Rule() rule.Rule { return w.Now.Rule() }

// Title returns what to call the world.
func (w World) Title() string {
	_, file := filepath.Split(w.Path)
	return cmp.Or(w.about.Name, file, "Untitled")
}

// asDrawn reports whether no time has passed since the world was drawn.
func (w World) asDrawn() bool { return w.Now.Generation().Cmp(w.drawn.Generation()) == 0 }

// beginning returns the world with time starting afresh from p, under r.
func (w World) beginning(p *hashlife.Pattern, r rule.Rule) (World, error) {
	inside, dropped, err := p.WithRule(r).Clip()
	if err != nil {
		return World{}, err
	}
	w.first = Measure(inside)
	w.Now, w.Fate, w.dropped = w.first, Fate{}, dropped
	return w, nil
}

// holding returns the world with p as what was drawn, under r.
func (w World) holding(p *hashlife.Pattern, r rule.Rule) (World, error) {
	w.drawn = p.WithRule(immigration())
	return w.beginning(p, r)
}

// under returns the world under another rule. Time goes on from the present,
// unless the species part: their colours are known only as they were drawn.
func (w World) under(r rule.Rule) (World, error) {
	if w.asDrawn() || r.Species() > w.Rule().Species() {
		return w.beginning(w.drawn, r)
	}
	return w.beginning(w.Now.Pattern, r)
}

// cells returns the present with as much of its colours as is known.
func (w World) cells() *hashlife.Pattern {
	coloured := immigration().WithGrid(w.Rule().Grid())
	if w.asDrawn() {
		return w.drawn.WithRule(coloured)
	}
	return w.Now.WithRule(coloured)
}

// An edit changes cells of two species.
type edit func(*hashlife.Pattern) (*hashlife.Pattern, error)

func (w World) edited(apply edit) (World, error) {
	p, err := apply(w.cells())
	if err != nil {
		return World{}, err
	}
	inside, dropped, err := p.Clip()
	if err != nil {
		return World{}, err
	}
	w.soup = false
	c, err := w.holding(inside, w.Rule())
	c.dropped = dropped
	return c, err
}

// undoDepth is how many changes can be undone.
const undoDepth = 500

// history holds the worlds for undo and redo, the nearest last.
type history struct {
	past, future []World
	edits        int // the number of the latest edit
	saved        int // the number of the edit last saved
}

// record remembers the world before a change.
func (h *history) record(w World) {
	if len(h.past) == undoDepth {
		h.past = slices.Delete(h.past, 0, 1)
	}
	h.past, h.future = append(h.past, w), nil
}

// merge makes the last two changes one.
func (h *history) merge() {
	if n := len(h.past); n > 1 {
		h.past = slices.Delete(h.past, n-1, n)
	}
}

func (h *history) unsaved(w World) bool { return w.edit != 0 && w.edit != h.saved }

// shed forgets the worlds that can be had again, and reports whether there were any.
func (h *history) shed() bool {
	before := len(h.past) + len(h.future)
	replaceable := func(w World) bool { return !h.unsaved(w) }
	h.past, h.future = slices.DeleteFunc(h.past, replaceable), slices.DeleteFunc(h.future, replaceable)
	return len(h.past)+len(h.future) < before
}

// Unsaved reports whether the world has edits that no file holds.
func (b *Bench) Unsaved() bool { return b.history.unsaved(b.World) }

// Undo takes back the last change.
func (b *Bench) Undo() { b.revisit(&b.history.past, &b.history.future, "undo") }

// Redo takes back the last Undo.
func (b *Bench) Redo() { b.revisit(&b.history.future, &b.history.past, "redo") }

// revisit trades the present world for the nearest one in from.
func (b *Bench) revisit(from, to *[]World, verb string) {
	n := len(*from)
	if n == 0 {
		b.say(General, "Nothing to "+verb+".")
		return
	}
	*to = append(*to, b.World)
	b.setWorld((*from)[n-1])
	*from = slices.Delete(*from, n-1, n)
	b.Clock.halt()
}

// setWorld shows another world, with a timeline of its own.
func (b *Bench) setWorld(w World) {
	b.Clock.stopStep()
	b.World, b.Clock.Goal, b.Clock.timeline = w, nil, newTimeline()
	b.Clock.timeline.keep(w.Now)
}

// changeWorld computes a change as a task, makes it undoable and calls then.
func (b *Bench) changeWorld(doing string, compute func(context.Context, World) (World, error), then func()) {
	b.Clock.stopStep()
	before := b.World
	b.perform(doing, func(ctx context.Context) (func(), error) {
		c, err := compute(ctx, before)
		return func() {
			b.history.record(before)
			b.setWorld(c)
			if b.history.unsaved(before) && c.edit == 0 {
				b.say(DrawingReplaced, "")
			}
			then()
			if c.dropped.Sign() > 0 {
				b.warn(CellsDropped, cellCount(c.dropped)+" fell off the board.")
			}
		}, err
	})
}

// Clear empties the world at once.
func (b *Bench) Clear() {
	empty := emptyWorld(b.Universe, b.World.Rule())
	empty.edit = b.World.edit
	b.history.record(b.World)
	b.setWorld(empty)
	b.Clock.halt()
	b.say(Cleared, "Cleared.")
}

// Restart returns to what was loaded or drawn, or rolls a soup again.
func (b *Bench) Restart() {
	if b.World.soup {
		b.rollSoup(b.soupSize, b.Clock.release)
		return
	}
	b.changeWorld("Restarting", func(_ context.Context, w World) (World, error) {
		return w.beginning(w.drawn, w.Rule())
	}, b.Clock.release)
}
