package main

import (
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

type gate int

const (
	gateAnd gate = iota
	gateOr
	gateXor
	gateNotAnd // ^a & b
	gateCount
)

// A formula is a bitwise function of vectors. Building one emits nothing, so
// a part that is never used costs nothing.
type formula struct {
	gate gate
	a, b *formula
	// operand is where the value is, once it has been computed.
	operand Op
	// into, if set, is the register to compute it in.
	into Op
}

func held(operand Op) *formula { return &formula{operand: operand} }

func and(a, b *formula) *formula    { return &formula{gate: gateAnd, a: a, b: b} }
func or(a, b *formula) *formula     { return &formula{gate: gateOr, a: a, b: b} }
func xor(a, b *formula) *formula    { return &formula{gate: gateXor, a: a, b: b} }
func andNot(a, b *formula) *formula { return &formula{gate: gateNotAnd, a: b, b: a} }

// compute emits whatever f still needs, and returns f.
func (m machine) compute(f *formula) *formula {
	if f.operand != nil {
		return f
	}
	inputs := f.inputs(nil)
	for ; m.ternary && len(inputs) > 3; inputs = f.inputs(nil) {
		m.compute(f.largerSide())
	}
	result := f.into
	if result == nil {
		result = m.vector()
	}
	if m.ternary && len(inputs) == 3 {
		m.move(inputs[0].operand, result)
		VPTERNLOGQ(U8(f.truthTable(inputs)), inputs[2].operand, m.register(inputs[1]), result)
	} else {
		a := m.register(f.a)
		m.gates[f.gate](m.compute(f.b).operand, a, result)
	}
	f.operand = result
	return f
}

func (f *formula) largerSide() *formula {
	if len(f.b.inputs(nil)) > len(f.a.inputs(nil)) {
		return f.b
	}
	return f.a
}

// register computes f, and loads it if it is in memory.
func (m machine) register(f *formula) Op {
	if IsMem(m.compute(f).operand) {
		f.operand = m.op(m.move, f.operand)
	}
	return f.operand
}

// inputs appends the distinct computed values that f depends on.
func (f *formula) inputs(found []*formula) []*formula {
	switch {
	case f.operand == nil:
		return f.b.inputs(f.a.inputs(found))
	case slices.Contains(found, f):
		return found
	}
	return append(found, f)
}

// truthTable returns f as VPTERNLOG wants it, the first input the high bit.
func (f *formula) truthTable(inputs []*formula) uint8 {
	if i := slices.Index(inputs, f); i >= 0 {
		return [...]uint8{0xf0, 0xcc, 0xaa}[i]
	}
	a, b := f.a.truthTable(inputs), f.b.truthTable(inputs)
	return [...]uint8{gateAnd: a & b, gateOr: a | b, gateXor: a ^ b, gateNotAnd: ^a & b}[f.gate]
}

// A sum is a number from 0 to 3 in each bit position.
type sum struct{ ones, twos *formula }

// add is a full adder.
func (m machine) add(a, b, c *formula) sum {
	odd := xor(a, b)
	return sum{m.compute(xor(odd, c)), m.compute(or(and(a, b), and(odd, c)))}
}
