package web

import (
	"cmp"
	"image/color"
	"math"

	"github.com/life/life/cmd/life/internal/workbench"
	"github.com/life/life/formats/picture"
	"github.com/life/life/hashlife"
)

// look is the choices about the picture that resetting takes back.
type look struct {
	colour    *color.RGBA // of live cells; nil for the rule's own
	grid      bool
	dots      bool
	following bool
}

func defaultLook() look { return look{grid: true} }

// A view is where the user is looking, and how.
type view struct {
	look
	bench     *workbench.Bench
	stage     stage
	camera    camera
	home      func() camera // works it out for the stage as it is now
	steered   bool          // since it was last home
	gliding   bool          // towards what it follows
	firstZoom *Zoom         // asked for on the command line, until a pattern has used it
	pointer   *[2]float64   // where the mouse is, if it is over the stage
}

func (s *view) viewport() viewport { return viewport{s.camera, s.stage} }

func (s *view) palette() picture.Palette { return workbench.Palette(s.bench.World.Rule(), s.colour) }

func (s *view) resetSettings() {
	s.look, s.camera.zoom = defaultLook(), s.home().zoom
	s.bench.ResetSettings()
}

// resize keeps a view that is home so, and any other about its middle.
func (s *view) resize(to stage) {
	if s.stage = to; !s.steered && !s.following {
		s.camera = s.home()
	}
}

// begin frames a new world: the whole board if every cell of it can be told apart, and otherwise the pattern.
func (s *view) begin(margin int) {
	board, bounded := s.bench.World.BoardBox()
	now, zoom := s.bench.World.Now, s.firstZoom
	empty, box := now.Empty(), now.Box
	s.home = func() camera {
		c := framing(board, s.stage, zoomFitting)
		switch {
		case bounded && c.zoom >= 0:
		case empty:
			c = origin()
		case margin == 0: // a soup that was made to fill the stage
			c = framing(box, s.stage, zoomFitting)
		default:
			c = framing(box.Grow(int64(margin)), s.stage.times(0.94), zoomFitting)
		}
		c.zoom = *cmp.Or(zoom, &c.zoom)
		return c
	}
	s.camera, s.steered, s.firstZoom = s.home(), false, nil
}

func (s stage) times(share float64) stage { return stage{s.width * share, s.height * share} }

// setHome frames a box, now and whenever the user goes home.
func (s *view) setHome(box hashlife.Rect) {
	s.home = func() camera { return framing(box, s.stage, zoomFitting) }
	s.camera, s.steered = s.home(), false
}

// steer hands the camera to the user.
func (s *view) steer(c camera) { s.camera, s.following, s.steered = c, false, true }

func (s *view) goHome() {
	s.steer(s.home())
	s.steered = false
}

// fit frames all that there is now.
func (s *view) fit() {
	if now := s.bench.World.Now; now.Empty() {
		s.goHome()
	} else {
		s.steer(framing(now.Box.Grow(2), s.stage.times(0.94), zoomFitting))
	}
}

// zoomAt zooms by so many powers of two, and by more from far away, where there are many to cross.
func (s *view) zoomAt(levels, x, y float64) {
	const hurryFrom = 16
	zoom := s.camera.zoom
	s.steer(s.viewport().zoomedAt(zoom+Zoom(levels)*max(1, -zoom/hurryFrom), x, y))
}

// zoomBy zooms about the middle of the stage, or in the editor about the cursor.
func (s *view) zoomBy(levels float64) {
	v := s.viewport()
	x, y := v.width/2, v.height/2
	if e := &s.bench.Editor; e.Open && v.shows(workbench.CellBox(e.Cursor)) {
		x, y = v.place(workbench.CellBox(e.Cursor)).middle()
	}
	s.zoomAt(levels, x, y)
}

// toggleFollow follows everything, or with letGo all but the ships that fly off, unless it does so already.
func (s *view) toggleFollow(letGo bool) {
	s.following = !s.following || s.bench.Aids.LetGo != letGo
	s.bench.Aids.LetGo, s.gliding, s.steered = letGo, true, true
}

// follow keeps the cells in sight, and reports whether the camera is still on its way. It lets
// the pattern wobble a little, or an oscillator would shake the whole screen.
func (s *view) follow() (moving bool) {
	if !s.following || s.bench.World.Now.Empty() {
		return false
	}
	const roomy, wobble, arrived, pace = 0.75, 0.1, 0.005, 0.06
	box, v := s.bench.Focus(), s.viewport()
	target := framing(box, s.stage.times(roomy), max(v.zoom, zoomEditing))
	x, y := v.place(box).middle()
	dx, dy, dz := x-v.width/2, y-v.height/2, target.zoom-v.zoom
	distance := max(math.Abs(dx)/v.width, math.Abs(dy)/v.height, math.Abs(float64(dz))/4)
	switch s.gliding = distance > wobble || s.gliding && distance > arrived; {
	case !v.shows(box) || dz > 4:
		s.camera, s.gliding = target, false
	case s.gliding:
		s.camera = camera{v.panned(dx*pace, dy*pace).centre, v.zoom + dz*pace}
	}
	return s.gliding
}

// comeClose zooms in, if a cell is smaller than so many pixels.
func (s *view) comeClose(leastCell float64) {
	if s.camera.cellSize() < leastCell {
		s.steer(camera{s.camera.centre, zoomEditing})
	}
}

// enterEditor zooms in far enough to aim at a cell.
func (s *view) enterEditor() {
	s.steer(s.camera)
	s.comeClose(math.Exp2(float64(zoomAiming)))
	s.bench.Editor.Enter(s.camera.middle())
}

// moveCursor moves by a cell, or by a few pixels if that is more, and scrolls at the edge.
func (s *view) moveCursor(dx, dy float64) {
	e, v := &s.bench.Editor, s.viewport()
	inSight, stride := v.shows(workbench.CellBox(e.Cursor)), max(float64(zoomAiming-v.zoom), 0)
	if e.Tool != workbench.NoTool {
		stride = 0
	}
	move := hashlife.Point{X: scaled(dx, stride), Y: scaled(dy, stride)}
	switch e.Cursor, s.pointer = e.Cursor.Add(move), nil; {
	case v.shows(workbench.CellBox(e.Cursor)):
	case inSight:
		s.steer(camera{v.centre.Add(shifted(move, subcell)), v.zoom})
	default:
		s.steer(centredOn(workbench.CellBox(e.Cursor), v.zoom))
	}
	if e.Tool != workbench.NoTool {
		e.Stroke(e.Cursor, e.Tool, true)
	}
}
