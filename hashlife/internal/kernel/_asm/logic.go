package main

import (
	"slices"

	. "github.com/mmcloughlin/avo/operand"
)

type gate int

const (
	gateAnd gate = iota
	gateOr
	gateXor
	gateNotAnd // ^a & b
	gateCount
	gatePick // a where choose is clear, b where it is set; only some machines have it
)

// A formula is a bitwise function of vectors. Building one emits nothing, so
// a part that is never used costs nothing.
type formula struct {
	gate         gate
	a, b, choose *formula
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

func pick(choose, low, high *formula) *formula {
	return &formula{gate: gatePick, a: low, b: high, choose: choose}
}

// compute emits whatever f still needs, and returns f.
func (m machine) compute(f *formula) *formula {
	if f.operand != nil {
		return f
	}
	inputs := f.inputs(nil)
	for ; m.ternary != nil && len(inputs) > 3; inputs = f.inputs(nil) {
		m.compute(f.largerSide())
	}
	result := f.into
	if result == nil {
		result = m.vector()
	}
	switch {
	case f.gate == gatePick:
		m.pick(m.register(f.choose), m.register(f.a), m.register(f.b), result)
	case m.ternary != nil && len(inputs) == 3:
		m.ternary(f.truthTable(inputs), inputs[0].operand, m.register(inputs[1]), inputs[2].operand, result)
	default:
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
	return m.adder(a, b)(c)
}

// adder returns a full adder that does once what depends only on a and b.
func (m machine) adder(a, b *formula) func(c *formula) sum {
	odd := xor(a, b)
	return func(c *formula) sum {
		twos := or(and(a, b), and(odd, c))
		if m.pick != nil {
			twos = pick(odd, a, c)
		}
		return sum{m.compute(xor(odd, c)), m.compute(twos)}
	}
}
