package picture

import (
	"image"
	"math"

	"github.com/life/life/hashlife"
)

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
