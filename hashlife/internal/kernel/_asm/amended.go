package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// An amender is a decider that then flips the cells whose 3x3 block is one of
// the recipe's exceptions. For each row it stores eight masks, which say where
// each pattern of three cells is. An exception names a mask in each of three rows.
type amender struct {
	decider
	counted int // rows so far, whose masks take turns in maskRows places
}

const (
	maskRows       = 4 // those that decide a pair
	exceptionBytes = 64
)

func amendedPass(m machine, l layout) {
	a := &amender{decider: newDecider(m, l, "amended", 4, 8*maskRows+exceptionBytes/m.bytes)}
	recipe := m.argument("r")
	for i := 0; i < exceptionBytes; i += m.bytes { // into the frame, to save a register
		m.move(m.op(m.move, at(recipe, recipeExceptions+i)), a.exceptions().Offset(i))
	}
	a.onRow, a.onPair = a.storeMasks, a.amend
	a.eachBlock(a.moore(), twos, ones)
}

func (a *amender) masks(row int) Mem { return a.spare().Offset(row % maskRows * 8 * a.bytes) }

func (a *amender) exceptions() Mem { return a.spare().Offset(maskRows * 8 * a.bytes) }

// storeMasks numbers the masks as a rule's table does, with west in the high bit.
func (a *amender) storeMasks(cells, westDiffers, eastDiffers, uneven *formula) {
	store := func(pattern int, mask *formula) {
		a.move(a.register(mask), a.masks(a.counted).Offset(pattern*a.bytes))
	}
	for _, c := range []struct {
		alive int // the pattern, if the middle cell is alive
		where *formula
	}{
		{0b010, and(westDiffers, eastDiffers)},
		{0b011, andNot(westDiffers, eastDiffers)},
		{0b110, andNot(eastDiffers, westDiffers)},
	} {
		store(c.alive, and(c.where, cells))
		store(c.alive^0b111, andNot(c.where, cells))
	}
	store(0b111, andNot(cells, uneven))
	store(0b000, a.not(or(cells, uneven)))
	a.counted++
}

func (a *amender) amend(pair [2]*formula) {
	next := [2]Op{a.register(pair[0]), a.register(pair[1])}
	left, label := GP64(), fmt.Sprint("exception", a.counted)
	a.loadByte(a.exceptions(), left)
	Label(label)
	var found [2]*formula
	for row := range 3 {
		mask := GP64()
		a.loadByte(a.exceptions().Offset(row-2).Idx(left, 1), mask)
		for i := range found {
			matches := held(a.masks(a.counted-maskRows+i+row).Idx(mask, 8))
			if row > 0 {
				matches = and(found[i], matches)
			}
			a.register(matches)
			found[i] = matches
		}
	}
	for i, v := range next {
		a.gates[gateXor](found[i].operand, v, v)
	}
	a.countDown(left, 3, someLeft, label)
}
