package explorer

import (
	"time"

	"github.com/life/life/formats/picture"
	"github.com/life/life/hashlife"
)

// captureWait is how long a frame waits for its pixels before making do with the last ones.
const captureWait = 25 * time.Millisecond

// A shot is everything that decides which pixels are on the screen.
type shot struct {
	pattern *hashlife.Pattern
	camera  camera
	area    rect
	stamp   *hashlife.Pattern // floats above the pattern, or nil
	stampAt hashlife.Point
}

// A scene is a shot with its pixels.
type scene struct {
	shot
	style        picture.Style
	cells, ghost *picture.Frame
}

// capture costs the pixels, and the nodes in sight that no earlier capture has seen.
func (s shot) capture(t theme) *scene {
	// Braille has the most pixels, but half blocks can shade each of theirs.
	style, scale := picture.Blocks, max(-s.camera.zoom, 0)
	if t.unicode && s.camera.zoom == zoomBraille {
		style, scale = picture.Braille, scale-1
	}
	v := s.camera.on(s.area)
	window := hashlife.Window{Corner: v.cellAt(s.area.x, s.area.y), Scale: hashlife.Level(scale)}
	window.Width, window.Height = v.across.tiles()+1, v.down.tiles()+1
	if s.camera.zoom < zoomSquares {
		across, down := style.Pixels()
		window.Width, window.Height = across*s.area.width, down*s.area.height
	}
	result := &scene{shot: s, style: style, cells: picture.Capture(s.pattern, window)}
	if s.stamp != nil {
		result.ghost = picture.Capture(s.stamp.Shift(s.stampAt), window)
	}
	return result
}

// scenery captures scenes away from the loop, one at a time.
type scenery struct {
	last *scene
	late bool // a capture has outlasted its frame
}

// scene returns the pixels of a shot or, if they are slow to come, the latest
// there are, which may be nil. The screen is drawn again when they arrive.
func (s *scenery) scene(a *app, wanted shot) *scene {
	if s.late || s.last != nil && s.last.shot == wanted {
		return s.last
	}
	onTime, missed, t := make(chan *scene), make(chan struct{}), a.theme
	a.spawn(func() func() {
		result := wanted.capture(t)
		select {
		case onTime <- result:
			return nil
		case <-missed:
			return func() { s.last, s.late = result, false }
		}
	})
	select {
	case s.last = <-onTime:
	case <-time.After(captureWait):
		s.late = true
		close(missed)
	}
	return s.last
}
