package analysis

import (
	"math/big"
	"slices"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/algebra"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/objects"
	"github.com/life/life/hashlife/internal/recur"
)

const gliderPeriod = 4

// gliderCells are the two shapes of a glider. Lanes are measured by the first.
var gliderCells = [2][]cell{
	{{X: 1}, {X: 2, Y: 1}, {Y: 2}, {X: 1, Y: 2}, {X: 2, Y: 2}},
	{{}, {X: 2}, {X: 1, Y: 1}, {X: 2, Y: 1}, {X: 1, Y: 2}},
}

// gliderForms are those in every orientation, in reading order, from 0,0.
func gliderForms() (forms [][]cell) {
	for _, shape := range gliderCells {
		for _, o := range geom.Numbered {
			var form []cell
			for _, at := range shape {
				form = append(form, o.Cell(at))
			}
			form = inReadingOrder(form)
			forms = append(forms, geom.AppendMoved(nil, form, cell{}.Sub(form[0])))
		}
	}
	return forms
}

// withArrivals divides the active pieces that are gliders in the last generation before they hit something.
func (s *separator) withArrivals(pieces []piece) (all []piece) {
	for _, each := range pieces {
		var own []piece
		if each.active() && !each.onSeam {
			own = s.arrivalsIn(inReadingOrder(each.cells))
		}
		if own == nil {
			own = []piece{each}
		}
		all = append(all, own...)
	}
	return all
}

// arrivalsIn returns some cells as gliders and objects that repeat, or nil. The
// gliders must have been able to fly there, or chaos would be full of them.
func (s *separator) arrivalsIn(cells []cell) (pieces []piece) {
	const flight = 2 * gliderPeriod
	gliders, rest := s.glidersIn(cells)
	if len(gliders) == 0 {
		return nil
	}
	if len(rest) > 0 {
		gliders = append(gliders, rest)
	}
	var parts []recur.Cycle
	for _, group := range slices.Backward(gliders) { // the rest is the likeliest not to repeat
		own := s.objectsIn(group)
		if own == nil {
			return nil
		}
		pieces = append(pieces, own...)
	}
	for _, each := range pieces {
		parts = append(parts, recur.Cycle{Pattern: s.ops.Build(s.model, slices.Values(each.cells)), Motion: each.behaviour.Motion})
	}
	earlier, apart := recur.Assemble(s.ops, parts, num.Sub(s.model.Generation(), big.NewInt(flight)))
	if !apart || !s.ops.Advance(earlier, flight).Equal(s.ops.Build(s.model, slices.Values(cells))) {
		return nil
	}
	return pieces
}

// glidersIn picks shapes of a glider out of some cells, first those that touch the fewest others.
func (s *separator) glidersIn(cells []cell) (gliders [][]cell, rest []cell) {
	const mostTouching = 3
	if s.forms == nil {
		s.forms = gliderForms()
	}
	has := func(at cell) bool {
		_, found := slices.BinarySearchFunc(cells, at, geom.ReadingOrder)
		return found
	}
	var byTouching [mostTouching + 1][][]cell
	for _, first := range cells {
		for _, form := range s.forms {
			if slices.ContainsFunc(form[1:], func(at cell) bool { return !has(first.Add(at)) }) {
				continue
			}
			glider, touching := geom.AppendMoved(nil, form, first), -len(form)
			for at := range neighbourhoods(slices.Values(glider)) {
				if has(at) {
					touching++
				}
			}
			if touching <= mostTouching {
				byTouching[touching] = append(byTouching[touching], glider)
			}
		}
	}
	taken := map[cell]bool{}
	isTaken := func(at cell) bool { return taken[at] }
	for _, glider := range slices.Concat(byTouching[:]...) {
		if !slices.ContainsFunc(glider, isTaken) {
			gliders = append(gliders, glider)
			for _, at := range glider {
				taken[at] = true
			}
		}
	}
	return gliders, slices.DeleteFunc(slices.Clone(cells), isTaken)
}

// A gliderPhase says when a glider, mirrored to head down and right, is next in the phase
// that lanes are measured by, and where its corner then is from its first cell now.
type gliderPhase struct {
	wait   int64
	corner cell
}

// gliderPhaseOf returns nil unless y, whose first cell is given, is a glider.
func gliderPhaseOf(ops *algebra.Ops, y recur.Cycle, first cell) *gliderPhase {
	mirror, diagonal := map[cell]hashlife.Orientation{
		{X: 1, Y: 1}: hashlife.Identity, {X: -1, Y: 1}: hashlife.FlipX, {X: 1, Y: -1}: hashlife.FlipY, {X: -1, Y: -1}: hashlife.Rotate180,
	}[y.Shift]
	standard := objects.ShapeOf(gliderCells[0])
	for wait := int64(0); diagonal && y.Period == gliderPeriod && wait < gliderPeriod; wait++ {
		p := ops.Turned(algebra.Moved(ops.Advance(y.Pattern, wait), cell{}.Sub(first).Point()), mirror)
		if objects.ShapeOf(slices.Collect(algebra.CellsOf(p))) == standard {
			return &gliderPhase{wait, algebra.Bounds(p).Corner().Cell()}
		}
	}
	return nil
}

func (f *gliderPhase) from(first geom.Point, heading cell, generation *big.Int) (lane, timing *big.Int) {
	corner := geom.Point{X: num.Scale(first.X, heading.X), Y: num.Scale(first.Y, heading.Y)}.Add(f.corner.Point())
	return num.Sub(corner.X, corner.Y), num.Sub(num.Add(generation, big.NewInt(f.wait)), num.Scale(corner.Y, gliderPeriod))
}
