package web

import (
	"cmp"
	"strconv"

	"github.com/life/life/cmd/life/internal/control"
	"github.com/life/life/cmd/life/internal/workbench"
)

// An input is a message from the page.
type input struct {
	Number int          `json:"number"` // counts them
	Do     control.Verb `json:"do"`
	Text   string       `json:"text"`
	X      float64      `json:"x"` // in pixels of the stage
	Y      float64      `json:"y"`
	Amount float64      `json:"amount"`

	from *page // which may have gone by the time that the input has its turn
}

// widestStage bounds all distances in an input.
const widestStage = 1 << 14

func within(x, limit float64) float64 { return max(-limit, min(x, limit)) }

// receive handles an input now, or queues it behind the task under way.
func (s *session) receive(in input) {
	p := in.from
	if p != s.page {
		return
	}
	in.X, in.Y, in.Amount = within(in.X, widestStage), within(in.Y, widestStage), within(in.Amount, 64)
	adjust := s.adjustments[in.Do]
	viewOnly, slowTask := adjust != nil || s.ctl.ViewOnly(in.Do), s.bench.Task.Slow()
	handled := func() { p.handled, s.ctl.Stale = max(p.handled, in.Number), true }
	act := func() {
		if !viewOnly {
			s.notice.Text, p.acting = "", in.Number
		}
		if adjust != nil {
			adjust(in)
		} else if command := s.commands[in.Do]; command != nil {
			command(in)
		} else {
			s.ctl.Fail(s.ctl.Do(in.Do, in.Text))
		}
	}
	switch {
	case in.Do == "drawn":
		p.drawing, s.ctl.Stale = false, s.ctl.Stale || s.cells.next != nil || s.stamp.next != nil
	case slowTask && (in.Do == "escape" || in.Do == "stop"):
		s.ctl.CancelTask()
		handled()
	case viewOnly && (slowTask || in.Do == "resize"):
		act()
		s.ctl.Stale = true
		s.queue(handled)
	default:
		s.queue(act)
		s.queue(handled) // after any task that it starts
	}
}

func (s *session) defineVerbs() {
	c := s.ctl
	s.adjustments = map[control.Verb]func(input){
		"resize": func(in input) {
			s.stage, in.from.sized = control.Stage{Width: max(in.X, 1), Height: max(in.Y, 1)}, true
			c.Resized()
		},
		"hold": func(in input) {
			in.from.holding = in.Amount > 0
			if in.from.holding { // it may be the start menu
				s.rescued = s.bench.Rescued()
			}
		},
		"expire": func(in input) {
			if in.Text == strconv.Itoa(s.notice.ID) {
				s.notice.Text = ""
			}
		},
		"point": func(in input) {
			s.pointer = &[2]float64{in.X, in.Y}
			c.Point(in.X, in.Y)
		},
		"unpoint": func(input) { s.pointer = nil },
		"release": func(input) { c.Release() },
		"pan":     func(in input) { c.Steer(c.Pose.Panned(in.X, in.Y)) },
		"zoom":    func(in input) { c.ZoomBy(s.hurried(in.Amount)) },
		"zoom-at": func(in input) { c.ZoomAt(s.hurried(in.Amount), in.X, in.Y) },
	}
	s.commands = map[control.Verb]func(input){
		"cursor": func(in input) {
			s.pointer = nil
			c.MoveCursor(in.X, in.Y)
		},
		"press":       func(in input) { c.Press(in.X, in.Y, true, cmp.Or(s.editor.Tool, workbench.Pen)) },
		"press-other": func(in input) { c.Press(in.X, in.Y, false, workbench.Eraser) },
		"recover":     func(input) { s.newestRescued(s.bench.Recover) },
		"discard":     func(input) { s.newestRescued(s.bench.Discard) },
		"dismiss":     func(input) { s.dismissed = s.bench.World.Now.Pattern },
	}
}

func (s *session) newestRescued(use func(path string)) {
	if len(s.rescued) > 0 {
		use(s.rescued[0].Path)
		s.rescued = s.bench.Rescued()
	}
}
