package explorer

import (
	"cmp"
	"strings"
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
func with[T bool | int | orientation](k key, run func(T), argument T) action {
	return action{k, func() { run(argument) }}
}

func arrows(prefix key, move func(dx, dy int)) []action {
	return []action{
		{prefix + keyLeft, func() { move(-1, 0) }}, {prefix + keyRight, func() { move(1, 0) }},
		{prefix + keyUp, func() { move(0, -1) }}, {prefix + keyDown, func() { move(0, 1) }},
	}
}

// command does what a key is bound to. In the editor, its keys replace those for worlds.
func (a *app) command(k key) {
	first := a.worldKeys()
	if a.editor.open {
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
	return section{"Time", []binding{
		bind("pause, resume", action{keySpace, a.togglePause}),
		bind("step forward, step back", action{"n", a.stepForward}, action{"N", a.stepBack}),
		bind("slower, faster", action{"[", a.slower}, action{"]", a.faster}),
		bind("halve, double, type step", action{"<", a.halveStep}, action{">", a.doubleStep}, action{"i", a.askStep}),
		bind("go to a generation", action{"g", a.askGeneration}),
		bind("restart, or reroll soup", action{"R", a.restart}),
	}}
}

func (a *app) viewKeys() section {
	return section{"View", []binding{
		bind("pan", append(arrows("", a.pan), arrows(shifted, a.pan)...)...).as("arrows, drag"),
		bind("zoom in, out", with("+", a.zoomBy, 1), with("=", a.zoomBy, 1), with("-", a.zoomBy, -1)).as("+ - wheel"),
		bind("home, follow", action{"h", a.goHome}, action{"f", a.toggleFollow}),
		bind("grid lines, dots, colour", action{"#", a.toggleGrid}, action{"o", a.toggleDots}, action{"C", a.askColour}),
		bind("hide the panels", action{"H", a.togglePanels}),
		bind("reset the settings", action{"r", a.resetSettings}),
	}}
}

func (a *app) generalKeys() section {
	return section{"Anywhere", []binding{
		bind("save, open", action{keySave, a.askSave}, action{keyOpen, a.askOpen}).as("Ctrl+S Ctrl+O"),
		bind("clear the world", action{keyDelete, a.clear}),
		bind("undo, redo (Ctrl+Z, Y)", action{"u", a.undo}, action{"U", a.redo}, action{"Ctrl+Z", a.undo}, action{"Ctrl+Y", a.redo}).as("u U"),
		bind("stop a long step", action{keyEsc, a.stopLongStep}),
		bind("these keys, quit", action{"?", a.openHelp}, action{"q", a.quit}),
	}}
}

func (a *app) worldKeys() section {
	var digits []action
	for i := range classics() {
		digits = append(digits, with(key(rune('1'+i)), a.loadClassic, i))
	}
	return section{"Worlds", []binding{
		bind("load a classic", digits...).as("1-9"),
		bind("catalog, start menu", action{"l", a.openCatalog}, action{"m", a.openMenu}),
		bind("random soup, its size", action{"s", a.newSoup}, action{"S", a.askSoupSize}),
		bind("spawn rate -, +, typed", with("(", a.nudgeSpawnRate, -1), with(")", a.nudgeSpawnRate, 1), action{"%", a.askSpawnRate}),
		bind("Moore or von Neumann", action{"v", a.toggleNeighbourhood}),
		bind("plane or board, its size", action{"b", a.toggleBoard}, action{"B", a.askBoardSize}),
		bind("classic or conflict", action{"c", a.toggleConflict}),
		bind("type a rule", action{"t", a.askRule}),
		bind("enter the editor", action{"e", a.enterEditor}),
	}}
}

func (a *app) editorKeys() section {
	return section{"Editor", []binding{
		bind("left draws, right erases").as("mouse buttons"),
		bind("pan").as("middle button"),
		bind("cursor; with Shift, pan", arrows("", a.moveCursor)...).as("arrows"),
		bind("flip a cell, put a stamp", action{keyEnter, a.applyAtCursor}),
		bind("pen, eraser; species", action{"d", a.togglePen}, action{"x", a.erase}, with("1", a.pickSpecies, 1), with("2", a.pickSpecies, 2)).as("d x; 1 2"),
		bind("stamp from the catalog", action{"p", a.openStamps}),
		bind("turn, mirror, flip it", with("t", a.orientStamp, turn), with("m", a.orientStamp, mirror), with("M", a.orientStamp, flip)),
		bind("select, all; delete", action{"s", a.toggleSelection}, action{"a", a.selectAll}).as("s a; x"),
		bind("copy, cut, paste", with("c", a.copySelection, false), with("X", a.copySelection, true), action{"v", a.pasteClipboard}),
		bind("leave the editor", action{keyEsc, a.backOut}, action{keyBackspace, a.leaveEditor}),
	}}
}
