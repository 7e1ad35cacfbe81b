package control

import (
	"math"
	"math/big"

	"github.com/life/life/hashlife"
)

func (s Stage) times(share float64) Stage { return Stage{s.Width * share, s.Height * share, s.Tiled} }

// Framing returns the nearest pose, no nearer than limit, that shows a box with a margin of so many cells.
func (s Stage) Framing(box hashlife.Rect, margin int, limit Zoom) Pose {
	if margin > 0 && !s.Tiled { // a box without a margin, such as a soup, may fill the stage
		s = s.times(0.94)
	}
	box = box.Grow(int64(margin))
	zoom := min(zoomToFit(box.Width, s.Width), zoomToFit(box.Height, s.Height))
	v := Camera{CentredOn(box, max(min(zoom, limit), Furthest)), s}
	const rounding = 1e-9
	switch {
	case s.Tiled:
		// The box may straddle more tiles than its size needs. Once it is smaller than one, zooming out cannot help.
		least := Zoom(-max(box.Width.BitLen(), box.Height.BitLen()) - 1)
		v.Zoom = min(max(Zoom(math.Floor(float64(zoom)+rounding)), least), limit)
		for v.Zoom > least && !v.Shows(box) {
			v.Zoom--
		}
	case v.Zoom > 3: // even cells are worth a little room
		v.Zoom = Zoom(math.Log2(math.Floor(math.Exp2(float64(v.Zoom)) + rounding)))
	}
	return v.Pose
}

// follow moves the camera for the next frame. Unless it is on its way already,
// it lets the cells wobble a little, or an oscillator would shake the whole screen.
func (c *Controller) follow() {
	if !c.Following || c.Bench.World.Now.Empty() {
		c.gliding, c.followed = false, hashlife.Rect{}
		return
	}
	v, box, limit := c.Camera(), c.Bench.Focus(), max(c.Pose.Zoom, c.traits.Zooms.Close)
	if v.Tiled {
		c.Pose, c.gliding = v.jump(box, limit, c.gliding), false
	} else {
		v.Pose = v.carried(box, c.followed)
		c.Pose, c.gliding = v.glide(box, limit, c.gliding)
	}
	c.followed = box
}

// jump returns a pose that has a box in sight at once.
func (v Camera) jump(box hashlife.Rect, limit Zoom, afresh bool) Pose {
	roomy, middle := v.times(2.0/3).Framing(box, 0, limit), v.Place(box.Middle().Box(oneCell))
	offX, offY := max(middle.Left-v.Width/2, v.Width/2-middle.Right), max(middle.Top-v.Height/2, v.Height/2-middle.Bottom)
	switch {
	case afresh:
		return v.Framing(box, 0, limit)
	case v.Shows(box) && roomy.Zoom > v.Zoom:
		return roomy
	case !v.Shows(box) || offX >= v.Width/10 || offY >= v.Height/8:
		return v.Framing(box, 0, v.Zoom)
	}
	return v.Pose
}

// glide returns the next frame's pose on the way to a box, and whether there is further to go.
func (v Camera) glide(box hashlife.Rect, limit Zoom, gliding bool) (Pose, bool) {
	const roomy, wobble, arrived, pace = 0.75, 0.1, 0.005, 0.06
	target := v.times(roomy).Framing(box, 0, limit)
	dx, dy := target.At(v.Zoom).MovedSince(v.Pose)
	dz := target.Zoom - v.Zoom
	switch distance := max(math.Abs(dx)/v.Width, math.Abs(dy)/v.Height, math.Abs(float64(dz))/4); {
	case !v.Shows(box) || dz > 4:
		return target, false
	case distance > wobble || gliding && distance > arrived:
		return v.Panned(dx*pace, dy*pace).At(v.Zoom + dz*pace), true
	}
	return v.Pose, false
}

// carried returns the pose that has moved along with a fast ship, which would strobe if the camera glided after it.
// In the last frame the ship was at before, which is empty if there was none.
func (p Pose) carried(box, before hashlife.Rect) Pose {
	if before.Empty() {
		return p
	}
	const leastCells, leastPixels = 2, 8
	length := func(d hashlife.Point) *big.Int { return new(big.Int).Add(new(big.Int).Abs(d.X), new(big.Int).Abs(d.Y)) }
	moved := CentredOn(box, 0).centre.Sub(CentredOn(before, 0).centre)
	distance, growth := length(moved), length(Shifted(box.Size().Sub(before.Size()), subcell))
	if distance.Cmp(growth) <= 0 || distance.Cmp(big.NewInt(leastCells<<subcell)) <= 0 || (p.Zoom-subcell).Pixels(distance) < leastPixels {
		return p
	}
	return Pose{p.centre.Add(moved), p.Zoom}
}
