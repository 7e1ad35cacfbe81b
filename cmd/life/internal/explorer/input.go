package explorer

import (
	"context"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"

	"github.com/life/life/cmd/life/internal/workbench"
)

// A key is a key press as the help spells it: "q", "Space", "Ctrl+S".
type key string

const (
	keySpace     key = "Space"
	keyEnter     key = "Enter"
	keyEsc       key = "Esc"
	keyTab       key = "Tab"
	keyBackspace key = "Backspace"
	keyDelete    key = "Del"
	keyUp        key = "Up"
	keyDown      key = "Down"
	keyLeft      key = "Left"
	keyRight     key = "Right"
	keyPageUp    key = "PgUp"
	keyPageDown  key = "PgDn"
	keyHome      key = "Home"
	keyEnd       key = "End"
	keyInterrupt key = "Ctrl+C"
	keyClearLine key = "Ctrl+U"
	keyOpen      key = "Ctrl+O"
	keySave      key = "Ctrl+S"
	shifted      key = "Shift+"
)

func keyOf(event *tcell.EventKey) key {
	switch code := event.Key(); {
	case code == tcell.KeyRune && event.Rune() == ' ':
		return keySpace
	case code == tcell.KeyRune:
		return key(event.Rune())
	case code == tcell.KeyDelete:
		return keyDelete
	case code == tcell.KeyCtrlJ: // a line feed, as in pasted text
		return keyEnter
	case code >= tcell.KeyCtrlA && code <= tcell.KeyCtrlZ:
		return "Ctrl+" + key('A'+rune(code-tcell.KeyCtrlA))
	case code >= tcell.KeyUp && code <= tcell.KeyLeft && event.Modifiers()&tcell.ModShift != 0:
		return shifted + key(tcell.KeyNames[code])
	default:
		return key(tcell.KeyNames[code])
	}
}

// text returns what the key types, if anything.
func (k key) text() string {
	switch {
	case k == keySpace:
		return " "
	case utf8.RuneCountInString(string(k)) == 1:
		return string(k)
	}
	return ""
}

// input is what must be remembered from one event to the next.
type input struct {
	backlog []tcell.Event    // events that wait for a task
	pasted  *strings.Builder // not nil while the terminal is pasting
	drag    drag
}

// receive handles an event now, or queues it behind the task in hand.
func (a *app) receive(event tcell.Event) {
	switch event := event.(type) {
	case *tcell.EventError:
		a.err = fmt.Errorf("reading the terminal: %w", event)
		return
	case *tcell.EventResize:
		a.stale = true
		return
	case *tcell.EventKey:
		k := keyOf(event)
		if k == keyInterrupt {
			a.err = context.Canceled
			return
		}
		if a.bench.Task.Slow() && k == keyEsc {
			a.bench.CancelTask()
			a.input.backlog, a.stale = nil, true
		}
	}
	a.input.backlog = append(a.input.backlog, separateEscape(event)...)
	a.replayBacklog()
}

// separateEscape splits Alt and a letter, which is how a terminal reports Esc
// followed quickly by that letter.
func separateEscape(event tcell.Event) []tcell.Event {
	k, ok := event.(*tcell.EventKey)
	if !ok || k.Key() != tcell.KeyRune || k.Modifiers()&tcell.ModAlt == 0 {
		return []tcell.Event{event}
	}
	return []tcell.Event{
		tcell.NewEventKey(tcell.KeyEsc, 0, tcell.ModNone),
		tcell.NewEventKey(tcell.KeyRune, k.Rune(), k.Modifiers()&^tcell.ModAlt),
	}
}

func (a *app) replayBacklog() {
	for a.bench.Task == nil && !a.quitting && len(a.input.backlog) > 0 {
		switch event := a.input.backlog[0].(type) {
		case *tcell.EventPaste:
			a.bracketPaste(event.Start())
		case *tcell.EventMouse:
			a.mouse(event)
		case *tcell.EventKey:
			a.press(keyOf(event))
		}
		a.input.backlog = a.input.backlog[1:]
	}
}

func (a *app) press(k key) {
	if pasted := a.input.pasted; pasted != nil {
		switch k {
		case keyEnter:
			pasted.WriteByte('\n')
		case keyTab:
			pasted.WriteByte('\t')
		default:
			pasted.WriteString(k.text())
		}
		return
	}
	a.stale = true
	a.panels.dismiss()
	a.input.drag.gesture = ignored // the key may move the cursor or the camera from under it
	if a.overlay != nil {
		a.overlay.press(a, k)
		return
	}
	a.command(k)
}

// A typist is an overlay that takes text.
type typist interface{ insert(a *app, text string) }

func (a *app) bracketPaste(start bool) {
	if start {
		a.input.pasted = new(strings.Builder)
		return
	}
	if a.input.pasted == nil {
		return
	}
	text := a.input.pasted.String()
	a.input.pasted, a.stale = nil, true
	a.panels.dismiss()
	if t, ok := a.overlay.(typist); ok {
		t.insert(a, strings.Join(strings.Fields(text), " "))
		return
	}
	_, atMenu := a.overlay.(*menu)
	a.editor.PasteText(text, atMenu)
}

// A drag lasts from the press of a button to its release.
type drag struct {
	button  tcell.ButtonMask // ButtonNone between drags
	gesture gesture
	x, y    int    // where it began
	camera  camera // as it was then
}

func (d drag) tool() workbench.Tool {
	if d.button == tcell.ButtonPrimary {
		return workbench.Pen
	}
	return workbench.Eraser
}

type gesture uint8

const (
	ignored gesture = iota
	panning
	stroking
	selecting
)

// A clickable is an overlay that takes the mouse.
type clickable interface{ click(a *app, x, y int) }

func (a *app) mouse(event *tcell.EventMouse) {
	x, y := event.Position()
	button := event.Buttons()
	if button == tcell.ButtonNone {
		a.input.drag = drag{}
		if a.editor.Stamp != nil && a.overlay == nil && a.view.stage().contains(x, y) { // it goes along with the pointer
			a.editor.Cursor, a.stale = a.view.viewport().cellAt(x, y), true
		}
		return
	}
	a.stale = true
	switch {
	case button == tcell.WheelUp:
		a.wheel(1, x, y)
	case button == tcell.WheelDown:
		a.wheel(-1, x, y)
	case button == a.input.drag.button:
		a.continueDrag(x, y)
	default:
		a.panels.dismiss()
		a.input.drag = drag{button: button, x: x, y: y, camera: a.view.camera}
		a.input.drag.gesture = a.beginDrag(button, x, y)
	}
}

func (a *app) wheel(levels, x, y int) {
	switch {
	case a.overlay == nil:
		v := a.view.viewport()
		a.view.steer(v.zoomedAt(v.zoom.by(levels), v.cellAt(x, y), x, y))
		a.input.drag.gesture = ignored
	case levels > 0:
		a.overlay.press(a, keyUp)
	default:
		a.overlay.press(a, keyDown)
	}
}

func (a *app) beginDrag(button tcell.ButtonMask, x, y int) gesture {
	if target, ok := a.overlay.(clickable); ok && button == tcell.ButtonPrimary {
		target.click(a, x, y)
		return ignored
	}
	switch {
	case a.overlay != nil || !a.view.stage().contains(x, y):
		return ignored
	case !a.editor.Open || button == tcell.ButtonMiddle:
		return panning
	case button == tcell.ButtonPrimary || button == tcell.ButtonSecondary:
		return a.clickInEditor(button == tcell.ButtonPrimary, x, y)
	}
	return ignored
}

func (a *app) clickInEditor(primary bool, x, y int) gesture {
	e, v := a.editor, a.view.viewport()
	e.Cursor = v.cellAt(x, y)
	switch {
	case e.Stamp != nil && primary:
		e.Apply()
	case e.Stamp != nil:
		e.Stamp = nil
	case e.Anchor != nil && primary:
		e.Select()
		return selecting
	case v.zoom < zoomHalfBlocks: // too far out to aim at a cell
		a.view.steer(v.zoomedAt(zoomSquares, e.Cursor, x, y))
	default:
		e.Stroke(e.Cursor, a.input.drag.tool(), false)
		return stroking
	}
	return ignored
}

func (a *app) continueDrag(x, y int) {
	d, e := a.input.drag, a.editor
	if d.gesture == panning {
		v := d.camera.on(a.view.stage())
		a.view.steer(camera{v.moved(v.centre, (d.x-x)/v.across.characters, (d.y-y)/v.down.characters), v.zoom})
		return
	}
	if d.gesture == ignored || d.camera != a.view.camera { // as when following
		return
	}
	stage, from := a.view.stage(), e.Cursor
	e.Cursor = a.view.viewport().cellAt(x, max(stage.y, min(y, stage.y+stage.height-1)))
	if d.gesture == stroking {
		e.Stroke(from, d.tool(), true)
	}
}
