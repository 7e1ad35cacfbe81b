package analysis

import (
	"math/big"
	"math/bits"
	"slices"
	"sync"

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

// A window is the cells that a glider and its neighbours can be in, given its first cell in reading order.
// It has a bit for each, row by row.
type window uint64

const windowWidth, windowHeight = 7, 5

// windowCorner is seen from that first cell.
var windowCorner = cell{X: -3, Y: -1}

func windowBit(at cell) window {
	return 1 << ((at.Y-windowCorner.Y)*windowWidth + at.X - windowCorner.X)
}

// A gliderForm is one of those shapes in one orientation.
type gliderForm struct {
	cells        []cell // in reading order, from 0,0
	live, border window
}

var gliderForms = sync.OnceValue(func() (forms []gliderForm) {
	for _, shape := range gliderCells {
		for _, o := range geom.Square {
			var turned []cell
			for _, at := range shape {
				turned = append(turned, o.Cell(at))
			}
			turned = inReadingOrder(turned)
			f := gliderForm{cells: geom.AppendMoved(nil, turned, cell{}.Sub(turned[0]))}
			for at := range neighbourhoods(slices.Values(f.cells)) {
				if slices.Contains(f.cells, at) {
					f.live |= windowBit(at)
				} else {
					f.border |= windowBit(at)
				}
			}
			forms = append(forms, f)
		}
	}
	return forms
})

// arrivalsIn returns an active piece as gliders in the last generation before they hit objects that
// repeat, or nil. The gliders must have been able to fly there, or chaos would be full of them.
func (s *separator) arrivalsIn(active piece) (pieces []piece) {
	const flight = 2 * gliderPeriod
	groups, rest := glidersIn(inReadingOrder(active.cells))
	if len(groups) == 0 || active.onSeam {
		return nil
	}
	if len(rest) > 0 {
		groups = append(groups, rest)
	}
	for _, group := range slices.Backward(groups) { // the rest is the likeliest not to repeat
		own := s.objectsIn(group)
		if own == nil {
			return nil
		}
		pieces = append(pieces, own...)
	}
	var parts []recur.Cycle
	for _, each := range pieces {
		parts = append(parts, recur.Cycle{Pattern: s.ops.Build(s.model, slices.Values(each.cells)), Motion: each.behaviour.Motion})
	}
	earlier, apart := recur.Assemble(s.ops, parts, num.Sub(s.model.Generation(), big.NewInt(flight)))
	if !apart || !s.ops.Advance(earlier, flight).Equal(s.ops.Build(s.model, slices.Values(active.cells))) {
		return nil
	}
	return pieces
}

// glidersIn picks shapes of a glider out of some cells, first those that touch the fewest others.
func glidersIn(cells []cell) (gliders [][]cell, rest []cell) {
	const mostTouching = 3
	var byTouching [mostTouching + 1][][]cell
	rows := slices.Repeat([][]cell{cells}, windowHeight) // each from the start of that row of the window
	for _, first := range cells {
		var seen window
		for y := range rows {
			from := first.Add(windowCorner).Add(cell{Y: int64(y)})
			for len(rows[y]) > 0 && geom.ReadingOrder(rows[y][0], from) < 0 {
				rows[y] = rows[y][1:]
			}
			for row := rows[y]; len(row) > 0 && row[0].Y == from.Y && row[0].X < from.X+windowWidth; row = row[1:] {
				seen |= windowBit(row[0].Sub(first))
			}
		}
		for _, f := range gliderForms() {
			if touching := bits.OnesCount64(uint64(seen & f.border)); seen&f.live == f.live && touching <= mostTouching {
				byTouching[touching] = append(byTouching[touching], geom.AppendMoved(nil, f.cells, first))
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
