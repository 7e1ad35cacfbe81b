package objects

import (
	"github.com/life/life/hashlife/internal/geom"
)

// A Grouper is a [Clusterer] for a few cells on the plane that are their own room, and several times as fast.
type Grouper struct{ sets partition }

// Groups takes cells in reading order, and returns the groups of those that have a neighbour in common.
func (g *Grouper) Groups(cells []geom.Cell) [][]geom.Cell {
	g.sets.reset(len(cells))
	var from [3]int // for this row and the two above, the first cell that is not too far left
	for i, c := range cells {
		for up := range from {
			y := c.Y - int64(up)
			for cells[from[up]].Y < y || cells[from[up]].Y == y && cells[from[up]].X < c.X-2 {
				from[up]++
			}
			for j := from[up]; j < i && cells[j].Y == y && cells[j].X <= c.X+2; j++ {
				g.sets.join(label(i), label(j))
			}
		}
	}
	return g.sets.groups(len(cells), func(i int) (geom.Cell, label) { return cells[i], label(i) })
}
