package formats

import (
	"io"
	"math/big"
	"slices"
	"strconv"

	"github.com/life/life/hashlife"
)

const flushAt = 64 << 10

// An output is a buffer that writers append to directly, calling ok as they go.
// It grows with use, so that a small file needs no large buffer.
type output struct {
	w   io.Writer
	buf []byte
	err error
}

// ok writes the buffer out if it is full, and reports whether to go on.
func (o *output) ok() bool {
	if len(o.buf) >= flushAt {
		o.flush()
	}
	return o.err == nil
}

func (o *output) flush() {
	if o.err == nil {
		_, o.err = o.w.Write(o.buf)
	}
	if o.buf = o.buf[:0]; o.err != nil {
		o.buf = nil // a cancelled Write may still be reading it
	}
}

func (o *output) repeat(c byte, n int64) {
	for n > 0 && o.ok() {
		start, part := len(o.buf), int(min(n, flushAt))
		o.buf = slices.Grow(o.buf, part)[:start+part]
		for i := start; i < len(o.buf); i++ {
			o.buf[i] = c
		}
		n -= int64(part)
	}
}

// A frame prints the coordinates of runs, moved by a fixed amount.
type frame struct {
	moved  hashlife.Point
	origin *hashlife.Point // of the current runs
	x, y   axis
}

type axis struct {
	base  *big.Int
	small bool
}

func newFrame(moved hashlife.Point) frame {
	return frame{moved: moved, x: newAxis(moved.X), y: newAxis(moved.Y)}
}

func newAxis(base *big.Int) axis { return axis{base, base.BitLen() <= 60} }

func (f *frame) follow(origin *hashlife.Point) {
	if origin == f.origin {
		return
	}
	at := absolute(origin, 0, 0).Add(f.moved)
	f.origin, f.x, f.y = origin, newAxis(at.X), newAxis(at.Y)
}

// appendLine appends "x y" and a line end.
func (f *frame) appendLine(line []byte, x, y int64) []byte {
	return append(f.y.append(append(f.x.append(line, x), ' '), y), '\n')
}

func (a axis) append(line []byte, offset int64) []byte {
	if a.small {
		return strconv.AppendInt(line, a.base.Int64()+offset, 10)
	}
	return plus(a.base, offset).Append(line, 10)
}
