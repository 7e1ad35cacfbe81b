// Package naive steps a set of cells one cell at a time. It is slow and plain,
// and shares no code with the engine, so that tests can trust it.
package naive

import (
	"fmt"

	"github.com/life/life/hashlife/rule"
)

// A Cell is a position: x grows rightward and y downward.
type Cell struct{ X, Y int64 }

// A World maps each cell that is not dead to its state.
type World map[Cell]uint8

// Advance returns the world n generations on. The generation it starts from
// matters only to rules that alternate. Every cell must be on the rule's grid.
func (w World) Advance(r rule.Rule, from, n int) World {
	for generation := from; generation < from+n; generation++ {
		w = w.step(lawOf(r, generation), r.Grid())
	}
	return w
}

func (w World) step(next law, grid rule.Grid) World {
	candidates := make(map[Cell]bool, 4*len(w))
	for c := range w {
		for i := range 9 {
			if neighbour, ok := seen(grid, c.neighbour(i)); ok {
				candidates[neighbour] = true
			}
		}
	}
	later := make(World, len(w))
	var b block
	for c := range candidates {
		for i := range b {
			if neighbour, ok := seen(grid, c.neighbour(i)); ok {
				b[i] = w[neighbour]
			} else {
				b[i] = 0
			}
		}
		if state := next(&b); state != 0 {
			later[c] = state
		}
	}
	return later
}

// neighbour returns the i-th of the nine cells around c, in reading order.
func (c Cell) neighbour(i int) Cell { return Cell{c.X + int64(i%3-1), c.Y + int64(i/3-1)} }

// seen returns the cell of the grid that appears at c, which is at most one step
// outside it, or false if there is none.
func seen(g rule.Grid, c Cell) (Cell, bool) {
	left, top := g.Corner()
	i, j, w, h := c.X-left, c.Y-top, g.Width, g.Height
	outX, outY := side(i, w), side(j, h)
	twistX := g.Topology == rule.CrossSurface || g.Topology == rule.KleinBottle && g.TwistX
	twistY := g.Topology == rule.CrossSurface || g.Topology == rule.KleinBottle && !g.TwistX
	switch {
	case outX == 0 && outY == 0:
	case g.Topology == rule.Plane:
		return c, false
	case g.Topology == rule.Torus:
		i, j = i+outY*g.ShiftX, j+outX*g.ShiftY
	case g.Topology != rule.KleinBottle && outX != 0 && outY != 0:
		i, j = i-outX, j-outY
	case g.Topology == rule.Sphere:
		i, j = j-outY, i-outX
	case twistX && outY != 0:
		i = w - 1 - g.ShiftX - i
	case twistY && outX != 0:
		j = h - 1 - g.ShiftY - j
	}
	return Cell{left + wrap(i, w), top + wrap(j, h)}, true
}

// side returns -1 before the range [0, size), 1 after it, and 0 within it.
func side(i, size int64) int64 {
	switch {
	case size != 0 && i < 0:
		return -1
	case size != 0 && i >= size:
		return 1
	}
	return 0
}

func wrap(i, size int64) int64 {
	if size == 0 {
		return i
	}
	return (i%size + size) % size
}

// Diff describes a cell in which w differs from want, or returns "".
func (w World) Diff(want World) string {
	for _, cells := range []World{w, want} {
		for c := range cells {
			if w[c] != want[c] {
				return fmt.Sprintf("cell %d,%d is %d, want %d (population %d, want %d)", c.X, c.Y, w[c], want[c], len(w), len(want))
			}
		}
	}
	return ""
}
