package control

import (
	"cmp"

	"github.com/life/life/hashlife"
)

// Camera returns the one for the stage as it is now.
func (c *Controller) Camera() Camera { return Camera{c.Pose, c.frontend.Stage()} }

// origin is the pose for a world with nothing in it.
func (c *Controller) origin() Pose { return CentredOn(hashlife.Box(0, 0, 1, 1), c.traits.Zooms.Close) }

func (c *Controller) fitting(box hashlife.Rect, margin int) Pose {
	return c.Camera().Framing(box, margin, c.traits.Zooms.Fitting)
}

// setHome moves to a pose, now and whenever the user goes home.
func (c *Controller) setHome(home func() Pose) {
	c.home, c.Pose, c.steered, c.followed = home, home(), false, hashlife.Rect{}
}

// Steer moves the camera for the user, which ends any following.
func (c *Controller) Steer(p Pose) { c.Pose, c.Following, c.steered = p, false, true }

// nearer returns the zoom so many powers of two further in.
func (c *Controller) nearer(levels Zoom) Zoom {
	return max(Furthest, min(c.Pose.Zoom+levels, c.traits.Zooms.Nearest))
}

// ZoomAt zooms about a pixel of the stage.
func (c *Controller) ZoomAt(levels Zoom, x, y float64) {
	c.Steer(c.Camera().ZoomedAt(c.nearer(levels), x, y))
}

// ZoomBy zooms about the middle of the stage, or in the editor about the cursor.
func (c *Controller) ZoomBy(levels Zoom) {
	v, cursor := c.Camera(), c.editor.CursorBox()
	if !c.editor.Open || !v.Shows(cursor) {
		c.Steer(v.At(c.nearer(levels)))
		return
	}
	place := v.Place(cursor)
	x, y := place.Middle()
	if v.Tiled { // the middle of a tile is the edge between two smaller ones
		x, y = place.Left, place.Top
	}
	c.Steer(v.keeping(CentredOn(cursor, 0).centre, c.nearer(levels), x, y))
}

// Resized keeps a camera that is home so on a new stage, and any other about its middle.
func (c *Controller) Resized() {
	if !c.steered && !c.Following {
		c.Pose = c.home()
	}
}

func (c *Controller) goHome() {
	c.Following = false
	c.setHome(c.home)
}

// fit frames all that there is now.
func (c *Controller) fit() {
	if now := c.Bench.World.Now; now.Empty() {
		c.goHome()
	} else {
		c.Steer(c.fitting(now.Box, 2))
	}
}

func (c *Controller) resetSettings() {
	c.Settings, c.Pose.Zoom = Settings{Grid: c.traits.Grid}, c.home().Zoom
	c.Bench.ResetSettings()
}

// toggleFollow follows everything, or with core all but the ships that fly off, unless it does so already.
func (c *Controller) toggleFollow(core bool) {
	c.Following = !c.Following || c.Bench.Aids.FollowCore != core
	c.Bench.Aids.FollowCore, c.gliding, c.steered = core, true, true
	c.follow()
	if c.Following && core && c.Bench.World.Rule().IsLongRange() {
		c.Say("The ships of a rule of long range cannot be told from the rest, so everything is followed.")
	}
}

// OutOfSight reports whether there are live cells, and the camera has lost them.
func (c *Controller) OutOfSight() bool {
	return !c.Bench.World.Now.Empty() && !c.Following && c.Bench.NothingIn(c.Camera().InSight(0))
}

// comeClose zooms in, if the camera is further out than least.
func (c *Controller) comeClose(least Zoom) {
	if c.Pose.Zoom < least {
		c.Steer(c.Pose.At(c.traits.Zooms.Close))
	}
}

func (c *Controller) toggleTeaching() {
	c.Bench.Aids.Teaching = !c.Bench.Aids.Teaching
	if c.Bench.Aids.Teaching {
		c.comeClose(c.traits.Zooms.Numbered)
	}
}

// benchView is the [workbench.View] of a Controller.
type benchView struct {
	Frontend
	*Controller
}

// ShowWorld frames the whole board if every cell of it can be told apart, and otherwise the pattern.
func (v benchView) ShowWorld(margin int) {
	board, bounded := v.Bench.World.BoardBox()
	now, zoom := v.Bench.World.Now, v.firstZoom
	empty, box := now.Empty(), now.Box // home must not keep the pattern in memory
	v.setHome(func() Pose {
		p := v.fitting(board, 0)
		switch {
		case bounded && p.Zoom >= v.traits.Zooms.EveryCell:
		case empty:
			p = v.origin()
		default:
			p = v.fitting(box, margin)
		}
		return p.At(*cmp.Or(zoom, &p.Zoom))
	})
	v.editor.Cursor, v.firstZoom, v.Begun = v.Pose.Middle(), nil, true
	v.shown()
}

func (v benchView) ShowBoard() {
	if box, ok := v.Bench.World.BoardBox(); ok {
		v.setHome(func() Pose { return v.fitting(box, 0) })
	}
}

// ShowStamp zooms out if the stamp is too large for the screen.
func (v benchView) ShowStamp() {
	v.shown()
	v.openEditor()
	box := v.editor.StampBox()
	if p := v.Camera().Framing(box, 0, v.Pose.Zoom); p.Zoom < v.Pose.Zoom-v.traits.Zooms.Slack {
		v.Steer(p)
		if v.Bench.World.Now.Empty() {
			v.setHome(func() Pose { return v.fitting(box, 0) })
		}
	}
}

func (v benchView) shown() {
	if v.traits.Shown != nil {
		v.traits.Shown()
	}
}
