package rule

import "math/bits"

// A superRule steps the 26 states of Super over a two-state rule.
type superRule struct {
	table      Table
	neighbours int // their weights in an index of the table
}

// A stateSet has bit s set if it holds state s.
type stateSet uint32

const (
	liveStates stateSet = 0xaaaaaaaa
	highStates stateSet = 1<<superStates - 1<<13 // 13 and above
)

func (r *superRule) next(block *[9]uint8) uint8 {
	index, around := 0, stateSet(0)
	for i, state := range block {
		index = index<<1 | int(state&1)
		around |= stateSet(r.neighbours>>(8-i)&1) << state
	}
	own, lives, walled := block[atC], r.table.Next(index), around&(1<<Wall) != 0
	switch {
	case walled && (own == 7 || own == 8 || own >= 13):
		return 0
	case own%2 == 1 && (walled || !lives):
		return [superStates]uint8{1: 2, 3: 4, 5: 4, 7: 8, 9: 10, 11: 12}[own]
	case own%2 == 1 || own == Wall:
		return own
	case lives && (own == 4 || own == 8):
		return own - 1
	case lives:
		return inherited(around & liveStates)
	}
	return unborn(own, around)
}

// inherited returns the state of a newborn cell whose parents have the given ones.
func inherited(parents stateSet) uint8 {
	top := uint8(max(bits.Len32(uint32(parents)), 1) - 1)
	switch others := parents &^ (1 << top); {
	case top >= 9 && others == 0, top >= 13 && others == 1<<3, (top == 9 || top == 11) && others == 1<<7:
		return top
	case parents != 0 && parents&^(1<<7|highStates) == 0:
		return 13
	}
	return 1
}

// unborn returns what a dead cell becomes when it stays dead: labels fade once they are touched.
func unborn(own uint8, around stateSet) uint8 {
	switch {
	case own == 14:
		return 0
	case own == 16 && around&(liveStates|1<<14) != 0:
		return 14
	case own == 24 && around&(liveStates|1<<14|1<<18) != 0, own == 20 && around&(1<<18) != 0:
		return 18
	case own == 18 && around&(1<<22) != 0:
		return 22
	case own == 22 && around&(1<<20) != 0:
		return 20
	}
	return own
}
