package explorer

import (
	"context"
	"fmt"
	"math"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/hashlife"
)

// A tool is what the cursor does to the cells it passes.
type tool uint8

const (
	noTool tool = iota
	pen
	eraser
)

// editor is the state of editing. At most one of tool, anchor and stamp is set.
type editor struct {
	open      bool
	cursor    hashlife.Point
	second    bool // draw the second species
	tool      tool
	anchor    *hashlife.Point   // the corner of the selection opposite the cursor
	stamp     *hashlife.Pattern // floats at the cursor, centred on 0,0
	clipboard *hashlife.Pattern
}

func (e *editor) emptyHands() { e.tool, e.anchor, e.stamp = noTool, nil, nil }

func (e *editor) species() hashlife.State {
	if e.second {
		return hashlife.Second
	}
	return hashlife.Alive
}

// enterEditor pauses, and zooms in far enough for the mouse to reach every cell.
func (a *app) enterEditor() {
	a.halt()
	a.steer(camera{a.camera.centre, max(a.camera.zoom, zoomSquares)})
	a.editor.open, a.editor.cursor = true, a.camera.centre
}

func (a *app) leaveEditor() {
	a.editor.emptyHands()
	a.editor.open = false
}

// backOut puts down a stamp or a selection, and otherwise leaves the editor.
func (a *app) backOut() {
	if a.editor.stamp == nil && a.editor.anchor == nil {
		a.leaveEditor()
	}
	a.editor.emptyHands()
}

func (a *app) pickSpecies(n int) {
	a.editor.second = n == 2
	if a.editor.second && a.world.rule().Species() == 1 {
		a.say("Species 2 gets its colour in conflict mode: Esc, then c.")
	}
}

// moveCursor moves by a cell, or by a character if that is more, and scrolls at the edge.
func (a *app) moveCursor(dx, dy int) {
	e, v := &a.editor, a.viewport()
	inSight := v.shows(cellBox(e.cursor))
	if v.zoom == zoomHalfBlocks || e.tool != noTool {
		e.cursor = hashlife.Point{X: plus(e.cursor.X, dx), Y: plus(e.cursor.Y, dy)}
	} else {
		e.cursor = v.moved(e.cursor, dx, dy)
	}
	switch {
	case v.shows(cellBox(e.cursor)):
	case inSight:
		a.steer(camera{v.moved(v.centre, dx, dy), v.zoom})
	default:
		a.steer(camera{e.cursor, v.zoom})
	}
	if e.tool != noTool {
		a.stroke(e.cursor, e.tool, true)
	}
}

func (a *app) applyAtCursor() {
	switch e := &a.editor; {
	case e.stamp != nil:
		a.placeStamp()
	case a.world.now.At(e.cursor) == hashlife.Dead:
		a.stroke(e.cursor, pen, false)
	default:
		a.stroke(e.cursor, eraser, false)
	}
}

func (a *app) togglePen() { a.toggleTool(pen) }

// erase deletes the selection if there is one, and otherwise takes up the eraser.
func (a *app) erase() {
	if a.editor.anchor != nil {
		a.deleteSelection()
		return
	}
	a.toggleTool(eraser)
}

func (a *app) toggleTool(t tool) {
	held := a.editor.tool
	a.editor.emptyHands()
	if held != t {
		a.editor.tool = t
		a.stroke(a.editor.cursor, t, false)
	}
}

// stroke draws or erases a line from a cell in sight to the cursor. One that
// continues another is undone together with it.
func (a *app) stroke(from hashlife.Point, t tool, continued bool) {
	dx, dy := difference(a.editor.cursor.X, from.X).Int64(), difference(a.editor.cursor.Y, from.Y).Int64()
	state := a.editor.species()
	a.edit(continued, func(p *hashlife.Pattern) (*hashlife.Pattern, error) {
		cells, err := straightLine(p.Universe(), dx, dy, state)
		if err != nil {
			return nil, err
		}
		if t == eraser {
			return p.Minus(cells.Shift(from))
		}
		return p.Union(cells.Shift(from))
	})
}

// straightLine returns the unbroken line of cells from 0,0 to dx,dy.
func straightLine(u *hashlife.Universe, dx, dy int64, state hashlife.State) (*hashlife.Pattern, error) {
	builder := u.NewBuilder(immigration())
	steps := max(dx, -dx, dy, -dy, 1)
	for i := range steps + 1 {
		along := func(length int64) int64 { return int64(math.Round(float64(length*i) / float64(steps))) }
		if err := builder.Add(hashlife.Run{X: along(dx), Y: along(dy), Length: 1, State: state}); err != nil {
			return nil, err
		}
	}
	return builder.Pattern()
}

// edit changes the cells, which become what restart returns to.
func (a *app) edit(continued bool, apply edit) {
	a.halt()
	continued = continued && a.world.edit == a.history.edits && a.world.asDrawn()
	a.changeWorld("Editing", func(_ context.Context, w world) (change, error) { return w.edited(apply) }, func() {
		a.history.edits++
		a.world.edit = a.history.edits
		if continued {
			a.history.merge()
		}
	})
}

func (a *app) drawCursor(c *canvas) {
	v := a.viewport()
	if a.editor.anchor != nil {
		c.each(v.place(a.editor.selection()).intersect(v.area), func(ch *character) {
			if ch.style = a.theme.marked(ch.style); ch.symbol == '█' {
				ch.symbol = '▓' // lets the mark show through
			}
		})
	}
	place := v.place(cellBox(a.editor.cursor))
	if v.zoom < zoomSquares {
		c.caret = place.intersect(v.area)
		return
	}
	style := a.theme.accent
	if a.world.now.At(a.editor.cursor) != hashlife.Dead {
		style = style.Reverse(true)
	}
	for x, bracket := range map[int]rune{place.x: '[', place.x + place.width - 1: ']'} {
		c.each(rect{x, place.y, 1, place.height}.intersect(v.area), func(ch *character) { *ch = character{bracket, style} })
	}
}

func (a *app) editorRemark() string {
	e := &a.editor
	if e.anchor != nil {
		box := e.selection()
		return fmt.Sprintf("Selected %sx%s", units.Spell(box.Width, 9), units.Spell(box.Height, 9))
	}
	remark := signed(e.cursor.X) + "," + signed(e.cursor.Y)
	if e.second || a.world.rule().Species() == 2 {
		remark += fmt.Sprintf(" species %d", e.species())
	}
	return remark
}

func (a *app) editorHints() []string {
	switch e := &a.editor; {
	case e.stamp != nil:
		return []string{"Enter/click place", "t turn", "m mirror", "Esc done", "M flip"}
	case e.anchor != nil:
		return []string{"drag select", "c copy", "X cut", "x delete", "Esc done", "arrows extend"}
	case e.tool == pen:
		return []string{"arrows draw", "d lift the pen", "Space run"}
	case e.tool == eraser:
		return []string{"arrows erase", "x lift the eraser", "Space run"}
	}
	return []string{"click/Enter draw", "Space run", "p stamp", "s select", "u undo", "Esc leave", "right-click erase", "d pen", "Ctrl+S save"}
}
