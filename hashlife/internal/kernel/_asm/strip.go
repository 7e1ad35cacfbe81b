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

const passSignature = "func(dst, src []uint64, stride, rows int, r *recipe)"

// A strip emits the walk down a strip that all passes share.
type strip struct {
	machine
	layout   layout
	pointers map[string]reg.Register // by parameter
	order    []reg.Register
	stride   reg.Register // in bytes, on a board
	behind   int          // bytes that the pointers have yet to be moved, in squares
}

// newStrip starts a pass. It steps through dst, src and the slices in others.
func newStrip(m machine, l layout, name, signature string, others ...string) *strip {
	declare(name+string(l)+m.name, signature)
	s := &strip{machine: m, layout: l, pointers: map[string]reg.Register{}}
	for _, slice := range append([]string{"dst", "src"}, others...) {
		s.pointers[slice] = sliceBase(slice)
		s.order = append(s.order, s.pointers[slice])
	}
	if l == board {
		s.stride = argument("stride")
		SHLQ(U8(3), s.stride)
	}
	return s
}

// Rows of the source, from the one being written.
const (
	above = iota
	own
	below
)

// current addresses the row being written, in a slice laid out like dst.
func (s *strip) current(slice string) Mem { return at(s.pointers[slice], s.behind) }

func (s *strip) source(row int) Mem {
	address := s.current("src").Offset(8)
	switch {
	case s.layout == squares:
		return address.Offset(row * s.bytes)
	case row == above:
		return address
	}
	return address.Idx(s.stride, uint8(row))
}

func (s *strip) cells(row int) *formula { return held(s.source(row)) }

// west returns the west neighbour of each of the cells of a row.
func (s *strip) west(row int, cells *formula) *formula {
	v := s.register(cells)
	west := held(s.op(VPADDQ, v, v)) // more ports can add than can shift
	if s.layout == squares {
		return west
	}
	return s.compute(or(west, held(s.op(VPSRLQ, U8(63), s.op(s.move, s.source(row).Offset(-8))))))
}

func (s *strip) east(row int, cells *formula) *formula {
	east := held(s.op(VPSRLQ, U8(1), s.register(cells)))
	if s.layout == squares {
		return east
	}
	return s.compute(or(east, held(s.op(VPSLLQ, U8(63), s.op(s.move, s.source(row).Offset(8))))))
}

// write stores the current row and moves down to the next.
func (s *strip) write(next *formula) {
	s.move(s.register(next), s.current("dst"))
	if s.layout == squares {
		s.behind += s.bytes
		return
	}
	for _, pointer := range s.order {
		ADDQ(s.stride, pointer)
	}
}

// eachPair ends the pass with a loop around body, which writes two rows.
func (s *strip) eachPair(body func()) {
	// The count is in memory because some passes use every register.
	left := AllocLocal(8)
	MOVQ(argument("rows"), left)
	Label("pair")
	body()
	if s.layout == squares {
		for _, pointer := range s.order {
			ADDQ(U32(s.behind), pointer)
		}
	}
	SUBQ(U8(2), left)
	JG(LabelRef("pair"))
	leave()
}

// eachRow is eachPair for a rule that keeps nothing in registers between rows.
func (s *strip) eachRow(next func() *formula) {
	s.eachPair(func() {
		s.write(next())
		s.write(next())
	})
}

// A triple is the count of each cell and its west and east neighbours, as its
// low bit and one other: the high bit, or whether the three cells differ.
type triple struct{ odd, other *formula }

// binaryTriple counts with the high bit.
func (s *strip) binaryTriple(row int) triple {
	cells := s.cells(row)
	count := s.add(s.west(row, cells), s.east(row, cells), cells)
	return triple{count.ones, count.twos}
}

// mixedTriple counts with the bit that says 1 or 2, which is two gates cheaper.
func (s *strip) mixedTriple(row int) triple {
	cells := s.cells(row)
	west := s.west(row, cells)
	westDiffers := s.compute(xor(west, cells))
	var eastDiffers *formula
	if s.layout == squares {
		eastDiffers = s.east(row, westDiffers)
	} else {
		eastDiffers = xor(s.east(row, cells), cells)
	}
	return triple{s.compute(xor(west, eastDiffers)), s.compute(or(westDiffers, eastDiffers))}
}

// A blockRule gives the next state of the current row from the triples of its
// 3x3 blocks. Two adjacent rows have two of their three triples in common, so
// it takes those first and does once whatever needs no more.
type blockRule func(b, c triple) func(a triple) *formula

// eachBlock ends the pass with a loop that counts each row's triples once.
func (s *strip) eachBlock(count func(row int) triple, rule blockRule) {
	a, b := count(above), count(own)
	s.eachPair(func() {
		c := count(below)
		next := rule(b, c)
		s.write(next(a))
		d := count(below)
		s.write(next(d))
		for _, carried := range [][2]triple{{c, a}, {d, b}} {
			s.move(carried[0].odd.operand, carried[1].odd.operand)
			s.move(carried[0].other.operand, carried[1].other.operand)
		}
	})
}
