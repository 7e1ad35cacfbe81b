package hashlife

import (
	"math"
	"math/big"

	"github.com/life/life/hashlife/internal/store"
)

// A square that is not lined up with a tree's own squares overlaps four of
// them. That quad is a view of the square, and the quarters of a view are views
// again. Equal views show equal cells, so a tree can be read on any lattice at
// the cost of its distinct nodes, without creating any.

// lens knows how one lattice lies on a tree.
type lens struct {
	store        *store.Store
	top          Level // above this level, an ID stands for the root with empty space to its south and east
	offset       Point // of the lattice within the tree's squares; bits below a level apply to it
	leafX, leafY uint
	// Up to these levels the lattices agree, and a view needs no eastern or southern half.
	alignedX, alignedY Level
}

// view returns the view of the square with the given corner, which is at least a leaf.
func (t tree) view(s *store.Store, plane int, corner Point, level Level) (*lens, store.Quad) {
	distance := corner.Sub(t.corner)
	offset := distance.Sub(distance.floor(level))
	l := &lens{
		store: s, top: t.level, offset: offset,
		leafX: uint(lowBits(offset.X) % leafSide), leafY: uint(lowBits(offset.Y) % leafSide),
		alignedX: alignment(offset.X), alignedY: alignment(offset.Y),
	}
	root := t.planes[plane]
	if root == store.Empty {
		return l, store.Quad{}
	}
	column, row := distance.X.Rsh(distance.X, uint(level)), distance.Y.Rsh(distance.Y, uint(level))
	nextColumn, nextRow := sum(column, big.NewInt(1)), sum(row, big.NewInt(1))
	depth := int(max(t.level-level, 0))
	return l, l.join(level,
		descend(s, root, depth, column, row), descend(s, root, depth, nextColumn, row),
		descend(s, root, depth, column, nextRow), descend(s, root, depth, nextColumn, nextRow))
}

func alignment(offset *big.Int) Level {
	if offset.Sign() == 0 {
		return math.MaxInt32
	}
	return Level(offset.TrailingZeroBits())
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
func (l *lens) join(level Level, nw, ne, sw, se store.ID) store.Quad {
	if level <= l.alignedX {
		ne, se = store.Empty, store.Empty
	}
	if level <= l.alignedY {
		sw, se = store.Empty, store.Empty
	}
	return store.Join(nw, ne, sw, se)
}

// exact reports whether each view of the level shows just its north-western node.
func (l *lens) exact(level Level) bool { return level <= min(l.alignedX, l.alignedY, l.top) }

// quarters returns the views of a view's quarters, in reading order.
func (l *lens) quarters(view store.Quad, level Level) (quarters [4]store.Quad) {
	var parts [4][4]store.ID
	for i, id := range view.Quarters() {
		children := store.Join(id, store.Empty, store.Empty, store.Empty)
		if level <= l.top {
			children = l.store.Children(id)
		}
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

// cells returns what a view of four leaves shows, in buffer if it is not a stored leaf.
func (l *lens) cells(view store.Quad, buffer *store.Leaf) *store.Leaf {
	if l.exact(leafLevel) {
		return l.store.Leaf(view.NW())
	}
	l.store.Cut(view, l.leafX, l.leafY, buffer)
	return buffer
}

// sizedView tells apart the views that show a root at different levels.
type sizedView struct {
	view  store.Quad
	level Level
}

// fold computes a value for a view from the values of its quarters, once per
// distinct view. An empty view has the zero value.
type fold[T any] struct {
	lens   *lens
	leaf   func(*store.Leaf) T
	join   func(quarters [4]T) T
	exact  func(store.ID) T // if set, gives the value of a view that is a stored node
	known  map[sizedView]T
	buffer store.Leaf
}

func (f *fold[T]) of(view store.Quad, level Level) (value T) {
	if view.Empty() {
		return value
	}
	if f.exact != nil && f.lens.exact(level) {
		return f.exact(view.NW())
	}
	if level == leafLevel {
		return f.leaf(f.lens.cells(view, &f.buffer))
	}
	value, ok := f.known[sizedView{view, level}]
	if !ok {
		var values [4]T
		for i, quarter := range f.lens.quarters(view, level) {
			values[i] = f.of(quarter, level-1)
		}
		value = f.join(values)
		if f.known == nil {
			f.known = map[sizedView]T{}
		}
		f.known[sizedView{view, level}] = value
	}
	return value
}
