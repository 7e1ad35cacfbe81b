package analysis

import (
	"errors"
	"iter"
	"slices"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/algebra"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/objects"
	"github.com/life/life/hashlife/rule"
)

// under returns p on the plane, under the rule of model.
func under(ops *algebra.Ops, model, p pattern) pattern {
	if p.Universe() != model.Universe() {
		ops.Check(errors.New("the patterns belong to different universes"))
	}
	return ops.LiveCells(p).WithRule(algebra.Unbounded(model).Rule())
}

// orientationsOf returns the orientations in which a pattern does under r what it did before.
func orientationsOf(r rule.Rule) (all []hashlife.Orientation) {
	for _, o := range objects.Orientations(r) {
		all = append(all, hashlife.Orientation(slices.Index(geom.Numbered[:], o)))
	}
	return all
}

// neighbourhoods maps each cell that has one of cells among its nine to its index in a rule's table.
func neighbourhoods(cells iter.Seq[cell]) map[cell]int {
	all := map[cell]int{}
	for at := range cells {
		for i := range int64(9) {
			all[at.Add(cell{X: i%3 - 1, Y: i/3 - 1})] |= 1 << i
		}
	}
	return all
}
