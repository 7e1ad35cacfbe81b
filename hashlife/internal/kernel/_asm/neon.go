package main

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// avo knows nothing of arm64, but can hold and print any instruction. Here its
// virtual registers stand for arm64's, and an opcode is a format for fmt until
// finishNEON has numbered them.

var neon = machine{
	name:   "NEON",
	bytes:  16,
	vector: XMM,
	move:   arm{}.move,
	gates: [gateCount]func(...Op){
		gateAnd:    arm{}.gate("VAND V%v.B16, V%v.B16, V%v.B16"),
		gateOr:     arm{}.gate("VORR V%v.B16, V%v.B16, V%v.B16"),
		gateXor:    arm{}.gate("VEOR V%v.B16, V%v.B16, V%v.B16"),
		gateNotAnd: arm{}.gate(neonNotAnd),
	},
	pick:     func(choose, low, high, result Op) { write(neonPick, choose, low, high, result) },
	wordUnit: arm{},
	laneUnit: arm{},
	byteUnit: arm{},
}

// Opcodes that finishNEON treats specially.
const (
	neonCopy     = "VMOV V%v.B16, V%v.B16"
	neonCopyWord = "MOVD %v, %v"
	neonPick     = "pick"
	neonNotAnd   = "notAnd"
)

// The lookup's tables need consecutive registers, so they keep the last eight.
const firstTableRegister = 24

// arm is the units of NEON.
type arm struct{}

// read emits an instruction that changes no register.
func read(format string, operands ...Op) {
	Instruction(&ir.Instruction{Opcode: format, Operands: operands, Inputs: operands})
}

// write emits one that sets its last operand.
func write(format string, operands ...Op) {
	last := len(operands) - 1
	Instruction(&ir.Instruction{Opcode: format, Operands: operands, Inputs: operands[:last], Outputs: operands[last:]})
}

// update emits one that reads its last operand too.
func update(format string, operands ...Op) {
	Instruction(&ir.Instruction{Opcode: format, Operands: operands, Inputs: operands, Outputs: operands[len(operands)-1:]})
}

// produce emits one that sets a new vector.
func produce(format string, operands ...Op) Op {
	result := XMM()
	write(format, append(operands, result)...)
	return result
}

// merge emits one that changes part of a copy of into.
func merge(format string, v, into Op) Op {
	result := produce(neonCopy, into)
	update(format, v, result)
	return result
}

// address does without an index, which a vector's load cannot have beside an offset.
func (arm) address(m Mem) Mem {
	if m.Index == nil {
		return m
	}
	base := GP64()
	write(fmt.Sprintf("ADD %%v<<%d, %%v, %%v", bits.TrailingZeros8(m.Scale)), m.Index, m.Base, base)
	return at(base, m.Disp)
}

func (a arm) move(o ...Op) {
	if from, ok := o[0].(Mem); ok {
		write("FMOVQ %v, F%v", a.address(from), o[1])
	} else {
		read("FMOVQ F%v, %v", o[0], a.address(o[1].(Mem)))
	}
}

func (a arm) loaded(v Op) Op {
	if !IsMem(v) {
		return v
	}
	result := XMM()
	a.move(v, result)
	return result
}

func (a arm) gate(format string) func(...Op) {
	return func(o ...Op) { write(format, a.loaded(o[0]), o[1], o[2]) }
}

func (arm) copyWord(from, to Op)               { write(neonCopyWord, from, to) }
func (arm) loadByte(from Mem, to reg.Register) { write("MOVBU %v, %v", from, to) }
func (arm) addWord(amount, to Op)              { update("ADD %v, %v", amount, to) }
func (arm) spareWord() Op                      { return GP64() }
func (arm) leave()                             { RET() }

func (arm) scale(factor int, word reg.Register) {
	update("LSL %v, %v", U8(bits.TrailingZeros(uint(factor))), word)
}

func (arm) countDown(counter Op, by int, when outcome, label string) {
	update("SUBS %v, %v", U8(by), counter)
	jump := map[outcome]string{someLeft: "BGT %v", noneLeft: "BLE %v"}[when]
	Instruction(&ir.Instruction{Opcode: jump, Operands: []Op{LabelRef(label)}, IsBranch: true, IsConditional: true})
}

// locals start at the first aligned address after the saved link register.
func (arm) locals(n int) reg.Register {
	base := GP64()
	write("ADD %v, RSP, %v", U32(16+AllocLocal(16*n+16).Disp), base)
	return base
}

func (arm) repeatWord(word uint64) Op {
	scalar := GP64()
	write(neonCopyWord, U64(word), scalar)
	return produce("VDUP %v, V%v.D2", scalar)
}

func (arm) shiftLeft(v Op, bits int) Op {
	if bits == 1 {
		return produce("VADD V%v.D2, V%v.D2, V%v.D2", v, v) // more pipes can add than can shift
	}
	return produce("VSHL %v, V%v.D2, V%v.D2", U8(bits), v)
}

func (arm) shiftRight(v Op, bits int) Op { return produce("VUSHR %v, V%v.D2, V%v.D2", U8(bits), v) }

func (a arm) carryLeft(v Op, from Mem) Op {
	return merge("VSLI $1, V%v.D2, V%v.D2", v, a.shiftRight(a.loaded(from), 63))
}

func (a arm) carryRight(v Op, from Mem) Op {
	return merge("VSRI $1, V%v.D2, V%v.D2", v, a.shiftLeft(a.loaded(from), 63))
}

func (arm) finder(recipe reg.Register) func(index Op) [2]Op {
	var tables [2]string
	for i := range tables {
		first := firstTableRegister + 4*i
		tables[i] = fmt.Sprintf("[V%d.B16, V%d.B16, V%d.B16, V%d.B16]", first, first+1, first+2, first+3)
		table := GP64()
		write("ADD %v, %v, %v", U8(recipeLookup+64*i), recipe, table)
		read("VLD1 (%v), "+tables[i], table)
	}
	return func(index Op) (entries [2]Op) {
		for i, table := range tables {
			entries[i] = produce("VTBL V%v.B16, "+table+", V%v.B16", index)
		}
		return entries
	}
}

func (arm) shuffle(table, index Op) Op {
	return produce("VTBL V%v.B16, [V%v.B16], V%v.B16", index, table)
}

func (a arm) octal(low Mem, high Op) Op {
	return merge("VSLI $3, V%v.B16, V%v.B16", high, a.loaded(low))
}

func (a arm) hasBit(v, bit Op) Op {
	return produce("VCMTST V%v.B16, V%v.B16, V%v.B16", a.loaded(bit), v)
}

func (arm) collector() func(sofar, answers Op, bit int) Op {
	return func(sofar, answers Op, bit int) Op {
		if bit == 0 {
			return answers
		}
		return merge(fmt.Sprintf("VSLI $%d, V%%v.B16, V%%v.B16", bit), answers, sofar)
	}
}

// finishNEON gives a function real registers, and turns its formats into text.
func finishNEON(f *ir.Function) error {
	numbers, err := allocate(f, map[reg.Kind]int{reg.KindGP: 18, reg.KindVector: firstTableRegister}, func(i *ir.Instruction) bool {
		return i.Opcode == neonCopy || i.Opcode == neonPick
	})
	if err != nil {
		return err
	}
	var nodes []ir.Node
	for _, node := range f.Nodes {
		if i, ok := node.(*ir.Instruction); ok {
			for _, line := range numbers.lines(i) {
				opcode, operands, _ := strings.Cut(line, " ")
				nodes = append(nodes, &ir.Instruction{Opcode: strings.TrimSpace(fmt.Sprintf("%-6s %s", opcode, operands))})
			}
		} else {
			nodes = append(nodes, node)
		}
	}
	f.Nodes = nodes
	return nil
}

// lines returns the text of an instruction.
func (a allocation) lines(i *ir.Instruction) []string {
	var o []any
	for _, operand := range i.Operands {
		o = append(o, a.text(operand))
	}
	switch i.Opcode {
	case neonCopy, neonCopyWord:
		if o[0] == o[1] {
			return nil
		}
	case neonNotAnd: // Go's assembler lacks BIC
		b, mask, result := o[0].(int), o[1].(int), o[2].(int)
		return []string{fmt.Sprintf("WORD $%#x // VBIC V%d.B16, V%d.B16, V%d.B16", 0x4e601c00|mask<<16|b<<5|result, mask, b, result)}
	case neonPick: // there is an instruction for each input that the result may replace
		choose, low, high, result := o[0], o[1], o[2], o[3]
		forms := []string{
			fmt.Sprintf("VBSL V%v.B16, V%v.B16, V%v.B16", low, high, result),
			fmt.Sprintf("VBIT V%v.B16, V%v.B16, V%v.B16", choose, high, result),
			fmt.Sprintf("VBIF V%v.B16, V%v.B16, V%v.B16", choose, low, result),
		}
		if replaced := slices.Index(o[:3], result); replaced >= 0 {
			return forms[replaced:][:1]
		}
		return []string{fmt.Sprintf(neonCopy, choose, result), forms[0]}
	}
	return []string{fmt.Sprintf(i.Opcode, o...)}
}

// text returns an operand as fmt should get it. A vector is just its number,
// since its name depends on the instruction.
func (a allocation) text(operand Op) any {
	switch o := operand.(type) {
	case reg.VecVirtual:
		return a[o.ID()]
	case reg.GPVirtual:
		return fmt.Sprint("R", a[o.ID()])
	case Mem:
		if o.Base.Kind() == reg.KindGP {
			return fmt.Sprintf("%d(%v)", o.Disp, a.text(o.Base))
		}
	}
	return operand.Asm()
}
