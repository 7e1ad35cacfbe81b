package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A machine is what the passes need to know about an instruction set.
type machine struct {
	name     string
	bytes    int // in a vector
	vector   func() reg.VecVirtual
	move     func(...Op)
	gates    [gateCount]func(...Op) // operands in Go's order: b, a, result
	ternary  bool                   // any function of three vectors is one instruction
	repeat16 func(from Mem, to Op)  // copies 16 bytes to each part of a vector
	// hasBit sets each byte of a result to 0xff if that of a has the one bit
	// that is set in that of bit, and to 0 if not.
	hasBit func(a, bit, result Op)
}

var avx2 = machine{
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
	repeat16: func(from Mem, to Op) { VBROADCASTI128(from, to) },
	hasBit: func(a, bit, result Op) {
		VPAND(bit, a, result)
		VPCMPEQB(bit, result, result)
	},
}

var avx512 = machine{
	name:     "AVX512",
	bytes:    64,
	vector:   ZMM,
	move:     VMOVDQU64,
	gates:    [gateCount]func(...Op){gateAnd: VPANDQ, gateOr: VPORQ, gateXor: VPXORQ, gateNotAnd: VPANDNQ},
	ternary:  true,
	repeat16: func(from Mem, to Op) { VBROADCASTI32X4(from, to) },
	hasBit: func(a, bit, result Op) {
		mask := K()
		VPTESTMB(bit, a, mask)
		VPMOVM2B(mask, result)
	},
}

// op emits an instruction that writes a new vector, and returns the vector.
func (m machine) op(instruction func(...Op), operands ...Op) Op {
	result := m.vector()
	instruction(append(operands, result)...)
	return result
}

// repeatWord returns a vector with word in each lane.
func (m machine) repeatWord(word uint64) Op {
	scalar, narrow := GP64(), XMM()
	MOVQ(U64(word), scalar)
	VMOVQ(scalar, narrow)
	return m.op(VPBROADCASTQ, narrow)
}

// locals reserves n aligned vectors in the frame.
func (m machine) locals(n int) reg.Register {
	base := GP64()
	LEAQ(AllocLocal((n+1)*m.bytes).Offset(m.bytes-1), base)
	ANDQ(I8(-m.bytes), base)
	return base
}
