package analysis

import (
	"cmp"
	"encoding/binary"
	"iter"
	"math/big"
	"slices"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/objects"
)

const (
	// maxCells bounds the lists of single cells.
	maxCells = 4_000_000

	// maxCellReach keeps listed coordinates, and sums of them, within an int64.
	maxCellReach = 1 << 59
)

const cellBytes = 16

// A claim counts one use of Go's heap against the Universe's budget.
type claim struct {
	bytes    int64
	giveBack func()
}

// set changes the size of the claim, which is on p's Universe.
func (m *claim) set(p pattern, bytes int64) (err error) {
	if bytes != m.bytes {
		m.release()
		if m.giveBack, err = p.Universe().Reserve(bytes); err == nil {
			m.bytes = bytes
		}
	}
	return err
}

func (m *claim) release() {
	if m.giveBack != nil {
		m.giveBack()
	}
	*m = claim{}
}

// buffers returns a check that claims some bytes, and twice those of buffers,
// which are copied as they grow.
func (c *calc) buffers(m *claim, p pattern, bytes int64) objects.Check {
	return func(buffers int64) error { return cmp.Or(c.ctx.Err(), m.set(p, bytes+2*buffers)) }
}

// listable reports whether the cells of p are few enough to list, and near enough to the origin.
func listable(p pattern) bool {
	return num.Less(extent(p), big.NewInt(maxCellReach)) && !num.Less(big.NewInt(maxCells), p.Population())
}

// boxOf returns the bounds of a listable pattern.
func boxOf(p pattern) geom.Box {
	box := bounds(p)
	return geom.Box{X: box.X.Int64(), Y: box.Y.Int64(), Width: box.Width.Int64(), Height: box.Height.Int64()}
}

// cellsOf yields the cells of a listable pattern in reading order.
func cellsOf(p pattern) iter.Seq[cell] {
	return func(yield func(cell) bool) {
		for run := range p.Runs() {
			for i := range run.Length {
				if !yield(cell{X: run.X + i, Y: run.Y}) {
					return
				}
			}
		}
	}
}

// listBoth returns the cells of two listable patterns, in place of any earlier lists.
func (c *calc) listBoth(p, q pattern) (first, second []cell) {
	n, m := p.Population().Int64(), q.Population().Int64()
	check(c.lists.set(p, cellBytes*(n+m)))
	return slices.AppendSeq(make([]cell, 0, n), cellsOf(p)), slices.AppendSeq(make([]cell, 0, m), cellsOf(q))
}

// build makes a pattern of cells, with the rule and generation of model.
func (c *calc) build(model pattern, cells iter.Seq[cell]) pattern {
	builder := c.editing(model).Universe().NewBuilder(model.Rule())
	for at := range cells {
		check(builder.Add(hashlife.Run{X: at.X, Y: at.Y, Length: 1, State: hashlife.Alive}))
	}
	return must(builder.Pattern()).WithGeneration(model.Generation())
}

// clusters is [objects.Clusterer.Clusters] for patterns, of which room is listable.
func (c *calc) clusters(p, room pattern, shift cell) [][]cell {
	cells, roomCells := c.listBoth(p, room)
	clusterer := objects.Clusterer{Surface: surfaceOf(p), Check: c.buffers(&c.lists, p, c.lists.bytes)}
	clusters := must(clusterer.Clusters(cells, roomCells, shift))
	check(c.lists.set(p, cellBytes*int64(len(cells)+2*cap(clusters))))
	return clusters
}

// shapeOf returns a key that two lists share if one is the other moved.
func shapeOf(cells []cell) string {
	key := make([]byte, 0, 2*len(cells))
	for _, at := range cells {
		from := at.Sub(cells[0])
		key = binary.AppendVarint(binary.AppendVarint(key, from.X), from.Y)
	}
	return string(key)
}
