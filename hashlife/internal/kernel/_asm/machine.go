package main

import (
	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A machine is all that the passes know about an instruction set.
type machine struct {
	name   string
	bytes  int // in a vector
	vector func() reg.VecVirtual
	move   func(...Op)
	gates  [gateCount]func(...Op) // operands in Go's order: b, a, result
	// ternary, if there is one, emits any function of three vectors.
	ternary func(truthTable uint8, a, b, c, result Op)
	// pick, if there is one, takes each bit from high where choose is set and from low elsewhere.
	pick func(choose, low, high, result Op)
	wordUnit
	laneUnit
	byteUnit
}

// A wordUnit emits the scalar code: addresses, counters and jumps.
type wordUnit interface {
	copyWord(from, to Op)
	loadByte(from Mem, to reg.Register)
	addWord(amount, to Op)
	// scale multiplies by a power of two.
	scale(factor int, word reg.Register)
	// countDown subtracts from a counter, and jumps on how that leaves it.
	countDown(counter Op, by int, when outcome, label string)
	// spareWord returns a place for a counter that is seldom used.
	spareWord() Op
	// locals reserves n aligned vectors in the frame.
	locals(n int) reg.Register
	leave()
}

type outcome bool

const (
	someLeft outcome = true
	noneLeft outcome = false
)

// A laneUnit works on the 64-bit lanes of vectors. Each method returns a new vector.
type laneUnit interface {
	repeatWord(word uint64) Op
	shiftLeft(v Op, bits int) Op
	shiftRight(v Op, bits int) Op
	// carryLeft and carryRight shift by one, and fill the gap from the lanes at an address.
	carryLeft(v Op, from Mem) Op
	carryRight(v Op, from Mem) Op
}

// A byteUnit works on each byte of a vector, for the lookup pass.
type byteUnit interface {
	// finder returns a function that looks bytes from 0 to 63 up in both tables of a recipe.
	finder(recipe reg.Register) func(index Op) [2]Op
	// shuffle looks bytes from 0 to 15 up in a vector.
	shuffle(table, index Op) Op
	// octal returns low + 8*high, for bytes below 8.
	octal(low Mem, high Op) Op
	// hasBit gives 0xff if a byte has the one bit that is set in that of bit, and 0 if not.
	hasBit(v, bit Op) Op
	// collector returns a function that makes the answers of hasBit, for bits 0
	// to 7 in turn, into one vector. sofar is its last result.
	collector() func(sofar, answers Op, bit int) Op
}

// op emits an instruction that writes a new vector, and returns the vector.
func (m machine) op(instruction func(...Op), operands ...Op) Op {
	result := m.vector()
	instruction(append(operands, result)...)
	return result
}

// parameter loads a word-sized argument, or part of one, into a register.
func (m machine) parameter(c gotypes.Component, into reg.Register) reg.Register {
	basic, err := c.Resolve()
	if err != nil {
		panic(err)
	}
	m.copyWord(basic.Addr, into)
	return into
}

func (m machine) argument(name string) reg.Register { return m.parameter(Param(name), GP64()) }
