package web

import (
	"context"
	"image/color"
	"time"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/cmd/life/internal/workbench"
	"github.com/life/life/formats/picture"
	"github.com/life/life/hashlife"
)

const (
	// frameTime is the least time between two updates: half a frame, so that no frame goes without.
	frameTime = time.Second / 120
	// longestBacklog bounds the input that waits for a task. More is dropped.
	longestBacklog = 4096
)

// A session joins a workbench to the page that is open, if one is. It outlives pages, so they hold nothing to lose.
type session struct {
	bench  *workbench.Bench
	editor *workbench.Editor
	view   view
	stroke stroke

	page         *page // nil while none is connected
	cells, stamp layer
	notice       notice
	dismissed    *hashlife.Pattern   // whose end the user has heard enough of
	copied       string              // for the page to put on the clipboard
	rescued      []workbench.Rescued // as last listed, the newest first
	begun        bool                // a world has been chosen, so that a page need not begin with the menu

	calls    chan func() // from the goroutines that serve requests
	ended    chan struct{}
	backlog  []func() // input that waits for a task
	stale    bool     // the page no longer shows the state
	quitting bool     // the user has asked to
}

func newSession(ctx context.Context, o Options) *session {
	s := &session{calls: make(chan func()), ended: make(chan struct{}), begun: o.Source != nil || o.SpawnRate > 0}
	s.view = view{camera: origin(), home: origin, stage: defaultStage, firstZoom: o.Zoom, look: defaultLook()}
	s.view.following = o.Follow
	s.bench = workbench.New(ctx, s, o.Options)
	s.editor, s.view.bench = &s.bench.Editor, s.bench
	if !s.begun && !o.Paused {
		s.bench.Clock.Motion = workbench.Halted // or the empty world would be said to have died out
	}
	if s.begun && len(s.bench.Rescued()) > 0 {
		s.say("An unsaved drawing was rescued last time. The start menu offers it.")
	}
	return s
}

// loop sleeps until something happens: with nothing running, no timer is set.
func (s *session) loop(ctx context.Context) error {
	var nextFrame time.Time
	var frameDue <-chan time.Time
	for !s.quitting {
		s.bench.Clock.Tick(s.page == nil || s.page.holding)
		if s.stale && s.page.ready() && frameDue == nil {
			frameDue = time.After(time.Until(nextFrame))
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case call := <-s.calls:
			call()
		case call := <-s.bench.Posted:
			call()
			s.replayBacklog()
			s.stale = true
		case <-frameDue:
			if frameDue, nextFrame = nil, time.Now().Add(frameTime); s.page.ready() {
				s.update()
			}
		}
	}
	return nil
}

// call has the loop make a call, and reports whether it still runs.
func (s *session) call(call func()) bool {
	select {
	case s.calls <- call:
		return true
	case <-s.ended:
		return false
	}
}

// inTurn has the loop make a call once earlier input has had its effect, and waits for that.
func (s *session) inTurn(ctx context.Context, call func()) error {
	done := make(chan struct{})
	s.call(func() {
		s.queue(func() {
			if ctx.Err() == nil {
				call()
				close(done)
			}
		})
	})
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (s *session) queue(call func()) {
	if len(s.backlog) < longestBacklog {
		s.backlog = append(s.backlog, call)
	}
	s.replayBacklog()
}

func (s *session) replayBacklog() {
	for s.bench.Task == nil && !s.quitting && len(s.backlog) > 0 {
		next := s.backlog[0]
		s.backlog, s.stale = s.backlog[1:], true
		next()
	}
}

// update sends the page what has changed.
func (s *session) update() {
	s.stale = s.view.follow()
	subject := s.bench.Subject()
	if s.view.camera.cellSize() < leastTaughtCell {
		subject = subject.Untaught()
	}
	s.cells.want(s, shot{subject: subject, palette: s.view.palette()}, s.bench.World.Now.Box)
	s.stamp.want(s, s.stampShot(), s.editor.StampBox())
	var u update
	if !s.page.drawing {
		u.sheets = append(s.cells.release(), s.stamp.release()...)
		s.page.drawing = len(u.sheets) > 0
	}
	u.state, s.copied = s.state(), ""
	s.page.send(u)
}

func (s *session) stampShot() shot {
	if s.editor.Stamp == nil {
		return shot{}
	}
	palette := picture.RulePalette(s.editor.Stamp.Rule())
	if !workbench.HasStates(s.editor.Stamp.Rule()) {
		palette.First = color.RGBA{0xff, 0xff, 0xff, 0xff}
	}
	return shot{subject: workbench.Subject{Pattern: s.editor.Stamp}, at: s.editor.Cursor, palette: palette}
}

// end tells the page that the server has stopped.
func (s *session) end() {
	close(s.ended)
	if s.page != nil {
		s.page.sayGoodbye()
	}
}

// The rest make session a [workbench.View].

func (s *session) Tell(n workbench.Notice) { s.notice = newNotice(n, s.notice.ID+1) }

func (s *session) say(text string) { s.Tell(workbench.Notice{Text: text}) }

// Room gives cells of a size that can be told apart from the back of a room.
func (s *session) Room() units.Size {
	const soupCell = 8
	return units.Size{Width: int64(s.view.stage.width / soupCell), Height: int64(s.view.stage.height / soupCell)}
}

func (s *session) ShowWorld(margin int) {
	s.view.begin(margin)
	s.editor.Cursor, s.begun = s.view.camera.middle(), true
}

func (s *session) ShowBoard() {
	if box, ok := s.bench.World.BoardBox(); ok {
		s.view.setHome(box)
	}
}

// ShowStamp zooms out if the stamp is too large for the screen.
func (s *session) ShowStamp() {
	if !s.editor.Open {
		s.view.enterEditor()
	}
	box := s.editor.StampBox()
	if c := framing(box, s.view.stage, s.view.camera.zoom); c.zoom < s.view.camera.zoom-zoomSlack {
		if s.view.steer(c); s.bench.World.Now.Empty() {
			s.view.setHome(box)
		}
	}
}

func (s *session) Share(rle []byte) { s.copied = string(rle) }
