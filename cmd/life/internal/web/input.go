package web

import (
	"errors"
	"fmt"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"github.com/life/life/catalog"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/cmd/life/internal/workbench"
	"github.com/life/life/hashlife"
)

// An input is a message from the page.
type input struct {
	Number int     `json:"number"` // counts them
	Do     verb    `json:"do"`
	Text   string  `json:"text"`
	X      float64 `json:"x"` // in pixels of the stage
	Y      float64 `json:"y"`
	Amount float64 `json:"amount"`
}

// A verb names what an input asks for.
type verb string

// widestStage bounds all distances in an input.
const widestStage = 1 << 14

func within(x, limit float64) float64 { return max(-limit, min(x, limit)) }

// receive handles an input now, or queues it behind the task in hand.
func (s *session) receive(p *page, in input) {
	if p != s.page {
		return
	}
	in.X, in.Y, in.Amount = within(in.X, widestStage), within(in.Y, widestStage), within(in.Amount, 64)
	handled := func() { p.handled, s.stale = max(p.handled, in.Number), true }
	slowTask := s.bench.Task.Slow()
	switch look, looks := s.looks(in)[in.Do]; {
	case in.Do == "drawn":
		p.drawing, s.stale = false, s.stale || s.cells.next != nil || s.stamp.next != nil
	case slowTask && (in.Do == "escape" || in.Do == "stop"):
		s.backlog = nil
		s.bench.CancelTask()
		handled()
	case looks && (slowTask || in.Do == "resize"):
		look()
		handled()
	case looks:
		s.queue(func() { look(); handled() })
	default:
		s.queue(func() {
			s.notice.Text = ""
			if err := s.act(in); err != nil {
				s.Tell(workbench.Notice{Text: err.Error(), Tone: workbench.Failure})
			}
			handled()
		})
	}
}

// looks are the inputs that change only what the user sees, and so leave a notice standing.
func (s *session) looks(in input) map[verb]func() {
	v, p, aids := &s.view, s.page, &s.bench.Aids
	toggle := func(setting *bool) func() { return func() { *setting = !*setting } }
	return map[verb]func(){
		"resize": func() {
			v.resize(stage{max(in.X, 1), max(in.Y, 1)})
			p.sized = true
		},
		"hold": func() {
			if p.holding = in.Amount > 0; p.holding { // it may be the start menu
				s.rescued = s.bench.Rescued()
			}
		},
		"expire": func() {
			if in.Text == strconv.Itoa(s.notice.ID) {
				s.notice.Text = ""
			}
		},
		"pan":     func() { v.steer(v.camera.panned(in.X, in.Y)) },
		"zoom":    func() { v.zoomBy(in.Amount) },
		"zoom-at": func() { v.zoomAt(in.Amount, in.X, in.Y) },
		"point":   func() { s.point(in.X, in.Y) },
		"unpoint": func() { v.pointer = nil },
		"release": func() { s.stroke = stroke{} },
		"home":    v.goHome,
		"fit":     v.fit,

		"follow": func() { v.toggleFollow(false) }, "follow-core": func() { v.toggleFollow(true) },
		"grid": toggle(&v.grid), "dots": toggle(&v.dots),
		"ages": toggle(&aids.Ages), "trails": toggle(&aids.Trails), "graph": toggle(&aids.Graph), "teach": s.toggleTeaching,
	}
}

// worldChoices pick a world to watch. The terminal's editor has no keys for them, but the page's buttons are always there.
var worldChoices = []verb{"load", "classic", "classroom", "soup", "soup-size"}

// act carries out any other input.
func (s *session) act(in input) error {
	if slices.Contains(worldChoices, in.Do) {
		s.editor.Leave()
	}
	if do, ok := s.commands(in)[in.Do]; ok {
		do()
		return nil
	}
	if answer, ok := s.answers()[in.Do]; ok {
		return answer(strings.TrimSpace(in.Text))
	}
	return fmt.Errorf("the page asked for %q, which this server does not know", in.Do)
}

// commands are the inputs that cannot be wrong.
func (s *session) commands(in input) map[verb]func() {
	b, c, e, v := s.bench, &s.bench.Clock, s.editor, &s.view
	inEditor := func(do func()) func() {
		return func() {
			if !e.Open {
				v.enterEditor()
			}
			do()
		}
	}
	hold := func(t workbench.Tool) func() { return inEditor(func() { e.EmptyHands(); e.Tool = t }) }
	orient := func(o hashlife.Orientation) func() { return func() { e.OrientStamp(o) } }
	return map[verb]func(){
		"run": c.TogglePause, "stop": c.StopLongStep, "forward": c.StepForward, "back": c.StepBack, "restart": b.Restart,
		"slower": c.Slower, "faster": c.Faster, "halve": c.HalveStep, "double": c.DoubleStep,

		"identify": b.Identify, "census": b.Census, "close-report": b.CloseReport, "reset": v.resetSettings,

		"soup": b.NewSoup, "sparser": func() { b.NudgeSpawnRate(-1) }, "denser": func() { b.NudgeSpawnRate(1) },
		"neighbourhood": b.ToggleNeighbourhood, "board": b.ToggleBoard, "conflict": b.ToggleConflict,
		"blank": func() { b.Blank(); v.enterEditor() }, "clear": b.Clear, "undo": b.Undo, "redo": b.Redo,
		"recover": func() { s.newestRescued(b.Recover) }, "discard": func() { s.newestRescued(b.Discard) },

		"edit": inEditor(func() {}), "leave": e.Leave, "apply": inEditor(e.Apply), "cursor": inEditor(func() { v.moveCursor(in.X, in.Y) }),
		"pen": inEditor(func() { e.ToggleTool(workbench.Pen) }), "erase": inEditor(e.Erase),
		"hold-pen": hold(workbench.NoTool), "hold-eraser": hold(workbench.Eraser),
		"select": inEditor(e.ToggleSelection), "select-all": inEditor(e.SelectAll),
		"copy": func() { e.Copy(false) }, "cut": func() { e.Copy(true) }, "paste": inEditor(e.Paste),
		"turn": orient(hashlife.Rotate90), "mirror": orient(hashlife.FlipX), "flip": orient(hashlife.FlipY),
		"next-state": func() { e.NudgeState(1) }, "previous-state": func() { e.NudgeState(-1) },
		"press": func() { s.press(in.X, in.Y, true) }, "press-other": func() { s.press(in.X, in.Y, false) },

		"escape": s.escape, "dismiss": func() { s.dismissed = s.bench.World.Now.Pattern }, "quit": func() { s.quitting = true },
	}
}

// answers are the inputs that come with text.
func (s *session) answers() map[verb]func(string) error {
	b, c := s.bench, &s.bench.Clock
	return map[verb]func(string) error{
		"go-to":      workbench.Parsed(units.ParseCount, c.TravelTo),
		"step":       workbench.Parsed(units.ParsePositive, c.SetStep),
		"delay":      workbench.Parsed(units.ParseDelay, c.SetDelay),
		"rule":       b.SetRule,
		"named-rule": b.SetRuleOnBoard,
		"board-size": workbench.Parsed(workbench.ParseSize, b.SetBoardSize),
		"soup-size":  workbench.Parsed(workbench.ParseSize, b.SetSoupSize),
		"spawn-rate": workbench.Parsed(workbench.ParseTypedRate, b.SetSpawnRate),
		"colour":     workbench.Parsed(workbench.ParseColour, func(c color.RGBA) { s.view.colour = &c }),
		"state":      s.editor.PickState,
		"load":       workbench.Parsed(findEntry, b.Load),
		"stamp":      workbench.Parsed(findEntry, s.editor.PickUpEntry),
		"classic":    workbench.Parsed(nth(workbench.Classics), b.Load),
		"classroom":  workbench.Parsed(nth(workbench.Classrooms), b.EnterClassroom),
	}
}

// findEntry looks in the catalog only: no name from the page ever reaches the file system.
func findEntry(name string) (catalog.Entry, error) {
	entry, ok := catalog.Lookup(name)
	if !ok {
		return entry, fmt.Errorf("the catalog has no %q", name)
	}
	return entry, nil
}

// nth returns a function that reads a place, from 1, in a list.
func nth[T any](list func() []T) func(string) (T, error) {
	return func(text string) (item T, err error) {
		all := list()
		if n, _ := strconv.Atoi(text); n >= 1 && n <= len(all) {
			return all[n-1], nil
		}
		return item, errors.New("there is no such choice")
	}
}

func (s *session) newestRescued(use func(path string)) {
	if len(s.rescued) > 0 {
		use(s.rescued[0].Path)
		s.rescued = s.bench.Rescued()
	}
}

// escape backs out of the innermost thing.
func (s *session) escape() {
	switch {
	case s.bench.Report != nil:
		s.bench.CloseReport()
	case s.editor.Open && !s.bench.Clock.Busy():
		s.editor.BackOut()
	default:
		s.bench.Clock.StopLongStep()
	}
}

// toggleTeaching zooms in far enough for a cell to hold a number.
func (s *session) toggleTeaching() {
	const leastNumberedCell = 11
	if s.bench.Aids.Teaching = !s.bench.Aids.Teaching; s.bench.Aids.Teaching {
		s.view.comeClose(leastNumberedCell)
	}
}
