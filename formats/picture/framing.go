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
	frame  image.Point    // the size of the window, or up to half less if it is averaged down
	view   *hashlife.Rect // if not nil, cells outside it are left out
}

func whole(w hashlife.Window) framing {
	w.Scale, w.Width, w.Height = max(w.Scale, 0), max(w.Width, 0), max(w.Height, 0)
	return framing{window: w, frame: image.Pt(w.Width, w.Height)}
}

func (at framing) shrunk() bool { return at.frame != image.Pt(at.window.Width, at.window.Height) }

// wholeCells reports whether each pixel is one cell.
func (at framing) wholeCells() bool { return at.window.Scale == 0 && !at.shrunk() }

func (at framing) equal(other framing) bool {
	w, v := at.window, other.window
	return at.frame == other.frame && at.view == other.view &&
		w.Scale == v.Scale && w.Width == v.Width && w.Height == v.Height && w.Corner.Equal(v.Corner)
}

// move carries the window and any view along.
func (at *framing) move(by hashlife.Point) {
	at.window.Corner = at.window.Corner.Add(by)
	if at.view != nil {
		at.view = new(at.view.Corner().Add(by).Box(at.view.Size()))
	}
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
		rows, height := at.rows, bandHeight(p, at.frame.X)
		if at.shrunk() {
			rows, height = at.shrunkRows, bandHeight(p, 2*at.window.Width)
		}
		for top := skip * height; top < at.frame.Y && at.frame.X > 0; top += height {
			if !yield(top*at.frame.X, rows(p, top, min(top+height, at.frame.Y))) {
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
	w, size := at.window, at.frame
	from, to := top*w.Height/size.Y, (bottom*w.Height+size.Y-1)/size.Y
	large, columns, rows := at.rows(p, from, to), splits(w.Width, size.X), splits(w.Height, size.Y)[from:]
	pixels := (bottom - top) * size.X
	small := hashlife.Raster{Live: make([]float64, pixels)}
	if large.Second != nil {
		small.Second = make([]float64, pixels)
	}
	if large.States != nil {
		small.States = make([]hashlife.State, pixels)
	}
	alive := p.Rule().Alive
	// add gives a small pixel its share of a large one. A live pixel must not underflow to an empty one.
	add := func(to, from int, share float64) {
		small.Live[to] += max(large.Live[from]*share, math.SmallestNonzeroFloat64)
		if large.Second != nil && large.Second[from] > 0 {
			small.Second[to] += max(large.Second[from]*share, math.SmallestNonzeroFloat64)
		}
		if large.States != nil { // it takes the state of any, a live one if it can
			if s, state := small.States[to], large.States[from]; s == hashlife.Dead || alive(uint8(state)) && (state < s || !alive(uint8(s))) {
				small.States[to] = state
			}
		}
	}
	for i, density := range large.Live {
		if density == 0 {
			continue
		}
		column, row := columns[i%w.Width], rows[i/w.Width]
		for part := range 4 {
			x, y, share := column.first+part%2, row.first+part/2, row.shares[part/2]*column.shares[part%2]
			if share > 0 && top <= y && y < bottom { // the first and last large rows may reach beyond the band
				add((y-top)*size.X+x, i, share)
			}
		}
	}
	return small
}

// world returns the pixels of the frame, or beyond it, that p's grid touches.
func (at framing) world(p *hashlife.Pattern) image.Rectangle {
	w := at.window
	span := func(start, size, corner *big.Int, large, small int) (from, to int) {
		from, to = -offPicture, offPicture
		if size.Sign() != 0 {
			offset := difference(start, corner)
			to = clamp(pixelsFor(new(big.Int).Add(offset, size), w.Scale), offPicture)
			from = clamp(offset.Rsh(offset, uint(w.Scale)), offPicture)
		}
		if large == small {
			return from, to
		}
		return int(math.Floor(float64(from) * float64(small) / float64(large))), int(math.Ceil(float64(to) * float64(small) / float64(large)))
	}
	grid, _ := board(p)
	left, right := span(grid.X, grid.Width, w.Corner.X, w.Width, at.frame.X)
	top, bottom := span(grid.Y, grid.Height, w.Corner.Y, w.Height, at.frame.Y)
	return image.Rect(left, top, right, bottom)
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
