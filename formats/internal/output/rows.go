package output

import (
	"cmp"
	"maps"
	"slices"

	"github.com/life/life/hashlife"
)

// Cells pads every row to the full width, so that no editor can lose one.
func Cells(p *hashlife.Pattern, out *Buffer) {
	box, _ := p.Bounds()
	width := max(box.Width.Int64(), 1)
	var x, y int64
	endRow := func() {
		out.repeat('.', width-x)
		out.buf = append(out.buf, '\n')
		x, y = 0, y+1
	}
	for run := range atOrigin(p).Runs() {
		for y < run.Y && out.ok() {
			endRow()
		}
		out.repeat('.', run.X-x)
		out.repeat('O', run.Length)
		x = run.X + run.Length
		if !out.ok() {
			return
		}
	}
	endRow()
}

const (
	blockSide = 80      // the customary length of a line
	maxPieces = 1 << 15 // held at once
)

// A blockWriter gathers a band of rows and writes it as Life 1.05 blocks side by
// side, leaving out the empty ones, so a sparse pattern costs only its cells.
type blockWriter struct {
	out    *Buffer
	origin hashlife.Point    // from which the pieces count
	blocks map[int64][]piece // by the x of their left edge
	pieces int
	top    int64
}

// A piece is the part of a run that lies within one block.
type piece struct{ x, y, length int64 }

// Life105 writes blocks of rows.
func Life105(p *hashlife.Pattern, out *Buffer) {
	box, _ := p.Bounds()
	w := blockWriter{out: out, origin: box.Corner(), blocks: map[int64][]piece{}}
	var last *hashlife.Point // the Origin of the runs so far
	for run := range atOrigin(p).Runs() {
		if run.Origin != last || run.Y >= w.top+blockSide {
			w.flush()
			w.origin, w.top, last = box.Corner().Add(*cmp.Or(run.Origin, &hashlife.Point{})), run.Y, run.Origin
		}
		w.add(run)
		if !out.ok() {
			return
		}
	}
	w.flush()
}

func (w *blockWriter) add(run hashlife.Run) {
	for x, end := run.X, run.X+run.Length; x < end && w.out.ok(); {
		edge := x - x%blockSide
		length := min(end, edge+blockSide) - x
		w.blocks[edge] = append(w.blocks[edge], piece{x, run.Y, length})
		w.pieces++
		if w.pieces == maxPieces {
			w.flush()
		}
		x += length
	}
}

func (w *blockWriter) flush() {
	for _, edge := range slices.Sorted(maps.Keys(w.blocks)) {
		w.writeBlock(w.blocks[edge])
	}
	w.blocks, w.pieces = map[int64][]piece{}, 0
}

func (w *blockWriter) writeBlock(pieces []piece) {
	left := slices.MinFunc(pieces, func(a, b piece) int { return cmp.Compare(a.x, b.x) }).x
	out, x, y := w.out, left, pieces[0].y
	out.buf = appendSum(appendSum(append(out.buf, "#P "...), w.origin.X, x, ' '), w.origin.Y, y, '\n')
	for _, p := range pieces {
		if p.y > y {
			out.buf = append(out.buf, '\n')
			for x, y = left, y+1; y < p.y; y++ {
				out.buf = append(out.buf, ".\n"...)
			}
		}
		out.repeat('.', p.x-x)
		out.repeat('*', p.length)
		x = p.x + p.length
	}
	out.buf = append(out.buf, '\n')
}
