//go:build (amd64 || arm64) && !purego

package kernel

import (
	"math/bits"

	"github.com/life/life/hashlife/rule"
)

func prepareLookup(t *rule.Table) (r recipe) {
	for i := range 512 {
		// A table index has west in the high bit of each row, and a word has
		// it in the low one. Reversed, the row above is lowest.
		cells := bits.Reverse16(uint16(i)) >> 7
		above, own, below := cells&7, cells>>3&7, cells>>6
		next := uint8(nextState(t, i))
		r.lookup[0][own+8*below] |= next << above
		r.lookup[1][above+8*own] |= next << below
	}
	return r
}
