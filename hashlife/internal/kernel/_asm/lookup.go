package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// eachByte multiplies a byte to fill a word.
const eachByte = 0x0101010101010101

// A looker runs any rule by byte shuffles. It takes a row in eight phases,
// each one bit of every byte. The three cells above and the three below choose
// a byte of the recipe's lookup, and the three in the middle a bit of that.
type looker struct {
	*strip
	tables                    [4]Op
	bits, seven, sixteen, top Op
	// history holds, for each phase, the triples of the current row and eight
	// times those of the row above.
	history reg.Register
}

func lookupPass(m machine, l layout) {
	k := looker{strip: newRuleStrip(m, l, "lookup")}
	recipe := argument("r")
	for i := range k.tables {
		k.tables[i] = m.vector()
		m.repeat16(at(recipe, recipeLookup+16*i), k.tables[i])
	}
	k.bits, k.seven, k.sixteen = m.repeatWord(0x8040201008040201), m.repeatWord(7*eachByte), m.repeatWord(16*eachByte)
	k.top = m.repeatWord(0x80 * eachByte)
	k.history = m.locals(2 * 8)
	k.eachRow(k.start, k.row)
}

func (k looker) start() {
	upper, middle := k.triples(above), k.triples(own)
	for phase := range 8 {
		k.remember(phase, upper(phase), middle(phase))
	}
}

// triples returns a function that puts a cell and its west and east neighbours
// in the low three bits of each byte.
func (k looker) triples(row int) func(phase int) Op {
	cells := k.cells(row)
	west, east := k.west(row, cells), k.east(row, cells)
	return func(phase int) Op {
		from, shift := west.operand, phase
		if phase > 5 { // the triple would run into the next byte
			from, shift = east.operand, phase-2
		}
		if shift > 0 {
			from = k.op(VPSRLQ, U8(shift), from)
		}
		return k.op(k.gates[gateAnd], k.seven, from)
	}
}

func (k looker) slots(phase int) (upper, middle Mem) {
	return at(k.history, 2*phase*k.bytes), at(k.history, (2*phase+1)*k.bytes)
}

func (k looker) remember(phase int, upper, middle Op) {
	upperSlot, middleSlot := k.slots(phase)
	k.move(k.op(VPSLLQ, U8(3), upper), upperSlot)
	k.move(middle, middleSlot)
}

func (k looker) row() *formula {
	triples := k.triples(below)
	var next Op
	for phase := range 8 {
		upperSlot, middleSlot := k.slots(phase)
		lower, middle := triples(phase), k.op(k.move, middleSlot)
		entry := k.find(k.op(k.gates[gateOr], upperSlot, lower))
		k.remember(phase, middle, lower)
		alive := k.vector()
		k.hasBit(entry, k.op(VPSHUFB, middle, k.bits), alive)
		// Averaging with 0 or 0xff shifts that bit in at the top. It
		// would round up if a set bit fell off, but none does.
		if phase == 0 {
			next = k.op(k.gates[gateAnd], k.top, alive)
		} else {
			next = k.op(VPAVGB, alive, next)
		}
	}
	return held(next)
}

// find looks up bytes from 0 to 63. A shuffle gives 0 for a negative index, so
// this joins the tables up to the right one, and their differences add up.
func (k looker) find(index Op) Op {
	entry := held(k.op(VPSHUFB, index, k.tables[0]))
	for _, table := range k.tables[1:] {
		index = k.op(VPSUBB, k.sixteen, index)
		entry = k.compute(xor(entry, held(k.op(VPSHUFB, index, table))))
	}
	return entry.operand
}
