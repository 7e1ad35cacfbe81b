package tree

import (
	"math"
	"math/big"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/store"
)

// A square that is not lined up with a tree's own squares overlaps four of
// them. That quad is a view of the square, and the quarters of a view are views
// again. Equal views show equal cells, so a tree can be read on any lattice at
// the cost of its distinct nodes, without creating any.

// lens knows how one lattice lies on a tree.
type lens struct {
	store        *store.Store
	top          geom.Level // above this level, an ID stands for the root with empty space to its south and east
	offset       geom.Point // of the lattice within the tree's squares; bits below a level apply to it
	leafX, leafY uint
	// Up to these levels the lattices agree, and a view needs no eastern or southern half.
	alignedX, alignedY geom.Level
	hidden             bool
	buffer             block
	oneLeaf            [1]store.Leaf // the buffer of one plane
	numbers            [2][3]num.Roomy
}

// view returns the view of the square with the given corner, which is at least a leaf.
func (t frame) view(s *store.Store, corner geom.Point, level geom.Level) (*lens, store.Quad) {
	l := &lens{store: s, top: t.level, hidden: t.hidden}
	l.buffer = l.oneLeaf[:]
	if t.planes > 1 {
		l.buffer = make(block, t.planes)
	}
	// The square lies so many whole squares from the tree's corner, and an offset.
	divide := func(to, from *big.Int, room *[3]num.Roomy) (squares, offset *big.Int) {
		offset = room[0].Zero().Sub(num.OrZero(to), from)
		squares = room[1].Zero().Rsh(offset, uint(level))
		return squares, offset.Sub(offset, room[2].Zero().Lsh(squares, uint(level)))
	}
	column, x := divide(corner.X, t.corner.X, &l.numbers[0])
	row, y := divide(corner.Y, t.corner.Y, &l.numbers[1])
	l.offset, l.alignedX, l.alignedY = geom.Point{X: x, Y: y}, alignment(x), alignment(y)
	l.leafX, l.leafY = uint(num.Low(x)%leafSide), uint(num.Low(y)%leafSide)
	depth, one := int(max(t.level-level, 0)), big.NewInt(1)
	nw := descend(s, t.id, depth, column, row)
	ne := descend(s, t.id, depth, column.Add(column, one), row)
	se := descend(s, t.id, depth, column, row.Add(row, one))
	sw := descend(s, t.id, depth, column.Sub(column, one), row)
	return l, l.join(level, nw, ne, sw, se)
}

func alignment(offset *big.Int) geom.Level {
	if offset.Sign() == 0 {
		return math.MaxInt32
	}
	return geom.Level(offset.TrailingZeroBits())
}

// descend returns one of the squares that lie depth levels below id; Empty if the place is outside.
func descend(s *store.Store, id store.ID, depth int, column, row *big.Int) store.ID {
	if column.Sign() < 0 || row.Sign() < 0 || column.BitLen() > depth || row.BitLen() > depth {
		return store.Empty
	}
	for bit := depth - 1; bit >= 0 && id != store.Empty; bit-- {
		id = s.Children(id).Quarters()[row.Bit(bit)<<1|column.Bit(bit)]
	}
	return id
}

// join makes a view, without the squares that it does not reach into.
func (l *lens) join(level geom.Level, nw, ne, sw, se store.ID) store.Quad {
	if level <= l.alignedX {
		ne, se = store.Empty, store.Empty
	}
	if level <= l.alignedY {
		sw, se = store.Empty, store.Empty
	}
	return store.Join(nw, ne, sw, se)
}

// exact reports whether each view of the level shows its north-western node, no more and no less.
func (l *lens) exact(level geom.Level) bool {
	return !l.hidden && level <= min(l.alignedX, l.alignedY, l.top)
}

func (l *lens) children(id store.ID, level geom.Level) store.Quad {
	if level > l.top {
		return store.Join(id, store.Empty, store.Empty, store.Empty)
	}
	return l.store.Children(id)
}

// quarters returns the views of a view's quarters, in reading order.
func (l *lens) quarters(view store.Quad, level geom.Level) (quarters [4]store.Quad) {
	var parts [4][4]store.ID
	for i, id := range view.Quarters() {
		children := l.children(id, level)
		y, x := i&2, i&1*2
		parts[y][x], parts[y][x+1], parts[y+1][x], parts[y+1][x+1] = children.NW(), children.NE(), children.SW(), children.SE()
	}
	left, top := int(l.offset.X.Bit(int(level-1))), int(l.offset.Y.Bit(int(level-1)))
	for i := range quarters {
		y, x := top+i>>1, left+i&1
		quarters[i] = l.join(level-1, parts[y][x], parts[y][x+1], parts[y+1][x], parts[y+1][x+1])
	}
	return quarters
}

// cells returns what a view of four leaves shows, which is valid until the next call.
func (l *lens) cells(view store.Quad) block {
	for plane := range l.buffer {
		l.store.Cut(view, plane, l.leafX, l.leafY, &l.buffer[plane])
	}
	return l.buffer
}

// sizedView tells apart the views that show a root at different levels.
type sizedView struct {
	view  store.Quad
	level geom.Level
}
