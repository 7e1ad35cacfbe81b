package tile

import (
	"math/bits"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/kernel"
)

const (
	// A Small is so many strips side by side, each a tile wide.
	strips, stripRows = 34, kernel.StripRows
	smallRows         = strips * stripRows

	// SmallBytes is the size of a Small, of which most patterns touch little.
	SmallBytes = 2 * 8 * smallRows
)

// A Small is a field of about 1,400 cells square, for patterns that come and go as
// lists of cells. Its tiles have fixed columns but start at any row, and so are half as
// many as a Field's for scattered activity. It can be edited, and is stepped by a [Batch].
type Small struct {
	rows   [2][smallRows]uint64 // as a chunk's cells, strip after strip
	parity int
	age    int64
	work   int
	full   bool

	awake   []stretch // for the next step, in any order and overlapping
	changes []change  // of the last step
	used    [strips]stretch
	extent  geom.Box // of those
}

// A change is the rows that a step changed in one tile.
type change struct {
	top  int32
	rows uint64
}

// A stretch is some rows of one strip, by their indexes.
type stretch struct{ from, to int32 }

// Full reports whether the pattern has come near the edge, after which its cells are wrong.
func (s *Small) Full() bool { return s.full }

// Age returns the generations since s was filled.
func (s *Small) Age() int64 { return s.age }

// Work returns the steps of single tiles since then.
func (s *Small) Work() int { return s.work }

// Asleep reports whether the last step changed nothing, and nothing has been edited since.
func (s *Small) Asleep() bool { return len(s.awake) == 0 }

// Fill replaces what s holds by cells, which may repeat. It moves them to the middle, so that only their relative places are kept.
func (s *Small) Fill(cells []geom.Cell) {
	for _, u := range s.used {
		clear(s.rows[0][u.from:u.to])
		clear(s.rows[1][u.from:u.to])
	}
	s.age, s.work, s.full, s.awake, s.changes, s.used = 0, 0, false, s.awake[:0], s.changes[:0], [strips]stretch{}
	s.extent = geom.Box{}
	box := geom.Around(cells)
	s.Set(cells, true, geom.Cell{X: strips/2*side + (side-box.Width)/2 - box.X, Y: (stripRows-box.Height)/2 - box.Y})
}

// inland is where cells may change: all that a step there reads is within the strips.
var inland = whole.Grow(-3 * side)

var whole = geom.Box{Width: strips * side, Height: stripRows}

// Outlying reports whether a box is more than halfway to the edge.
func (s *Small) Outlying(box geom.Box) bool { return box.Distance(inland.Grow(-inland.Height/4)) > 0 }

// Set makes some cells, moved by so much, live or dead.
func (s *Small) Set(cells []geom.Cell, live bool, by geom.Cell) {
	box := geom.Around(cells).Moved(by)
	if len(cells) == 0 {
		return
	} else if box.Intersect(inland) != box {
		s.full = true
		return
	}
	for _, c := range cells {
		x, y := uint32(c.X+by.X), uint32(c.Y+by.Y)
		row, bit := &s.rows[s.parity&1][x/side*stripRows+y], uint64(1)<<(Stride+x%side)
		*row |= bit
		if !live {
			*row ^= bit
		}
	}
	box = box.Grow(Stride)
	for strip := box.X / side; strip*side < box.X+box.Width; strip++ {
		woken := stretch{int32(strip*stripRows + box.Y), int32(strip*stripRows + box.Y + box.Height)}
		s.awake = append(s.awake, woken)
		s.use(woken)
	}
}

// use notes that rows may come to hold cells.
func (s *Small) use(rows stretch) {
	if u := &s.used[uint32(rows.from)/stripRows]; rows.from < u.from || rows.to > u.to {
		s.extend(u, rows)
	}
}

func (s *Small) extend(u *stretch, rows stretch) {
	if u.to != 0 {
		rows = stretch{min(u.from, rows.from), max(u.to, rows.to)}
	}
	*u = rows
	s.extent = s.extent.Union(geom.Box{X: int64(rows.from / stripRows * side), Y: int64(rows.from % stripRows), Width: side, Height: int64(rows.to - rows.from)})
}

// SmallChanges yields boxes, of at most so many rows and columns, that the last step changed apart from the rest of their strip.
func (s *Small) SmallChanges(most int, yield func(geom.Box)) {
	for _, c := range s.changes {
		for c.rows != 0 {
			near := c.rows
			for by := 1; by <= Stride; by *= 2 {
				near |= near << by
			}
			first := c.rows &^ (near + near&-near) // up to a gap of two strides
			from, to := c.top+int32(bits.TrailingZeros64(first)), c.top+int32(bits.Len64(first))
			c.rows ^= first
			if int(to-from) > most {
				continue
			}
			var columns uint64
			for i := from; i < to; i++ {
				columns |= s.rows[0][i] ^ s.rows[1][i]
			}
			if left, right := bits.TrailingZeros64(columns), bits.Len64(columns); columns != 0 && right-left <= most {
				yield(geom.Box{X: int64(from/stripRows*side) + int64(left-Stride), Y: int64(from % stripRows), Width: int64(right - left), Height: int64(to - from)})
			}
		}
	}
}

// window returns the rows of a strip that are in a box, and the bits of its columns.
func (s *Small) window(strip int64, parity int, box geom.Box) (rows []uint64, columns uint64) {
	left, right := max(box.X-strip*side, 0), min(box.X+box.Width-strip*side, side)
	return s.rows[parity&1][strip*stripRows+box.Y:][:box.Height], (1<<right - 1<<left) << Stride
}

// Moved reports whether the cells in a box within one strip are those that it had a step before, moved.
func (s *Small) Moved(box geom.Box) bool {
	now, columns := s.window(box.X/side, 0, box)
	before, _ := s.window(box.X/side, 1, box)
	trim := func(rows []uint64) ([]uint64, int) {
		for len(rows) > 0 && rows[0]&columns == 0 {
			rows = rows[1:]
		}
		return rows, bits.TrailingZeros64(union(rows) & columns)
	}
	now, left := trim(now)
	before, leftBefore := trim(before)
	n := min(len(now), len(before))
	for y := range n {
		if now[y]&columns>>left != before[y]&columns>>leftBefore {
			return false
		}
	}
	return n > 0 && (union(now[n:])|union(before[n:]))&columns == 0
}

// Count returns the number of live cells in a box.
func (s *Small) Count(box geom.Box) (n int) {
	box = box.Intersect(whole)
	for strip := box.X / side; strip*side < box.X+box.Width; strip++ {
		if u, top := s.used[strip], strip*stripRows+box.Y; top < int64(u.to) && int64(u.from) < top+box.Height {
			if rows, columns := s.window(strip, s.parity, box); union(rows)&columns != 0 {
				n += count(rows, columns)
			}
		}
	}
	return n
}

// Population returns the number of live cells.
func (s *Small) Population() (n int) {
	for _, u := range s.used {
		n += count(s.rows[s.parity&1][u.from:u.to], ^uint64(0))
	}
	return n
}

func count(rows []uint64, columns uint64) (n int) {
	for _, row := range rows {
		n += bits.OnesCount64(row & columns)
	}
	return n
}

// Extent returns a box that holds all cells.
func (s *Small) Extent() geom.Box { return s.extent }

// AppendCells appends, in reading order, the live cells in a box.
func (s *Small) AppendCells(cells []geom.Cell, box geom.Box) []geom.Cell {
	box = box.Intersect(whole)
	var room [strips]uint64
	first, columns := box.X/side, room[:0]
	for strip := first; strip*side < box.X+box.Width; strip++ {
		_, mask := s.window(strip, 0, box)
		columns = append(columns, mask)
	}
	for y := box.Y; y < box.Y+box.Height; y++ {
		for i, mask := range columns {
			strip := first + int64(i)
			for row := s.rows[s.parity&1][strip*stripRows+y] & mask; row != 0; row &= row - 1 {
				cells = append(cells, geom.Cell{X: strip*side + int64(bits.TrailingZeros64(row)-Stride), Y: y})
			}
		}
	}
	return cells
}
