package picture

import (
	"bufio"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/life/life/hashlife"
)

// A Teacher works out the Lesson for a window whose pixels are cells.
type Teacher interface {
	Lesson(*hashlife.Pattern, hashlife.Window) (*Lesson, error)
}

// A Lesson says, for each cell of a window in row order, what the rule makes of it.
type Lesson struct {
	Width   int
	Marks   []Mark
	Counted bool // the marks have Neighbours
}

// A Mark is a cell's number of live neighbours, up to 8, and what the next generation does to it.
type Mark struct {
	Neighbours uint8
	Change     Change
}

// A Change is what is about to happen to a cell.
type Change uint8

// The changes.
const (
	Stays Change = iota
	Born         // drawn as a green ring
	Dies         // drawn in red
)

// MinNumberedCell is the smallest cell, in pixels, with room for its number of neighbours.
const MinNumberedCell = 11

// At returns the mark of a cell of the window.
func (l *Lesson) At(x, y int) Mark { return l.Marks[y*l.Width+x] }

var (
	bornColor  = color.RGBA{0x5f, 0xe3, 0xa1, 0xff}
	dyingColor = color.RGBA{0xb3, 0x32, 0x3f, 0xff}
	faintColor = color.RGBA{0x9b, 0xa7, 0xbc, 0xff}
)

// A label is what a lesson draws over a cell.
type label struct {
	square image.Rectangle
	ring   bool
	number int // or -1
	color  color.RGBA
}

func (s drawing) labels(yield func(label) bool) {
	lesson := cmp.Or(s.cells.lesson, &Lesson{})
	for i, mark := range lesson.Marks {
		l := label{square: s.square(i), ring: mark.Change == Born, number: -1, color: faintColor}
		if lesson.Counted && s.cell >= MinNumberedCell {
			l.number = int(mark.Neighbours)
		}
		if pixel := s.cells.pixel(i); l.ring {
			l.color = bornColor
		} else if pixel.Live() {
			l.color = legibleOn(s.palette.Color(pixel))
		}
		if mark != (Mark{}) && !yield(l) {
			return
		}
	}
}

func legibleOn(c color.RGBA) color.RGBA {
	if 3*int(c.R)+6*int(c.G)+int(c.B) > 10*128 {
		return DefaultPalette().Background
	}
	return color.RGBA{0xff, 0xff, 0xff, 0xff}
}

// ringSize returns the radius and the thickness of a ring.
func (l label) ringSize() (radius, thickness float64) {
	side := float64(l.square.Dx())
	return 0.44 * side, max(1, side/14)
}

// digits has the rows of each numeral, 5 pixels wide, with the leftmost in bit 4.
var digits = [...][7]uint8{
	{14, 17, 17, 17, 17, 17, 14}, {4, 12, 4, 4, 4, 4, 14}, {14, 17, 1, 2, 4, 8, 31}, {30, 1, 1, 14, 1, 1, 30}, {2, 6, 10, 18, 31, 2, 2},
	{31, 16, 30, 1, 1, 17, 14}, {6, 8, 16, 30, 17, 17, 14}, {31, 1, 2, 4, 8, 8, 8}, {14, 17, 17, 14, 17, 17, 14},
}

func (l label) paint(img *image.Paletted, index uint8) {
	side := l.square.Dx()
	radius, thickness := l.ringSize()
	for i := 0; l.ring && i < side*side; i++ {
		x, y, middle := i%side, i/side, float64(side-1)/2
		if math.Abs(math.Hypot(float64(x)-middle, float64(y)-middle)-radius) <= thickness/2 {
			img.SetColorIndex(l.square.Min.X+x, l.square.Min.Y+y, index)
		}
	}
	if l.number < 0 || l.number >= len(digits) {
		return
	}
	const width, height = 5, 7
	scale := max(1, (side+5)/(2*height))
	corner := l.square.Min.Add(l.square.Size().Sub(image.Pt(width, height).Mul(scale)).Div(2))
	for y, row := range digits[l.number] {
		for x := range width {
			if row>>(width-1-x)&1 == 1 {
				fillRect(img, image.Rect(0, 0, scale, scale).Add(corner.Add(image.Pt(x, y).Mul(scale))), index)
			}
		}
	}
}

func (l label) writeSVG(out *bufio.Writer) {
	side := float64(l.square.Dx())
	x, y := float64(l.square.Min.X)+side/2, float64(l.square.Min.Y)+side/2
	if l.ring {
		radius, thickness := l.ringSize()
		fmt.Fprintf(out, `<circle cx="%g" cy="%g" r="%.1f" stroke-width="%.1f" fill="none" shape-rendering="auto" %s/>`+"\n",
			x, y, radius, thickness, svgPaint("stroke", l.color))
	}
	if l.number >= 0 {
		fmt.Fprintf(out, `<text x="%g" y="%.1f" font-size="%.1f" font-family="sans-serif" text-anchor="middle" %s>%d</text>`+"\n",
			x, y+0.22*side, 0.62*side, svgFill(l.color), l.number)
	}
}
