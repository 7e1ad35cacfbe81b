package picture

import (
	"image"
	"math"
	"math/big"

	"github.com/life/life/hashlife"
)

// Ink says what a pixel shows.
type Ink uint8

// The inks, from the back of a picture to its front.
const (
	Blank   Ink = iota // dead cells only
	Outside            // beyond a bounded grid
	Edge               // the ring, one pixel thick, just outside a bounded grid
	First              // live cells, at least half of them of the first species
	Second             // live cells, most of them of the second species
)

// A Pixel is one square of cells in a [Frame].
type Pixel struct {
	Ink Ink
	// Shade is the strength of First or Second. The frame's densest pixel has
	// 255, and even a lone cell in a vast pixel has enough to be seen.
	Shade uint8
}

const (
	faintest  = 72 // the least Shade of a live pixel
	fullShade = 255
)

func (p Pixel) live() bool { return p.Ink >= First }

// level sorts a live pixel's shade into one of n equal bands.
func (p Pixel) level(n int) int {
	return (int(p.Shade) - faintest) * n / (fullShade - faintest + 1)
}

// A Frame is a window onto a pattern, shaded and ready to draw.
type Frame struct {
	size   image.Point
	pixels []Pixel         // row by row; Blank or live
	world  image.Rectangle // the pixels that the rule's grid touches
}

// horizon is a distance in pixels that is off any picture.
const horizon = 1 << 24

// Capture returns what w shows of p.
func Capture(p *hashlife.Pattern, w hashlife.Window) *Frame {
	return shade(p.Density(w), worldIn(p, w))
}

// At returns the pixel at x, y from the window's corner, or a blank one if
// that is not in the window.
func (f *Frame) At(x, y int) Pixel {
	at := image.Pt(x, y)
	if !at.In(image.Rectangle{Max: f.size}) {
		return Pixel{}
	}
	if pixel := f.pixels[y*f.size.X+x]; pixel.live() || at.In(f.world) {
		return pixel
	}
	if at.In(f.world.Inset(-1)) {
		return Pixel{Ink: Edge}
	}
	return Pixel{Ink: Outside}
}

// shade measures density against the densest pixel, since in absolute terms
// nearly everything is empty from far enough away.
func shade(r hashlife.Raster, world image.Rectangle) *Frame {
	f := &Frame{size: image.Pt(r.Width, r.Height), pixels: make([]Pixel, len(r.Live)), world: world}
	peak := 0.0
	for _, share := range r.Live {
		if share > peak {
			peak = share
		}
	}
	for i, share := range r.Live {
		if share == 0 {
			continue
		}
		f.pixels[i] = Pixel{First, uint8(faintest + (fullShade-faintest)*math.Sqrt(share/peak))}
		if r.Second != nil && 2*r.Second[i] > share {
			f.pixels[i].Ink = Second
		}
	}
	return f
}

// worldIn returns the pixels of w, or beyond it, that p's grid touches.
func worldIn(p *hashlife.Pattern, w hashlife.Window) image.Rectangle {
	span := func(start, size, corner *big.Int) (from, to int) {
		if size.Sign() == 0 {
			return -horizon, horizon
		}
		offset := difference(start, corner)
		end := pixelsFor(sum(offset, size), w.Scale)
		return clamp(offset.Rsh(offset, uint(w.Scale)), horizon), clamp(end, horizon)
	}
	grid, _ := board(p)
	left, right := span(grid.X, grid.Width, w.Corner.X)
	top, bottom := span(grid.Y, grid.Height, w.Corner.Y)
	return image.Rect(left, top, right, bottom)
}

// bandPixels bounds the memory that the window at its full size takes.
const bandPixels = 1 << 20

// captureShrunk is Capture with the window averaged down to size.
func captureShrunk(p *hashlife.Pattern, w hashlife.Window, size image.Point) *Frame {
	small := hashlife.Raster{Width: size.X, Height: size.Y, Live: make([]float64, size.X*size.Y)}
	if p.Rule().Species() > 1 {
		small.Second = make([]float64, len(small.Live))
	}
	columns, rows := splits(w.Width, size.X), splits(w.Height, size.Y)
	bandHeight := max(1, bandPixels/w.Width)
	for top := 0; top < w.Height; top += bandHeight {
		band := pan(w, 0, top)
		band.Height = min(bandHeight, w.Height-top)
		large := p.Density(band)
		spread(small.Live, size.X, large.Live, columns, rows[top:])
		spread(small.Second, size.X, large.Second, columns, rows[top:])
	}
	world := worldIn(p, w)
	scaled := func(n, to, from int, round func(float64) float64) int {
		return int(round(float64(n) * float64(to) / float64(from)))
	}
	return shade(small, image.Rect(
		scaled(world.Min.X, size.X, w.Width, math.Floor), scaled(world.Min.Y, size.Y, w.Height, math.Floor),
		scaled(world.Max.X, size.X, w.Width, math.Ceil), scaled(world.Max.Y, size.Y, w.Height, math.Ceil)))
}

// A split says how a pixel lies across two neighbouring larger ones.
type split struct {
	first  int
	shares [2]float64
}

// splits returns the split of each pixel of a line that shrinks from one length to another.
func splits(from, to int) []split {
	all := make([]split, from)
	for i := range all {
		start := i * to // in units of 1/from of a larger pixel
		inFirst := float64(min(to, from-start%from)) / float64(to)
		all[i] = split{start / from, [2]float64{inFirst, 1 - inFirst}}
	}
	return all
}

// spread adds each pixel of src to the pixels of dst that it overlaps.
func spread(dst []float64, dstWidth int, src []float64, columns, rows []split) {
	for i, density := range src {
		if density == 0 {
			continue
		}
		column, row := columns[i%len(columns)], rows[i/len(columns)]
		for dy, down := range row.shares {
			for dx, across := range column.shares {
				if share := down * across; share > 0 {
					// A live pixel must not underflow to an empty one.
					dst[(row.first+dy)*dstWidth+column.first+dx] += max(density*share, math.SmallestNonzeroFloat64)
				}
			}
		}
	}
}
