package picture

import (
	"image"
	"image/color"
	"math"
)

// shadeSteps is how many shades of each species an image has. Fewer would show
// as bands, and more would only make files larger.
const shadeSteps = 32

// fewShadeSteps is how many there are of each of many colours, such as those of age.
const fewShadeSteps = 8

// step returns the distance between two shades of p's colour.
func (p Pixel) step() uint8 {
	if p.Age > 0 || p.Ink == Other {
		return 256 / fewShadeSteps
	}
	return 256 / shadeSteps
}

// stepped rounds p's shade up to one of its steps.
func (p Pixel) stepped() Pixel {
	p.Shade |= p.step() - 1
	return p
}

// A painter turns drawings into images that share one table of colours. The table
// holds only the colours in use, so that most files need few bits a pixel.
type painter struct {
	palette Palette
	table   color.Palette
	shades  [2][shadeSteps]uint8 // indexes in table by species; 0 until first used
	rarer   map[Pixel]uint8      // those of other pixels
}

func newPainter(p Palette) *painter {
	return &painter{palette: p, table: color.Palette{p.Background}, rarer: map[Pixel]uint8{}}
}

func (p *painter) paint(s drawing) *image.Paletted {
	collectFor(int64(s.size.X * s.size.Y))
	img := image.NewPaletted(s.bounds(), nil)
	for _, l := range s.backdrop() {
		for _, r := range l.rectangles {
			fillRect(img, r, p.index(l.color))
		}
	}
	if s.hexagons() {
		p.paintHexagons(img, s)
	}
	for i, pixel := range s.cells.marked {
		if s.dots {
			p.paintDot(img, s.square(i), pixel)
		} else if !s.hexagons() {
			fillRect(img, s.square(i), p.shadeIndex(pixel))
		}
	}
	for l := range s.labels {
		l.paint(img, p.index(l.color))
	}
	img.Palette = p.table
	return img
}

// paintDot draws the disc that fills square, with a smooth rim.
func (p *painter) paintDot(img *image.Paletted, square image.Rectangle, pixel Pixel) {
	shade := float64(pixel.Shade)
	radius := float64(square.Dx()) / 2
	for y := range square.Dy() {
		for x := range square.Dx() {
			dx, dy := float64(x)+0.5-radius, float64(y)+0.5-radius
			if covered := min(1, radius+0.5-math.Sqrt(dx*dx+dy*dy)); covered > 0 {
				pixel.Shade = uint8(shade * covered)
				img.SetColorIndex(square.Min.X+x, square.Min.Y+y, p.shadeIndex(pixel))
			}
		}
	}
}

func (p *painter) shadeIndex(pixel Pixel) uint8 {
	pixel = pixel.stepped()
	if pixel.Ink > Second || pixel.Age > 0 {
		index, known := p.rarer[pixel]
		if !known {
			index = p.index(p.palette.Color(pixel))
			p.rarer[pixel] = index
		}
		return index
	}
	index := &p.shades[pixel.Ink-First][pixel.Shade/(256/shadeSteps)]
	if *index == 0 {
		*index = p.index(p.palette.Color(pixel))
	}
	return *index
}

// index adds a colour to the table if it is new, or takes the nearest if that is full.
func (p *painter) index(c color.RGBA) uint8 {
	for i, known := range p.table {
		if known == c {
			return uint8(i)
		}
	}
	if len(p.table) > math.MaxUint8 {
		return uint8(p.table.Index(c))
	}
	p.table = append(p.table, c)
	return uint8(len(p.table) - 1)
}

func fillRect(img *image.Paletted, r image.Rectangle, index uint8) {
	r = r.Intersect(img.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := img.Pix[img.PixOffset(r.Min.X, y):][:r.Dx()]
		for x := range row {
			row[x] = index
		}
	}
}
