package tree

import (
	"math/big"
	"math/bits"
	"unsafe"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/store"
)

// Run is a horizontal line of cells of one state, X, Y from an Origin that may be nil.
type Run struct {
	Origin       *geom.Point
	X, Y, Length int64
	State        State
}

const (
	// nearBits bounds the coordinates for which runs need no Origin.
	nearBits = 61
	// originLevel is the size of the squares whose runs share an Origin.
	originLevel geom.Level = 60

	// A band of more squares than this is no longer halved once it is this low,
	// but scanned row by row, so that a long row takes little memory. A higher one is
	// scanned only for want of room, since each row then costs every square.
	wideBand             = 1 << 16
	scanLevel geom.Level = 10
)

// Runs yields the live cells row by row, as hashlife.Pattern.Runs describes.
func (t Tree) Runs(yield func(Run) bool) {
	defer t.doneReading()
	if t.Empty() {
		return
	}
	s := runScanner{store: t.workspace.store, planes: t.planes, yield: yield, room: t.workspace.store.Scratch.Allowance() / int64(unsafe.Sizeof(bandSquare{}))}
	if bounds := t.Bounds(); max(bounds.Corner().Bits(), bounds.End().Bits()) <= nearBits {
		// The tree's corner may not fit, but sums that wrap around are right for every live cell.
		corner := t.corner.Cell()
		s.band([]bandSquare{{x: corner.X, id: t.id}}, corner.Y, t.level)
	} else {
		s.band([]bandSquare{{origin: new(t.corner.Add(geom.Point{})), id: t.id}}, 0, t.level)
	}
	s.flush()
}

// bandSquare is one of a row of equally large squares, none of them empty.
type bandSquare struct {
	origin *geom.Point
	x      int64
	id     store.ID
}

type runScanner struct {
	store   *store.Store
	planes  int
	yield   func(Run) bool
	run     Run // not yet yielded, since it may go on
	stopped bool
	room    int64 // for more bands, in squares
}

func (s *runScanner) quarter(of store.ID, i int) store.ID { return s.store.Children(of).Quarters()[i] }

// band yields a row of squares, by halving it or row by row.
func (s *runScanner) band(squares []bandSquare, y int64, level geom.Level) {
	if level == leafLevel || level <= scanLevel && len(squares) > wideBand || level <= originLevel && s.room < 2*int64(len(squares)) {
		for row := int64(0); row < 1<<level && !s.stopped; {
			next := int64(1) << level
			for _, square := range squares {
				next = min(next, s.scan(square, level, y+row, row))
			}
			row = next
		}
		return
	}
	// The squares of a far band get origins of their own, until the coordinates within them fit words.
	step, far := int64(1)<<(level-1), [2]*big.Int{}
	if level > originLevel && squares[0].origin != nil {
		step, far[1] = 0, (level - 1).Side()
	}
	half := make([]bandSquare, 0, 2*len(squares))
	s.room -= int64(cap(half))
	defer func() { s.room += int64(cap(half)) }()
	for south := 0; south < 2 && !s.stopped; south++ {
		half = half[:0]
		for _, square := range squares {
			for east := range 2 {
				quarter := bandSquare{square.origin, square.x + int64(east)*step, s.quarter(square.id, 2*south+east)}
				if quarter.id == store.Empty {
					continue
				} else if far[1] != nil {
					quarter.origin = new(square.origin.Add(geom.Point{X: far[east], Y: far[south]}))
				}
				half = append(half, quarter)
			}
		}
		if len(half) > 0 {
			s.band(half, y+int64(south)*step, level-1)
		}
	}
}

// scan yields one row of a square, and returns the next row that may have cells.
func (s *runScanner) scan(square bandSquare, level geom.Level, y, row int64) (next int64) {
	if square.id == store.Empty || s.stopped {
		return 1 << level
	}
	if level == leafLevel {
		cells := s.store.Plane(square.id, 0)
		if cells[row] != 0 {
			s.addRow(square, y, row, cells[row])
		}
		for next = row + 1; next < leafSide && cells[next] == 0; {
			next++
		}
		return next
	}
	size := int64(1) << (level - 1)
	south := row / size
	next = size
	for east := range 2 {
		quarter := bandSquare{square.origin, square.x + int64(east)*size, s.quarter(square.id, 2*int(south)+east)}
		next = min(next, s.scan(quarter, level-1, y, row%size))
	}
	return south*size + next
}

func (s *runScanner) addRow(square bandSquare, y, row int64, live uint32) {
	for live != 0 {
		start := bits.TrailingZeros32(live)
		state, alike := State(1), live
		for plane := 1; plane < s.planes; plane++ {
			cells := s.store.Plane(square.id, plane)[row]
			bit := cells >> start & 1
			state, alike = state+State(bit<<(plane-1)), alike&^(cells^-bit)
		}
		length := bits.TrailingZeros32(^(alike >> start))
		live &= uint32(^uint64(0) << (start + length))
		x := square.x + int64(start)
		if r := &s.run; r.X+r.Length == x && r.Y == y && r.State == state && r.Origin == square.origin {
			r.Length += int64(length)
			continue
		}
		s.flush()
		s.run = Run{square.origin, x, y, int64(length), state}
	}
}

func (s *runScanner) flush() {
	if s.run.Length > 0 && !s.stopped {
		s.stopped = !s.yield(s.run)
	}
}
