package explorer

import "slices"

// undoDepth is how many changes can be undone.
const undoDepth = 500

// history holds the worlds for undo and redo, the nearest last.
type history struct {
	past, future []world
	edits        int // the number of the latest edit
	saved        int // the number of the edit last saved
}

// record remembers the world before a change.
func (h *history) record(w world) {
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

func (h *history) unsaved(w world) bool { return w.edit != 0 && w.edit != h.saved }

// shed forgets the worlds that can be had again, and reports whether there were any.
func (h *history) shed() bool {
	before := len(h.past) + len(h.future)
	replaceable := func(w world) bool { return !h.unsaved(w) }
	h.past, h.future = slices.DeleteFunc(h.past, replaceable), slices.DeleteFunc(h.future, replaceable)
	return len(h.past)+len(h.future) < before
}

func (a *app) undo() { a.revisit(&a.history.past, &a.history.future, "undo") }
func (a *app) redo() { a.revisit(&a.history.future, &a.history.past, "redo") }

// revisit trades the present world for the nearest one in from.
func (a *app) revisit(from, to *[]world, verb string) {
	n := len(*from)
	if n == 0 {
		a.say("Nothing to " + verb + ".")
		return
	}
	*to = append(*to, a.world)
	a.setWorld((*from)[n-1])
	*from = slices.Delete(*from, n-1, n)
	a.halt()
}
