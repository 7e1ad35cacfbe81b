package naive

import (
	"slices"

	"github.com/life/life/hashlife/rule"
)

// A block is the states of a cell and the eight around it, in reading order.
type block = [9]uint8

const own = 4 // the cell itself, in a block

// A law gives the next state of the cell in the middle of a block.
type law func(*block) uint8

func lawOf(r rule.Rule, generation int) law {
	table, oddTable, _ := r.Tables()
	if generation%2 != 0 {
		table = oddTable
	}
	lives := func(b *block, counts func(uint8) bool) bool {
		index := 0
		for _, state := range b {
			index *= 2
			if counts(state) {
				index++
			}
		}
		return table.Next(index)
	}
	switch r.Family() {
	case rule.FromFile:
		return r.Transition()
	case rule.Generations:
		return func(b *block) uint8 {
			if b[own] <= 1 && lives(b, func(s uint8) bool { return s == 1 }) {
				return 1
			} else if b[own] == 0 {
				return 0
			}
			return uint8((int(b[own]) + 1) % r.States())
		}
	case rule.History, rule.Super:
		places := map[rule.Neighbourhood][]int{rule.Moore: {0, 1, 2, 3, 5, 6, 7, 8}, rule.VonNeumann: {1, 3, 5, 7}, rule.Hexagonal: {0, 1, 3, 5, 7, 8}}[r.Neighbourhood()]
		return func(b *block) uint8 {
			var around []uint8
			for _, i := range places {
				around = append(around, b[i])
			}
			return marked(b[own], around, lives(b, odd))
		}
	}
	return func(b *block) uint8 {
		var votes [3]int
		for _, state := range b {
			votes[state]++
		}
		switch {
		case !lives(b, func(s uint8) bool { return s != 0 }):
			return 0
		case b[own] != 0:
			return b[own]
		case votes[2] > votes[1]:
			return 2
		}
		return 1
	}
}

func odd(state uint8) bool { return state%2 == 1 }

// marked is Super, whose first seven states are History.
func marked(state uint8, around []uint8, lives bool) uint8 {
	beside := func(states ...uint8) bool {
		return slices.ContainsFunc(around, func(s uint8) bool { return slices.Contains(states, s) })
	}
	parents := slices.Compact(slices.Sorted(slices.Values(slices.DeleteFunc(slices.Clone(around), func(s uint8) bool { return !odd(s) }))))
	switch {
	case beside(6) && (state == 7 || state == 8 || state > 12):
		return 0
	case odd(state) && lives && !beside(6), state == 6:
		return state
	case state == 5:
		return 4
	case odd(state) && state < 13:
		return state + 1
	case odd(state):
		return 0
	case lives && (state == 4 || state == 8):
		return state - 1
	case lives:
		return newborn(parents)
	case state == 14:
		return 0
	case state == 16 && (len(parents) > 0 || beside(14)):
		return 14
	case state == 24 && (len(parents) > 0 || beside(14, 18)):
		return 18
	case state == 18 && beside(22):
		return 22
	case state == 20 && beside(18):
		return 18
	case state == 22 && beside(20):
		return 20
	}
	return state
}

// newborn takes the distinct states of the live neighbours, in order.
func newborn(parents []uint8) uint8 {
	switch {
	case len(parents) == 1 && parents[0] >= 9:
		return parents[0]
	case len(parents) == 2 && parents[0] == 3 && parents[1] >= 13:
		return parents[1]
	case len(parents) == 2 && parents[0] == 7 && parents[1] <= 11:
		return parents[1]
	case len(parents) > 0 && !slices.ContainsFunc(parents, func(s uint8) bool { return s != 7 && s < 13 }):
		return 13
	}
	return 1
}
