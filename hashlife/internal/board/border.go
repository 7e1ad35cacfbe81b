package board

import (
	"iter"
	"math/bits"
	"unsafe"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/rule"
)

// A border is the plan for filling the cells around a grid.
type border struct {
	layout
	wrapsRows bool // each row's border cells are its own two ends
	copies    []bitCopy
}

// A bitCopy moves up to 64 adjacent bits from the grid into one word of the border.
type bitCopy struct {
	to, from int64 // the lowest bit on each side
	length   uint8
	reversed bool
}

func wrapsRows(g rule.Grid) bool {
	return g.Topology == rule.Torus && g.ShiftY == 0 || g.Topology == rule.KleinBottle && g.TwistX
}

// mostCopies bounds the length of a border's plan.
func mostCopies(g rule.Grid) int64 {
	const perRow = 6 // beyond one a word: at the corners, and where a shifted row wraps
	rows := 2 * (g.Width/64 + perRow)
	switch {
	case g.Topology == rule.Plane:
		return 0
	case wrapsRows(g):
		return rows
	case g.Topology == rule.Sphere:
		rows = 2 * (g.Width + 2)
	}
	return rows + 2*g.Height
}

func borderBytes(g rule.Grid) int64 { return mostCopies(g) * int64(unsafe.Sizeof(bitCopy{})) }

func newBorder(g rule.Grid) border {
	b := border{layout: layoutOf(g), wrapsRows: wrapsRows(g), copies: make([]bitCopy, 0, mostCopies(g))}
	b.plan(g, geom.Box{X: -1, Y: -1, Width: g.Width + 2, Height: 1})
	b.plan(g, geom.Box{X: -1, Y: g.Height, Width: g.Width + 2, Height: 1})
	if !b.wrapsRows {
		b.plan(g, geom.Box{X: -1, Width: 1, Height: g.Height})
		b.plan(g, geom.Box{X: g.Width, Width: 1, Height: g.Height})
	}
	return b
}

// plan adds the copies that fill one side of the border.
func (b *border) plan(g rule.Grid, side geom.Box) {
	for image := range Images(g) {
		part, back := side.Intersect(image.Box(Whole(g))), image.Inverse()
		for y := part.Y; y < part.Y+part.Height; y++ {
			for x := part.X; x < part.X+part.Width; x++ {
				from := back.Cell(geom.Cell{X: x, Y: y})
				b.add(b.bit(x, y), b.bit(from.X, from.Y))
			}
		}
	}
}

// add plans to copy one bit, as part of the last copy if it can.
func (b *border) add(to, from int64) {
	if len(b.copies) > 0 && to%64 != 0 {
		last := &b.copies[len(b.copies)-1]
		follows := to == last.to+int64(last.length)
		if follows && !last.reversed && from == last.from+int64(last.length) {
			last.length++
			return
		}
		if follows && (last.reversed || last.length == 1) && from == last.from-1 {
			last.from, last.length, last.reversed = from, last.length+1, true
			return
		}
	}
	b.copies = append(b.copies, bitCopy{to: to, from: from, length: 1})
}

// fill sets every bit of plane that is not a cell of the grid, whatever the
// kernel left there, so that equal grids have equal planes.
func (b *border) fill(plane []uint64) {
	stride, end := int(b.stride), int(1+b.stride*(b.height+1))
	clear(plane[:1+stride])
	clear(plane[end:])
	beyond := uint(b.width+1) % 64 // the right border's bit in a row's last word
	inside := uint64(1)<<beyond - 1
	if b.wrapsRows {
		lastWord, lastBit := int(b.width/64), uint(b.width)%64
		for row := 1 + stride; row < end; row += stride {
			first, last := plane[row]>>1&1, plane[row+lastWord]>>lastBit&1
			plane[row] = plane[row]&^1 | last
			plane[row+stride-1] = plane[row+stride-1]&inside | first<<beyond
		}
	} else {
		for row := 1 + stride; row < end; row += stride {
			plane[row] &^= 1
			plane[row+stride-1] &= inside
		}
	}
	for _, c := range b.copies {
		word := read(plane, c.from, uint(c.length))
		if c.reversed {
			word = bits.Reverse64(word) >> (64 - c.length)
		}
		plane[c.to>>6] |= word << (c.to & 63)
	}
}

// Whole returns all of g, counted from its top-left corner.
func Whole(g rule.Grid) geom.Box { return geom.Box{Width: g.Width, Height: g.Height} }

// Images yields the motions that lay copies of g around it, as its topology
// joins the edges. They count from its top-left corner. The copies do not overlap,
// and they cover all that is within one width and one height of g. A Plane has none.
func Images(g rule.Grid) iter.Seq[geom.Motion] {
	return func(yield func(geom.Motion) bool) {
		if g.Topology == rule.Plane {
			return
		}
		const reach = 2 // a shift slides a second copy into the range
		for row := int64(-reach); row <= reach; row++ {
			for column := int64(-reach); column <= reach; column++ {
				if (row != 0 || column != 0) && !yield(image(g, column, row)) {
					return
				}
			}
		}
	}
}

// image returns the motion that lays a copy of g some columns and rows away.
func image(g rule.Grid, column, row int64) geom.Motion {
	m := geom.Motion{Shift: geom.Cell{X: column * g.Width, Y: row * g.Height}}
	oddColumn, oddRow := geom.Orientation(column&1), geom.Orientation(row&1)
	switch {
	case g.Topology == rule.Torus:
		m.Shift = m.Shift.Sub(geom.Cell{X: row * g.ShiftX, Y: column * g.ShiftY})
	case g.Topology == rule.KleinBottle && g.TwistX:
		m.Turn = oddRow * geom.FlipX
	case g.Topology == rule.KleinBottle:
		m.Turn = oddColumn * geom.FlipY
	case g.Topology == rule.CrossSurface:
		m.Turn = oddRow*geom.FlipX | oddColumn*geom.FlipY
	case g.Topology == rule.Sphere:
		m.Turn = (oddColumn^oddRow)*geom.Transpose | oddColumn*geom.FlipX | oddRow*geom.FlipY
	}
	if m.Turn.Has(geom.FlipX) {
		m.Shift.X += g.Width - 1 - g.ShiftX
	}
	if m.Turn.Has(geom.FlipY) {
		m.Shift.Y += g.Height - 1 - g.ShiftY
	}
	return m
}
