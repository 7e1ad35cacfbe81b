package algebra

import (
	"errors"
	"fmt"
	"math/big"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/rule"
)

// Marks change nothing, so analysis drops them. Walls matter only while live cells come beside them.

func Marked(p pattern) bool { return p.Rule().Marked() }

func HasWalls(p pattern) bool { return Marked(p) && p.PopulationOf(rule.Wall).Sign() > 0 }

// OneSpecies merges the species of p. Live cells under Immigration follow Life.
func OneSpecies(p pattern) pattern {
	if !p.Rule().HasSpecies() {
		return p
	}
	return p.WithRule(rule.Rule{}.WithGrid(p.Rule().Grid()))
}

// ManyStates reports whether more decides the future of p than which cells are live.
func ManyStates(p pattern) bool { return OneSpecies(p).Rule().States() > 2 }

// Separable reports whether p can be taken apart into objects. That takes two states, and a
// rule under which only touching cells affect each other.
func Separable(p pattern) bool { return !ManyStates(p) && !p.Rule().IsLongRange() }

// Unmarked drops the marks and walls of p, if its rule has such.
func (ops *Ops) Unmarked(p pattern) pattern {
	if !Marked(p) {
		return p
	}
	return apply(ops, pattern.Convert, p, p.Rule().Unmarked())
}

// LiveCells returns p under a rule of two states, or fails.
func (ops *Ops) LiveCells(p pattern) pattern {
	if HasWalls(p) {
		ops.Check(fmt.Errorf("this cannot take account of walls, which the pattern has under %s", p.Rule()))
	}
	p = ops.Unmarked(p)
	if ManyStates(p) {
		ops.Check(fmt.Errorf("this needs a rule of two states, not %s", p.Rule()))
		return p.Universe().Empty(rule.Rule{})
	}
	return OneSpecies(p)
}

// SeparableCells is LiveCells, and also fails under a rule of long range.
func (ops *Ops) SeparableCells(p pattern) pattern {
	if p.Rule().IsLongRange() {
		ops.Check(fmt.Errorf("this needs a rule in which a cell sees only the cells that touch it, not %s", p.Rule()))
		return p.Universe().Empty(rule.Rule{})
	}
	return ops.LiveCells(p)
}

// CellsAndWalls returns p without its marks: under the rule beneath, or with its walls
// under History. From then on, a jump of such a pattern leaves no marks either.
func (ops *Ops) CellsAndWalls(p pattern) pattern {
	if !HasWalls(p) {
		return ops.Unmarked(p)
	}
	history, _ := p.Rule().Unmarked().WithHistory()
	corner, builder := Bounds(p).Corner(), p.Universe().NewBuilder(history)
	for run := range Moved(p, geom.Point{}.Sub(corner)).Runs() {
		if !ops.OK() || run.State == rule.Wall && !ops.Check(builder.Add(run)) {
			break
		}
	}
	walls, err := builder.Pattern()
	if !ops.Check(err) {
		return Blank(p)
	}
	both := ops.Union(ops.Unmarked(p).WithRule(history), Moved(walls, corner))
	// Under Super a wall wipes the labels beside it, where a cell might have been born. None comes back.
	if p.Rule().Family() == rule.Super && !ops.Unmarked(ops.Advance(p, 1)).Equal(ops.Unmarked(ops.Advance(both, 1))) {
		ops.Check(errors.New("a label beside a wall prevents a birth in the first generation; analyse the pattern from the next"))
	}
	ops.keepsWalls = true
	return both
}

func (ops *Ops) wallsOf(p pattern) pattern { return ops.Minus(p, ops.Unmarked(p)) }

// BesideWalls returns the neighbours of the walls of p, which has no marks.
func (ops *Ops) BesideWalls(p pattern) pattern {
	spread, err := rule.Parse("B12345678/S012345678")
	ops.Check(err)
	spread, _ = spread.WithNeighbourhood(p.Rule().Neighbourhood())
	return ops.Advance(ops.wallsOf(p).WithRule(spread.WithGrid(p.Rule().Grid())), 1)
}

// Enters reports whether any cell of an area is live in p, which is under History and
// has no marks, or in the n generations after.
func (ops *Ops) Enters(p, area pattern, n *big.Int) bool {
	visited := ops.Minus(ops.jumpWithMarks(p, n), ops.wallsOf(p))
	return !ops.Intersect(visited.WithRule(area.Rule()), area).Empty()
}
