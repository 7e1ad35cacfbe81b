package analysis

import (
	"math/big"
	"slices"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/objects"
	"github.com/life/life/hashlife/rule"
)

func surfaceOf(p pattern) objects.Surface { return objects.NewSurface(p.Rule().Grid()) }

func bounded(p pattern) bool { return p.Rule().Grid().Bounded() }

// finite reports whether p's grid is bounded both ways, so that nothing can escape.
func finite(p pattern) bool { return len(openAxes(p)) == 0 }

// walled reports whether p's grid has edges that cells cannot cross.
func walled(p pattern) bool { return bounded(p) && p.Rule().Grid().Topology == rule.Plane }

// openAxes returns the axes along which p's grid has no end.
func openAxes(p pattern) (axes []geom.Axis) {
	if p.Rule().Grid().Width == 0 {
		axes = append(axes, geom.Horizontal)
	}
	if p.Rule().Grid().Height == 0 {
		axes = append(axes, geom.Vertical)
	}
	return axes
}

// slide shifts p, carrying cells round a torus.
func (c *calc) slide(p pattern, by geom.Point) pattern {
	grid := p.Rule().Grid()
	if grid.Topology != rule.Torus || by.Equal(geom.Point{}) {
		return moved(p, by)
	}
	// Take off whole laps. One across a shifted edge also moves along it.
	across, down := cell{X: grid.Width, Y: -grid.ShiftY}, cell{X: -grid.ShiftX, Y: grid.Height}
	for range 2 {
		if across.X != 0 {
			by = by.Sub(across.Times(num.FloorDiv(by.X, big.NewInt(across.X))))
		}
		if down.Y != 0 {
			by = by.Sub(down.Times(num.FloorDiv(by.Y, big.NewInt(down.Y))))
		}
	}
	all := blank(p)
	for _, image := range append(surfaceOf(p).Images, geom.Motion{}) {
		inside, _, err := c.editing(moved(p, by.Add(image.Shift.Point()))).Clip()
		all = c.union(all, must(inside, err))
	}
	return all
}

// acrossSeams shortens a cycle on a torus to the first time that it reappears
// anywhere, which comparing boxes misses while it lies across an edge.
func (c *calc) acrossSeams(y cycle) cycle {
	p, grid, surface := y.pattern, y.pattern.Rule().Grid(), surfaceOf(y.pattern)
	if grid.Topology != rule.Torus || p.Empty() {
		return y
	}
	// On a small torus a shift may be a coincidence of symmetry, so start afresh
	// from the period in place, which that many shifts are sure to reach.
	const small = 1 << 16
	if cells := grid.Width * grid.Height; finite(p) && cells <= small && y.moves() {
		y = c.shortest(p, motion{period: y.period * cells})
	}
	for _, period := range num.ProperDivisors(y.period) {
		if q := c.advance(p, period); num.Equal(p.Population(), q.Population()) && listable(p) && listable(q) {
			from, to := c.listBoth(p, q)
			if shift, found := surface.Shift(from, to, period); found && c.repeats(p, motion{period, shift}) {
				return cycle{p, motion{period, shift}}
			}
		}
	}
	return y
}

// onPlane returns what y does on the unbounded plane. There is no answer if it
// depends on the edges of its grid.
func (c *calc) onPlane(y cycle) (cycle, bool) {
	if !bounded(y.pattern) {
		return y, true
	}
	try := func(flat pattern) (cycle, bool) {
		onGrid := y.pattern
		return c.stepToRecurrence(flat, y.period, func(q pattern) bool {
			onGrid = c.advance(onGrid, 1)
			return num.Equal(onGrid.Population(), q.Population())
		})
	}
	flat, found := try(unbounded(y.pattern))
	if !found && listable(y.pattern) && y.pattern.Population().Int64() <= objects.MostMended {
		cells, surface := slices.Collect(cellsOf(y.pattern)), surfaceOf(y.pattern)
		surface.Mend(cells)
		return try(c.build(unbounded(y.pattern), slices.Values(cells)))
	}
	return flat, found
}
