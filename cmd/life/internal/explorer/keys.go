package explorer

import (
	"slices"
	"strings"

	"github.com/life/life/cmd/life/internal/control"
)

// A binding is a line of the help, and what its keys do.
type binding struct {
	label, help string // without a label, the keys are listed
	keys        string // with spaces between them
	verbs       string // the controller's or [app.commands], one for each key; the last serves all further keys
}

// verbFor returns what a key does, or "" if it is not one of the binding's.
func (b binding) verbFor(k key) control.Verb {
	i, verbs := slices.Index(strings.Fields(b.keys), string(k)), strings.Fields(b.verbs)
	if i < 0 {
		return ""
	}
	return control.Verb(verbs[min(i, len(verbs)-1)])
}

// A section is the bindings under one heading of the help.
type section struct {
	title    string
	bindings []binding
}

const arrows, digits = "Left Right Up Down", "1 2 3 4 5 6 7 8 9"

var timeKeys = section{"Time", []binding{
	{"", "pause, resume", "Space", "run"},
	{"", "step forward, step back", "n N", "forward back"},
	{"", "slower, faster", "[ ]", "slower faster"},
	{"", "halve, double, type step", "< > i", "halve double step"},
	{"", "go to; restart or reroll", "g R", "go-to restart"},
}}

var viewKeys = section{"View", []binding{
	{"arrows, drag", "pan", arrows + " Shift+Left Shift+Right Shift+Up Shift+Down", "pan"},
	{"+ - wheel", "zoom in, out", "+ = -", "zoom-in zoom-in zoom-out"},
	{"", "home; follow all or core", "h f F", "home follow follow-core"},
	{"", "grid lines, dots, colour", "# o C", "grid dots colour"},
	{"", "ages, trails, teaching", "A T L", "ages trails teach"},
	{"", "graph, identify, census", "G I O", "graph identify census"},
	{"", "figures, panels, reset", "E H r", "figures bare reset"},
}}

var generalKeys = section{"Anywhere", []binding{
	{"", "save, open", "Ctrl+S Ctrl+O", "save open"},
	{"", "clear selection or world", "Del", "delete"},
	{"u U", "undo, redo (Ctrl+Z, Y)", "u U Ctrl+Z Ctrl+Y", "undo redo undo redo"},
	{"", "stop a long step", "Esc", "escape"},
	{"", "these keys, quit", "? q", "help quit"},
}}

var worldKeys = section{"Worlds", []binding{
	{"1-9", "load a classic", digits, "classic"},
	{"", "catalog, start menu", "l m", "load menu"},
	{"", "random soup, its size", "s S", "soup soup-size"},
	{"", "spawn rate -, +, typed", "( ) %", "sparser denser spawn-rate"},
	{"", "Moore or von Neumann", "v", "neighbourhood"},
	{"", "plane or board, its size", "b B", "board board-size"},
	{"", "classic or conflict", "c", "conflict"},
	{"", "type a rule", "t", "rule"},
	{"", "enter the editor", "e", "edit"},
}}

var editorKeys = section{"Editor", []binding{
	{"mouse buttons", "draw, pan, erase", "", ""},
	{"arrows", "cursor; with Shift, pan", arrows, "cursor"},
	{"", "flip a cell, put a stamp", "Enter", "apply"},
	{"", "pen, eraser", "d x", "pen erase"},
	{"1-9 , . k", "species or state to draw", ", . k " + digits, "previous-state next-state type-state state"},
	{"", "stamp from the catalog", "p", "stamp"},
	{"", "turn, mirror, flip it", "t m M", "turn mirror flip"},
	{"s a; x", "select, all; delete", "s a", "select select-all"},
	{"", "copy, cut, paste", "c X v", "copy cut paste"},
	{"", "leave the editor", "Esc Backspace", "escape leave"},
}}

// command does what a key is bound to. In the editor, its keys replace those for worlds.
func (a *app) command(k key) {
	first := worldKeys
	if a.editor.Open {
		first = editorKeys
	}
	for _, b := range slices.Concat(first.bindings, timeKeys.bindings, viewKeys.bindings, generalKeys.bindings) {
		if verb := b.verbFor(k); verb != "" {
			a.perform(verb, k)
			return
		}
	}
}

// perform carries out a verb. If that takes text, it is asked for, or else is the key's own, as for the digits.
func (a *app) perform(verb control.Verb, k key) {
	if command := a.commands(verb, k)[verb]; command != nil {
		command()
	} else if q, asks := a.questions()[verb]; asks {
		a.ask(q, func(text string) error { return a.ctl.Do(verb, text) })
	} else {
		a.do(verb, k.text())
	}
}

func (a *app) do(verb control.Verb, text string) { a.ctl.Fail(a.ctl.Do(verb, text)) }

// commands are the verbs that the terminal has of its own, or adds to.
func (a *app) commands(verb control.Verb, k key) map[control.Verb]func() {
	d := map[key][2]int{keyLeft: {-1, 0}, keyRight: {1, 0}, keyUp: {0, -1}, keyDown: {0, 1}}[key(strings.TrimPrefix(string(k), string(shifted)))]
	toggleShaded := func() { // these aids have nothing but colour to show themselves by
		if a.theme.shaded {
			a.do(verb, "")
		} else {
			a.ctl.Say("Ages and trails need a terminal with 256 colours.")
		}
	}
	return map[control.Verb]func(){
		"help": a.openHelp, "menu": a.openMenu, "quit": a.quit, "save": a.askSave, "open": a.askOpen, "type-state": a.askState,
		"load": func() { a.openBrowser(verb) }, "stamp": func() { a.openBrowser(verb) },
		"ages": toggleShaded, "trails": toggleShaded,

		"pan":      func() { a.pan(d[0], d[1]) },
		"cursor":   func() { a.ctl.MoveCursor(float64(d[0]), float64(d[1])) },
		"zoom-in":  func() { a.ctl.ZoomBy(1) },
		"zoom-out": func() { a.ctl.ZoomBy(-1) },
		"bare":     func() { a.bare = !a.bare },
		"reset": func() {
			a.do(verb, "")
			a.bare = false
		},
		"dots": func() {
			a.do(verb, "")
			if a.ctl.Pose.Zoom < zoomHalfBlocks {
				a.ctl.Say("Squares and dots differ only when zoomed in.")
			}
		},
	}
}

func (a *app) quit() {
	switch leave := func() { a.do("quit", "") }; {
	case a.bench.UnsavedEarlier():
		a.confirm("An earlier drawing is not saved; u goes back to it. Quit anyway?", leave)
	case a.bench.Unsaved():
		a.confirm("Your edits are not saved. Quit anyway?", leave)
	default:
		leave()
	}
}
