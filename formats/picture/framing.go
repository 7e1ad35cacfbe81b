package picture

import (
	"context"
	"image"
	"iter"
	"math"
	"math/big"

	"github.com/life/life/hashlife"
)

// A framing says which cells each pixel of a frame covers.
type framing struct {
	window hashlife.Window
	size   image.Point    // that of the window, or up to half less if it is averaged down
	view   *hashlife.Rect // if not nil, cells outside it are left out
}

func whole(w hashlife.Window) framing {
	w.Scale, w.Width, w.Height = max(w.Scale, 0), max(w.Width, 0), max(w.Height, 0)
	return framing{window: w, size: image.Pt(w.Width, w.Height)}
}

func (at framing) shrunk() bool { return at.size != image.Pt(at.window.Width, at.window.Height) }

// wholeCells reports whether each pixel is one cell.
func (at framing) wholeCells() bool { return at.window.Scale == 0 && !at.shrunk() }

func (at framing) equal(other framing) bool {
	w, v := at.window, other.window
	return at.size == other.size && at.view == other.view &&
		w.Scale == v.Scale && w.Width == v.Width && w.Height == v.Height && w.Corner.Equal(v.Corner)
}

// cropped returns the part of p in view. Without it, a pixel on the border of a view would count cells from outside.
func (at framing) cropped(ctx context.Context, p *hashlife.Pattern) (*hashlife.Pattern, error) {
	if at.view == nil {
		return p, ctx.Err()
	}
	return p.WithContext(ctx).Crop(*at.view)
}

// bands yields the densities of the frame's rows, a band at a time, with the
// index of each band's first pixel. It leaves out so many bands at the top.
func (at framing) bands(p *hashlife.Pattern, skip int) iter.Seq2[int, hashlife.Raster] {
	return func(yield func(int, hashlife.Raster) bool) {
		rows, height := at.rows, bandHeight(p, at.size.X)
		if at.shrunk() {
			rows, height = at.shrunkRows, bandHeight(p, 2*at.window.Width)
		}
		for top := skip * height; top < at.size.Y && at.size.X > 0; top += height {
			if !yield(top*at.size.X, rows(p, top, min(top+height, at.size.Y))) {
				return
			}
		}
	}
}

// densityBytes is the most that a pixel of a [hashlife.Raster] takes.
const densityBytes = 16

// bandHeight returns how many rows of densities to work on at once. They take 1 MiB, or a sixty-fourth of a large budget.
func bandHeight(p *hashlife.Pattern, width int) int {
	pixels := min(max(p.Universe().Stats().Budget>>10, 1<<16), 1<<22)
	return max(1, int(pixels)/max(width, 1))
}

func (at framing) rows(p *hashlife.Pattern, top, bottom int) hashlife.Raster {
	w := pan(at.window, 0, top)
	w.Height = bottom - top
	collectFor(densityBytes * int64(w.Width*w.Height))
	return p.Density(w)
}

func (at framing) shrunkRows(p *hashlife.Pattern, top, bottom int) hashlife.Raster {
	w, size := at.window, at.size
	from, to := top*w.Height/size.Y, (bottom*w.Height+size.Y-1)/size.Y
	large, columns, rows := at.rows(p, from, to), splits(w.Width, size.X), splits(w.Height, size.Y)[from:]
	shrink := func(plane []float64) []float64 {
		if plane == nil {
			return nil
		}
		// The first and last large rows may reach one row beyond the band.
		small := make([]float64, (bottom-top+2)*size.X)
		spread(small, size.X, top-1, plane, columns, rows)
		return small[size.X : len(small)-size.X]
	}
	small := hashlife.Raster{Live: shrink(large.Live), Second: shrink(large.Second)}
	if large.States == nil {
		return small
	}
	// Each small pixel takes the state of a large one that it overlaps, a live one if there is any.
	small.States = make([]hashlife.State, len(small.Live))
	alive := p.Rule().Alive
	for i, state := range large.States {
		column, row := columns[i%w.Width], rows[i/w.Width]
		for y := max(row.first, top); state != hashlife.Dead && y <= min(row.last(), bottom-1); y++ {
			for x := column.first; x <= column.last(); x++ {
				if s := &small.States[(y-top)*size.X+x]; *s == hashlife.Dead || alive(uint8(state)) && (state < *s || !alive(uint8(*s))) {
					*s = state
				}
			}
		}
	}
	return small
}

// world returns the pixels of the frame, or beyond it, that p's grid touches.
func (at framing) world(p *hashlife.Pattern) image.Rectangle {
	w, world := at.window, worldIn(p, at.window)
	if !at.shrunk() {
		return world
	}
	scaled := func(n, to, from int, round func(float64) float64) int {
		return int(round(float64(n) * float64(to) / float64(from)))
	}
	return image.Rect(
		scaled(world.Min.X, at.size.X, w.Width, math.Floor), scaled(world.Min.Y, at.size.Y, w.Height, math.Floor),
		scaled(world.Max.X, at.size.X, w.Width, math.Ceil), scaled(world.Max.Y, at.size.Y, w.Height, math.Ceil))
}

// worldIn returns the pixels of w, or beyond it, that p's grid touches.
func worldIn(p *hashlife.Pattern, w hashlife.Window) image.Rectangle {
	span := func(start, size, corner *big.Int) (from, to int) {
		if size.Sign() == 0 {
			return -offPicture, offPicture
		}
		offset := difference(start, corner)
		end := pixelsFor(new(big.Int).Add(offset, size), w.Scale)
		return clamp(offset.Rsh(offset, uint(w.Scale)), offPicture), clamp(end, offPicture)
	}
	grid, _ := board(p)
	left, right := span(grid.X, grid.Width, w.Corner.X)
	top, bottom := span(grid.Y, grid.Height, w.Corner.Y)
	return image.Rect(left, top, right, bottom)
}

// A split says how a pixel lies across two neighbouring larger ones.
type split struct {
	first  int
	shares [2]float64
}

func (s split) last() int {
	if s.shares[1] > 0 {
		return s.first + 1
	}
	return s.first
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
