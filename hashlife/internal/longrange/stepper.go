package longrange

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/store"
)

// pad is the columns to which rows of lanes are rounded, and that lie beside them.
const pad = 8

// A square is cells as rows of bits, by plane.
type square struct {
	planes [][]uint64
	box    geom.Box // holds all cells
}

// A Stepper steps one square at a time, for one goroutine.
type Stepper struct {
	*Program
	now, next square
	stride    int // the words of a row

	// The rest serves one generation. Lane i of a row of totals is column from+i, and of the sums column left+i.
	from, left int
	words      int // of a row of totals
	rings      []ring
	zeros      []uint64
	sums       [2][]uint64
	counted    []uint64 // a row of the cells of one term
}

// A ring has the latest rows of running totals, for one term and direction.
type ring struct {
	term      *term
	direction int
	rows      []uint64
	empty     []bool // by row: whether it is all 0, and has been left unwritten
}

// NewStepper returns one whose square is empty.
func NewStepper(p *Program) *Stepper {
	s := &Stepper{Program: p, stride: p.side / 64}
	for range p.planes {
		s.now.planes, s.next.planes = append(s.now.planes, make([]uint64, p.side*s.stride)), append(s.next.planes, make([]uint64, p.side*s.stride))
	}
	for i := range p.terms {
		for direction, used := range p.uses {
			if used {
				s.rings = append(s.rings, ring{term: &p.terms[i], direction: direction, empty: make([]bool, p.ringRows())})
			}
		}
	}
	s.counted = make([]uint64, s.stride)
	return s
}

// Clear empties the square.
func (s *Stepper) Clear() { s.clear(&s.now) }

func (s *Stepper) clear(q *square) {
	for _, rows := range q.planes {
		clear(rows[int(q.box.Y)*s.stride:][:int(q.box.Height)*s.stride])
	}
	q.box = geom.Box{}
}

// Set draws one plane of a leaf, given its corner.
func (s *Stepper) Set(x, y, plane int, leaf *store.Leaf) {
	var columns, rows uint32
	words := s.now.planes[plane][y*s.stride+x/64:]
	for i, row := range leaf {
		words[i*s.stride] |= uint64(row) << (x & 32)
		columns, rows = columns|row, rows|min(row, 1)<<i
	}
	if columns != 0 {
		left, top := bits.TrailingZeros32(columns), bits.TrailingZeros32(rows)
		s.now.box = s.now.box.Union(geom.Box{X: int64(x + left), Y: int64(y + top), Width: int64(bits.Len32(columns) - left), Height: int64(bits.Len32(rows) - top)})
	}
}

// Box returns one that holds all cells.
func (s *Stepper) Box() geom.Box { return s.now.box }

// Get reads one plane of the leaf with a corner.
func (s *Stepper) Get(x, y, plane int, leaf *store.Leaf) {
	words := s.now.planes[plane][y*s.stride+x/64:]
	for i := range leaf {
		leaf[i] = uint32(words[i*s.stride] >> (x & 63))
	}
}

// Step advances the square. Only its middle half is right afterwards.
func (s *Stepper) Step(generations int) {
	quarter := int64(s.side / 4)
	middle := geom.Box{X: quarter, Y: quarter, Width: 2 * quarter, Height: 2 * quarter}
	for g := 0; g < generations && s.now.box.Width != 0; g++ {
		s.clear(&s.next)
		wanted := middle.Grow(int64((generations - 1 - g) * s.radius)).Intersect(s.now.box.Grow(int64(s.spread)))
		if wanted.Width != 0 {
			s.generation(wanted, &s.phases[g&1])
		}
		s.now, s.next = s.next, s.now
	}
}

// generation works out a box of the next square.
func (s *Stepper) generation(wanted geom.Box, phase *phase) {
	right := (int(wanted.X+wanted.Width) + pad - 1) &^ (pad - 1)
	s.left = int(wanted.X) &^ (pad - 1)
	margin := (s.radius + pad) &^ (pad - 1) // with the cell before a segment
	s.from = s.left - margin
	s.words = (right + margin - s.from) / int(s.count)
	s.prepare((right - s.left) / int(s.count))
	read := wanted.Grow(int64(s.radius)).Intersect(s.now.box)
	top, bottom := int(read.Y), int(read.Y+read.Height)
	for y, slot := top-s.radius, 0; y < int(wanted.Y+wanted.Height); y, slot = y+1, slot+1 {
		if slot == s.ringRows() {
			slot = 0
		}
		for i := range s.rings {
			r := &s.rings[i]
			s.push(r, slot, y+s.radius, y+s.radius < bottom)
			for k, edges := range s.edges {
				s.add(s.sums[k], r, edges, slot)
			}
		}
		if y >= int(wanted.Y) {
			s.decide(y, right, phase)
		}
	}
}

func (s *Stepper) prepare(sums int) {
	sized := func(old []uint64, n int) []uint64 { return slices.Grow(old[:0], n)[:n] }
	s.zeros = sized(s.zeros, s.words+2)
	for k := range s.edges {
		s.sums[k] = sized(s.sums[k], sums)
		for i := range s.sums[k] {
			s.sums[k][i] = uint64(-s.least) * s.ones
		}
	}
	for i := range s.rings {
		r := &s.rings[i]
		r.rows = sized(r.rows, s.ringRows()*(s.words+2))
		for slot := range r.empty {
			r.empty[slot] = true
		}
	}
}

// row returns the totals in a slot of a ring, which may be up to a lap too low. A word of 0 lies at either end.
func (s *Stepper) row(r *ring, slot int) []uint64 {
	if slot < 0 {
		slot += len(r.empty)
	}
	if r.empty[slot] {
		return s.zeros
	}
	return r.rows[slot*(s.words+2):][:s.words+2]
}

// lanesFrom returns so many words of a row of totals, from any lane on. It relies on the low byte coming first.
func (s *Stepper) lanesFrom(row []uint64, lane, words int) [][8]byte {
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(&row[0])), 8*len(row))[8+lane*int(s.width)/8:][:8*words]
	return unsafe.Slice((*[8]byte)(unsafe.Pointer(&bytes[0])), words)
}

// push works out the running totals of row y, whose cells are left out unless it is to be read.
func (s *Stepper) push(r *ring, slot, y int, read bool) {
	if !read && r.direction == 0 {
		r.empty[slot] = true
		return
	}
	var some uint64
	clear(s.counted)
	for i := max(s.from, int(s.now.box.X)) / 64; read && int64(64*i) < s.now.box.X+s.now.box.Width; i++ {
		for _, state := range r.term.states {
			s.counted[i] |= s.ofState(y*s.stride+i, state)
		}
		some |= s.counted[i]
	}
	above := s.row(r, slot-1)
	r.empty[slot] = some == 0 && (r.direction == 0 || &above[0] == &s.zeros[0])
	if r.empty[slot] {
		return
	}
	padded := s.row(r, slot)
	padded[0], padded[s.words+1] = 0, 0
	totals, before := padded[1:][:s.words], s.lanesFrom(above, -int(directions[r.direction].X), s.words)
	var sofar uint64
	for i, x := 0, s.from; i < len(totals); x = (x | 63) + 1 {
		var cells uint64
		if x >= 0 && x < s.side {
			cells = s.counted[x/64] >> (x & 63)
		}
		end := min(i+(64-x&63)>>bits.TrailingZeros(s.count), len(totals))
		if r.direction == 0 {
			sofar = s.totalAcross(totals[i:end], cells, sofar)
		} else {
			s.totalDown(totals[i:end], cells, before[i:end])
		}
		i = end
	}
}

// totalAcross goes on from the total so far, which is in every lane, and returns the new one.
func (l *lanes) totalAcross(totals []uint64, cells, sofar uint64) uint64 {
	count, mask, i := l.count&63, uint8(1)<<l.count-1, 0
	for ; cells != 0 && i < len(totals); i, cells = i+1, cells>>count {
		spread := &l.spreads[uint8(cells)&mask]
		totals[i], sofar = sofar+spread.totals, sofar+spread.all
	}
	for ; i < len(totals); i++ {
		totals[i] = sofar
	}
	return sofar
}

func (l *lanes) totalDown(totals []uint64, cells uint64, before [][8]byte) {
	count, mask := l.count&63, uint8(1)<<l.count-1
	for i := range before[:len(totals)] {
		totals[i], cells = load(&before[i])+l.spreads[uint8(cells)&mask].cells, cells>>count
	}
}

// ofState returns the cells of a word that have a state other than 0.
func (s *Stepper) ofState(word, state int) uint64 {
	cells := s.now.planes[0][word]
	for i, plane := range s.now.planes[1:] {
		cells &= plane[word] ^ (uint64(state-1)>>i&1 - 1)
	}
	return cells
}

// add moves the sums down a row. The newest totals, in a slot, lie a radius below that.
func (s *Stepper) add(sums []uint64, r *ring, edges []segment, slot int) {
	for i := range edges {
		e := &edges[i]
		if e.direction != r.direction {
			continue
		}
		lastRow, beforeRow := s.row(r, slot+int(e.last.Y)-s.radius), s.row(r, slot+int(e.before.Y)-s.radius)
		if &lastRow[0] == &s.zeros[0] && &beforeRow[0] == &s.zeros[0] {
			continue
		}
		last, before := s.lanesFrom(lastRow, s.left-s.from+int(e.last.X), len(sums)), s.lanesFrom(beforeRow, s.left-s.from+int(e.before.X), len(sums))
		addDifferences(sums, last, before, uint64(e.weight*r.term.weight))
	}
}

// addDifferences may borrow from the next lane, but the words are right once all of a row's have been added.
func addDifferences(sums []uint64, last, before [][8]byte, weight uint64) {
	last, before = last[:len(sums)], before[:len(sums)]
	for i := range sums {
		sums[i] += (load(&last[i]) - load(&before[i])) * weight
	}
}

func load(word *[8]byte) uint64 { return binary.LittleEndian.Uint64(word[:]) }

// decide writes row y of the next square.
func (s *Stepper) decide(y, right int, phase *phase) {
	cells := ^uint64(0)
	if len(s.edges) > 1 {
		cells = 0x5555555555555555 << (y & 1)
		if s.oddCorner {
			cells = ^cells
		}
	}
	for i, x := 0, s.left; x < right; x = (x | 63) + 1 {
		end := i + (min(right, (x|63)+1)-x)>>bits.TrailingZeros(s.count)
		word := y*s.stride + x/64
		occupied, alive := s.now.planes[0][word], s.ofState(word, 1)
		var lives uint64
		for k, these := 0, cells; k < len(s.edges); k, these = k+1, ^these {
			sums := s.sums[k][i:end]
			lives |= s.passing(sums, phase.birth) << (x & 63) &^ occupied & these
			if alive != 0 {
				lives |= s.passing(sums, phase.survival) << (x & 63) & alive & these
			}
		}
		s.write(word, lives, x, y)
		i = end
	}
}

// passing returns a bit for each sum that passes one of the tests.
func (l *lanes) passing(sums []uint64, tests []test) (passed uint64) {
	shift, count, gather := (l.width-1)&63, l.count&63, l.gather
	tops, packed := l.ones<<shift, ^(^uint64(0) >> count)
	for _, t := range tests {
		var these uint64
		for _, sum := range sums {
			low := sum &^ tops
			within := (low + t.reached) &^ (low + t.passed) & (sum ^ t.lowHalf) & tops
			these = these>>count | within>>shift*gather&packed
		}
		passed |= these
	}
	return passed >> ((64 - uint(len(sums))*count) & 63)
}

// write sets a word of the next square to the cells that live, and ages the others.
func (s *Stepper) write(word int, lives uint64, x, y int) {
	ageing := s.now.planes[0][word] &^ lives &^ s.ofState(word, s.states-1)
	cells, carry := lives|ageing, ageing
	if cells == 0 {
		return
	}
	s.next.planes[0][word] = cells
	for plane := 1; plane < s.planes; plane++ {
		bit := s.now.planes[plane][word] & ageing
		s.next.planes[plane][word], carry = bit^carry, bit&carry
	}
	left := bits.TrailingZeros64(cells)
	s.next.box = s.next.box.Union(geom.Box{X: int64(x&^63 + left), Y: int64(y), Width: int64(bits.Len64(cells) - left), Height: 1})
}
