// Package output spells the cells of a pattern in each format, quickly and in bounded memory.
package output

import (
	"cmp"
	"io"
	"math/big"
	"slices"
	"strconv"

	"github.com/life/life/hashlife"
)

const flushAt = 64 << 10

// A Buffer is one that writers append to directly, calling ok as they go.
// It grows with use, so that a small file needs no large buffer.
type Buffer struct {
	w        io.Writer
	buf      []byte
	err      error
	progress func() // or nil
}

// ok writes the buffer out if it is full, and reports whether to go on.
func (o *Buffer) ok() bool {
	if len(o.buf) >= flushAt {
		o.flush()
	}
	return o.err == nil
}

func (o *Buffer) flush() {
	if o.err == nil {
		_, o.err = o.w.Write(o.buf)
	}
	if o.progress != nil {
		o.progress()
	}
	o.buf = o.buf[:0]
	if o.err != nil {
		o.buf = nil // a cancelled Write may still be reading it
	}
}

func (o *Buffer) repeat(c byte, n int64) {
	for n > 0 && o.ok() {
		start, part := len(o.buf), int(min(n, flushAt))
		o.buf = slices.Grow(o.buf, part)[:start+part]
		for i := start; i < len(o.buf); i++ {
			o.buf[i] = c
		}
		n -= int64(part)
	}
}

// appendSum appends base+offset, and then end. A nil base is 0.
func appendSum(line []byte, base *big.Int, offset int64, end byte) []byte {
	if base != nil && base.BitLen() > 60 {
		return append(new(big.Int).Add(base, big.NewInt(offset)).Append(line, 10), end)
	} else if base != nil {
		offset += base.Int64()
	}
	return append(strconv.AppendInt(line, offset, 10), end)
}

// A Body spells cells.
type Body func(*hashlife.Pattern, *Buffer)

// Write writes head, the cells of p if there is a body, and tail. It calls progress, unless that is nil, after each write.
func Write(w io.Writer, head []byte, body Body, p *hashlife.Pattern, tail string, progress func()) error {
	out := Buffer{w: w, buf: head, progress: progress}
	if body != nil {
		body(p, &out)
	}
	out.buf = append(out.buf, tail...)
	out.flush()
	return out.err
}

// atOrigin returns p with the corner of its box at 0,0.
func atOrigin(p *hashlife.Pattern) *hashlife.Pattern {
	box, _ := p.Bounds()
	return p.Shift(hashlife.Point{}.Sub(box.Corner()))
}

// absolute returns the cell at x, y from a run's origin.
func absolute(origin *hashlife.Point, x, y int64) hashlife.Point {
	return cmp.Or(origin, &hashlife.Point{}).Add(hashlife.Pt(x, y))
}

// Life106 writes a line for each cell.
func Life106(p *hashlife.Pattern, out *Buffer) {
	for run := range p.Runs() {
		origin := cmp.Or(run.Origin, &hashlife.Point{})
		for i := range run.Length {
			out.buf = appendSum(appendSum(out.buf, origin.X, run.X+i, ' '), origin.Y, run.Y, '\n')
			if !out.ok() {
				return
			}
		}
	}
}
