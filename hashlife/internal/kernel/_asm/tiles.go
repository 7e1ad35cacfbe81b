package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These stand for the kernel's types, whose layout follows.
type (
	TileJob  struct{}
	StripJob struct{}
	//lint:ignore U1000 named only in a signature
	tileGrainSource struct{}
)

const (
	tileSide   = 48
	tileReach  = 8
	jobOut     = 9 * 8
	jobTop     = jobOut + 8
	jobChanged = jobTop + 16
	jobBytes   = jobChanged + 3*8

	stripBytes    = 1672 * 8
	stripOut      = 8
	stripChanged  = 3 * 8
	stripJobBytes = stripChanged + 3*8
)

// transposed turns four words of each of four tiles into four rows with a lane for each tile, or back.
func transposed(v [4]Op) (t [4]Op) {
	var low, high [2]Op
	for i := range 2 {
		low[i] = avx2.op(VPUNPCKLQDQ, v[2*i+1], v[2*i])
		high[i] = avx2.op(VPUNPCKHQDQ, v[2*i+1], v[2*i])
	}
	for i, halves := range [4][2]Op{low, high, low, high} {
		t[i] = YMM()
		VPERM2I128(U8(0x20+0x11*(i/2)), halves[1], halves[0], t[i])
	}
	return t
}

func wordAt(job reg.Register, offset int) reg.Register {
	word := GP64()
	MOVQ(at(job, offset), word)
	return word
}

// gatherTiles is the twin of kernel.gatherTilesPortable.
func gatherTiles() {
	declare("gatherTilesAVX2", "func(rows []uint64, jobs []TileJob, lanes, height int, sources *tileGrainSource)")
	jobs := firstFour("jobs", jobBytes)
	row, stride := rowCursor()
	sources, left := argument("sources"), argument("height")
	Label("rows")
	var words [4]Op
	for i, job := range jobs {
		top, band, offset := wordAt(job, jobTop), GP64(), GP64()
		MOVL(at(sources, 0).Idx(top, 2), band.As32())
		MOVL(at(sources, 4).Idx(top, 2), offset.As32())
		part := func(column int) Mem {
			MOVQ(at(job, 8*column).Idx(band, 1), top)
			return at(top, 0).Idx(offset, 1)
		}
		words[i] = squareRows(part)
	}
	storeRows(words, row, stride)
	ADDQ(U8(8), sources)
	SUBQ(U8(4), left)
	CMPQ(left, I8(-2*tileReach))
	JG(LabelRef("rows"))
	leave()
}

// squareRows returns four rows of a tile with the edges of its neighbours.
func squareRows(part func(column int) Mem) Op {
	west, east := YMM(), YMM()
	VMOVDQU(part(0), west)
	VMOVDQU(part(2), east)
	VPSRLQ(U8(tileSide), west, west)
	VPSLLQ(U8(tileSide), east, east)
	VPOR(part(1), west, west)
	VPOR(east, west, west)
	return west
}

func storeRows(words [4]Op, row, stride reg.Register) {
	for _, v := range transposed(words) {
		VMOVDQU(v, at(row, 0))
		ADDQ(stride, row)
	}
}

// gatherStrips is the twin of kernel.gatherStripsPortable.
func gatherStrips() {
	declare("gatherStripsAVX2", "func(rows []uint64, jobs []StripJob, lanes, height int)")
	var tops [4]reg.Register
	for i, job := range firstFour("jobs", stripJobBytes) {
		tops[i] = wordAt(job, 0)
	}
	row, stride := rowCursor()
	y, height := GP64(), argument("height")
	MOVQ(I32(-2*tileReach), y)
	Label("rows")
	var words [4]Op
	for i, top := range tops {
		words[i] = squareRows(func(column int) Mem { return at(top, (column-1)*stripBytes+8*tileReach).Idx(y, 8) })
	}
	storeRows(words, row, stride)
	ADDQ(U8(4), y)
	CMPQ(y, height)
	JL(LabelRef("rows"))
	leave()
}

// scatterTiles is the twin of kernel.scatterTilesPortable.
func scatterTiles() {
	declare("scatterTilesAVX2", "func(jobs []TileJob, rows []uint64, lanes, height int)")
	finishRows(firstFour("jobs", jobBytes), 4*8, jobOut, jobChanged, func(job, y reg.Register) reg.Register {
		place := wordAt(job, jobTop)
		ADDQ(y, place)
		return place
	})
}

// scatterStrips is the twin of kernel.scatterStripsPortable.
func scatterStrips() {
	declare("scatterStripsAVX2", "func(jobs []StripJob, rows []uint64, lanes, height int)")
	finishRows(firstFour("jobs", stripJobBytes), 0, stripOut, stripChanged, func(_, y reg.Register) reg.Register { return y })
}

// finishRows takes the offsets of a job's fields, and the place of its y-th row. It first
// notes a byte for each row, with a bit for each eight columns that are unchanged.
func finishRows(jobs [4]reg.Register, before, out, changed int, placeOf func(job, y reg.Register) reg.Register) {
	row, stride := rowCursor()
	cells, word, narrow := YMM(), GP64(), XMM()
	MOVQ(U64((1<<tileSide-1)<<tileReach), word)
	VMOVQ(word, narrow)
	VPBROADCASTQ(narrow, cells)
	same, ones := AllocLocal(4*64), avx2.op(VPCMPEQB, cells, cells)
	for offset := 0; offset < 4*64; offset += 32 {
		VMOVDQU(ones, same.Offset(offset))
	}
	y, height := GP64(), argument("height")
	MOVQ(U32(0), y)
	Label("rows")
	var rows [4]Op
	for i := range rows {
		rows[i] = avx2.op(avx2.gates[gateAnd], at(row, 0), cells)
		ADDQ(stride, row)
	}
	for i, words := range transposed(rows) {
		place, bits := placeOf(jobs[i], y), GP32()
		VMOVDQU(words, at(wordAt(jobs[i], out), 0).Idx(place, 8))
		VPCMPEQB(at(wordAt(jobs[i], before), 0).Idx(place, 8), words, words)
		VPMOVMSKB(words, bits)
		MOVL(bits, same.Offset(64*i).Idx(place, 1))
	}
	ADDQ(U8(4), y)
	CMPQ(y, height)
	JL(LabelRef("rows"))
	for i, job := range jobs {
		for half := range 2 {
			bytes := avx2.op(avx2.move, same.Offset(64*i+32*half))
			for part, v := range [3]Op{
				avx2.op(VPSLLW, U8(6), bytes), // the western columns' bit to the top
				avx2.op(VPCMPEQB, bytes, ones),
				avx2.op(VPADDB, bytes, bytes),
			} {
				bits := GP32()
				VPMOVMSKB(v, bits)
				NOTL(bits)
				MOVL(bits, at(job, changed+8*part+4*half))
			}
		}
	}
	leave()
}
