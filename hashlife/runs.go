package hashlife

import (
	"iter"
	"math/big"
	"math/bits"
	"runtime"

	"github.com/life/life/hashlife/internal/store"
)

// Run is a horizontal line of live cells of one species.
type Run struct {
	// Origin is the cell from which X and Y count; nil means 0,0. It lets runs
	// lie at any distance without costing a big.Int each. Many runs share one
	// Origin, so it must not be changed.
	Origin *Point
	X, Y   int64 // of the leftmost cell
	Length int64
	State  State
}

const (
	// nearBits bounds the coordinates for which runs need no Origin.
	nearBits = 61
	// originLevel is the size of the squares whose runs share an Origin.
	originLevel Level = 60

	// A band of more squares than this is no longer halved once it is this low,
	// but scanned row by row, so that a long row takes little memory.
	wideBand        = 1 << 16
	scanLevel Level = 10
)

// Runs yields the live cells row by row from the top, and from left to right.
// Origin is nil if all coordinates are within ±2^61. Runs are as long as they
// can be, except that one may end where the Origin changes. The cost follows
// the cells, but the memory only the width of the pattern.
func (p *Pattern) Runs() iter.Seq[Run] {
	return func(yield func(Run) bool) {
		defer runtime.KeepAlive(p)
		bounds, ok := p.Bounds()
		if !ok {
			return
		}
		t, s := p.tree, runScanner{store: p.universe.store, yield: yield}
		if end := bounds.end(); max(bounds.X.BitLen(), bounds.Y.BitLen(), end.X.BitLen(), end.Y.BitLen()) <= nearBits {
			// The tree's corner may not fit, but sums that wrap around are right for every live cell.
			s.band([]bandSquare{{x: int64(lowBits(t.corner.X)), planes: t.planes}}, int64(lowBits(t.corner.Y)), t.level)
		} else {
			s.farBand([]bandSquare{{origin: new(t.corner.Add(Point{})), planes: t.planes}}, t.level)
		}
		s.flush()
	}
}

// bandSquare is one of a row of equally large squares, none of them empty.
type bandSquare struct {
	origin *Point
	x      int64
	planes planes
}

type runScanner struct {
	store   *store.Store
	yield   func(Run) bool
	run     Run // not yet yielded, since it may go on
	stopped bool
}

// quarter returns a quarter of both planes.
func (s *runScanner) quarter(of planes, i int) planes {
	return planes{s.store.Children(of[0]).Quarters()[i], s.store.Children(of[1]).Quarters()[i]}
}

// farBand halves a band until the coordinates within its squares fit words.
func (s *runScanner) farBand(squares []bandSquare, level Level) {
	if level <= originLevel {
		s.band(squares, 0, level)
		return
	}
	steps := [2]*big.Int{nil, (level - 1).side()}
	for south := 0; south < 2 && !s.stopped; south++ {
		var half []bandSquare
		for _, square := range squares {
			for east := range 2 {
				if quarter := s.quarter(square.planes, 2*south+east); quarter[livePlane] != store.Empty {
					half = append(half, bandSquare{origin: new(square.origin.Add(Point{steps[east], steps[south]})), planes: quarter})
				}
			}
		}
		if len(half) > 0 {
			s.farBand(half, level-1)
		}
	}
}

func (s *runScanner) band(squares []bandSquare, y int64, level Level) {
	if level == leafLevel || level <= scanLevel && len(squares) > wideBand {
		for row := 0; row < 1<<level && !s.stopped; {
			next := 1 << level
			for _, square := range squares {
				next = min(next, s.scan(square, level, y+int64(row), row))
			}
			row = next
		}
		return
	}
	step := int64(1) << (level - 1)
	half := make([]bandSquare, 0, 2*len(squares))
	for south := 0; south < 2 && !s.stopped; south++ {
		half = half[:0]
		for _, square := range squares {
			for east := range 2 {
				if quarter := s.quarter(square.planes, 2*south+east); quarter[livePlane] != store.Empty {
					half = append(half, bandSquare{square.origin, square.x + int64(east)*step, quarter})
				}
			}
		}
		if len(half) > 0 {
			s.band(half, y+int64(south)*step, level-1)
		}
	}
}

// scan yields one row of a square, and returns the next row that may have cells.
func (s *runScanner) scan(square bandSquare, level Level, y int64, row int) (next int) {
	if square.planes[livePlane] == store.Empty || s.stopped {
		return 1 << level
	}
	if level == leafLevel {
		cells := s.store.Leaf(square.planes[livePlane])
		if cells[row] != 0 {
			s.addRow(square, y, cells[row], s.store.Leaf(square.planes[secondPlane])[row])
		}
		for next = row + 1; next < leafSide && cells[next] == 0; {
			next++
		}
		return next
	}
	size := 1 << (level - 1)
	south := row / size
	next = size
	for east := range 2 {
		quarter := bandSquare{square.origin, square.x + int64(east*size), s.quarter(square.planes, 2*south+east)}
		next = min(next, s.scan(quarter, level-1, y, row%size))
	}
	return south*size + next
}

func (s *runScanner) addRow(square bandSquare, y int64, live, second uint32) {
	for live != 0 {
		start := bits.TrailingZeros32(live)
		state, alike := Alive, live&^second
		if second>>start&1 != 0 {
			state, alike = Second, second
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
