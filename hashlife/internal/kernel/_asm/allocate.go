package main

import (
	"fmt"
	"slices"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/reg"
)

// An allocation numbers virtual registers, from 0 within each kind.
type allocation map[reg.ID]int

// A class is virtual registers that will share a real one.
type class struct {
	members []reg.ID
	clashes []reg.ID // those that are live where a member is set
}

// allocate numbers the registers of f, with so many of each kind. Unlike avo's
// allocator, it puts the result of an instruction that overwrites in the place
// of one of its inputs, if one is no longer needed.
func allocate(f *ir.Function, available map[reg.Kind]int, overwrites func(*ir.Instruction) bool) (allocation, error) {
	for _, analyse := range []pass.FunctionPass{pass.LabelTarget, pass.CFG, pass.Liveness} {
		if err := analyse(f); err != nil {
			return nil, err
		}
	}
	classes, order := classesOf(f)
	for _, i := range f.Instructions() {
		if !overwrites(i) {
			continue
		}
		result := classes[i.OutputRegisters()[0].ID()]
		for _, r := range i.InputRegisters() {
			input := classes[r.ID()]
			if input == result {
				break
			}
			if !slices.ContainsFunc(input.clashes, func(id reg.ID) bool { return classes[id] == result }) {
				result.members, result.clashes = append(result.members, input.members...), append(result.clashes, input.clashes...)
				for _, id := range input.members {
					classes[id] = result
				}
				break
			}
		}
	}
	numbers := allocation{}
	for _, id := range order {
		if _, done := numbers[id]; done {
			continue
		}
		taken := make([]bool, available[id.Kind()])
		for _, other := range classes[id].clashes {
			if n, ok := numbers[other]; ok {
				taken[n] = true
			}
		}
		free := slices.Index(taken, false)
		if free < 0 {
			return nil, fmt.Errorf("%s needs more than %d registers", f.Name, len(taken))
		}
		for _, member := range classes[id].members {
			numbers[member] = free
		}
	}
	return numbers, nil
}

// classesOf gives each register a class of its own, and lists them as they are first set.
func classesOf(f *ir.Function) (classes map[reg.ID]*class, order []reg.ID) {
	classes = map[reg.ID]*class{}
	for _, i := range f.Instructions() {
		for _, r := range i.OutputRegisters() {
			if id := r.ID(); classes[id] == nil {
				classes[id], order = &class{members: []reg.ID{id}}, append(order, id)
			}
		}
	}
	for _, i := range f.Instructions() {
		for _, r := range i.OutputRegisters() {
			for live := range i.LiveOut {
				if id := r.ID(); live != id && live.Kind() == id.Kind() {
					classes[id].clashes = append(classes[id].clashes, live)
					classes[live].clashes = append(classes[live].clashes, id)
				}
			}
		}
	}
	return classes, order
}
