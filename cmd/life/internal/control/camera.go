package control

import (
	"math/big"

	"github.com/life/life/hashlife"
)

// subcell is the binary digits of a point that lie below those of its cell.
const subcell = 16

var oneCell = hashlife.Pt(1, 1)

// Shifted returns p times 2^bits, rounded down.
func Shifted(p hashlife.Point, bits int) hashlife.Point {
	if bits < 0 {
		return hashlife.Point{X: new(big.Int).Rsh(p.X, uint(-bits)), Y: new(big.Int).Rsh(p.Y, uint(-bits))}
	}
	return hashlife.Point{X: new(big.Int).Lsh(p.X, uint(bits)), Y: new(big.Int).Lsh(p.Y, uint(bits))}
}

// A Pose is a place and a scale. Its numbers are never changed in place, so poses that are == show the same.
type Pose struct {
	centre hashlife.Point // in 2^-subcell cells
	Zoom   Zoom
}

// CentredOn returns the pose that has a box in its middle.
func CentredOn(box hashlife.Rect, zoom Zoom) Pose {
	return Pose{Shifted(box.Corner(), subcell).Add(Shifted(box.Size(), subcell-1)), zoom}
}

// At returns the same place at another scale.
func (p Pose) At(zoom Zoom) Pose { return Pose{p.centre, zoom} }

// Middle returns the cell in the middle of the stage.
func (p Pose) Middle() hashlife.Point { return Shifted(p.centre, -subcell) }

// reach returns how far so many pixels are, in the units of the centre.
func (p Pose) reach(dx, dy float64) hashlife.Point {
	return hashlife.Point{X: (p.Zoom - subcell).Cells(dx), Y: (p.Zoom - subcell).Cells(dy)}
}

// pixels undoes reach.
func (p Pose) pixels(reach hashlife.Point) (dx, dy float64) {
	return (p.Zoom - subcell).Pixels(reach.X), (p.Zoom - subcell).Pixels(reach.Y)
}

// Panned returns the pose so many pixels to the right and down.
func (p Pose) Panned(dx, dy float64) Pose { return Pose{p.centre.Add(p.reach(dx, dy)), p.Zoom} }

// MovedSince undoes Panned.
func (p Pose) MovedSince(before Pose) (dx, dy float64) { return p.pixels(p.centre.Sub(before.centre)) }

// A Stage is the part of a screen that shows the world.
type Stage struct {
	Width, Height float64 // in pixels
	// Tiled is for a terminal, whose pixels are a column wide and half a row high. Its zooms are whole numbers, and
	// it shows only whole tiles: a tile is one cell when cells are large, and one character when they are small.
	Tiled bool
}

// A Camera maps between cells and the pixels of a stage.
type Camera struct {
	Pose
	Stage
}

// tile returns the cells across and down a tile, as powers of two.
func (v Camera) tile() (across, down Zoom) { return max(-v.Zoom, 0), max(1-v.Zoom, 0) }

// snapped rounds a point down to the corner of its tile, if the stage has tiles.
func (v Camera) snapped(p hashlife.Point) hashlife.Point {
	if !v.Tiled {
		return p
	}
	floor := func(n *big.Int, level Zoom) *big.Int {
		tiles := new(big.Int).Rsh(n, uint(level+subcell))
		return tiles.Lsh(tiles, uint(level+subcell))
	}
	across, down := v.tile()
	return hashlife.Point{X: floor(p.X, across), Y: floor(p.Y, down)}
}

// offset returns how far a pixel is from the top left one.
func (v Camera) offset(x, y float64) hashlife.Point { return v.snapped(v.reach(x, y)) }

// corner returns the point at the top left of the stage.
func (v Camera) corner() hashlife.Point {
	return v.snapped(v.centre).Sub(v.offset(v.Width/2, v.Height/2))
}

func (v Camera) pointAt(x, y float64) hashlife.Point { return v.corner().Add(v.offset(x, y)) }

// CellAt returns the cell under a pixel, or the first of its tile.
func (v Camera) CellAt(x, y float64) hashlife.Point { return Shifted(v.pointAt(x, y), -subcell) }

// keeping returns a pose at another zoom that has a point under a pixel.
func (v Camera) keeping(point hashlife.Point, zoom Zoom, x, y float64) Pose {
	v.Zoom = zoom
	return Pose{point.Sub(v.offset(x, y)).Add(v.offset(v.Width/2, v.Height/2)), zoom}
}

// ZoomedAt keeps a pixel of the stage where it is.
func (v Camera) ZoomedAt(zoom Zoom, x, y float64) Pose { return v.keeping(v.pointAt(x, y), zoom, x, y) }

// InSight returns the cells that are on the stage, or within a margin of so many pixels.
func (v Camera) InSight(margin float64) hashlife.Rect {
	last := Shifted(v.corner().Add(v.reach(v.Width+margin, v.Height+margin)).Sub(oneCell), -subcell)
	return v.CellAt(-margin, -margin).Box(oneCell).Union(last.Box(oneCell))
}

// A Place is a rectangle in the pixels of the stage, which may reach beyond it.
type Place struct {
	Left   float64 `json:"left"`
	Top    float64 `json:"top"`
	Right  float64 `json:"right"`
	Bottom float64 `json:"bottom"`
}

// Middle returns the point half way across and down.
func (p Place) Middle() (x, y float64) { return (p.Left + p.Right) / 2, (p.Top + p.Bottom) / 2 }

// Place returns where a box lies, or the tiles that hold it.
func (v Camera) Place(box hashlife.Rect) Place {
	corner, near := v.corner(), Shifted(box.Corner(), subcell)
	far := near.Add(Shifted(box.Size(), subcell))
	left, top := v.pixels(v.snapped(near.Sub(corner)))
	backX, backY := v.pixels(v.snapped(corner.Sub(far))) // measured backwards, so that it rounds outwards
	return Place{left, top, -backX, -backY}
}

// Shows reports whether all of a box is on the stage.
func (v Camera) Shows(box hashlife.Rect) bool {
	const rounding = 1.0 / 16
	p := v.Place(box)
	return p.Left > -rounding && p.Top > -rounding && p.Right < v.Width+rounding && p.Bottom < v.Height+rounding
}

// cursorStep returns how far an arrow moves the cursor, and the pose that scrolls along.
// The step is one cell if fine, and otherwise at least a few pixels or a tile.
func (v Camera) cursorStep(dx, dy float64, fine bool) (hashlife.Point, Pose) {
	across, down := v.tile()
	if !v.Tiled {
		across, down = max(2-v.Zoom, 0), max(2-v.Zoom, 0)
	}
	step := hashlife.Point{X: (-across).Cells(dx), Y: (-down).Cells(dy)}
	scrolled := Pose{v.centre.Add(Shifted(step, subcell)), v.Zoom}
	if fine || across == 0 {
		step = hashlife.Pt(int64(dx), int64(dy))
	}
	return step, scrolled
}
