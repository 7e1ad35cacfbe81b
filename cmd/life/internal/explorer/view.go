package explorer

import (
	"cmp"
	"image/color"

	"github.com/life/life/cmd/life/internal/workbench"
	"github.com/life/life/formats/picture"
	"github.com/life/life/hashlife"
)

// look is the choices about the picture that the reset key takes back.
type look struct {
	colour    *color.RGBA // of live cells; nil for the rule's own
	grid      bool
	dots      bool
	bare      bool // the panels are hidden
	following bool
}

// A view is where the user is looking, and how.
type view struct {
	look
	bench     *workbench.Bench
	canvas    *canvas
	camera    camera
	home      func() camera // works it out for the stage as it is now
	firstZoom *Zoom         // asked for on the command line, until a pattern has used it
}

func (s *view) palette() picture.Palette { return workbench.Palette(s.bench.World.Rule(), s.colour) }

func (s *view) resetSettings() {
	s.look, s.camera.zoom = look{}, s.home().zoom
	s.bench.ResetSettings()
}

// begin frames a new world: the whole board if every cell of it can be told apart, and otherwise the pattern.
func (s *view) begin(margin int) {
	board, bounded := s.bench.World.BoardBox()
	now, zoom := s.bench.World.Now, s.firstZoom
	empty, box := now.Empty(), now.Box
	s.home = func() camera {
		c := framing(board, s.stage(), zoomLarge)
		switch {
		case bounded && c.zoom >= zoomBraille:
		case empty:
			c = origin()
		default:
			c = framing(box.Grow(int64(margin)), s.stage(), zoomLarge)
		}
		c.zoom = *cmp.Or(zoom, &c.zoom)
		return c
	}
	s.camera, s.firstZoom = s.home(), nil
}

// setHome frames a box, now and whenever the user goes home.
func (s *view) setHome(box hashlife.Rect) {
	s.home = func() camera { return framing(box, s.stage(), zoomLarge) }
	s.camera = s.home()
}

// stage is the part of the screen that shows the world.
func (s *view) stage() rect {
	all := s.canvas.bounds()
	if s.bare {
		return all
	}
	return rect{0, 1, all.width, max(all.height-3, 0)}
}

func (s *view) viewport() viewport { return s.camera.on(s.stage()) }

// steer hands the camera to the user.
func (s *view) steer(c camera) { s.camera, s.following = c, false }

// pan moves by about a tenth of the screen's height.
func (s *view) pan(dx, dy int) {
	v := s.viewport()
	rows := max(v.area.height/10, 1)
	across, down := max(2*rows/v.across.characters, 1), max(rows/v.down.characters, 1)
	s.steer(camera{v.moved(v.centre, dx*across, dy*down), v.zoom})
}

func (z Zoom) by(levels int) Zoom { return max(zoomFurthest, min(z+Zoom(levels), zoomNearest)) }

// zoomBy zooms about the middle of the screen, or in the editor about the cursor.
func (s *view) zoomBy(levels int) {
	e, v := &s.bench.Editor, s.viewport()
	if cursor := workbench.CellBox(e.Cursor); e.Open && v.shows(cursor) {
		place := v.place(cursor)
		s.steer(v.zoomedAt(v.zoom.by(levels), e.Cursor, place.x, place.y))
		return
	}
	s.steer(camera{v.centre, v.zoom.by(levels)})
}

func (s *view) goHome() { s.steer(s.home()) }

// toggleFollow follows everything, or with letGo all but the ships that fly off, unless it does so already.
func (s *view) toggleFollow(letGo bool) {
	s.following = !s.following || s.bench.Aids.LetGo != letGo
	if s.bench.Aids.LetGo = letGo; s.following && !s.bench.World.Now.Empty() {
		s.camera = framing(s.bench.Focus(), s.stage(), s.followLimit())
	}
}

func (s *view) followLimit() Zoom { return max(s.camera.zoom, zoomSquares) }

// follow keeps the cells in sight. It lets the pattern wobble a little,
// or an oscillator would shake the whole screen.
func (s *view) follow() {
	if !s.following || s.bench.World.Now.Empty() {
		return
	}
	box, v := s.bench.Focus(), s.viewport()
	roomy := framing(box, v.area.centred(v.area.width*2/3, v.area.height*2/3), s.followLimit())
	nearMiddle := v.area.centred(v.area.width/5, v.area.height/4)
	switch {
	case !v.shows(box):
		s.camera = framing(box, v.area, v.zoom)
	case roomy.zoom > v.zoom:
		s.camera = roomy
	case v.place(workbench.CellBox(roomy.centre)).intersect(nearMiddle).empty():
		s.camera = framing(box, v.area, v.zoom)
	}
}

// moveCursor moves by a cell, or by a character if that is more, and scrolls at the edge.
func (s *view) moveCursor(dx, dy int) {
	e, v := &s.bench.Editor, s.viewport()
	inSight := v.shows(workbench.CellBox(e.Cursor))
	if v.zoom == zoomHalfBlocks || e.Tool != workbench.NoTool {
		e.Cursor = e.Cursor.Add(hashlife.Pt(int64(dx), int64(dy)))
	} else {
		e.Cursor = v.moved(e.Cursor, dx, dy)
	}
	switch {
	case v.shows(workbench.CellBox(e.Cursor)):
	case inSight:
		s.steer(camera{v.moved(v.centre, dx, dy), v.zoom})
	default:
		s.steer(camera{e.Cursor, v.zoom})
	}
	if e.Tool != workbench.NoTool {
		e.Stroke(e.Cursor, e.Tool, true)
	}
}

func (s *view) drawCursor(c *canvas, t theme) {
	e, v := &s.bench.Editor, s.viewport()
	if e.Anchor != nil {
		c.each(v.place(e.Selection()).intersect(v.area), func(ch *character) {
			if ch.style = t.marked(ch.style); ch.symbol == '█' {
				ch.symbol = '▓' // lets the mark show through
			}
		})
	}
	place := v.place(workbench.CellBox(e.Cursor))
	if v.zoom < zoomSquares {
		c.caret = place.intersect(v.area)
		return
	}
	style := t.accent
	if s.bench.World.Now.At(e.Cursor) != hashlife.Dead {
		style = style.Reverse(true)
	}
	for x, bracket := range map[int]rune{place.x: '[', place.x + place.width - 1: ']'} {
		c.each(rect{x, place.y, 1, place.height}.intersect(v.area), func(ch *character) { *ch = character{bracket, style} })
	}
}
