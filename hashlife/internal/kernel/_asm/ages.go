package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// cellPass emits a kernel.cellPass over so many planes. step is given the new live
// cells and the planes, and returns both as they are to be stored; nil leaves one as it is.
func cellPass(m machine, name string, planes int, step func(recipe reg.Register, live *formula, planes []*formula) (*formula, []*formula)) {
	declare(name+m.name, "func(live, planes []uint64, gap, words int, r *recipe)")
	live, gap, left, recipe := m.parameter(Param("live").Base(), GP64()), m.argument("gap"), m.argument("words"), m.argument("r")
	m.scale(8, gap)
	pointers := []reg.Register{m.parameter(Param("planes").Base(), GP64())}
	for len(pointers) < planes {
		next := GP64()
		m.copyWord(pointers[len(pointers)-1], next)
		m.addWord(gap, next)
		pointers = append(pointers, next)
	}
	Label("words")
	var before []*formula
	for _, p := range pointers {
		before = append(before, held(at(p, 0)))
	}
	now, after := step(recipe, held(at(live, 0)), before)
	// All is worked out before any is stored, since the inputs are read from memory.
	for _, f := range append(after, now) {
		if f != nil {
			m.register(f)
		}
	}
	if now != nil {
		m.move(m.register(now), at(live, 0))
	}
	for i, plane := range after {
		if plane != nil {
			m.move(m.register(plane), at(pointers[i], 0))
		}
	}
	for _, p := range append(pointers, live) {
		m.addWord(U8(m.bytes), p)
	}
	m.countDown(left, m.bytes/8, someLeft, "words")
	m.leave()
}

// agePass is the twin of kernel.agePass, for ages of so many bits.
func agePass(m machine, bits int) {
	cellPass(m, fmt.Sprint("age", bits), 1+bits, func(recipe reg.Register, live *formula, planes []*formula) (*formula, []*formula) {
		occupied, age, dying := planes[0], planes[1:], planes[1]
		for _, bit := range age[1:] {
			dying = or(dying, bit)
		}
		now := m.compute(andNot(live, dying))
		carry := m.compute(andNot(occupied, now))
		gone := carry
		for i, bit := range age {
			gone = m.compute(and(gone, or(bit, held(at(recipe, recipeUnlike+64*i)))))
		}
		after := []*formula{m.compute(andNot(or(occupied, now), gone))}
		for _, bit := range age {
			older := andNot(xor(bit, carry), gone)
			after = append(after, m.compute(older))
			if len(after) <= bits {
				carry = m.compute(and(carry, bit))
			}
		}
		return now, after
	})
}

// markPass is the twin of kernel.markPass.
func markPass(m machine) {
	cellPass(m, "mark", 5, func(_ reg.Register, live *formula, planes []*formula) (*formula, []*formula) {
		occupied, ones, twos, fours, walled := planes[0], planes[1], planes[2], planes[3], planes[4]
		now := m.compute(andNot(live, or(and(ones, fours), and(andNot(occupied, ones), walled))))
		fallen := m.compute(andNot(fours, or(ones, now)))
		return now, []*formula{or(occupied, now), andNot(occupied, now), or(twos, fallen), xor(fours, fallen)}
	})
}

// trailPass is the twin of kernel.trailPass.
func trailPass(m machine) {
	cellPass(m, "trail", 2, func(_ reg.Register, live *formula, planes []*formula) (*formula, []*formula) {
		m.register(live)
		return nil, []*formula{or(planes[0], live), andNot(planes[0], live)}
	})
}
