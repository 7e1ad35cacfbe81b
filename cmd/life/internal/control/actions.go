package control

import (
	"fmt"
	"image/color"
	"maps"
	"slices"
	"strings"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/cmd/life/internal/workbench"
	"github.com/life/life/hashlife"
)

// A Verb names what a key or a button asks for.
type Verb = workbench.Verb

// Do carries out a verb, with any text that the user has typed for it.
func (c *Controller) Do(verb Verb, text string) error {
	action, known := c.Actions[verb]
	if !known {
		return fmt.Errorf("there is no action %q", verb)
	}
	if slices.Contains(worldChoices, verb) {
		c.editor.Leave()
	}
	return action(strings.TrimSpace(text))
}

// worldChoices pick a world to watch, and so leave the editor.
var worldChoices = []Verb{"load", "classic", "classroom", "soup", "soup-size"}

func (c *Controller) actions() map[Verb]func(text string) error {
	all, commands := c.answers(), c.commands()
	maps.Copy(commands, c.views)
	for verb, command := range commands {
		all[verb] = func(string) error {
			command()
			return nil
		}
	}
	return all
}

// ViewOnly reports whether a verb changes only what the user sees, and so need not wait for a task.
func (c *Controller) ViewOnly(verb Verb) bool { return c.views[verb] != nil }

func (c *Controller) viewCommands() map[Verb]func() {
	aids := &c.Bench.Aids
	toggle := func(setting *bool) func() { return func() { *setting = !*setting } }
	return map[Verb]func(){
		"home": c.goHome, "fit": c.fit, "follow": with(c.toggleFollow, false), "follow-core": with(c.toggleFollow, true),
		"grid": toggle(&c.Grid), "dots": toggle(&c.Dots),
		"ages": toggle(&aids.Ages), "trails": toggle(&aids.Trails), "graph": toggle(&aids.Graph), "teach": c.toggleTeaching,
	}
}

// commands are the other verbs that cannot be wrong.
func (c *Controller) commands() map[Verb]func() {
	b, clock, e := c.Bench, &c.Bench.Clock, c.editor
	inEditor := func(do func()) func() { return func() { c.openEditor(); do() } }
	hold := func(t workbench.Tool) func() { return inEditor(func() { e.PutDown(); e.Tool = t }) }
	return map[Verb]func(){
		"run": clock.TogglePause, "stop": clock.StopLongStep, "forward": clock.StepForward, "back": clock.StepBack, "restart": b.Restart,
		"slower": clock.Slower, "faster": clock.Faster, "halve": clock.HalveStep, "double": clock.DoubleStep,

		"identify": b.Identify, "census": b.Census, "figures": b.Figures, "close-report": b.CloseReport, "reset": c.resetSettings,

		"soup": b.Soups.Roll, "sparser": with(b.Soups.NudgeRate, -1), "denser": with(b.Soups.NudgeRate, 1),
		"neighbourhood": b.Rules.ToggleNeighbourhood, "board": b.Rules.ToggleBoard, "conflict": b.Rules.ToggleConflict,
		"blank": func() { b.Blank(); c.enterEditor() }, "clear": b.Clear, "delete": e.Delete, "undo": b.Undo, "redo": b.Redo,

		"edit": c.openEditor, "leave": e.Leave, "apply": inEditor(e.Apply),
		"pen": inEditor(with(e.ToggleTool, workbench.Pen)), "erase": inEditor(e.Erase),
		"hold-pen": hold(workbench.NoTool), "hold-eraser": hold(workbench.Eraser),
		"select": inEditor(e.ToggleSelection), "select-all": inEditor(e.SelectAll),
		"copy": with(e.Copy, false), "cut": with(e.Copy, true), "paste": inEditor(e.Paste),
		"turn": with(e.OrientStamp, hashlife.Rotate90), "mirror": with(e.OrientStamp, hashlife.FlipX), "flip": with(e.OrientStamp, hashlife.FlipY),
		"next-state": with(e.NudgeState, 1), "previous-state": with(e.NudgeState, -1),

		"escape": c.escape, "quit": func() { c.quitting, c.stopped = true, true },
	}
}

// answers are the verbs that come with text.
func (c *Controller) answers() map[Verb]func(string) error {
	b := c.Bench
	return map[Verb]func(string) error{
		"go-to":      parsed(units.ParseCount, b.Clock.TravelTo),
		"step":       parsed(units.ParsePositive, b.Clock.SetStep),
		"delay":      parsed(units.ParseDelay, b.Clock.SetDelay),
		"rule":       b.Rules.Set,
		"named-rule": func(name string) error { return b.Rules.Set(name + b.World.Rule().Grid().String()) }, // keeps any board
		"board-size": parsed(parseSize, b.Rules.SetBoardSize),
		"soup-size":  parsed(parseSize, b.Soups.SetSize),
		"spawn-rate": parsed(parseTypedRate, b.Soups.SetRate),
		"colour":     parsed(parseColour, func(colour color.RGBA) { c.Colour = &colour }),
		"state":      c.editor.PickState,
		"load":       parsed(FindEntry, b.Load),
		"stamp":      parsed(FindEntry, c.editor.PickUpEntry),
		"classic":    parsed(findClassic, b.Load),
		"classroom":  parsed(FindClassroom, b.Soups.EnterClassroom),
	}
}

func with[T any](run func(T), argument T) func() { return func() { run(argument) } }

// escape backs out of the innermost thing.
func (c *Controller) escape() {
	switch b := c.Bench; {
	case b.Report != nil:
		b.CloseReport()
	case c.editor.Open && !b.Clock.Busy():
		c.editor.BackOut()
	default:
		b.Clock.StopLongStep()
	}
}
