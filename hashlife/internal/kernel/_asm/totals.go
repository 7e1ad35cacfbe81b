package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A total is odd + 2*q0 + 4*q1 + 8*q2.
type total struct{ odd, q0, q1, q2 *formula }

// totalOf returns low + 2*high.
func totalOf(low, high sum) total {
	carry := and(low.twos, high.ones)
	return total{low.ones, xor(low.twos, high.ones), xor(high.twos, carry), and(high.twos, carry)}
}

// The planes, as in kernel.plane.
const (
	planeZero = iota
	planeOne
	planeCell
	planeOdd
	planeBoth
	planeNeither
	planeCount
)

// A decider applies the terms of a recipe to totals.
type decider struct {
	*strip
	planes reg.Register
	terms  [][2]reg.Register // the addresses of each term's planes
}

// newDecider starts a pass that reads the first n terms of its recipe, and
// has some spare vectors in its frame.
func newDecider(m machine, l layout, name string, n, spare int) decider {
	s := newRuleStrip(m, l, name)
	// A load must wait for the store of its plane. Each row of a pair has its
	// own planes, so that there is other work to do meanwhile.
	s.lags = true
	d := decider{s, s.locals(2*planeCount + spare), make([][2]reg.Register, n)}
	for plane, word := range []uint64{planeZero: 0, planeOne: 1<<64 - 1} {
		constant := s.repeatWord(word)
		s.move(constant, at(d.planes, plane*s.bytes))
		s.move(constant, at(d.planes, (planeCount+plane)*s.bytes))
	}
	recipe, list := m.argument("r"), recipeTerms
	if m.pick != nil {
		list = recipeCases
	}
	for i := range 2 * n {
		address := GP64()
		m.loadByte(at(recipe, list+i), address)
		m.scale(s.bytes, address)
		m.addWord(d.planes, address)
		d.terms[i/2][i%2] = address
	}
	return d
}

func (d decider) spare() Mem { return at(d.planes, 2*planeCount*d.bytes) }

func (d decider) not(f *formula) *formula { return andNot(held(at(d.planes, planeOne*d.bytes)), f) }

func (d decider) decide(t total) *formula {
	set := 0
	if d.waiting != nil {
		set = planeCount * d.bytes
	}
	plane := func(i int) Mem { return at(d.planes, set+i*d.bytes) }
	cells := d.cells(own)
	d.move(d.register(cells), plane(planeCell))
	d.move(d.register(t.odd), plane(planeOdd))
	d.move(d.register(and(cells, t.odd)), plane(planeBoth))
	d.move(d.register(d.not(or(cells, t.odd))), plane(planeNeither))
	d.compute(t.q0)
	d.compute(t.q1)
	g := func(i int) *formula { return xor(held(at(d.terms[i][0], set)), held(at(d.terms[i][1], set))) }
	if d.pick != nil {
		next := pick(t.q1, pick(t.q0, g(0), g(1)), pick(t.q0, g(2), g(3)))
		if len(d.terms) > 4 {
			next = pick(t.q2, next, g(4))
		}
		return next
	}
	next := xor(xor(g(0), and(t.q0, g(1))), and(t.q1, xor(g(2), and(t.q0, g(3)))))
	if len(d.terms) > 4 {
		next = xor(next, and(t.q2, g(4)))
	}
	return next
}

func moorePass(m machine, l layout, name string, terms int) {
	d := newDecider(m, l, name, terms, 0)
	d.eachBlock(d.moore(), twos, ones)
}

func (d decider) moore() blockRule {
	if d.ternary != nil || d.pick != nil {
		return d.mooreByThrees
	}
	return d.mooreByTwos
}

// mooreByTwos adds three triples in six shared gates and eight for each row.
func (d decider) mooreByTwos(b, c triple) func(a triple) *formula {
	pairOdd := xor(b[ones], c[ones])
	oneTwo, eitherTwo, bothTwos := xor(b[twos], c[twos]), or(b[twos], c[twos]), and(b[twos], c[twos])
	offset := xor(or(b[ones], c[ones]), oneTwo)
	return func(a triple) *formula {
		odd := xor(pairOdd, a[ones])
		carried := xor(offset, and(odd, pairOdd)) // oneTwo, flipped by the carry from the ones
		q1 := xor(eitherTwo, and(carried, xor(oneTwo, a[twos])))
		return d.decide(total{odd, xor(carried, a[twos]), q1, andNot(bothTwos, q1)})
	}
}

func (d decider) mooreByThrees(b, c triple) func(a triple) *formula {
	columns := d.columns(b, c)
	return func(a triple) *formula { return d.decide(totalOf(columns(a))) }
}

func hexagonalPass(m machine, l layout) {
	d := newDecider(m, l, "hexagonal", 4, 0)
	d.eachRow(func() {}, func() *formula {
		north, south, middle := d.cells(above), d.cells(below), d.computeParts(d.triple(own), twos, ones)
		upper := d.add(d.west(above, north), north, middle[ones])
		lower := d.add(d.east(below, south), south, upper.ones)
		high := d.add(middle[twos], upper.twos, lower.twos)
		return d.decide(total{odd: lower.ones, q0: high.ones, q1: high.twos})
	})
}

func vonNeumannPass(m machine, l layout) {
	d := newDecider(m, l, "vonNeumann", 4, 0)
	d.eachRow(func() {}, func() *formula {
		middle := d.computeParts(d.triple(own), twos, ones)
		low := d.add(d.cells(above), d.cells(below), middle[ones])
		return d.decide(total{odd: low.ones, q0: xor(middle[twos], low.twos), q1: and(middle[twos], low.twos)})
	})
}
