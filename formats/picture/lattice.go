package picture

import (
	"bufio"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
)

// A Lattice is how an [Image] arranges its cells.
type Lattice uint8

// The lattices.
const (
	RuleLattice   Lattice = iota // hexagonal under a hexagonal rule, and otherwise square
	SquareLattice                // as files and text have them
	// On a HexagonalLattice the cell x,y is centred at x-y/2, and rows are √3/2 apart, so a box is a parallelogram.
	HexagonalLattice
)

// String returns "square" or "hexagonal", or else "rule".
func (t Lattice) String() string {
	return cmp.Or(map[Lattice]string{SquareLattice: "square", HexagonalLattice: "hexagonal"}[t], "rule")
}

// For a hexagon that points up and is one cell wide.
const (
	rowPitch  = 0.8660254037844386 // √3/2
	hexHeight = 1 / rowPitch
)

// span returns how many cells' widths a frame of a size takes up, each way.
func (t Lattice) span(size image.Point) image.Point {
	if t != HexagonalLattice || size.Y == 0 {
		return size
	}
	return image.Pt(size.X+size.Y/2, int(math.Ceil(float64(size.Y-1)*rowPitch+hexHeight)))
}

// moved returns how far a move of x, y goes in the picture.
func (t Lattice) moved(x, y float64) (dx, dy float64) {
	if t != HexagonalLattice {
		return x, y
	}
	return x - y/2, y * rowPitch
}

func (l layout) hexagonal() bool { return l.lattice == HexagonalLattice }

// hexagons reports whether cells are large enough to have that shape. Smaller ones are squares in its place.
func (l layout) hexagons() bool { return l.hexagonal() && l.cell >= MinDetailCell }

// centre returns where the middle of a pixel of the frame lies in the picture.
func (l layout) centre(x, y float64) (float64, float64) {
	span, cell := l.span(), float64(l.cell)
	dx, dy := l.lattice.moved(x-float64(l.frame.X-1)/2, y-float64(l.frame.Y-1)/2)
	return float64(l.origin.X) + cell*(float64(span.X)/2+dx), float64(l.origin.Y) + cell*(float64(span.Y)/2+dy)
}

// corner returns that of the square round the i-th pixel of the frame.
func (l layout) corner(i int) image.Point {
	at := image.Pt(i%l.frame.X, i/l.frame.X)
	if !l.hexagonal() {
		return at.Mul(l.cell).Add(l.origin)
	}
	x, y := l.centre(float64(at.X), float64(at.Y))
	half := float64(l.cell-1) / 2
	return image.Pt(int(math.Floor(x-half)), int(math.Floor(y-half)))
}

// hexWidth returns the width of the smallest hexagon round 0,0 that holds a point.
func hexWidth(dx, dy float64) float64 {
	return max(2*math.Abs(dx), math.Abs(dx)+2*rowPitch*math.Abs(dy))
}

// hexAt returns the pixel of the frame, or beyond it, whose hexagon holds a pixel of the picture, and whether that lies in its rim.
func (l layout) hexAt(x, y int) (at image.Point, onRim bool) {
	cell, least := float64(l.cell), math.Inf(1)
	left, top := l.centre(0, 0)
	const nudge = 0.25 // or an upright rim may fall between two pixels
	across, down := (float64(x)+0.5+nudge-left)/cell, (float64(y)+0.5-top)/cell
	above := math.Floor(down / rowPitch)
	for _, row := range [...]float64{above, above + 1} {
		column := math.Round(across + row/2)
		if width := hexWidth(across+row/2-column, down-row*rowPitch); width < least {
			at, least = image.Pt(int(column), int(row)), width
		}
	}
	return at, least*cell > cell-1
}

// hexBackdrop is backdrop on a hexagonal lattice, but for the grid's lines. Its rectangles are runs of pixels.
func (s drawing) hexBackdrop() []layer {
	layers := []layer{{color: s.palette.Color(Pixel{Ink: Outside})}, {color: s.palette.Color(Pixel{Ink: Edge})}}
	for y := range s.size.Y {
		row := image.Rect(0, y, s.size.X, y+1)
		framed := s.hexWorldRow(y, float64(1+min(s.cell/4, 2)))
		layers[0].rectangles = append(layers[0].rectangles, around(row, framed)...)
		layers[1].rectangles = append(layers[1].rectangles, around(framed.Intersect(row), s.hexWorldRow(y, 0))...)
	}
	return layers
}

// hexWorldRow returns the part of a row of the picture in the parallelogram that holds the rule's grid, with a margin in pixels.
func (s drawing) hexWorldRow(y int, margin float64) image.Rectangle {
	w, cell := s.cells.world, float64(s.cell)
	_, top := s.centre(0, 0)
	row := (float64(y) + 0.5 - top) / cell / rowPitch
	reach := 2.0/3 + margin/cell/rowPitch // from the middle of a cell to its furthest corner, in rows or in columns
	if w.Empty() || row < float64(w.Min.Y)-reach || row > float64(w.Max.Y-1)+reach {
		return image.Rectangle{}
	}
	column := func(x float64) int {
		at, _ := s.centre(x, row)
		return int(math.Round(max(-1, min(at, float64(s.size.X+1)))))
	}
	return image.Rect(column(float64(w.Min.X)-reach), y, column(float64(w.Max.X-1)+reach), y+1)
}

// paintHexagons draws the grid's lines and, unless they are dots, the cells.
func (p *painter) paintHexagons(img *image.Paletted, s drawing) {
	gaps, frame := s.markSide() < s.cell, image.Rectangle{Max: s.frame}
	var line uint8
	if s.grid {
		line = p.index(p.palette.gridLine())
	}
	for y := range s.size.Y {
		for x := range s.size.X {
			at, onRim := s.hexAt(x, y)
			switch i := at.Y*s.frame.X + at.X; {
			case onRim && s.grid && at.In(s.cells.world):
				img.SetColorIndex(x, y, line)
			case onRim && gaps || s.dots || !at.In(frame):
			case s.cells.isMarked(i):
				img.SetColorIndex(x, y, p.shadeIndex(s.cells.pixel(i)))
			}
		}
	}
}

// hexagonPoints spells the corners of a hexagon of some width round a point.
func hexagonPoints(x, y, width float64) (points string) {
	for corner := range 6 {
		sin, cos := math.Sincos(float64(corner) * math.Pi / 3)
		points += fmt.Sprintf(" %.2f,%.2f", x+sin*width*hexHeight/2, y-cos*width*hexHeight/2)
	}
	return points[1:]
}

// writeHexGrid outlines the cells of the rule's grid, by a tile that is one cell wide and two rows high.
func (s drawing) writeHexGrid(out *bufio.Writer, line color.RGBA) {
	x, y := s.centre(0, 0)
	cell := float64(s.cell)
	pitch := rowPitch * cell
	fmt.Fprintf(out, `<pattern id="grid" patternUnits="userSpaceOnUse" x="%.3f" y="%.3f" width="%g" height="%.5f">`, x, y, cell, 2*pitch)
	fmt.Fprintf(out, `<path fill="none" %s d="M%szM%szM%sz"/></pattern>`+"\n", svgPaint("stroke", line),
		hexagonPoints(0, 0, cell), hexagonPoints(cell/2, pitch, cell), hexagonPoints(0, 2*pitch, cell))
	var rows []image.Rectangle
	for y := range s.size.Y {
		rows = append(rows, s.hexWorldRow(y, 0))
	}
	writePath(out, `fill="url(#grid)" shape-rendering="crispEdges"`, slices.Values(slices.DeleteFunc(rows, image.Rectangle.Empty)))
}
