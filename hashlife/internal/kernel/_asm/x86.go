package main

import (
	"math/bits"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// x86 is the units that AVX2 and AVX-512 share.
type x86 struct {
	*machine
	repeat16 func(from Mem, to Op) // copies 16 bytes to each part of a vector
	testBit  func(v, bit, result Op)
	// residentTables is how many of the lookup's eight parts stay in registers.
	residentTables int
}

func newX86(m machine, x x86) machine {
	x.machine = &m
	m.wordUnit, m.laneUnit, m.byteUnit = x, x, x
	return m
}

var avx2 = newX86(machine{
	name:   "AVX2",
	bytes:  32,
	vector: YMM,
	move:   func(o ...Op) { VMOVDQU(o[0], o[1]) },
	gates: [gateCount]func(...Op){
		gateAnd:    func(o ...Op) { VPAND(o[0], o[1], o[2]) },
		gateOr:     func(o ...Op) { VPOR(o[0], o[1], o[2]) },
		gateXor:    func(o ...Op) { VPXOR(o[0], o[1], o[2]) },
		gateNotAnd: func(o ...Op) { VPANDN(o[0], o[1], o[2]) },
	},
}, x86{
	repeat16: func(from Mem, to Op) { VBROADCASTI128(from, to) },
	testBit: func(v, bit, result Op) {
		VPAND(bit, v, result)
		VPCMPEQB(bit, result, result)
	},
	residentTables: 3,
})

var avx512 = newX86(machine{
	name:   "AVX512",
	bytes:  64,
	vector: ZMM,
	move:   VMOVDQU64,
	gates:  [gateCount]func(...Op){gateAnd: VPANDQ, gateOr: VPORQ, gateXor: VPXORQ, gateNotAnd: VPANDNQ},
	ternary: func(truthTable uint8, a, b, c, result Op) {
		VMOVDQU64(a, result)
		VPTERNLOGQ(U8(truthTable), c, b, result)
	},
}, x86{
	repeat16: func(from Mem, to Op) { VBROADCASTI32X4(from, to) },
	testBit: func(v, bit, result Op) {
		mask := K()
		VPTESTMB(bit, v, mask)
		VPMOVM2B(mask, result)
	},
	residentTables: 8,
})

// dropSelfMoves removes the copy before a VPTERNLOG wherever the register
// allocator has made it needless.
func dropSelfMoves(f *ir.Function) error {
	f.Nodes = slices.DeleteFunc(f.Nodes, func(node ir.Node) bool {
		i, ok := node.(*ir.Instruction)
		return ok && i.Opcode == "VMOVDQU64" && i.Operands[0].Asm() == i.Operands[1].Asm()
	})
	return nil
}

func (x86) copyWord(from, to Op)                { MOVQ(from, to) }
func (x86) loadByte(from Mem, to reg.Register)  { MOVBQZX(from, to) }
func (x86) addWord(amount, to Op)               { ADDQ(amount, to) }
func (x86) scale(factor int, word reg.Register) { SHLQ(U8(bits.TrailingZeros(uint(factor))), word) }
func (x86) spareWord() Op                       { return AllocLocal(8) }
func (x86) leave()                              { leave() }

func (x86) countDown(counter Op, by int, when outcome, label string) {
	SUBQ(U8(by), counter)
	if when == someLeft {
		JG(LabelRef(label))
	} else {
		JLE(LabelRef(label))
	}
}

func (x x86) locals(n int) reg.Register {
	base := GP64()
	LEAQ(AllocLocal((n+1)*x.bytes).Offset(x.bytes-1), base)
	ANDQ(I8(-x.bytes), base)
	return base
}

func (x x86) repeatWord(word uint64) Op {
	scalar, narrow := GP64(), XMM()
	MOVQ(U64(word), scalar)
	VMOVQ(scalar, narrow)
	return x.op(VPBROADCASTQ, narrow)
}

func (x x86) shiftLeft(v Op, bits int) Op {
	if bits == 1 {
		return x.op(VPADDQ, v, v) // more ports can add than can shift
	}
	return x.op(VPSLLQ, U8(bits), v)
}

func (x x86) shiftRight(v Op, bits int) Op { return x.op(VPSRLQ, U8(bits), v) }

func (x x86) or(a, b Op) Op { return x.op(x.gates[gateOr], b, a) }

func (x x86) carryLeft(v Op, from Mem) Op {
	return x.or(x.shiftLeft(v, 1), x.shiftRight(x.op(x.move, from), 63))
}

func (x x86) carryRight(v Op, from Mem) Op {
	return x.or(x.shiftRight(v, 1), x.shiftLeft(x.op(x.move, from), 63))
}

// finder goes through a table in parts of 16 bytes. A shuffle gives 0 for a negative
// index, so this joins the parts up to the right one, and their differences add up.
func (x x86) finder(recipe reg.Register) func(index Op) [2]Op {
	load := func(part int) Op {
		v := x.vector()
		x.repeat16(at(recipe, recipeLookup+16*part), v)
		return v
	}
	resident := make([]Op, x.residentTables)
	for part := range resident {
		resident[part] = load(part)
	}
	find := func(part int, index Op) *formula {
		if part < len(resident) {
			return held(x.shuffle(resident[part], index))
		}
		return held(x.shuffle(load(part), index))
	}
	sixteen := x.repeatWord(16 * eachByte)
	return func(index Op) [2]Op {
		entries := [2]*formula{find(0, index), find(4, index)}
		for part := 1; part < 4; part++ {
			index = x.op(VPSUBB, sixteen, index)
			for table, entry := range entries {
				// A ternary gate takes two differences at once.
				entries[table] = xor(entry, find(4*table+part, index))
				if x.ternary == nil || part > 1 {
					x.compute(entries[table])
				}
			}
		}
		return [2]Op{entries[0].operand, entries[1].operand}
	}
}

func (x x86) shuffle(table, index Op) Op { return x.op(VPSHUFB, index, table) }

func (x x86) octal(low Mem, high Op) Op { return x.or(x.shiftLeft(high, 3), low) }

func (x x86) hasBit(v, bit Op) Op {
	result := x.vector()
	x.testBit(v, bit, result)
	return result
}

// collector averages with 0 or 0xff, which shifts that bit in at the top. It
// would round up if a set bit fell off, but none does.
func (x x86) collector() func(sofar, answers Op, bit int) Op {
	top := at(x.locals(1), 0)
	x.move(x.repeatWord(0x80*eachByte), top)
	return func(sofar, answers Op, bit int) Op {
		if bit == 0 {
			return x.op(x.gates[gateAnd], top, answers)
		}
		return x.op(VPAVGB, answers, sofar)
	}
}
