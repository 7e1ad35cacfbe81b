package explorer

import "github.com/gdamore/tcell/v2"

// A drag lasts from the press of a button to its release.
type drag struct {
	button  tcell.ButtonMask // ButtonNone between drags
	gesture gesture
	x, y    int    // where it began
	camera  camera // as it was then
}

type gesture uint8

const (
	ignored gesture = iota
	panning
	drawing
	erasing
	selecting
)

// A clickable is an overlay that takes the mouse.
type clickable interface{ click(a *app, x, y int) }

func (a *app) mouse(event *tcell.EventMouse) {
	x, y := event.Position()
	button := event.Buttons()
	if button == tcell.ButtonNone {
		a.input.drag = drag{}
		a.hover(x, y)
		return
	}
	a.stale = true
	switch {
	case button == tcell.WheelUp:
		a.wheel(1, x, y)
	case button == tcell.WheelDown:
		a.wheel(-1, x, y)
	case button == a.input.drag.button:
		a.continueDrag(x, y)
	default:
		a.notice = notice{}
		a.input.drag = drag{button: button, x: x, y: y, camera: a.camera}
		a.input.drag.gesture = a.beginDrag(button, x, y)
	}
}

// hover carries a stamp along with the pointer.
func (a *app) hover(x, y int) {
	if a.editor.stamp != nil && a.overlay == nil && a.stage().contains(x, y) {
		a.editor.cursor, a.stale = a.viewport().cellAt(x, y), true
	}
}

func (a *app) wheel(levels, x, y int) {
	switch {
	case a.overlay == nil:
		v := a.viewport()
		a.steer(v.zoomedAt(v.zoom.by(levels), v.cellAt(x, y), x, y))
		a.input.drag.gesture = ignored
	case levels > 0:
		a.overlay.press(a, keyUp)
	default:
		a.overlay.press(a, keyDown)
	}
}

func (a *app) beginDrag(button tcell.ButtonMask, x, y int) gesture {
	if target, ok := a.overlay.(clickable); ok && button == tcell.ButtonPrimary {
		target.click(a, x, y)
		return ignored
	}
	switch {
	case a.overlay != nil || !a.stage().contains(x, y):
		return ignored
	case !a.editor.open || button == tcell.ButtonMiddle:
		return panning
	case button == tcell.ButtonPrimary || button == tcell.ButtonSecondary:
		return a.clickInEditor(button == tcell.ButtonPrimary, x, y)
	}
	return ignored
}

func (a *app) clickInEditor(primary bool, x, y int) gesture {
	e, v := &a.editor, a.viewport()
	e.cursor = v.cellAt(x, y)
	switch {
	case e.stamp != nil && primary:
		a.placeStamp()
	case e.stamp != nil:
		e.stamp = nil
	case e.anchor != nil && primary:
		e.dropAnchor()
		return selecting
	case v.zoom < zoomHalfBlocks: // too far out to aim at a cell
		a.steer(v.zoomedAt(zoomSquares, e.cursor, x, y))
	case primary:
		a.stroke(e.cursor, pen, false)
		return drawing
	default:
		a.stroke(e.cursor, eraser, false)
		return erasing
	}
	return ignored
}

func (a *app) continueDrag(x, y int) {
	d, e := a.input.drag, &a.editor
	if d.gesture == panning {
		v := d.camera.on(a.stage())
		a.steer(camera{v.moved(v.centre, (d.x-x)/v.across.characters, (d.y-y)/v.down.characters), v.zoom})
		return
	}
	if d.gesture == ignored || d.camera != a.camera { // as when following
		return
	}
	stage, from := a.stage(), e.cursor
	e.cursor = a.viewport().cellAt(x, max(stage.y, min(y, stage.y+stage.height-1)))
	switch d.gesture {
	case drawing:
		a.stroke(from, pen, true)
	case erasing:
		a.stroke(from, eraser, true)
	}
}
