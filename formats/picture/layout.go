package picture

import (
	"image"
	"math"

	"github.com/life/life/hashlife"
)

// Sizes in pixels for a picture whose own size was not given.
const (
	stillSide     = 1024
	animationSide = 640
	largestCell   = 32
)

// A layout places a window on a picture.
type layout struct {
	framing
	size    image.Point // of the picture
	cell    int         // pixels of the picture across a pixel of the frame
	origin  image.Point // where the corner of the frame's span falls in the picture
	lattice Lattice
}

// layOut places box on a picture, which is at most side pixels each way if im
// leaves the size open.
func (im Image) layOut(box hashlife.Rect, side int) (layout, error) {
	switch {
	case im.Cell > 0:
		cell := min(im.Cell, MaxSide+1)
		size := image.Pt(clamp(box.Width, MaxSide+1), clamp(box.Height, MaxSide+1))
		padded := grown(im.Lattice.span(size), im.marginCells(box)).Mul(cell)
		return im.closeUp(box, cell).centredIn(padded), checkSize(padded.X, padded.Y)
	case im.Width > 0:
		return im.fill(box, image.Pt(im.Width, im.Height), MaxSide), nil
	}
	room := image.Pt(side, side)
	l, margin := im.fit(box, room, largestCell)
	return l.centredIn(grown(l.span().Mul(l.cell), margin)), nil
}

// fit draws box as large as whole pixels to a cell, or a power of two cells to
// a pixel, allow. The margin that it leaves is in pixels.
func (im Image) fit(box hashlife.Rect, room image.Point, maxCell int) (l layout, margin int) {
	cells := im.marginCells(box)
	padded := grown(im.Lattice.span(image.Pt(clamp(box.Width, offPicture), clamp(box.Height, offPicture))), cells)
	if cell := min(room.X/padded.X, room.Y/padded.Y, maxCell); cell > 0 {
		return im.closeUp(box, cell), cells * cell
	}
	if im.View == nil {
		margin = min(room.X, room.Y) / 50
	}
	return im.distant(box, grown(room, -margin)), margin
}

// fill is fit for a picture of a given size. A power of two can leave half of
// that unused, so it then takes the next finer one and shrinks it.
func (im Image) fill(box hashlife.Rect, size image.Point, maxCell int) layout {
	l, margin := im.fit(box, size, maxCell)
	room := grown(size, -margin)
	const fullEnough = 0.9
	if l.window.Scale > 0 && occupancy(l.span(), room) < fullEnough {
		l = im.distant(box, room.Mul(2))
		excess := max(1, occupancy(l.span(), room))
		shrunk := func(side int) int { return max(1, int(math.Round(float64(side)/excess))) }
		l.frame = image.Pt(shrunk(l.frame.X), shrunk(l.frame.Y))
		for occupancy(l.span(), room) > 1 && l.frame != image.Pt(1, 1) { // by rounding, on a hexagonal lattice
			l.frame = image.Pt(max(1, l.frame.X-1), max(1, l.frame.Y-1))
		}
	}
	return l.centredIn(size)
}

func (im Image) closeUp(box hashlife.Rect, cell int) layout {
	return im.layoutOf(cover(box, box.Corner(), 0), cell)
}

func (im Image) distant(box hashlife.Rect, room image.Point) layout {
	fit := Fit
	if im.View != nil {
		fit = fitAtCorner
	}
	l := im.layoutOf(fit(box, room.X, room.Y), 1)
	for occupancy(l.span(), room) > 1 && max(l.frame.X, l.frame.Y) > 1 { // a parallelogram is wider than its rows
		l = im.layoutOf(fit(box, (l.frame.X+1)/2, (l.frame.Y+1)/2), 1)
	}
	return l
}

func (im Image) layoutOf(w hashlife.Window, cell int) layout {
	return layout{framing: framing{w, image.Pt(w.Width, w.Height), im.View}, cell: cell, lattice: im.Lattice}
}

// span returns the size of the frame in the picture, in widths of its pixels.
func (l layout) span() image.Point { return l.lattice.span(l.frame) }

func (l layout) centredIn(size image.Point) layout {
	l.size = size
	l.origin = size.Sub(l.span().Mul(l.cell)).Div(2)
	return l
}

// paintedBytes is the memory of the frame and of the image painted from it.
func (l layout) paintedBytes() int64 { return l.frameBytes() + int64(l.size.X)*int64(l.size.Y) }

func (l layout) result() Result {
	r := Result{Width: l.size.X, Height: l.size.Y, Frames: 1}
	if l.wholeCells() {
		r.Cell = l.cell
	}
	return r
}

func (im Image) marginCells(box hashlife.Rect) int {
	if im.View != nil {
		return 0
	}
	return 2 + int(min(longSide(box), offPicture)/50)
}

// longSide returns the larger of box's width and height, or if that is beyond
// any grid, some other number that is.
func longSide(box hashlife.Rect) int64 {
	return max(clamp(box.Width, int64(1<<40)), clamp(box.Height, int64(1<<40)))
}

// occupancy returns the share of room that size takes, in the fuller direction.
func occupancy(size, room image.Point) float64 {
	return max(float64(size.X)/float64(room.X), float64(size.Y)/float64(room.Y))
}

func grown(size image.Point, margin int) image.Point {
	return size.Add(image.Pt(2*margin, 2*margin))
}
