package workbench

import (
	"context"
	"maps"
	"slices"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/hashlife"
)

// undoDepth is how many changes can be undone.
const undoDepth = 500

// history holds the worlds for undo and redo, the nearest last.
type history struct {
	past, future []World
	edits        int            // the number of the latest edit
	saved        map[string]int // the number of the edit that each file holds
}

// record remembers the world before a change. The oldest makes room for it,
// unless that is all there is of an unsaved drawing.
func (h *history) record(w World) {
	if len(h.past) >= undoDepth {
		if i := slices.IndexFunc(h.past, func(old World) bool { return !old.replaced || !h.unsaved(old) }); i >= 0 {
			h.past = slices.Delete(h.past, i, i+1)
		}
	}
	h.past, h.future = append(h.past, w), nil
}

// forgetPlaceholder forgets the empty world that stood in until the first one began.
func (h *history) forgetPlaceholder() {
	if len(h.past) == 1 && h.past[0].drawn.Empty() && h.past[0].edit == 0 {
		h.past = nil
	}
}

// merge makes the last two changes one.
func (h *history) merge() {
	if n := len(h.past); n > 1 {
		h.past = slices.Delete(h.past, n-1, n)
	}
}

func (h *history) unsaved(w World) bool {
	return w.edit != 0 && !slices.Contains(slices.Collect(maps.Values(h.saved)), w.edit)
}

// drawings returns the last state of each unsaved drawing, from the present
// back. Of one that was wiped out, that is the state before.
func (h *history) drawings(present World) []World {
	var found []World
	wanted := true
	for _, w := range slices.Backward(append(slices.Clip(h.past), present)) {
		wanted = (wanted || w.replaced) && h.unsaved(w)
		if wanted && !w.drawn.Empty() {
			found, wanted = append(found, w), false
		}
	}
	return found
}

// dropSaved forgets the worlds that can be had again, and reports whether there were any.
func (h *history) dropSaved() bool {
	before := len(h.past) + len(h.future)
	replaceable := func(w World) bool { return !h.unsaved(w) }
	h.past, h.future = slices.DeleteFunc(h.past, replaceable), slices.DeleteFunc(h.future, replaceable)
	return len(h.past)+len(h.future) < before
}

// Unsaved reports whether the world has edits that no file holds.
func (b *Bench) Unsaved() bool { return b.history.unsaved(b.World) }

// nextEdit returns a number that no file holds.
func (h *history) nextEdit() int {
	h.edits++
	return h.edits
}

// UnsavedEarlier reports whether another world has replaced a drawing that no file holds.
func (b *Bench) UnsavedEarlier() bool {
	return slices.ContainsFunc(b.history.drawings(b.World), func(w World) bool { return w.edit != b.World.edit })
}

// Undoable reports whether there is a change to undo, and one to redo.
func (b *Bench) Undoable() (undo, redo bool) {
	return len(b.history.past) > 0, len(b.history.future) > 0
}

// Undo takes back the last change.
func (b *Bench) Undo() { b.revisit(&b.history.past, &b.history.future, "undo") }

// Redo takes back the last Undo.
func (b *Bench) Redo() { b.revisit(&b.history.future, &b.history.past, "redo") }

// revisit trades the present world for the nearest one in from.
func (b *Bench) revisit(from, to *[]World, verb string) {
	n := len(*from)
	if n == 0 {
		b.say(noAdvice, "Nothing to "+verb+".")
		return
	}
	*to, b.Editor.inStroke = append(*to, b.World), false
	b.setWorld((*from)[n-1])
	*from = slices.Delete(*from, n-1, n)
	b.Clock.halt()
}

// setWorld shows another world, with a timeline of its own.
func (b *Bench) setWorld(w World) {
	b.Clock.stopStep()
	b.World, b.Clock.Goal, b.Clock.timeline = w, nil, newTimeline()
	b.Clock.timeline.keep(w.Now)
	b.Clock.graph = graph(nil).with(w.Now, b.Clock.Step)
	b.focus.forget()
	b.sight.forget()
	if int(b.Editor.Species) > b.Editor.LastState() {
		b.Editor.Species = hashlife.Alive
	}
	b.CloseReport()
}

// supersede makes w the world in a way that can be undone.
func (b *Bench) supersede(w World) {
	before := b.World
	before.replaced = w.edit == 0
	b.history.record(before)
	b.setWorld(w)
	if before.replaced && b.history.unsaved(before) {
		b.say(drawingGone, "Your drawing was not saved.")
	} else if before.classroom && !w.classroom {
		b.say(noAdvice, "You have left the classroom, with its board and its rule.")
	}
}

// changeWorld computes a change as a task, makes it undoable and calls then.
func (b *Bench) changeWorld(doing string, compute func(context.Context, World) (World, error), then func()) {
	b.Clock.stopStep()
	before := b.World
	b.perform(doing, func(ctx context.Context) (func(), error) {
		c, err := compute(ctx, before)
		return func() {
			b.supersede(c)
			then()
			b.warnOfLosses(c, cellsDropped)
		}, err
	})
}

// warnOfLosses tells what the making of a world has cost.
func (b *Bench) warnOfLosses(w World, advice Advice) {
	if w.merged {
		b.warn(advice, w.Rule().String()+" lacks some of the states, so all cells are now in state 1.")
	}
	if w.dropped.Sign() > 0 {
		b.warn(advice, units.Plural(w.dropped, "cell")+" fell off the board.")
	}
}

// Clear empties the world at once.
func (b *Bench) Clear() {
	empty := emptyWorld(b.Universe, b.World.Rule())
	empty.edit, empty.classroom = b.World.edit, b.World.classroom
	b.supersede(empty)
	b.Clock.halt()
	b.say(drawingGone, "Cleared.")
}

// Restart returns to what was loaded or drawn, or rolls a soup again.
func (b *Bench) Restart() {
	if b.World.soup {
		b.Soups.reroll()
		return
	}
	b.changeWorld("Restarting", func(ctx context.Context, w World) (World, error) { return w.restarted(ctx) }, b.Clock.release)
}
