package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// TileJob stands for the kernel's type, whose layout follows.
type TileJob struct{}

const (
	tileSide   = 48
	tileReach  = 8
	jobOut     = 9 * 8
	jobChanged = jobOut + 8
	jobBytes   = jobChanged + 3*8
)

func newVector(emit func(result Op)) Op {
	result := YMM()
	emit(result)
	return result
}

// transposed turns four words of each of four tiles into four rows with a lane for each tile, or back.
func transposed(v [4]Op) (t [4]Op) {
	var low, high [2]Op
	for i := range 2 {
		low[i] = newVector(func(r Op) { VPUNPCKLQDQ(v[2*i+1], v[2*i], r) })
		high[i] = newVector(func(r Op) { VPUNPCKHQDQ(v[2*i+1], v[2*i], r) })
	}
	for i, halves := range [4][2]Op{low, high, low, high} {
		t[i] = newVector(func(r Op) { VPERM2I128(U8(0x20+0x11*(i/2)), halves[1], halves[0], r) })
	}
	return t
}

func pointerAt(job reg.Register, offset int) reg.Register {
	pointer := GP64()
	MOVQ(at(job, offset), pointer)
	return pointer
}

// gatherTiles is the twin of kernel.gatherTilesPortable.
func gatherTiles() {
	declare("gatherTilesAVX2", "func(rows []uint64, jobs []TileJob, lanes int)")
	jobs := firstFour("jobs", jobBytes)
	row, stride := rowCursor()
	for band, span := range [3][2]int{{tileSide - tileReach, tileSide}, {0, tileSide}, {0, tileReach}} {
		offset, name := GP64(), [3]string{"above", "own", "below"}[band]
		MOVQ(U32(8*span[0]), offset)
		Label(name)
		var words [4]Op
		for i, job := range jobs {
			part := func(column int) Mem { return at(pointerAt(job, 8*(3*band+column)), 0).Idx(offset, 1) }
			west, east := YMM(), YMM()
			VMOVDQU(part(0), west)
			VMOVDQU(part(2), east)
			VPSRLQ(U8(tileSide), west, west)
			VPSLLQ(U8(tileSide), east, east)
			VPOR(part(1), west, west)
			VPOR(east, west, west)
			words[i] = west
		}
		for _, v := range transposed(words) {
			VMOVDQU(v, at(row, 0))
			ADDQ(stride, row)
		}
		ADDQ(U8(32), offset)
		CMPQ(offset, U32(8*span[1]))
		JL(LabelRef(name))
	}
	leave()
}

// scatterTiles is the twin of kernel.scatterTilesPortable.
func scatterTiles() {
	declare("scatterTilesAVX2", "func(jobs []TileJob, rows []uint64, lanes int)")
	jobs := firstFour("jobs", jobBytes)
	row, stride := rowCursor()
	cells, word, narrow := YMM(), GP64(), XMM()
	MOVQ(U64((1<<tileSide-1)<<tileReach), word)
	VMOVQ(word, narrow)
	VPBROADCASTQ(narrow, cells)
	offset := GP64()
	MOVQ(U32(0), offset)
	var bands [3]Op // the changed columns, with a lane for each tile
	for band, end := range [3]int{tileReach, tileSide - tileReach, tileSide} {
		var changed, rows [4]Op
		for i := range changed {
			changed[i] = newVector(func(r Op) { VPXOR(cells, cells, r) })
		}
		name := [3]string{"top", "middle", "bottom"}[band]
		Label(name)
		for i := range rows {
			rows[i] = newVector(func(r Op) { VPAND(at(row, 0), cells, r) })
			ADDQ(stride, row)
		}
		for i, words := range transposed(rows) {
			VMOVDQU(words, at(pointerAt(jobs[i], jobOut), 0).Idx(offset, 1))
			VPXOR(at(pointerAt(jobs[i], 4*8), 0).Idx(offset, 1), words, words)
			VPOR(words, changed[i], changed[i])
		}
		ADDQ(U8(32), offset)
		CMPQ(offset, U32(8*end))
		JL(LabelRef(name))
		t := transposed(changed)
		bands[band] = t[0]
		for _, v := range t[1:] {
			VPOR(v, t[0], t[0])
		}
	}
	VPOR(bands[0], bands[1], bands[1])
	VPOR(bands[2], bands[1], bands[1])
	for i, changed := range transposed([4]Op{bands[0], bands[1], bands[2], bands[2]}) {
		v := changed.(reg.VecVirtual)
		VMOVDQU(v.AsX(), at(jobs[i], jobChanged))
		VEXTRACTI128(U8(1), v, v.AsX())
		VMOVQ(v.AsX(), at(jobs[i], jobChanged+16))
	}
	leave()
}
