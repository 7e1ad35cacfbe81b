package analysis

import (
	"encoding/binary"
	"math/big"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/objects"
)

const (
	// maxCells bounds the lists of single cells, which cost about 200 bytes a
	// cell while they are worked on, outside the Universe's budget.
	maxCells = 4_000_000

	// maxCellReach keeps listed coordinates, and sums of them, within an int64.
	maxCellReach = 1 << 59
)

// listable reports whether the cells of p are few enough to list, and near enough to the origin.
func listable(p pattern) bool {
	return num.Less(extent(p), big.NewInt(maxCellReach)) && !num.Less(big.NewInt(maxCells), p.Population())
}

// list returns the cells of a listable pattern in reading order.
func (c *calc) list(p pattern) []cell {
	cells := make([]cell, 0, p.Population().Int64())
	for run := range p.Runs() {
		for i := range run.Length {
			cells = append(cells, cell{X: run.X + i, Y: run.Y})
		}
	}
	return cells
}

// build makes a pattern of cells, with the rule and generation of model.
func (c *calc) build(model pattern, cells []cell) pattern {
	builder := c.editing(model).Universe().NewBuilder(model.Rule())
	for _, at := range cells {
		check(builder.Add(hashlife.Run{X: at.X, Y: at.Y, Length: 1, State: hashlife.Alive}))
	}
	return must(builder.Pattern()).WithGeneration(model.Generation())
}

// clusters is [objects.Clusterer.Clusters] for patterns, of which room is listable.
func (c *calc) clusters(p, room pattern, shift cell) [][]cell {
	clusterer := objects.Clusterer{Surface: surfaceOf(p), Check: c.checkBuffers}
	return must(clusterer.Clusters(c.list(p), c.list(room), shift))
}

func (c *calc) checkBuffers(int64) error { return c.ctx.Err() }

// shapeOf returns a key that two lists share if one is the other moved.
func shapeOf(cells []cell) string {
	key := make([]byte, 0, 2*len(cells))
	for _, at := range cells {
		from := at.Sub(cells[0])
		key = binary.AppendVarint(binary.AppendVarint(key, from.X), from.Y)
	}
	return string(key)
}
