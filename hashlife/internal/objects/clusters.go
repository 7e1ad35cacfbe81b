// Package objects tells the objects in ash apart, and spells them. It works on
// lists of cells and knows nothing of trees.
//
// [Clusterer], [Splitter] and [Speller] keep their buffers, so that they soon stop
// allocating. Each is for one goroutine, and what it returns is valid until its next call.
package objects

import (
	"encoding/binary"

	"github.com/life/life/hashlife/internal/geom"
)

// A Check is told every few thousand cells how many bytes of buffers are held.
// Its error ends the work. It may be nil.
type Check func(bytes int64) error

const checkInterval = 1 << 12 // cells

// A Clusterer finds groups of cells that are out of each other's reach. The zero
// value works on the unbounded plane.
type Clusterer struct {
	Surface Surface
	Check   Check
	index   index
	sets    partition // of the cells in index
}

// Clusters sorts cells into groups that cannot affect each other while each
// stays within its part of room. Room must include the cells, and where they are
// after a shift; each group is then together with what it becomes. The order of
// the cells is kept, within groups and between them.
func (c *Clusterer) Clusters(cells, room []geom.Cell, shift geom.Cell) ([][]geom.Cell, error) {
	c.index.reset()
	c.sets.reset(0)
	labelOf := func(cell geom.Cell) label {
		n, fresh := c.index.number(cell)
		if fresh {
			c.sets.add()
		}
		return label(n)
	}
	for n, cell := range room {
		if n%checkInterval == 0 && c.Check != nil {
			if err := c.Check(c.index.bytes() + c.sets.bytes(len(cells))); err != nil {
				return nil, err
			}
		}
		own := labelOf(cell)
		c.Surface.neighbours(cell, func(next geom.Cell, _ int) { c.sets.Join(own, labelOf(next)) })
	}
	for _, cell := range cells {
		c.sets.Join(labelOf(cell), labelOf(c.Surface.fold(cell.Add(shift))))
	}
	return c.sets.groups(len(cells), func(i int) (geom.Cell, label) { return cells[i], labelOf(cells[i]) }), nil
}

// An index numbers cells in the order in which it first sees them. It finds them
// by tile, since one is mostly asked for next to the one before.
type index struct {
	count  int32
	tiles  []tile
	tileAt map[geom.Cell]int32
	recent [8][8]int32 // by the low bits of its key, the tile last used, which saves a lookup
}

const tileBits, tileSide = 3, 1 << 3

type tile struct {
	key     geom.Cell
	numbers [tileSide][tileSide]int32 // plus 1
}

func (x *index) reset() {
	if x.tileAt == nil {
		x.tileAt = map[geom.Cell]int32{}
	}
	for i := range x.tiles {
		delete(x.tileAt, x.tiles[i].key) // clear would cost as much as the map has ever held
	}
	x.count, x.tiles = 0, x.tiles[:0]
}

func (x *index) number(cell geom.Cell) (n int32, fresh bool) {
	key := geom.Cell{X: cell.X >> tileBits, Y: cell.Y >> tileBits}
	at := &x.recent[key.Y&7][key.X&7]
	if int(*at) >= len(x.tiles) || x.tiles[*at].key != key {
		var known bool
		*at, known = x.tileAt[key]
		if !known {
			*at = int32(len(x.tiles))
			x.tileAt[key], x.tiles = *at, append(x.tiles, tile{key: key})
		}
	}
	place := &x.tiles[*at].numbers[cell.Y&(tileSide-1)][cell.X&(tileSide-1)]
	fresh = *place == 0
	if fresh {
		x.count++
		*place = x.count
	}
	return *place - 1, fresh
}

func (x *index) bytes() int64 { return int64(cap(x.tiles)) * (4*tileSide*tileSide + 64) }

// ShapeOf returns a key that two lists share if one is the other moved.
func ShapeOf(cells []geom.Cell) string {
	key := make([]byte, 0, 2*len(cells))
	for _, at := range cells {
		from := at.Sub(cells[0])
		key = binary.AppendVarint(binary.AppendVarint(key, from.X), from.Y)
	}
	return string(key)
}
