package kernel

import (
	"math/bits"

	"github.com/life/life/hashlife/rule"
)

// maxExceptions is the most with which familyAmended beats familyAny, in AVX2.
const maxExceptions = 12

// nearestTotals returns the rule of familyMooreMod8 that differs from t in the
// fewest 3x3 blocks, and the table indexes of those.
func nearestTotals(t *rule.Table) (totals totalRule, exceptions []int) {
	entry := func(i int) int { return bits.TrailingZeros32(uint32(entryOf(i, mooreCells))) % 16 }
	var votes [16][2]int
	for i := range 512 {
		votes[entry(i)][nextState(t, i)]++
	}
	for e, v := range votes {
		if v[1] > v[0] {
			totals |= 1 << e
		}
	}
	for i := range 512 {
		if int(totals>>entry(i)&1) != nextState(t, i) {
			exceptions = append(exceptions, i)
		}
	}
	return totals, exceptions
}

// prepareAmended makes the recipe for familyAmended.
func prepareAmended(t *rule.Table, lanes int) recipe {
	totals, exceptions := nearestTotals(t)
	r := totals.recipe()
	list := []uint8{uint8(3 * len(exceptions))}
	for _, i := range exceptions {
		list = append(list, uint8(i>>6*lanes), uint8(i>>3&7*lanes), uint8(i&7*lanes))
	}
	copy(r.exceptions[:], list)
	return r
}
