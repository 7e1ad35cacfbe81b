package objects

import (
	"math"

	"github.com/life/life/hashlife/internal/geom"
)

// A Grouper is a [Clusterer] for cells on the plane that are their own room. It is
// several times as fast, but takes memory for every column that they span.
type Grouper struct {
	sets   partition
	labels []label // by cell
	lowest []latest
}

// latest is the last cell that was seen in a column.
type latest struct {
	y     int32 // from well above the first
	label label
}

// Groups takes cells in reading order, and returns the groups of those that have a neighbour in common.
func (g *Grouper) Groups(cells []geom.Cell) [][]geom.Cell {
	const reach, none = 2, label(math.MaxInt32)
	box := geom.Around(cells)
	g.sets.reset(len(cells))
	g.labels, g.lowest = g.labels[:0], zeroed(g.lowest, int(box.Width)+2*reach)
	for i, c := range cells {
		// Any other cell within reach is also within reach of the latest in its column.
		y, around := int32(c.Y-box.Y)+reach+1, (*[2*reach + 1]latest)(g.lowest[c.X-box.X:])
		least, most := none, label(-1)
		for _, other := range around {
			far := label((other.y + reach - y) >> 31) // all ones or none, as branches here could not be predicted
			least, most = min(least, other.label|far&none), max(most, other.label|far)
		}
		if least < most {
			for _, other := range around {
				if other.y+reach >= y {
					g.sets.Join(least, other.label)
				}
			}
		}
		own := min(least, label(i))
		around[reach], g.labels = latest{y, own}, append(g.labels, own)
	}
	return g.sets.groups(len(cells), func(i int) (geom.Cell, label) { return cells[i], g.labels[i] })
}
