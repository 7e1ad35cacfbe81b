package algebra

import (
	"iter"
	"math/big"
	"slices"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/objects"
)

const (
	// MaxCells bounds the lists of single cells.
	MaxCells = 4_000_000

	// MaxCellReach keeps listed coordinates, and sums of them, within an int64.
	MaxCellReach = 1 << 59

	cellBytes = 16
)

// Listable reports whether the cells of p are few enough to list, and near enough to the origin.
func Listable(p pattern) bool {
	return num.Less(Extent(p), big.NewInt(MaxCellReach)) && !num.Less(big.NewInt(MaxCells), p.Population())
}

// BoxOf returns the bounds of a listable pattern.
func BoxOf(p pattern) geom.Box {
	box := Bounds(p)
	return geom.Box{X: box.X.Int64(), Y: box.Y.Int64(), Width: box.Width.Int64(), Height: box.Height.Int64()}
}

// CellsOf yields the cells of a listable pattern in reading order.
func CellsOf(p pattern) iter.Seq[cell] {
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

// List returns the cells of two listable patterns, in place of any earlier lists.
func (ops *Ops) List(p, q pattern) (first, second []cell) {
	n, m := p.Population().Int64(), q.Population().Int64()
	if !ops.Claim(Lists, p, cellBytes*(n+m)) {
		return nil, nil
	}
	return slices.AppendSeq(make([]cell, 0, n), CellsOf(p)), slices.AppendSeq(make([]cell, 0, m), CellsOf(q))
}

func (ops *Ops) Build(model pattern, cells iter.Seq[cell]) pattern {
	return apply(ops, Build, model, cells)
}

// Build makes a pattern of cells, with the rule and generation of model.
func Build(model pattern, cells iter.Seq[cell]) (pattern, error) {
	builder := model.Universe().NewBuilder(model.Rule())
	for at := range cells {
		if err := builder.Add(hashlife.Run{X: at.X, Y: at.Y, Length: 1, State: hashlife.Alive}); err != nil {
			return nil, err
		}
	}
	p, err := builder.Pattern()
	if err != nil {
		return nil, err
	}
	return p.WithGeneration(model.Generation()), nil
}

// Clusters is [objects.Clusterer.Clusters] for patterns, of which room is listable.
func (ops *Ops) Clusters(p, room pattern, shift cell) [][]cell {
	cells, roomCells := ops.List(p, room)
	clusterer := objects.Clusterer{Surface: SurfaceOf(p), Check: ops.buffers(Lists, p, ops.claims[Lists].bytes)}
	clusters, err := clusterer.Clusters(cells, roomCells, shift)
	if !ops.Check(err) || !ops.Claim(Lists, p, cellBytes*int64(len(cells)+2*cap(clusters))) {
		return nil
	}
	return clusters
}
