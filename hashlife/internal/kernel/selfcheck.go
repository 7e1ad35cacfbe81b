package kernel

import (
	"math/rand/v2"

	"github.com/life/life/hashlife/rule"
)

// The self-check's strip. Six rows take any pass back to the top of its loop.
const (
	checkedRows  = 6
	checkedWords = (checkedRows+2)*maxLanes + 2
)

// agreesWithPortable runs each function of b once on random cells.
func agreesWithPortable(b *backend) bool {
	rng := rand.NewPCG(1, 2)
	var words [3][checkedWords]uint64
	for i := range checkedWords {
		words[0][i], words[1][i], words[2][i] = rng.Uint64(), rng.Uint64(), rng.Uint64()
	}
	src, was, now := words[0][:], words[1][:], words[2][:]
	for _, t := range sampleTables(rng) {
		got, want := b.stage(&t), portable.stage(&t)
		if !passesAgree(b.lanes, got.passes, &got.recipe, src, func(dst []uint64, lane int) {
			want.board(dst[lane:], src[lane:], b.lanes, checkedRows, &want.recipe)
		}) {
			return false
		}
	}
	species := passes{
		func(dst, src []uint64, rows, _ int, _ *recipe) {
			b.speciesSquares(dst[1:], src, was, now, b.lanes, rows)
		},
		func(dst, src []uint64, stride, rows int, _ *recipe) { b.speciesBoard(dst, src, was, now, stride, rows) },
	}
	return passesAgree(b.lanes, species, nil, src, func(dst []uint64, lane int) {
		portable.speciesBoard(dst[lane:], src[lane:], was[lane:], now[lane:], b.lanes, checkedRows)
	}) && leavesAgree(b, rng) && cellPassesAgree(b, src, was)
}

// cellPassesAgree runs each cellPass on two vectors. The planes overlap in the words that they are copied from.
func cellPassesAgree(b *backend, live, planes []uint64) bool {
	const words = 2 * maxLanes
	var start [(1 + MaxPlanes) * words]uint64
	copy(start[:], live[:words])
	for plane := range MaxPlanes {
		copy(start[(1+plane)*words:], planes[5*plane:][:words])
	}
	r := ageRecipe(0b00100101)
	agree := func(p, reference cellPass) bool {
		got, want := start, start
		p(got[:], got[words:], words, 2*b.lanes, &r)
		reference(want[:], want[words:], words, 2*b.lanes, &r)
		return got == want
	}
	for i, p := range b.age {
		if !agree(p, portable.age[i]) {
			return false
		}
	}
	return agree(b.mark, portable.mark) && agree(b.trail, portable.trail)
}

// sampleTables returns a table of each family.
func sampleTables(rng *rand.PCG) (tables [familyCount]rule.Table) {
	const scattered = 0b0110_1001_1100_0111_1010
	tables[familyLife] = lifeTotals.table(mooreCells)
	tables[familyMoore] = totalRule(scattered).table(mooreCells)
	tables[familyMooreMod8] = totalRule(scattered & 0x0fff0).table(mooreCells)
	tables[familyHexagonal] = totalRule(scattered).table(hexagonalCells)
	tables[familyVonNeumann] = totalRule(scattered).table(vonNeumannCells)
	tables[familyAmended] = tables[familyMooreMod8]
	for i := range tables[familyAmended] {
		tables[familyAmended][i] ^= 1 << (rng.Uint64() % 64)
	}
	for i := range tables[familyAny] {
		tables[familyAny][i] = rng.Uint64()
	}
	return tables
}

func (r totalRule) table(cells int) (t rule.Table) {
	for i := range 512 {
		t[i/64] |= uint64(min(1, r&entryOf(i, cells))) << (i % 64)
	}
	return t
}

// passesAgree compares both variants of a pass with a reference for one lane.
func passesAgree(lanes int, p passes, r *recipe, src []uint64, reference func(dst []uint64, lane int)) bool {
	const edges = 1<<63 | 1
	var want, onBoard [checkedRows * maxLanes]uint64
	var inSquares [checkedWords]uint64
	for lane := range lanes {
		reference(want[:], lane)
	}
	p.board(onBoard[:], src, lanes, checkedRows, r)
	p.squares(inSquares[:], src, checkedRows, 1, r)
	for i := range want {
		if onBoard[i] != want[i] || inSquares[1+i]|edges != want[i]|edges {
			return false
		}
	}
	return true
}

// leavesAgree checks gather and scatter, by taking the centres of squares.
func leavesAgree(b *backend, rng *rand.PCG) bool {
	var leaves [maxLanes + 3]Leaf
	for i := range leaves {
		for y := range leaves[i] {
			leaves[i][y] = uint32(rng.Uint64())
		}
	}
	var in [maxLanes]Square
	for i := range in {
		in[i] = Square{&leaves[i], &leaves[i+1], &leaves[i+2], &leaves[i+3]}
	}
	rows := make([]uint64, 64*b.lanes)
	centres := func(b *backend, n int) (out [maxLanes]Leaf) {
		for i := 0; i < n; i += b.lanes {
			b.gather(rows, in[i:n], b.lanes)
			b.scatter(out[i:n], rows[16*b.lanes:], b.lanes)
		}
		return out
	}
	return centres(b, b.lanes) == centres(&portable, b.lanes)
}
