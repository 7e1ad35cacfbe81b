package explorer

import (
	"context"
	"strings"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"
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
		a.loseTerminal(event)
		return
	case *tcell.EventResize:
		a.stale = true
		return
	case *tcell.EventKey:
		k := keyOf(event)
		if k == keyInterrupt {
			a.finish(context.Canceled)
			return
		}
		if a.task != nil && a.task.slow && k == keyEsc {
			a.cancelTask()
			a.stale = true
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
	for a.task == nil && !a.finished && len(a.input.backlog) > 0 {
		event := a.input.backlog[0]
		a.input.backlog = a.input.backlog[1:]
		a.handle(event)
	}
}

func (a *app) handle(event tcell.Event) {
	switch event := event.(type) {
	case *tcell.EventPaste:
		a.bracketPaste(event.Start())
	case *tcell.EventMouse:
		a.mouse(event)
	case *tcell.EventKey:
		a.press(keyOf(event))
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
	a.stale, a.notice = true, notice{}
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
	if t, ok := a.overlay.(typist); ok {
		t.insert(a, strings.Join(strings.Fields(text), " "))
		return
	}
	a.pasteText(text)
}
