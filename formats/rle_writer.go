package formats

import (
	"fmt"
	"math/big"
	"strconv"

	"github.com/life/life/hashlife"
)

const rleColumns = 70

func hashNotes() noteStyle { return noteStyle{"#N", "#O", "#C"} }

func (e *encoding) planRLE() error {
	if err := e.checkFlat(); err != nil {
		return err
	}
	if err := e.checkGeneration(); err != nil {
		return err
	}
	if !e.gapsFit() {
		return e.tooLargeForFlat("a gap between cells is over the limit of 2^63 - 1 for a run")
	}
	// Golly only looks for this line at the very top, and without it would centre
	// the cells on a bounded grid.
	r, generation := e.pattern.Rule(), e.pattern.Generation()
	if e.displaced() || generation.Sign() != 0 || r.Grid().Bounded() {
		e.head = fmt.Appendf(e.head, "#CXRLE Pos=%d,%d", e.box.X, e.box.Y)
		if generation.Sign() != 0 {
			e.head = fmt.Appendf(e.head, " Gen=%d", generation)
		}
		e.head = append(e.head, '\n')
	}
	err := e.addNotes(hashNotes())
	e.head, e.body = fmt.Appendf(e.head, "x = %d, y = %d, rule = %s\n", e.box.Width, e.box.Height, r), e.writeRLE
	return err
}

// gapsFit reports whether every gap can be written as one run.
func (e *encoding) gapsFit() bool {
	if e.box.Width.IsInt64() && e.box.Height.IsInt64() {
		return true
	}
	var at cursor
	for run := range e.atOrigin().Runs() {
		if _, _, ok := at.moveFar(run); !ok {
			return false
		}
		if e.ctx.Err() != nil {
			break // nothing will be written
		}
	}
	return true
}

// A cursor is the place just after the last run, from the corner of the box.
type cursor struct {
	origin *hashlife.Point
	x, y   int64
}

// move goes past a run that has the same origin as the last, and returns the rows
// and then the cells that it skips on the way.
func (c *cursor) move(run hashlife.Run) (rows, gap int64) {
	if rows = run.Y - c.y; rows > 0 {
		c.x = 0
	}
	gap = run.X - c.x
	c.x, c.y = run.X+run.Length, run.Y
	return rows, gap
}

// moveFar is move for any run. It fails if a distance overflows.
func (c *cursor) moveFar(run hashlife.Run) (rows, gap int64, ok bool) {
	from, to := absolute(c.origin, c.x, c.y), absolute(run.Origin, run.X, run.Y)
	down, across := new(big.Int).Sub(to.Y, from.Y), to.X
	if down.Sign() == 0 {
		across = new(big.Int).Sub(to.X, from.X)
	}
	*c = cursor{run.Origin, run.X + run.Length, run.Y}
	return down.Int64(), across.Int64(), down.IsInt64() && across.IsInt64()
}

func absolute(origin *hashlife.Point, x, y int64) hashlife.Point {
	if origin == nil {
		return hashlife.Pt(x, y)
	}
	return hashlife.Point{X: plus(origin.X, x), Y: plus(origin.Y, y)}
}

func (e *encoding) writeRLE(out *output) {
	tags := [...]byte{hashlife.Dead: 'b', hashlife.Alive: 'o', hashlife.Second: 'o'}
	if e.pattern.Rule().Species() > 1 {
		tags = [...]byte{hashlife.Dead: '.', hashlife.Alive: 'A', hashlife.Second: 'B'}
	}
	w, at := itemWriter{out: out}, cursor{}
	for run := range e.atOrigin().Runs() {
		var rows, gap int64
		if run.Origin == nil && at.origin == nil {
			rows, gap = at.move(run)
		} else {
			rows, gap, _ = at.moveFar(run)
		}
		if rows > 0 {
			w.item(rows, '$')
		}
		if gap > 0 {
			w.item(gap, tags[hashlife.Dead])
		}
		if w.item(run.Length, tags[run.State]); !out.ok() {
			return
		}
	}
	w.item(1, '!')
	out.buf = append(out.buf, '\n')
}

// An itemWriter breaks lines between items.
type itemWriter struct {
	out    *output
	column int
}

func (w *itemWriter) item(count int64, tag byte) {
	if count > 9 || w.column > rleColumns-2 {
		w.anyItem(count, tag)
		return
	}
	// Whether a count is 1 is as good as random, so this does not branch on it.
	digits := int(uint64(1-count) >> 63)
	n := len(w.out.buf)
	buf := append(w.out.buf, '0'+byte(count), 0)
	buf[n+digits] = tag
	w.out.buf = buf[:n+digits+1]
	w.column += digits + 1
}

func (w *itemWriter) anyItem(count int64, tag byte) {
	var space [20]byte
	item := space[:0]
	if count > 1 {
		item = strconv.AppendInt(item, count, 10)
	}
	item = append(item, tag)
	if w.column += len(item); w.column > rleColumns {
		w.out.buf, w.column = append(w.out.buf, '\n'), len(item)
	}
	w.out.buf = append(w.out.buf, item...)
}
