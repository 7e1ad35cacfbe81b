package picture

import (
	"context"
	"image"
	"image/color"
	"slices"

	"github.com/life/life/hashlife"
)

// A drawing is a picture as shapes, for the painter and the SVG writer to draw.
type drawing struct {
	layout
	palette    Palette
	cells      *Frame
	grid, dots bool
	bold       bool // marks are two pixels wide, and so overlap
}

// gapCell is the smallest cell that is set apart from its neighbours.
const gapCell = 8

func (im Image) compose(ctx context.Context, p *hashlife.Pattern, l layout) (drawing, error) {
	cells, err := im.Past.capture(ctx, p, l.framing)
	detail := l.cell >= MinDetailCell
	s := drawing{layout: l, palette: im.Palette, cells: cells, grid: im.Grid && detail, dots: im.Dots && detail}
	if err == nil && im.Teacher != nil && detail {
		cells.lesson, err = im.Teacher.Lesson(p, l.window)
	}
	return s, err
}

func (s drawing) bounds() image.Rectangle { return image.Rectangle{Max: s.size} }

// markSide returns the size of a live cell. Any gap is to its right and below.
func (s drawing) markSide() int {
	switch {
	case s.bold:
		return 2
	case s.grid || s.cell >= gapCell:
		return s.cell - 1
	}
	return s.cell
}

// specks reports whether s is zoomed out and so nearly empty that single pixels
// would be overlooked.
func (s drawing) specks() bool {
	const pixelsPerSpeck = 200
	lit := 0
	for range s.cells.marked {
		lit++
	}
	return !s.wholeCells() && lit*pixelsPerSpeck < s.size.X*s.size.Y
}

// world returns the part of the picture that the rule's grid covers.
func (s drawing) world() image.Rectangle {
	// Trimming first keeps the product small.
	nearby := image.Rectangle{Max: s.frame}.Inset(-max(s.size.X, s.size.Y)/s.cell - 2)
	w := s.cells.world.Intersect(nearby)
	return image.Rectangle{Min: w.Min.Mul(s.cell), Max: w.Max.Mul(s.cell)}.Add(s.origin)
}

// A layer is a set of rectangles behind the cells.
type layer struct {
	color      color.RGBA
	rectangles []image.Rectangle
}

// backdrop returns what lies between the background and the cells, back to front.
func (s drawing) backdrop() []layer {
	if s.hexagonal() {
		return s.hexBackdrop()
	}
	world := s.world()
	framed := world.Inset(-1 - min(s.cell/4, 2))
	if world.Empty() {
		framed = world
	}
	return []layer{
		{s.palette.Color(Pixel{Ink: Outside}), around(s.bounds(), framed)},
		{s.palette.Color(Pixel{Ink: Edge}), around(framed.Intersect(s.bounds()), world)},
		{s.palette.gridLine(), s.gridLines(world.Intersect(s.bounds()))},
	}
}

// around returns the parts of outer that are not in hole.
func around(outer, hole image.Rectangle) []image.Rectangle {
	hole = hole.Intersect(outer)
	if hole.Empty() {
		hole = image.Rectangle{Min: outer.Min, Max: outer.Min}
	}
	return slices.DeleteFunc([]image.Rectangle{
		image.Rect(outer.Min.X, outer.Min.Y, outer.Max.X, hole.Min.Y),
		image.Rect(outer.Min.X, hole.Min.Y, hole.Min.X, hole.Max.Y),
		image.Rect(hole.Max.X, hole.Min.Y, outer.Max.X, hole.Max.Y),
		image.Rect(outer.Min.X, hole.Max.Y, outer.Max.X, outer.Max.Y),
	}, image.Rectangle.Empty)
}

func (s drawing) gridLines(area image.Rectangle) []image.Rectangle {
	if !s.grid {
		return nil
	}
	var lines []image.Rectangle
	for x := area.Min.X; x < area.Max.X; x++ {
		if (x+1-s.origin.X)%s.cell == 0 {
			lines = append(lines, image.Rect(x, area.Min.Y, x+1, area.Max.Y))
		}
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		if (y+1-s.origin.Y)%s.cell == 0 {
			lines = append(lines, image.Rect(area.Min.X, y, area.Max.X, y+1))
		}
	}
	return lines
}

// square returns where the mark of the i-th pixel of the frame lies in the picture.
func (s drawing) square(i int) image.Rectangle {
	at, side := s.corner(i), s.markSide()
	return image.Rectangle{Min: at, Max: at.Add(image.Pt(side, side))}
}
