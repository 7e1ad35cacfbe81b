package objects

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/kernel"
)

// A Patch is a piece of the unbounded plane packed into bits. A single step of a
// compact object takes a fraction of the time on it that it does on a tree.
type Patch struct {
	corner                geom.Cell
	stride                int // words in a row
	first, now, next, all []uint64
	scratch               kernel.Scratch
}

// Reset empties p, to hold so many cells in a box and a margin around it, in at most
// 2 MiB. It reports false if they are too far apart for that to pay.
func (p *Patch) Reset(box geom.Box, cells int64) bool {
	const margin, mostWords, wordsPerCell = 24, 1 << 16, 64
	box = box.Grow(margin)
	stride := (box.Width + 63) / 64
	if stride > wordsPerCell*min(cells, mostWords/wordsPerCell)/box.Height {
		return false
	}
	p.corner, p.stride = geom.Cell{X: box.X, Y: box.Y}, int(stride)
	for _, plane := range [...]*[]uint64{&p.first, &p.now, &p.next, &p.all} {
		*plane = zeroed(*plane, int(stride*box.Height))
	}
	return true
}

// Add makes a cell of the first generation live.
func (p *Patch) Add(c geom.Cell) {
	c = c.Sub(p.corner)
	i := int(c.Y)*p.stride + int(c.X/64)
	p.first[i] |= 1 << (c.X % 64)
	p.now[i], p.all[i] = p.first[i], p.first[i]
}

// Step makes a generation with the program's first or second table, and reports
// whether that has the cells of the first generation.
func (p *Patch) Step(program *kernel.Program, useSecond bool) (back bool) {
	program.StepRows(&p.scratch, [][]uint64{p.next}, [][]uint64{p.now}, p.stride, useSecond)
	p.now, p.next = p.next, p.now
	all := p.all[:len(p.now)]
	for i, word := range p.now {
		all[i] |= word
	}
	return slices.Equal(p.now, p.first)
}

// Escaped reports whether a cell has come near the edge, and so made the steps since then wrong.
func (p *Patch) Escaped() bool {
	const rim = 4
	for i, rows := 0, len(p.all)/p.stride; i < rows; i++ {
		row := p.all[i*p.stride:][:p.stride]
		if row[0]<<(64-rim)|row[p.stride-1]>>(64-rim) != 0 || (i < rim || i >= rows-rim) && slices.Max(row) != 0 {
			return true
		}
	}
	return false
}

// Cells yields the cells that are alive now, in reading order.
func (p *Patch) Cells() iter.Seq[geom.Cell] { return p.cells(p.now) }

// Envelope yields all the cells that have been alive.
func (p *Patch) Envelope() iter.Seq[geom.Cell] { return p.cells(p.all) }

func (p *Patch) cells(plane []uint64) iter.Seq[geom.Cell] {
	return func(yield func(geom.Cell) bool) {
		for i, word := range plane {
			for ; word != 0; word &= word - 1 {
				if !yield(p.corner.Add(geom.Cell{X: int64(i%p.stride*64 + bits.TrailingZeros64(word)), Y: int64(i / p.stride)})) {
					return
				}
			}
		}
	}
}
