package main

import (
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// eachByte multiplies a byte to fill a word.
const eachByte = 0x0101010101010101

// A looker runs any rule by byte shuffles. It takes two rows in eight phases,
// each one bit of every byte. Three cells of each row choose a byte of both the
// recipe's lookups. The three above choose a bit of one, and the three below of the other.
type looker struct {
	*strip
	find        func(index Op) [2]Op
	collect     func(sofar, answers Op, bit int) Op
	bits, seven Op
	// history holds, for each phase, the bit that the row above the pair chooses
	// and the triple of the pair's upper row.
	history reg.Register
}

func lookupPass(m machine, l layout) {
	k := looker{strip: newRuleStrip(m, l, "lookup")}
	k.find, k.collect = m.finder(m.argument("r")), m.collector()
	k.bits, k.seven = m.repeatWord(0x8040201008040201), m.repeatWord(7*eachByte)
	k.history = m.locals(2 * 8)
	k.walk(k.start, k.pair)
}

func (k looker) start() {
	first, second := k.triples(above), k.triples(own)
	for phase := range 8 {
		outside, upper := k.slots(phase)
		k.move(k.shuffle(k.bits, first(phase)), outside)
		k.move(second(phase), upper)
	}
}

// triples returns a function that puts a cell and its west and east neighbours
// in the low three bits of each byte. It must be given the phases in order.
func (k looker) triples(row int) func(phase int) Op {
	const firstEastern = 6 // from here on, the triple would run into the next byte
	from := k.west(row, k.cells(row)).operand
	return func(phase int) Op {
		if phase == firstEastern {
			from = k.east(row, k.cells(row)).operand
		}
		v, shift := from, phase
		if phase >= firstEastern {
			shift -= 2
		}
		if shift > 0 {
			v = k.shiftRight(v, shift)
		}
		return k.op(k.gates[gateAnd], k.seven, v)
	}
}

func (k looker) slots(phase int) (outside, upper Mem) {
	return at(k.history, 2*phase*k.bytes), at(k.history, (2*phase+1)*k.bytes)
}

func (k looker) pair() {
	lower, under := k.triples(below), k.triples(twoBelow)
	var next [2]Op
	for phase := range 8 {
		outside, upper := k.slots(phase)
		triple := lower(phase)
		entries := k.find(k.octal(upper, triple))
		next[0] = k.collect(next[0], k.hasBit(entries[0], outside), phase)
		k.move(k.shuffle(k.bits, triple), outside)
		triple = under(phase)
		k.move(triple, upper)
		next[1] = k.collect(next[1], k.hasBit(entries[1], k.shuffle(k.bits, triple)), phase)
	}
	k.write(held(next[0]))
	k.write(held(next[1]))
}
