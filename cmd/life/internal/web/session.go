package web

import (
	"context"
	"image/color"

	"github.com/life/life/cmd/life/internal/control"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/cmd/life/internal/workbench"
	"github.com/life/life/formats/picture"
	"github.com/life/life/hashlife"
)

const (
	// frameRate is twice the screen's, so that none of its frames goes without an update.
	frameRate = 120
	// longestBacklog bounds the input that waits for a task. More is dropped.
	longestBacklog = 4096
)

// A session is the [control.Frontend] for the page that is open, if one is. It outlives pages, so they hold nothing to lose.
type session struct {
	ctl    *control.Controller
	bench  *workbench.Bench
	editor *workbench.Editor
	// The page's own verbs. Adjustments change only what the user sees, and so leave a notice standing.
	adjustments, commands map[control.Verb]func(input)

	page         *page         // nil while none is connected
	stage        control.Stage // a guess, until a page has told its own
	pointer      *[2]float64   // where the mouse is, if it is over the stage
	cells, stamp layer
	notice       notice
	dismissed    *hashlife.Pattern   // whose end the user has heard enough of
	copied       string              // for the page to put on the clipboard
	rescued      []workbench.Rescued // as last listed, the newest first
}

func newSession(ctx context.Context, o control.Options) *session {
	s := &session{stage: control.Stage{Width: 1280, Height: 720}}
	s.ctl = control.New(ctx, s, control.Traits{Zooms: Zooms, Grid: true, FrameRate: frameRate, CanDraw: func() bool { return s.page.ready() }}, o)
	s.bench, s.editor = s.ctl.Bench, &s.ctl.Bench.Editor
	s.defineVerbs()
	if s.ctl.Begun && len(s.bench.Rescued()) > 0 {
		s.ctl.Say("An unsaved drawing was rescued last time. The start menu offers it.")
	}
	return s
}

// inTurn has the loop make a call once earlier input has had its effect, and waits for that.
func (s *session) inTurn(ctx context.Context, call func()) error {
	done := make(chan struct{})
	s.ctl.Call(func() {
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
	if s.ctl.Queued() < longestBacklog {
		s.ctl.Stale = true
		s.ctl.Queue(call)
	}
}

// onScreen returns the camera that the scene is placed by. One that follows is already where the
// next sheet will be, so the screen stays with the sheet that it has.
func (s *session) onScreen() control.Camera {
	shown := s.cells.shown
	if shown == nil {
		return s.ctl.Camera()
	}
	if !s.ctl.Following || shown.subject.Pattern == s.bench.World.Now.Pattern {
		shown.seen = s.ctl.Pose
	}
	return control.Camera{Pose: shown.seen, Stage: s.stage}
}

func (s *session) Stage() control.Stage { return s.stage }

func (s *session) HoldsTime() bool { return s.page == nil || s.page.holding }

// Draw sends the page what has changed.
func (s *session) Draw() {
	s.cells.want(s, sheetSpec{subject: s.ctl.Subject(), palette: s.ctl.Palette()}, s.bench.World.Now.Box)
	s.stamp.want(s, s.stampSpec(), s.editor.StampBox())
	var sheets [][]byte
	if !s.page.drawing {
		sheets = append(s.cells.release(), s.stamp.release()...)
		s.page.drawing = len(sheets) > 0
	}
	s.send(s.page, sheets, s.state())
	s.copied = ""
}

func (s *session) stampSpec() sheetSpec {
	if s.editor.Stamp == nil {
		return sheetSpec{}
	}
	palette := picture.RulePalette(s.editor.Stamp.Rule())
	if s.editor.Stamp.Rule().HasSpecies() {
		palette.First = color.RGBA{0xff, 0xff, 0xff, 0xff}
	}
	return sheetSpec{subject: workbench.Subject{Pattern: s.editor.Stamp}, at: s.editor.Cursor, palette: palette}
}

func (s *session) Tell(n workbench.Notice) {
	s.notice = newNotice(n, s.notice.ID+1)
	if n.Tone == workbench.Failure && s.page != nil {
		s.page.refusal = refusal{s.page.acting, s.notice.Text}
	}
}

// Room gives cells of a size that can be told apart from the back of a room.
func (s *session) Room() units.Size {
	const soupCell = 8
	return units.Size{Width: int64(s.stage.Width / soupCell), Height: int64(s.stage.Height / soupCell)}
}

func (s *session) Share(text string) { s.copied = text }
