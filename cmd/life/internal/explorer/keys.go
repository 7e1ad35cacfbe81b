package explorer

import (
	"cmp"
	"strings"

	"github.com/life/life/cmd/life/internal/workbench"
	"github.com/life/life/hashlife"
)

// A binding is a line of the help, and what its keys do.
type binding struct {
	label   string // the keys, if listing them would not do
	help    string
	actions []action
}

type action struct {
	key key
	run func()
}

// A section is the bindings under one heading of the help.
type section struct {
	title    string
	bindings []binding
}

func bind(help string, actions ...action) binding { return binding{help: help, actions: actions} }

func (b binding) as(label string) binding {
	b.label = label
	return b
}

func (b binding) keys() string {
	var names []string
	for _, action := range b.actions {
		names = append(names, string(action.key))
	}
	return cmp.Or(b.label, strings.Join(names, " "))
}

// with binds a key to a call with an argument.
func with[T any](k key, run func(T), argument T) action {
	return action{k, func() { run(argument) }}
}

func toggle(k key, setting *bool) action { return action{k, func() { *setting = !*setting }} }

func arrows(prefix key, move func(dx, dy int)) []action {
	return []action{
		{prefix + keyLeft, func() { move(-1, 0) }}, {prefix + keyRight, func() { move(1, 0) }},
		{prefix + keyUp, func() { move(0, -1) }}, {prefix + keyDown, func() { move(0, 1) }},
	}
}

// command does what a key is bound to. In the editor, its keys replace those for worlds.
func (a *app) command(k key) {
	if k == keyEsc && a.bench.Report != nil {
		a.bench.CloseReport()
		return
	}
	first := a.worldKeys()
	if a.editor.Open {
		first = a.editorKeys()
	}
	for _, s := range []section{first, a.timeKeys(), a.viewKeys(), a.generalKeys()} {
		for _, b := range s.bindings {
			for _, action := range b.actions {
				if action.key == k {
					action.run()
					return
				}
			}
		}
	}
}

func (a *app) timeKeys() section {
	c := &a.bench.Clock
	return section{"Time", []binding{
		bind("pause, resume", action{keySpace, c.TogglePause}),
		bind("step forward, step back", action{"n", c.StepForward}, action{"N", c.StepBack}),
		bind("slower, faster", action{"[", c.Slower}, action{"]", c.Faster}),
		bind("halve, double, type step", action{"<", c.HalveStep}, action{">", c.DoubleStep}, action{"i", a.askStep}),
		bind("go to; restart or reroll", action{"g", a.askGeneration}, action{"R", a.bench.Restart}),
	}}
}

func (a *app) viewKeys() section {
	aids := &a.bench.Aids
	return section{"View", []binding{
		bind("pan", append(arrows("", a.view.pan), arrows(shifted, a.view.pan)...)...).as("arrows, drag"),
		bind("zoom in, out", with("+", a.view.zoomBy, 1), with("=", a.view.zoomBy, 1), with("-", a.view.zoomBy, -1)).as("+ - wheel"),
		bind("home; follow all or core", action{"h", a.view.goHome}, with("f", a.view.toggleFollow, false), with("F", a.view.toggleFollow, true)),
		bind("grid lines, dots, colour", toggle("#", &a.view.grid), action{"o", a.toggleDots}, action{"C", a.askColour}),
		bind("ages, trails, teaching", with("A", a.toggleShaded, &aids.Ages), with("T", a.toggleShaded, &aids.Trails), action{"L", a.toggleTeaching}),
		bind("graph, identify, census", toggle("G", &aids.Graph), action{"I", a.bench.Identify}, action{"O", a.bench.Census}),
		bind("hide panels, reset all", toggle("H", &a.view.bare), action{"r", a.view.resetSettings}),
	}}
}

func (a *app) generalKeys() section {
	return section{"Anywhere", []binding{
		bind("save, open", action{keySave, a.askSave}, action{keyOpen, a.askOpen}).as("Ctrl+S Ctrl+O"),
		bind("clear the world", action{keyDelete, a.bench.Clear}),
		bind("undo, redo (Ctrl+Z, Y)", action{"u", a.bench.Undo}, action{"U", a.bench.Redo}, action{"Ctrl+Z", a.bench.Undo}, action{"Ctrl+Y", a.bench.Redo}).as("u U"),
		bind("stop a long step", action{keyEsc, a.bench.Clock.StopLongStep}),
		bind("these keys, quit", action{"?", a.openHelp}, action{"q", a.quit}),
	}}
}

func (a *app) worldKeys() section {
	var digits []action
	for i, entry := range workbench.Classics() {
		digits = append(digits, with(key(rune('1'+i)), a.bench.Load, entry))
	}
	return section{"Worlds", []binding{
		bind("load a classic", digits...).as("1-9"),
		bind("catalog, start menu", action{"l", a.browser("load", a.bench.Load)}, action{"m", a.openMenu}),
		bind("random soup, its size", action{"s", a.bench.NewSoup}, action{"S", a.askSoupSize}),
		bind("spawn rate -, +, typed", with("(", a.bench.NudgeSpawnRate, -1), with(")", a.bench.NudgeSpawnRate, 1), action{"%", a.askSpawnRate}),
		bind("Moore or von Neumann", action{"v", a.bench.ToggleNeighbourhood}),
		bind("plane or board, its size", action{"b", a.bench.ToggleBoard}, action{"B", a.askBoardSize}),
		bind("classic or conflict", action{"c", a.bench.ToggleConflict}),
		bind("type a rule", action{"t", a.askRule}),
		bind("enter the editor", action{"e", a.enterEditor}),
	}}
}

func (a *app) editorKeys() section {
	e := a.editor
	states := []action{with(",", e.NudgeState, -1), with(".", e.NudgeState, 1), {"k", a.askState}}
	for _, digit := range "123456789" {
		states = append(states, action{key(digit), func() { a.fail(e.PickState(string(digit))) }})
	}
	return section{"Editor", []binding{
		bind("draw, pan, erase").as("mouse buttons"),
		bind("cursor; with Shift, pan", arrows("", a.view.moveCursor)...).as("arrows"),
		bind("flip a cell, put a stamp", action{keyEnter, e.Apply}),
		bind("pen, eraser", with("d", e.ToggleTool, workbench.Pen), action{"x", e.Erase}),
		bind("species or state to draw", states...).as("1-9 , . k"),
		bind("stamp from the catalog", action{"p", a.browser("stamp", e.PickUpEntry)}),
		bind("turn, mirror, flip it", with("t", e.OrientStamp, hashlife.Rotate90), with("m", e.OrientStamp, hashlife.FlipX), with("M", e.OrientStamp, hashlife.FlipY)),
		bind("select, all; delete", action{"s", e.ToggleSelection}, action{"a", e.SelectAll}).as("s a; x"),
		bind("copy, cut, paste", with("c", e.Copy, false), with("X", e.Copy, true), action{"v", e.Paste}),
		bind("leave the editor", action{keyEsc, e.BackOut}, action{keyBackspace, e.Leave}),
	}}
}

func (a *app) toggleDots() {
	a.view.dots = !a.view.dots
	if a.view.camera.zoom < zoomHalfBlocks {
		a.say("Squares and dots differ only when zoomed in.")
	}
}

// enterEditor zooms in far enough for the mouse to reach every cell.
func (a *app) enterEditor() {
	a.view.steer(camera{a.view.camera.centre, max(a.view.camera.zoom, zoomSquares)})
	a.editor.Enter(a.view.camera.centre)
}

// help lists every key, in two columns if they fit.
type help struct {
	under  overlay // what to return to
	scroll int
}

const (
	helpKeysWidth   = 14
	helpColumnWidth = 39
)

func (a *app) openHelp() { a.overlay = &help{under: a.overlay} }

func (h *help) press(a *app, k key) {
	switch k {
	case keyUp:
		h.scroll--
	case keyDown:
		h.scroll++
	case "q":
		a.overlay = h.under
		a.quit()
	default:
		a.overlay = h.under
	}
}

func (h *help) draw(a *app, c *canvas) {
	columns := [][]line{
		helpLines(a.theme, a.timeKeys(), a.viewKeys(), a.generalKeys()),
		helpLines(a.theme, a.worldKeys(), a.editorKeys()),
	}
	if c.width < 2*helpColumnWidth+2 {
		columns = [][]line{append(append(columns[0], nil), columns[1]...)}
	}
	rows := max(len(columns[0]), len(columns[len(columns)-1]))
	card := c.bounds().centred(len(columns)*(helpColumnWidth+2)+2, rows+2)
	footer := " any key closes "
	if card.height < rows+2 {
		footer = " up, down scroll ·" + footer
	}
	inside := c.card(card, a.theme, " Keys ", footer)
	h.scroll = max(0, min(h.scroll, rows-inside.height))
	for i, column := range columns {
		width := inside.width / len(columns)
		area := rect{inside.x + i*width + max(0, width-helpColumnWidth)/2, inside.y, min(width, helpColumnWidth), inside.height}
		c.lines(area, column[min(h.scroll, len(column)):])
	}
}

func helpLines(t theme, sections ...section) []line {
	var lines []line
	for _, s := range sections {
		lines = append(lines, line{{s.title, t.heading}})
		for _, b := range s.bindings {
			lines = append(lines, line{{padded(b.keys(), helpKeysWidth), t.accent}, {b.help, t.text}})
		}
		lines = append(lines, nil)
	}
	return lines[:len(lines)-1]
}
