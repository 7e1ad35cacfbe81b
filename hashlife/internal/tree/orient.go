package tree

import (
	"context"
	"math/big"
	"math/bits"
	"slices"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/store"
)

// Move returns t turned about the cell 0,0 and shifted.
func (t Tree) Move(ctx context.Context, m geom.Motion) (Tree, error) {
	o, shift := m.Turn, m.Shift.Point()
	if o == geom.Identity {
		return t.Shift(shift), nil
	}
	return t.derive(ctx, func(e *editor) frame {
		turned := e.copy(t.frame, t.corner, t.level, o)
		corner, opposite := &turned.corner, num.Sub(big.NewInt(1), t.level.Side())
		if o.Has(geom.Transpose) {
			corner.X, corner.Y = corner.Y, corner.X
		}
		if o.Has(geom.FlipX) {
			corner.X = num.Sub(opposite, corner.X)
		}
		if o.Has(geom.FlipY) {
			corner.Y = num.Sub(opposite, corner.Y)
		}
		turned.corner = corner.Add(shift)
		return turned
	})
}

// turnedQuarter returns where o takes a quarter of a square.
func turnedQuarter(i int, o geom.Orientation) int {
	to := o.Cell(geom.Cell{X: int64(i&1*2 - 1), Y: int64(i&2 - 1)})
	return int(to.X+1)/2 + int(to.Y+1)
}

// turned turns b in place.
func (b block) turned(o geom.Orientation) block {
	for plane := range b {
		cells := &b[plane]
		if o.Has(geom.Transpose) {
			transpose(cells)
		}
		if o.Has(geom.FlipX) {
			for y, row := range cells {
				cells[y] = bits.Reverse32(row)
			}
		}
		if o.Has(geom.FlipY) {
			slices.Reverse(cells[:])
		}
	}
	return b
}

// transpose swaps the north-east and south-west quarters of ever smaller squares.
func transpose(cells *store.Leaf) {
	for half, west := leafSide/2, uint32(0xffff); half > 0; half, west = half/2, west^west<<(half/2) {
		for y := range cells {
			if y&half == 0 {
				differing := (cells[y]>>half ^ cells[y+half]) & west
				cells[y] ^= differing << half
				cells[y+half] ^= differing
			}
		}
	}
}
