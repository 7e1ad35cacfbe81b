package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A layout is how the words of a strip relate to their neighbours.
type layout string

const (
	squares layout = "Squares" // rows are one vector apart, and lanes are independent
	board   layout = "Board"   // rows are stride words apart, and cells cross between words
)

// A strip emits the walk down a strip that all passes share.
type strip struct {
	machine
	layout   layout
	sweeps   bool // the function is a kernel.sweep and not a kernel.pass
	slices   []string
	pointers map[string]reg.Register // by slice
	stride   reg.Register            // in bytes, on a board
	behind   map[string]int          // bytes that each pointer has yet to be moved, in squares
	// lags says to finish the first row of a pair only after starting the
	// second, and waiting is that first row.
	lags    bool
	waiting *formula
	// onRow, if set, is given the makings of each triple, and onPair may change
	// the rows of a lagging pair before they are stored.
	onRow  func(cells, westDiffers, eastDiffers, uneven *formula)
	onPair func(next [2]*formula)
}

// newRuleStrip starts a family's pass for boards, or its sweep for squares.
func newRuleStrip(m machine, l layout, name string) *strip {
	if l == board {
		return newStrip(m, l, name, "func(dst, src []uint64, stride, rows int, r *recipe)")
	}
	s := newStrip(m, l, name, "func(dst, src []uint64, rows, generations int, r *recipe)")
	s.sweeps = true
	return s
}

// newStrip starts a pass. It steps through dst, src and the slices in others.
func newStrip(m machine, l layout, name, signature string, others ...string) *strip {
	declare(name+string(l)+m.name, signature)
	s := &strip{machine: m, layout: l, slices: append([]string{"dst", "src"}, others...), pointers: map[string]reg.Register{}, behind: map[string]int{}}
	for _, slice := range s.slices {
		s.pointers[slice] = m.parameter(Param(slice).Base(), GP64())
	}
	if l == board {
		s.stride = m.argument("stride")
		m.scale(8, s.stride)
	}
	return s
}

// Rows of the source, from the one being written.
const (
	above = iota
	own
	below
	twoBelow
)

// current addresses the row being written, in a slice laid out like dst.
func (s *strip) current(slice string) Mem { return at(s.pointers[slice], s.behind[slice]) }

func (s *strip) source(row int) Mem {
	address := s.current("src").Offset(8)
	switch {
	case s.layout == squares:
		return address.Offset(row * s.bytes)
	case row == above:
		return address
	case row == twoBelow: // an index cannot be scaled by three
		next := GP64()
		s.copyWord(address.Base, next)
		s.addWord(s.stride, next)
		return at(next, address.Disp).Idx(s.stride, below)
	}
	return address.Idx(s.stride, uint8(row))
}

func (s *strip) cells(row int) *formula { return held(s.source(row)) }

// west returns the west neighbour of each of the cells of a row.
func (s *strip) west(row int, cells *formula) *formula {
	if s.layout == squares {
		return held(s.shiftLeft(s.register(cells), 1))
	}
	return held(s.carryLeft(s.register(cells), s.source(row).Offset(-8)))
}

func (s *strip) east(row int, cells *formula) *formula {
	if s.layout == squares {
		return held(s.shiftRight(s.register(cells), 1))
	}
	return held(s.carryRight(s.register(cells), s.source(row).Offset(8)))
}

// write stores the current row and moves down to the next.
func (s *strip) write(next *formula) {
	switch {
	case !s.lags:
		s.store(next)
	case s.waiting == nil:
		s.waiting = next
	default:
		if s.onPair != nil {
			s.onPair([2]*formula{s.waiting, next})
		}
		s.store(s.waiting)
		s.store(next)
		s.waiting = nil
	}
	for _, slice := range s.slices[1:] {
		s.advance(slice)
	}
}

func (s *strip) store(next *formula) {
	address := s.current("dst")
	if s.sweeps {
		address = address.Offset(8)
	}
	s.move(s.register(next), address)
	s.advance("dst")
}

func (s *strip) advance(slice string) {
	if s.layout == squares {
		s.behind[slice] += s.bytes
	} else {
		s.addWord(s.stride, s.pointers[slice])
	}
}

// walk ends the function with its loops. start is emitted at the top of a
// generation. Then the pairs take turns, each writing two rows.
func (s *strip) walk(start func(), pairs ...func()) {
	height, generations := s.spareWord(), s.spareWord()
	if s.sweeps {
		s.copyWord(s.argument("rows"), height)
		s.copyWord(s.argument("generations"), generations)
		Label("generation")
	}
	left := GP64()
	if s.sweeps {
		s.copyWord(height, left)
	} else {
		s.parameter(Param("rows"), left)
	}
	start()
	s.eachPair(left, pairs)
	if s.sweeps {
		s.parameter(Param("dst").Base(), s.pointers["dst"])
		s.parameter(Param("dst").Base(), s.pointers["src"])
		s.addWord(I8(-2), height)
		s.countDown(generations, 1, someLeft, "generation")
	}
	s.leave()
}

func (s *strip) eachPair(left reg.Register, pairs []func()) {
	Label("rows")
	for i, pair := range pairs {
		if i > 0 {
			s.countDown(left, 2, noneLeft, "done")
		}
		pair()
	}
	if s.layout == squares {
		for _, slice := range s.slices {
			s.addWord(U32(s.behind[slice]), s.pointers[slice])
		}
	}
	s.countDown(left, 2, someLeft, "rows")
	Label("done")
}

// eachRow is walk for a rule that keeps nothing in registers between rows.
func (s *strip) eachRow(start func(), next func() *formula) {
	s.walk(start, func() {
		s.write(next())
		s.write(next())
	})
}
