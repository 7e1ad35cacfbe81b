package web

import "github.com/life/life/cmd/life/internal/workbench"

// A stroke is a drag in the editor. The zero stroke is none.
type stroke struct {
	tool      workbench.Tool
	selecting bool
	camera    camera // as it was at the last point
}

// press begins a stroke with the main button, or the other one.
func (s *session) press(x, y float64, main bool) {
	e, v := s.editor, s.view.viewport()
	if s.stroke = (stroke{}); !e.Open {
		return
	}
	switch e.Cursor = v.cellAt(x, y); {
	case e.Stamp != nil && main:
		e.Apply()
	case e.Stamp != nil:
		e.Stamp = nil
	case e.Anchor != nil && main:
		e.Select()
		s.stroke = stroke{selecting: true}
	case v.zoom < zoomAiming-zoomSlack:
		s.view.steer(v.zoomedAt(zoomEditing, x, y))
	default:
		s.stroke = stroke{tool: workbench.Pen, camera: v.camera}
		if !main || e.Tool == workbench.Eraser {
			s.stroke.tool = workbench.Eraser
		}
		e.Stroke(e.Cursor, s.stroke.tool, false)
	}
}

// point follows the pointer: a stroke goes on, and the cursor or the stamp goes along.
func (s *session) point(x, y float64) {
	e, v := s.editor, s.view.viewport()
	s.view.pointer = &[2]float64{x, y}
	from, to := e.Cursor, v.cellAt(x, y)
	if !e.Open || s.bench.Task != nil || e.Anchor != nil && !s.stroke.selecting || to.Equal(from) {
		return
	}
	if e.Cursor = to; s.stroke.tool == workbench.NoTool {
		return
	}
	// If the camera or a key has moved things, the last point may be any distance away.
	if s.stroke.camera != v.camera || !v.shows(workbench.CellBox(from)) {
		from, s.stroke.camera = to, v.camera
	}
	e.Stroke(from, s.stroke.tool, true)
}
