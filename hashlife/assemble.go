package hashlife

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/life/life/hashlife/internal/store"
)

// pieceBias makes the position of every leaf in a builder's sector positive.
const pieceBias = 1 << (sectorLevel + 2 - leafLevel)

// piece is a square and its position, in squares of its size.
type piece struct {
	x, y   uint64
	planes planes
}

// assemble returns the tree of leaves that lie at distinct positions, offset by pieceBias.
func (e *editor) assemble(pieces []piece) tree {
	slices.SortFunc(pieces, quadtreeOrder)
	level := leafLevel
	for ; len(pieces) > 1 || level < smallestTree; level++ {
		parents := pieces[:0]
		for rest := pieces; len(rest) > 0; {
			parent := piece{x: rest[0].x / 2, y: rest[0].y / 2}
			var live, second [4]store.ID
			for ; len(rest) > 0 && rest[0].x/2 == parent.x && rest[0].y/2 == parent.y; rest = rest[1:] {
				i := rest[0].y%2*2 + rest[0].x%2
				live[i], second[i] = rest[0].planes[livePlane], rest[0].planes[secondPlane]
			}
			parent.planes = planes{e.node(live), e.node(second)}
			parents = append(parents, parent)
		}
		pieces = parents
	}
	coordinate := func(position uint64) *big.Int {
		return big.NewInt((int64(position<<(level-leafLevel)) - pieceBias) << leafLevel)
	}
	return tree{pieces[0].planes, level, Point{coordinate(pieces[0].x), coordinate(pieces[0].y)}}
}

// quadtreeOrder puts the pieces of any one square next to each other: the
// coordinate that differs in the higher bit decides.
func quadtreeOrder(a, b piece) int {
	if x, y := a.x^b.x, a.y^b.y; y < x && y < x^y {
		return cmp.Compare(a.x, b.x)
	}
	return cmp.Compare(a.y, b.y)
}
