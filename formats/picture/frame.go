package picture

import (
	"image"
	"math"
	"math/big"
	"slices"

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
	size := image.Pt(max(w.Width, 0), max(w.Height, 0))
	rows := func(top, bottom int) hashlife.Raster { return p.Density(rowsOf(w, top, bottom)) }
	f := &Frame{size: size, world: worldIn(p, w)}
	f.shade(rows, bandHeight(p, size.X), w.Scale <= 0)
	return f
}

// frameBytes is the memory of a Frame.
func frameBytes(size image.Point) int64 { return 2 * int64(size.X) * int64(size.Y) }

// bandHeight returns how many rows of densities to work on at once. At up to 16
// bytes a pixel, they take 1 MiB, or a sixty-fourth of a large budget.
func bandHeight(p *hashlife.Pattern, width int) int {
	pixels := min(max(p.Universe().Stats().Budget>>10, 1<<16), 1<<22)
	return max(1, int(pixels)/max(width, 1))
}

func rowsOf(w hashlife.Window, top, bottom int) hashlife.Window {
	w.Scale = max(w.Scale, 0)
	w = pan(w, 0, top)
	w.Height = bottom - top
	return w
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

// shade fills f from the densities of its rows, a band at a time. It measures them
// against the densest pixel, since in absolute terms nearly everything is empty
// from far enough away. Unless each pixel is one cell, finding that takes a first pass.
func (f *Frame) shade(rows func(top, bottom int) hashlife.Raster, band int, wholeCells bool) {
	f.pixels = make([]Pixel, f.size.X*f.size.Y)
	if len(f.pixels) == 0 {
		return
	}
	peak := 0.0
	for top := band; top < f.size.Y && !wholeCells; top += band {
		peak = max(peak, slices.Max(rows(top, min(top+band, f.size.Y)).Live))
	}
	for top := 0; top < f.size.Y; top += band {
		r, pixels := rows(top, min(top+band, f.size.Y)), f.pixels[top*f.size.X:]
		peak = max(peak, slices.Max(r.Live))
		for i, share := range r.Live {
			if share == 0 {
				continue
			}
			pixels[i] = Pixel{First, uint8(faintest + (fullShade-faintest)*math.Sqrt(share/peak))}
			if r.Second != nil && 2*r.Second[i] > share {
				pixels[i].Ink = Second
			}
		}
	}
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

// captureShrunk is Capture with the window averaged down to size, by at most half.
func captureShrunk(p *hashlife.Pattern, w hashlife.Window, size image.Point) *Frame {
	columnSplits, rowSplits := splits(w.Width, size.X), splits(w.Height, size.Y)
	rows := func(top, bottom int) hashlife.Raster {
		from, to := top*w.Height/size.Y, (bottom*w.Height+size.Y-1)/size.Y
		large := p.Density(rowsOf(w, from, to))
		shrink := func(plane []float64) []float64 {
			if plane == nil {
				return nil
			}
			// The first and last large rows may reach one row beyond the band.
			small := make([]float64, (bottom-top+2)*size.X)
			spread(small, size.X, top-1, plane, columnSplits, rowSplits[from:])
			return small[size.X : len(small)-size.X]
		}
		return hashlife.Raster{Live: shrink(large.Live), Second: shrink(large.Second)}
	}
	world := worldIn(p, w)
	scaled := func(n, to, from int, round func(float64) float64) int {
		return int(round(float64(n) * float64(to) / float64(from)))
	}
	f := &Frame{size: size, world: image.Rect(
		scaled(world.Min.X, size.X, w.Width, math.Floor), scaled(world.Min.Y, size.Y, w.Height, math.Floor),
		scaled(world.Max.X, size.X, w.Width, math.Ceil), scaled(world.Max.Y, size.Y, w.Height, math.Ceil))}
	f.shade(rows, bandHeight(p, 2*w.Width), false)
	return f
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

// spread adds each pixel of src to the pixels that it overlaps of dst, which starts at row dstTop.
func spread(dst []float64, dstWidth, dstTop int, src []float64, columns, rows []split) {
	for i, density := range src {
		if density == 0 {
			continue
		}
		column, row := columns[i%len(columns)], rows[i/len(columns)]
		for dy, down := range row.shares {
			for dx, across := range column.shares {
				if share := down * across; share > 0 {
					// A live pixel must not underflow to an empty one.
					dst[(row.first+dy-dstTop)*dstWidth+column.first+dx] += max(density*share, math.SmallestNonzeroFloat64)
				}
			}
		}
	}
}
