package control

import (
	"github.com/life/life/cmd/life/internal/workbench"
)

// A stroke is a drag in the editor. The zero stroke is none.
type stroke struct {
	tool      workbench.Tool
	selecting bool
	pose      Pose // as it was at the last point
}

// enterEditor zooms in far enough to aim at a cell, and puts the cursor in the middle.
func (c *Controller) enterEditor() {
	c.Steer(c.Pose)
	c.comeClose(c.traits.Zooms.Editable)
	c.editor.Enter(c.Pose.Middle())
}

// openEditor is enterEditor, unless the editor is open.
func (c *Controller) openEditor() {
	if !c.editor.Open {
		c.enterEditor()
	}
}

// MoveCursor moves as an arrow key does, with any tool, and scrolls at the edge.
func (c *Controller) MoveCursor(dx, dy float64) {
	c.openEditor()
	e, camera := c.editor, c.Camera()
	wasInSight := camera.Shows(e.CursorBox())
	step, scrolled := camera.cursorStep(dx, dy, e.Tool != workbench.NoTool)
	e.Cursor = e.Cursor.Add(step)
	switch {
	case camera.Shows(e.CursorBox()):
	case wasInSight:
		c.Steer(scrolled)
	default:
		c.Steer(CentredOn(e.CursorBox(), c.Pose.Zoom))
	}
	if e.Tool != workbench.NoTool {
		e.Stroke(e.Cursor, e.Tool, true)
	}
}

// Press takes a click in the editor. If that begins a stroke, the primary button uses a tool, and the other erases.
// While selecting, only the primary button counts.
func (c *Controller) Press(x, y float64, primary bool, tool workbench.Tool) {
	c.Release()
	e, camera := c.editor, c.Camera()
	if !e.Open || e.Anchor != nil && !primary {
		return
	}
	if !primary {
		tool = workbench.Eraser
	}
	e.Cursor = camera.CellAt(x, y)
	switch {
	case e.Stamp != nil && primary:
		e.Apply()
	case e.Stamp != nil:
		e.Stamp = nil
	case e.Anchor != nil:
		e.Select()
		c.stroke = stroke{selecting: true}
	case c.Pose.Zoom < c.traits.Zooms.Clickable:
		c.Steer(camera.ZoomedAt(c.traits.Zooms.Close, x, y))
	default:
		c.stroke = stroke{tool: tool, pose: c.Pose}
		e.Stroke(e.Cursor, tool, false)
	}
}

// Point follows the pointer: a stroke goes on, and the cursor or the stamp goes along.
func (c *Controller) Point(x, y float64) {
	e, camera := c.editor, c.Camera()
	from, to := e.Cursor, camera.CellAt(x, y)
	if !e.Open || c.Bench.Task != nil || e.Anchor != nil && !c.stroke.selecting || to.Equal(from) {
		return
	}
	e.Cursor = to
	if c.stroke.tool == workbench.NoTool {
		return
	}
	// If the camera or a key has moved things, the last point may be any distance away.
	if c.stroke.pose != c.Pose || camera.InSight(0).Intersect(from.Box(oneCell)).Empty() {
		from, c.stroke.pose = to, c.Pose
	}
	e.Stroke(from, c.stroke.tool, true)
}

// Stroking reports whether a Press has begun a stroke that has not been released.
func (c *Controller) Stroking() bool { return c.stroke != stroke{} }

// Release ends any stroke.
func (c *Controller) Release() { c.stroke = stroke{} }
