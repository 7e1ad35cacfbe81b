package algebra

import (
	"math/big"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
)

// Alike reports whether q repeats p, but for being moved, turned or reflected.
func (ops *Ops) Alike(p, q pattern) bool {
	if !num.Equal(p.Population(), q.Population()) {
		return false
	}
	own, other := offCentre(p), offCentre(q)
	for o := hashlife.Identity; o <= hashlife.AntiTranspose; o++ {
		if geom.Square[o].Cell(own) != other {
			continue
		}
		if _, same := Unbounded(q).Repeats(Unbounded(ops.Orient(p, o))); same {
			return true
		}
	}
	return false
}

// Symmetric returns a test of whether an orientation leaves p as it is.
func (ops *Ops) Symmetric(p pattern) func(hashlife.Orientation) bool {
	own := offCentre(p)
	return func(o hashlife.Orientation) bool {
		return geom.Square[o].Cell(own) == own && ops.Orient(p, o).Equal(p)
	}
}

// offCentre sums where the cells of p lie, in half cells from the middle of its box. That turns as p
// does, and is far quicker to turn. For a large pattern it is 0,0, which rules nothing out.
func offCentre(p pattern) (sum cell) {
	const mostCells, widest = 256, 1 << 20
	box := Bounds(p)
	if _, near := box.Size().Within(widest); !near || Marked(p) || num.Less(big.NewInt(mostCells), p.Population()) {
		return sum
	}
	last := box.Size().Cell().Sub(cell{X: 1, Y: 1})
	for at := range CellsOf(Moved(p, geom.Point{}.Sub(box.Corner()))) {
		sum = sum.Add(at).Add(at).Sub(last)
	}
	return sum
}
