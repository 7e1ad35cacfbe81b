package explorer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/life/life/cmd/life/internal/control"
)

// A binding is a line of the help, and what its keys do.
type binding struct {
	label   string // the keys, if listing them would not do
	help    string
	actions []action
}

// An action is a key, and a verb of the controller's or of [app.commands].
type action struct {
	key  key
	verb control.Verb
}

// A section is the bindings under one heading of the help.
type section struct {
	title    string
	bindings []binding
}

func (b binding) keys() string {
	var names []string
	for _, action := range b.actions {
		names = append(names, string(action.key))
	}
	return cmp.Or(b.label, strings.Join(names, " "))
}

func bindAll(verb control.Verb, keys string) (actions []action) {
	for k := range strings.FieldsSeq(keys) {
		actions = append(actions, action{key(k), verb})
	}
	return actions
}

const arrows, digits = "Left Right Up Down", "1 2 3 4 5 6 7 8 9"

var timeKeys = section{"Time", []binding{
	{"", "pause, resume", []action{{keySpace, "run"}}},
	{"", "step forward, step back", []action{{"n", "forward"}, {"N", "back"}}},
	{"", "slower, faster", []action{{"[", "slower"}, {"]", "faster"}}},
	{"", "halve, double, type step", []action{{"<", "halve"}, {">", "double"}, {"i", "step"}}},
	{"", "go to; restart or reroll", []action{{"g", "go-to"}, {"R", "restart"}}},
}}

var viewKeys = section{"View", []binding{
	{"arrows, drag", "pan", bindAll("pan", arrows+" Shift+Left Shift+Right Shift+Up Shift+Down")},
	{"+ - wheel", "zoom in, out", []action{{"+", "zoom-in"}, {"=", "zoom-in"}, {"-", "zoom-out"}}},
	{"", "home; follow all or core", []action{{"h", "home"}, {"f", "follow"}, {"F", "follow-core"}}},
	{"", "grid lines, dots, colour", []action{{"#", "grid"}, {"o", "dots"}, {"C", "colour"}}},
	{"", "ages, trails, teaching", []action{{"A", "ages"}, {"T", "trails"}, {"L", "teach"}}},
	{"", "graph, identify, census", []action{{"G", "graph"}, {"I", "identify"}, {"O", "census"}}},
	{"", "figures, panels, reset", []action{{"E", "figures"}, {"H", "bare"}, {"r", "reset"}}},
}}

var generalKeys = section{"Anywhere", []binding{
	{"", "save, open", []action{{keySave, "save"}, {keyOpen, "open"}}},
	{"", "clear selection or world", []action{{keyDelete, "delete"}}},
	{"u U", "undo, redo (Ctrl+Z, Y)", []action{{"u", "undo"}, {"U", "redo"}, {"Ctrl+Z", "undo"}, {"Ctrl+Y", "redo"}}},
	{"", "stop a long step", []action{{keyEsc, "escape"}}},
	{"", "these keys, quit", []action{{"?", "help"}, {"q", "quit"}}},
}}

var worldKeys = section{"Worlds", []binding{
	{"1-9", "load a classic", bindAll("classic", digits)},
	{"", "catalog, start menu", []action{{"l", "load"}, {"m", "menu"}}},
	{"", "random soup, its size", []action{{"s", "soup"}, {"S", "soup-size"}}},
	{"", "spawn rate -, +, typed", []action{{"(", "sparser"}, {")", "denser"}, {"%", "spawn-rate"}}},
	{"", "Moore or von Neumann", []action{{"v", "neighbourhood"}}},
	{"", "plane or board, its size", []action{{"b", "board"}, {"B", "board-size"}}},
	{"", "classic or conflict", []action{{"c", "conflict"}}},
	{"", "type a rule", []action{{"t", "rule"}}},
	{"", "enter the editor", []action{{"e", "edit"}}},
}}

var editorKeys = section{"Editor", []binding{
	{"mouse buttons", "draw, pan, erase", nil},
	{"arrows", "cursor; with Shift, pan", bindAll("cursor", arrows)},
	{"", "flip a cell, put a stamp", []action{{keyEnter, "apply"}}},
	{"", "pen, eraser", []action{{"d", "pen"}, {"x", "erase"}}},
	{"1-9 , . k", "species or state to draw", append(bindAll("state", digits), action{",", "previous-state"}, action{".", "next-state"}, action{"k", "type-state"})},
	{"", "stamp from the catalog", []action{{"p", "stamp"}}},
	{"", "turn, mirror, flip it", []action{{"t", "turn"}, {"m", "mirror"}, {"M", "flip"}}},
	{"s a; x", "select, all; delete", []action{{"s", "select"}, {"a", "select-all"}}},
	{"", "copy, cut, paste", []action{{"c", "copy"}, {"X", "cut"}, {"v", "paste"}}},
	{"", "leave the editor", []action{{keyEsc, "escape"}, {keyBackspace, "leave"}}},
}}

// command does what a key is bound to. In the editor, its keys replace those for worlds.
func (a *app) command(k key) {
	first := worldKeys
	if a.editor.Open {
		first = editorKeys
	}
	for _, b := range slices.Concat(first.bindings, timeKeys.bindings, viewKeys.bindings, generalKeys.bindings) {
		if i := slices.IndexFunc(b.actions, func(bound action) bool { return bound.key == k }); i >= 0 {
			a.perform(b.actions[i].verb, k)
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

		"pan":      func() { a.ctl.Steer(a.camera().panned(d[0], d[1])) },
		"cursor":   func() { a.ctl.MoveCursor(float64(d[0]), float64(d[1])) },
		"zoom-in":  func() { a.zoomBy(1) },
		"zoom-out": func() { a.zoomBy(-1) },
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

// zoomBy zooms about the middle of the screen, or in the editor about the cursor.
func (a *app) zoomBy(levels Zoom) {
	v := a.camera()
	pose := v.At(v.nearer(levels))
	if cursor := a.editor.CursorBox(); a.editor.Open && v.Shows(cursor) {
		place := v.place(cursor)
		pose = v.keeping(a.editor.Cursor, pose.Zoom, place.x, place.y)
	}
	a.ctl.Steer(pose)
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
