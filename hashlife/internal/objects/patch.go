package objects

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/rule"
)

// A Patch is a piece of the unbounded plane packed into bits. A single step of a
// compact object takes a fraction of the time on it that it does on a tree.
type Patch struct {
	program               *kernel.Program
	flashes               bool
	corner                geom.Cell
	stride                int // words in a row
	first, now, next, all []uint64
	scratch               kernel.Scratch
}

// NewPatch returns a Patch for a rule of two states, and the program compiled from it.
func NewPatch(r rule.Rule, program *kernel.Program) *Patch {
	return &Patch{program: program, flashes: r.Alternates()}
}

// Load replaces what p holds by so many cells in a box, and a margin around it, in at most
// 2 MiB. It reports false if they are too far apart for that to pay.
func (p *Patch) Load(box geom.Box, population int64, cells iter.Seq[geom.Cell]) bool {
	const margin, mostWords, wordsPerCell = 24, 1 << 16, 64
	box = box.Grow(margin)
	stride := (box.Width + 63) / 64
	if stride > wordsPerCell*min(population, mostWords/wordsPerCell)/box.Height {
		return false
	}
	p.corner, p.stride = box.Corner(), int(stride)
	p.first, p.next = zeroed(p.first, int(stride*box.Height)), zeroed(p.next, int(stride*box.Height))
	for c := range cells {
		c = c.Sub(p.corner)
		p.first[c.Y*stride+c.X/64] |= 1 << (c.X % 64)
	}
	p.now, p.all = append(p.now[:0], p.first...), append(p.all[:0], p.first...)
	return true
}

// Run takes up to n steps, from a generation that is odd or not. After each it tells goOn
// whether the cells are the holes in a flashing background. It stops early if that returns false, or with
// a period if the cells are back in place. If they came near the edge, all that is void, and ran is false.
func (p *Patch) Run(n int64, odd bool, goOn func(holes bool) bool) (period int64, ran bool) {
	const edgeCheckGap = 16
	odd = odd && p.flashes
	for age := int64(1); age <= n && period == 0; age++ {
		p.program.StepRows(&p.scratch, [][]uint64{p.next}, [][]uint64{p.now}, p.stride, odd)
		p.now, p.next, odd = p.next, p.now, p.flashes && !odd
		all := p.all[:len(p.now)]
		for i, word := range p.now {
			all[i] |= word
		}
		if !goOn(odd) || age%edgeCheckGap == 0 && p.escaped() {
			break
		}
		if slices.Equal(p.now, p.first) && (!p.flashes || age%2 == 0) {
			period = age
		}
	}
	if p.escaped() {
		return 0, false
	}
	return period, true
}

// escaped reports whether a cell has come near the edge, and so made the steps since then wrong.
func (p *Patch) escaped() bool {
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
