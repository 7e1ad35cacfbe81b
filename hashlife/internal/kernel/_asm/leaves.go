package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The functions that touch leaves are a small part of the time, so AVX-512
// shares the AVX2 ones.

const (
	leafBytes   = 128
	squareBytes = 32
	cacheLine   = 64
)

// firstFour returns the addresses of the first four elements of a slice that
// is not empty. The last element stands in for any that are missing.
func firstFour(slice string, size int) (elements [4]reg.Register) {
	base, length := sliceBase(slice), sliceLen(slice)
	elements[0] = base
	for i := 1; i < 4; i++ {
		elements[i] = GP64()
		LEAQ(at(base, i*size), elements[i])
		CMPQ(length, U8(i))
		CMOVQLE(elements[i-1], elements[i])
	}
	return elements
}

// rowCursor returns the address of the first row and the bytes between rows.
func rowCursor() (row, stride reg.Register) {
	row, stride = sliceBase("rows"), argument("lanes")
	SHLQ(U8(3), stride)
	return row, stride
}

func gather() {
	declare("gatherAVX2", "func(rows []uint64, in []Square, lanes int)")
	prefetchNextGroup()
	row, stride := rowCursor()
	for half, name := range []string{"north", "south"} {
		var leaves [4][2]reg.Register // west and east
		for i, square := range firstFour("in", squareBytes) {
			for side := range 2 {
				leaves[i][side] = GP64()
				MOVQ(at(square, 16*half+8*side), leaves[i][side])
			}
		}
		offset := GP64()
		MOVQ(U32(0), offset)
		Label(name)
		gatherFourRows(leaves, offset, row, stride)
		ADDQ(U8(16), offset)
		CMPQ(offset, U32(leafBytes))
		JL(LabelRef(name))
	}
	leave()
}

func gatherFourRows(leaves [4][2]reg.Register, offset, row, stride reg.Register) {
	// joined[i][j] has rows 2j and 2j+1 of square i, then those of square i+2.
	var joined [2][2]Op
	for i := range 2 {
		var sides [2]Op
		for side := range 2 {
			v := YMM()
			VMOVDQU(at(leaves[i][side], 0).Idx(offset, 1), v.AsX())
			VINSERTI128(U8(1), at(leaves[i+2][side], 0).Idx(offset, 1), v, v)
			sides[side] = v
		}
		joined[i] = [2]Op{avx2.op(VPUNPCKLDQ, sides[1], sides[0]), avx2.op(VPUNPCKHDQ, sides[1], sides[0])}
	}
	for j := range 2 {
		VMOVDQU(avx2.op(VPUNPCKLQDQ, joined[1][j], joined[0][j]), at(row, 0))
		VMOVDQU(avx2.op(VPUNPCKHQDQ, joined[1][j], joined[0][j]), at(row, 0).Idx(stride, 1))
		LEAQ(at(row, 0).Idx(stride, 2), row)
	}
}

// prefetchNextGroup asks for the leaves of the four squares that will next be
// gathered into these lanes.
func prefetchNextGroup() {
	square, left, lanes := sliceBase("in"), sliceLen("in"), argument("lanes")
	SUBQ(lanes, left)
	IMUL3Q(U8(squareBytes), lanes, lanes)
	ADDQ(lanes, square)
	for i := range 4 {
		CMPQ(left, U8(i))
		JLE(LabelRef("prefetched"))
		for quadrant := range 4 {
			leaf := GP64()
			MOVQ(at(square, i*squareBytes+8*quadrant), leaf)
			PREFETCHT0(at(leaf, 0))
			PREFETCHT0(at(leaf, cacheLine))
		}
	}
	Label("prefetched")
}

func scatter() {
	declare("scatterAVX2", "func(out []Leaf, rows []uint64, lanes int)")
	leaves := firstFour("out", leafBytes)
	row, stride := rowCursor()
	offset := GP64()
	MOVQ(U32(0), offset)
	Label("rows")
	var pairs [2]Op // the middles of two rows in each lane
	for i := range pairs {
		upper := avx2.op(VPSRLQ, U8(16), avx2.op(avx2.move, at(row, 0)))
		lower := avx2.op(VPSLLQ, U8(16), avx2.op(avx2.move, at(row, 0).Idx(stride, 1)))
		pairs[i] = YMM()
		VPBLENDD(U8(0b10101010), lower, upper, pairs[i])
		LEAQ(at(row, 0).Idx(stride, 2), row)
	}
	even, odd := avx2.op(VPUNPCKLQDQ, pairs[1], pairs[0]), avx2.op(VPUNPCKHQDQ, pairs[1], pairs[0])
	// Backwards, so that a leaf that stands in for others ends with its own rows.
	for i := 3; i >= 0; i-- {
		VEXTRACTI128(U8(i/2), [2]Op{even, odd}[i%2], at(leaves[i], 0).Idx(offset, 1))
	}
	ADDQ(U8(16), offset)
	CMPQ(offset, U32(leafBytes))
	JL(LabelRef("rows"))
	leave()
}

// hash is the twin of kernel.hashPortable.
func hash() {
	declare("hashAVX2", "func(leaves []Leaf, out []uint32, keys *Leaf, multiplier uint64)")
	leaf, left, out := sliceBase("leaves"), sliceLen("leaves"), sliceBase("out")
	keys, multiplier := argument("keys"), argument("multiplier")
	Label("leaf")
	var total, cells Op
	for offset := 0; offset < leafBytes; offset += avx2.bytes {
		rows := avx2.op(avx2.move, at(leaf, offset))
		keyed := avx2.op(VPADDD, at(keys, offset), rows)
		product := avx2.op(VPMULUDQ, avx2.op(VPSRLQ, U8(32), keyed), keyed)
		if offset == 0 {
			total, cells = product, rows
		} else {
			total, cells = avx2.op(VPADDQ, product, total), avx2.op(avx2.gates[gateOr], rows, cells)
		}
	}
	result, zero := foldHash(total.(reg.VecVirtual), multiplier), GP32()
	XORL(zero, zero)
	VPTEST(cells, cells)
	CMOVLEQ(zero, result)
	MOVL(result, at(out, 0))
	ADDQ(U32(leafBytes), leaf)
	ADDQ(U8(4), out)
	SUBQ(U8(1), left)
	JG(LabelRef("leaf"))
	leave()
}

// foldHash adds the lanes of total and mixes them into 32 bits, not all zero.
func foldHash(total reg.VecVirtual, multiplier reg.Register) reg.Register {
	half, quarter, word, high := XMM(), XMM(), GP64(), GP64()
	VEXTRACTI128(U8(1), total, half)
	VPADDQ(total.AsX(), half, half)
	VPUNPCKHQDQ(half, half, quarter)
	VPADDQ(half, quarter, quarter)
	VMOVQ(quarter, word)
	MOVQ(word, high)
	SHRQ(U8(32), high)
	XORQ(high, word)
	IMULQ(multiplier, word)
	SHRQ(U8(32), word)
	CMPQ(word, U8(1))
	ADCQ(U8(0), word)
	return word.As32()
}
