package explorer

import (
	"context"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"

	"github.com/life/life/cmd/life/internal/control"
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

// receive handles an event now, or queues it behind the task under way.
func (a *app) receive(event tcell.Event) {
	switch event := event.(type) {
	case *tcell.EventError:
		a.ctl.Stop(fmt.Errorf("reading the terminal: %w", event))
	case *tcell.EventResize:
		a.ctl.Stale = true
	case *tcell.EventPaste:
		a.ctl.Queue(func() { a.bracketPaste(event.Start()) })
	case *tcell.EventMouse:
		a.ctl.Queue(func() { a.mouse(event) })
	case *tcell.EventKey:
		k := keyOf(event)
		switch {
		case k == keyInterrupt:
			a.ctl.Stop(context.Canceled)
			return
		case k == keyEsc && a.bench.Task.Slow():
			a.ctl.CancelTask()
		case event.Key() == tcell.KeyRune && event.Modifiers()&tcell.ModAlt != 0:
			a.ctl.Queue(func() { a.press(keyEsc) }) // this is how a terminal reports Esc followed quickly by a letter
		}
		a.ctl.Queue(func() { a.press(k) })
	}
}

func (a *app) press(k key) {
	if pasted := a.pasted; pasted != nil {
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
	a.ctl.Stale = true
	a.panels.dismiss()
	a.endDrag() // the key may move the cursor or the camera from under it
	if a.overlay != nil {
		a.overlay.press(a, k)
		return
	}
	a.command(k)
}

// A textInput is an overlay that takes text.
type textInput interface{ insert(a *app, text string) }

func (a *app) bracketPaste(start bool) {
	if start {
		a.pasted = new(strings.Builder)
		return
	}
	if a.pasted == nil {
		return
	}
	text := a.pasted.String()
	a.pasted, a.ctl.Stale = nil, true
	a.panels.dismiss()
	if t, ok := a.overlay.(textInput); ok {
		t.insert(a, strings.Join(strings.Fields(text), " "))
		return
	}
	_, atMenu := a.overlay.(*menu)
	a.editor.PasteText(text, atMenu)
}

// A drag lasts from the press of a button to its release.
type drag struct {
	button  tcell.ButtonMask // ButtonNone between drags
	panning bool
	x, y    int          // where it began
	pose    control.Pose // as it was then
}

// endDrag ignores the mouse until its button has been released.
func (a *app) endDrag() {
	a.drag.panning = false
	a.ctl.Release()
}

// A clickable is an overlay that takes the mouse.
type clickable interface{ click(a *app, x, y int) }

func (a *app) mouse(event *tcell.EventMouse) {
	x, y := event.Position()
	button := event.Buttons()
	if button == tcell.ButtonNone {
		a.drag = drag{}
		a.ctl.Release()
		if a.editor.Stamp != nil && a.overlay == nil && a.stage().contains(x, y) { // it goes along with the pointer
			a.ctl.Point(a.stage().pixel(x, y))
			a.ctl.Stale = true
		}
		return
	}
	a.ctl.Stale = true
	switch button {
	case tcell.WheelUp:
		a.wheel(1, x, y)
	case tcell.WheelDown:
		a.wheel(-1, x, y)
	case a.drag.button:
		a.continueDrag(x, y)
	default:
		a.beginDrag(button, x, y)
	}
}

func (a *app) wheel(levels Zoom, x, y int) {
	switch {
	case a.overlay == nil:
		across, down := a.stage().pixel(x, y)
		a.ctl.ZoomAt(levels, across, down)
		a.endDrag()
	case levels > 0:
		a.overlay.press(a, keyUp)
	default:
		a.overlay.press(a, keyDown)
	}
}

func (a *app) beginDrag(button tcell.ButtonMask, x, y int) {
	a.panels.dismiss()
	a.ctl.Release()
	a.drag = drag{button: button, x: x, y: y, pose: a.ctl.Pose}
	switch target, ok := a.overlay.(clickable); {
	case ok && button == tcell.ButtonPrimary:
		target.click(a, x, y)
	case a.overlay != nil || !a.stage().contains(x, y):
	case !a.editor.Open || button == tcell.ButtonMiddle:
		a.drag.panning = true
	case button == tcell.ButtonPrimary || button == tcell.ButtonSecondary:
		across, down := a.stage().pixel(x, y)
		a.ctl.Press(across, down, button == tcell.ButtonPrimary, workbench.Pen)
	}
}

func (a *app) continueDrag(x, y int) {
	switch d, stage := a.drag, a.stage(); {
	case d.panning:
		a.ctl.Steer(scrolled(d.pose, d.x-x, d.y-y))
	case a.ctl.Stroking() && d.pose == a.ctl.Pose: // following may have moved it
		a.ctl.Point(stage.pixel(x, max(stage.y, min(y, stage.y+stage.height-1))))
	}
}
