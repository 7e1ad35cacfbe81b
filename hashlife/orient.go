package hashlife

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/life/life/hashlife/internal/store"
)

// Orientation is one of the eight ways to turn or mirror a pattern.
type Orientation uint8

// The orientations, numbered 0 to 7. Rotations are clockwise.
const (
	Identity Orientation = iota
	Rotate90
	Rotate180
	Rotate270
	FlipX         // left to right
	FlipY         // top to bottom
	Transpose     // across the diagonal from the top-left corner
	AntiTranspose // across the other diagonal
)

// mirrors is an orientation as up to three reflections, in this order.
type mirrors struct{ transpose, flipX, flipY bool }

var orientations = [...]mirrors{
	Identity:      {},
	Rotate90:      {transpose: true, flipX: true},
	Rotate180:     {flipX: true, flipY: true},
	Rotate270:     {transpose: true, flipY: true},
	FlipX:         {flipX: true},
	FlipY:         {flipY: true},
	Transpose:     {transpose: true},
	AntiTranspose: {transpose: true, flipX: true, flipY: true},
}

// Orient returns p turned or mirrored, with the top-left corner of its bounding box where it was.
func (p *Pattern) Orient(o Orientation) (*Pattern, error) {
	if int(o) >= len(orientations) {
		return nil, fmt.Errorf("unknown orientation %d", o)
	}
	before, ok := p.Bounds()
	if !ok || o == Identity {
		return p, nil
	}
	m := orientations[o]
	q, err := p.derive(func(e *editor) tree {
		t := p.tree
		for plane := range t.planes {
			l, view := t.view(e.store, plane, t.corner, t.level)
			turner := fold[store.ID]{
				lens: l,
				leaf: func(cells *store.Leaf) store.ID { return e.leaf(m.leaf(*cells)) },
				join: func(quarters [4]store.ID) store.ID { return e.node(m.quarters(quarters)) },
			}
			t.planes[plane] = turner.of(view, t.level)
		}
		return t
	})
	if err != nil {
		return nil, err
	}
	after, _ := q.Bounds()
	return q.Shift(before.Corner().Sub(after.Corner())), nil
}

func (m mirrors) quarters(q [4]store.ID) [4]store.ID {
	if m.transpose {
		q[1], q[2] = q[2], q[1]
	}
	if m.flipX {
		q = [4]store.ID{q[1], q[0], q[3], q[2]}
	}
	if m.flipY {
		q = [4]store.ID{q[2], q[3], q[0], q[1]}
	}
	return q
}

func (m mirrors) leaf(cells store.Leaf) *store.Leaf {
	if m.transpose {
		transpose(&cells)
	}
	if m.flipX {
		for y, row := range cells {
			cells[y] = bits.Reverse32(row)
		}
	}
	if m.flipY {
		slices.Reverse(cells[:])
	}
	return &cells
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
