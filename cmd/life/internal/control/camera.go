package control

import (
	"github.com/life/life/hashlife"
)

// A Zoom is a scale: a cell is 2^Zoom of the front end's units wide, which are columns or pixels.
type Zoom float64

// Zooms are the scales at which a front end's cells become large enough for something.
type Zooms struct {
	Unit      string // what the screen is measured in
	Nearest   Zoom
	EveryCell Zoom // the furthest at which every cell can be told apart
	Clickable Zoom // the furthest at which a click draws
	Editable  Zoom // the furthest at which the editor opens
	Taught    Zoom // the furthest with room for the marks of a lesson
	Numbered  Zoom // and for its numbers
	Close     Zoom // where the camera goes if it is too far out for one of those
	Fitting   Zoom // the nearest that fitting a pattern goes
	Slack     Zoom // the most that framing gives up to make cells a whole size
}

// Furthest is the smallest scale.
const Furthest Zoom = -1 << 16

// A Pose is a place and a scale. Its numbers are never changed in place, so poses that are == show the same.
type Pose struct {
	Centre hashlife.Point // in units of the Camera's choosing
	Zoom   Zoom
}

// At returns the same place at another scale.
func (p Pose) At(zoom Zoom) Pose { return Pose{p.Centre, zoom} }

// A Camera maps between cells and the stage, at one pose. Its x and y are in the front end's units.
type Camera interface {
	CellAt(x, y float64) hashlife.Point
	// Middle returns the cell in the middle of the stage.
	Middle() hashlife.Point
	Shows(box hashlife.Rect) bool
	// InSight returns the cells on the stage.
	InSight() hashlife.Rect

	CentredOn(cell hashlife.Point) Pose
	// ZoomedAt keeps a point of the stage where it is.
	ZoomedAt(zoom Zoom, x, y float64) Pose
	// Framing returns the nearest pose, no nearer than limit, that shows a box with a margin of so many cells.
	Framing(box hashlife.Rect, margin int, limit Zoom) Pose
	// Following returns the next frame's pose for keeping a box in sight, and whether it is still on its way. Unless
	// it is gliding there already, it lets the box wobble a little, or an oscillator would shake the whole screen.
	// In the last frame the box was at before, which is empty if there was none.
	Following(box, before hashlife.Rect, gliding bool) (_ Pose, stillGliding bool)
	// CursorStep returns how far an arrow moves the cursor, which is one cell if fine, and the pose that scrolls along.
	CursorStep(dx, dy float64, fine bool) (hashlife.Point, Pose)
}
