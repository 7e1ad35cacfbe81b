package hashlife

import (
	"math/big"

	"github.com/life/life/hashlife/internal/store"
)

// pieceBias makes the position of every leaf in a builder's sector positive.
const pieceBias = 1 << (sectorLevel + 2 - leafLevel)

// piece is a square and its position, in squares of its size.
type piece struct {
	x, y   uint64
	planes planes
}

// family is the pieces that make up one piece of the next level.
type family struct {
	x, y     uint64
	quarters [2][4]store.ID // by plane
}

// assemble returns the tree of leaves that lie at distinct positions, offset by pieceBias.
func (e *editor) assemble(pieces []piece) tree {
	level := leafLevel
	var families []family
	for index := map[[2]uint64]int{}; len(pieces) > 1 || level < smallestTree; level++ {
		clear(index)
		families = families[:0]
		for _, p := range pieces {
			parent := [2]uint64{p.x / 2, p.y / 2}
			i, ok := index[parent]
			if !ok {
				i, index[parent], families = len(families), len(families), append(families, family{x: parent[0], y: parent[1]})
			}
			for plane, id := range p.planes {
				families[i].quarters[plane][p.y%2*2+p.x%2] = id
			}
		}
		pieces = pieces[:0]
		for _, f := range families {
			pieces = append(pieces, piece{f.x, f.y, planes{e.node(f.quarters[livePlane]), e.node(f.quarters[secondPlane])}})
		}
	}
	coordinate := func(position uint64) *big.Int {
		return big.NewInt((int64(position<<(level-leafLevel)) - pieceBias) << leafLevel)
	}
	return tree{pieces[0].planes, level, Point{coordinate(pieces[0].x), coordinate(pieces[0].y)}}
}
