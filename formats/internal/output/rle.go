package output

import (
	"context"
	"encoding/binary"
	"math/big"
	"slices"
	"strconv"

	"github.com/life/life/hashlife"
)

const rleColumns = 70

// StateLetters is how many states have a letter without a prefix.
const StateLetters = 'X' - 'A' + 1

// GapsFit reports whether every gap can be written as one run.
func GapsFit(ctx context.Context, p *hashlife.Pattern) bool {
	if box, _ := p.Bounds(); box.Width.IsInt64() && box.Height.IsInt64() {
		return true
	}
	var at cursor
	for run := range atOrigin(p).Runs() {
		if _, _, ok := at.moveFar(run); !ok {
			return false
		}
		if ctx.Err() != nil {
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
func (c *cursor) move(x, y, length int64) (rows, gap int64) {
	rows = y - c.y
	if rows > 0 {
		c.x = 0
	}
	gap = x - c.x
	c.x, c.y = x+length, y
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

// RLE writes the items of a pattern whose gaps fit.
func RLE(p *hashlife.Pattern, out *Buffer) {
	w, at := newItemWriter(out, p.Rule().States()), cursor{}
	for run := range atOrigin(p).Runs() {
		var rows, gap int64
		if run.Origin == nil && at.origin == nil {
			rows, gap = at.move(run.X, run.Y, run.Length)
		} else {
			rows, gap, _ = at.moveFar(run)
		}
		if rows == 0 && w.addShort(gap, run.Length, run.State) {
			continue
		}
		w.add(rows, "$")
		w.add(gap, w.tags[hashlife.Dead])
		w.add(run.Length, w.tags[run.State])
		if !out.ok() {
			return
		}
	}
	w.add(1, "!")
	out.buf = append(out.buf, '\n')
}

// An itemWriter breaks lines between items.
type itemWriter struct {
	out    *Buffer
	column int
	tags   []string                 // by State
	short  [][shortCounts]shortItem // for the states of one letter
}

const shortCounts = 128

// A shortItem is the text of an item in one word, first character lowest.
type shortItem struct {
	text uint32
	size uint8
}

func newItemWriter(out *Buffer, states int) *itemWriter {
	w := &itemWriter{out: out, tags: []string{"b", "o"}, short: make([][shortCounts]shortItem, min(states, 1+StateLetters))}
	if states > 2 {
		w.tags = w.tags[:0]
		for state := range states {
			w.tags = append(w.tags, StateTag(int64(state)))
		}
	}
	for state := range w.short {
		for count := range int64(shortCounts) {
			var text [4]byte
			size := len(appendItem(text[:0], count, w.tags[state]))
			w.short[state][count] = shortItem{binary.LittleEndian.Uint32(text[:]), uint8(size)}
		}
	}
	return w
}

// StateTag spells a state under a rule of more than two.
func StateTag(s int64) string {
	if s == 0 {
		return "."
	}
	prefix, letter := rune(s-1)/StateLetters, string('A'+rune(s-1)%StateLetters)
	if prefix == 0 {
		return letter
	}
	return string('p'+prefix-1) + letter
}

// addShort adds a gap and a run if both are short and fit the line. The number of
// digits in a count is as good as random, so it does not branch on that.
func (w *itemWriter) addShort(gap, length int64, state hashlife.State) bool {
	if uint64(gap|length) >= shortCounts || int(state) >= len(w.short) {
		return false
	}
	dead, live := w.short[hashlife.Dead][gap%shortCounts], w.short[state][length%shortCounts]
	size := int(dead.size + live.size)
	if w.column+size > rleColumns {
		return false
	}
	w.column += size
	end := len(w.out.buf) + size
	w.out.buf = binary.LittleEndian.AppendUint64(w.out.buf, uint64(dead.text)|uint64(live.text)<<(8*dead.size&63))
	w.out.buf = w.out.buf[:end]
	return true
}

func (w *itemWriter) add(count int64, tag string) {
	start := len(w.out.buf)
	w.out.buf = appendItem(w.out.buf, count, tag)
	size := len(w.out.buf) - start
	w.column += size
	if w.column > rleColumns {
		w.out.buf, w.column = slices.Insert(w.out.buf, start, '\n'), size
	}
}

// appendItem appends nothing for a count of 0.
func appendItem(text []byte, count int64, tag string) []byte {
	if count > 1 {
		text = strconv.AppendInt(text, count, 10)
	}
	if count > 0 {
		text = append(text, tag...)
	}
	return text
}
