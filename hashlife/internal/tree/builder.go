package tree

import (
	"context"
	"math/big"
	"math/bits"
	"slices"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/store"
)

const (
	// longestDrawn is the longest run that is drawn leaf by leaf; a longer one is built from nodes.
	longestDrawn = 1 << 13

	// sectorLevel bounds the coordinates that a builder keeps in words.
	sectorLevel geom.Level = 60

	// Runs in row order are turned into nodes every so many leaves. Runs in any
	// other order may come back to a leaf, so those wait as long as memory allows.
	tilesInOrder = 1 << 12
	mostTiles    = 1 << 20
)

// Builder makes a tree from runs and words, in any order. A cell that is given
// twice has the higher state. After an error, all calls fail.
type Builder struct {
	ctx   context.Context
	built Tree // all but the tiles and the long runs
	// Place i holds 2^i long runs, or none. Merging like with like, as in counting,
	// keeps each from being drawn across all those before it.
	longRuns []Tree
	err      error

	base   geom.Point  // tiles count from here
	origin *geom.Point // of the last run
	dx, dy int64       // from base to origin

	tiles    []geom.Cell    // their places, in leaves
	cells    [][]store.Leaf // by plane and tile
	index    map[geom.Cell]int32
	recent   []int32 // by spread modulo its length, a power of two: the tile last drawn on there, which saves a lookup
	lowest   int64   // the lowest row of tiles
	unsorted bool    // whether a tile came above that row
}

// spread keeps the tiles of a row side by side, and scatters the rows.
func spread(tile geom.Cell) int { return int(tile.X + tile.Y*0x2545f491) }

// NewBuilder returns a builder without cells, for states that fit so many planes.
func (f *Workspace) NewBuilder(ctx context.Context, planes int) *Builder {
	return &Builder{ctx: ctx, built: f.Empty(), cells: make([][]store.Leaf, planes), index: map[geom.Cell]int32{}, recent: make([]int32, 16)}
}

// AddPlain is a quick [Builder.Add] for what nearly every run of a file is: of state 1,
// and within a leaf that was drawn on lately. It reports false, and does nothing, for any other.
func (b *Builder) AddPlain(origin *geom.Point, x, y, length int64) bool {
	if origin != b.origin || uint64(x+1<<sectorLevel)|uint64(y+1<<sectorLevel) >= 2<<sectorLevel {
		return false
	}
	x, y = x+b.dx, y+b.dy
	key := geom.Cell{X: x >> leafLevel, Y: y >> leafLevel}
	i, column := int(b.recent[spread(key)&(len(b.recent)-1)]), uint64(x&(leafSide-1))
	if i >= len(b.tiles) || b.tiles[i] != key || uint64(length) > leafSide-column || b.err != nil {
		return false
	}
	b.cells[0][i][y&(leafSide-1)] |= uint32((1<<(length&63) - 1) << column)
	return true
}

// Add draws a run, unless it is dead. It costs at most the logarithm of its length.
func (b *Builder) Add(r Run) error {
	if r.State == 0 || r.Length == 0 {
		return b.err
	}
	if r.Origin != b.origin {
		b.moveOrigin(r.Origin)
	}
	const limit = 1 << sectorLevel
	if r.Length > longestDrawn || r.X < -limit || r.X > limit || r.Y < -limit || r.Y > limit {
		return b.addLarge(r)
	}
	x, y := r.X+b.dx, r.Y+b.dy
	for end := x + r.Length; x < end; x = (x | (leafSide - 1)) + 1 {
		i := b.find(geom.Cell{X: x >> leafLevel, Y: y >> leafLevel})
		cells := uint32((1<<uint(min(end-x, leafSide)) - uint64(1)) << (x & (leafSide - 1)))
		if row := y & (leafSide - 1); b.cells[0][i][row]&cells != 0 {
			var was, is uint32
			for plane, tiles := range slices.Backward(b.cells) {
				tiles[i][row] = higherBit(tiles[i][row], cells&-uint32(r.State.planeBits()>>plane&1), &was, &is)
			}
			continue
		}
		for planes := r.State.planeBits(); planes != 0; planes &= planes - 1 {
			b.cells[bits.TrailingZeros(planes)][i][y&(leafSide-1)] |= cells
		}
	}
	return b.err
}

// AddWords draws 64 cells of a row, given by plane. x is a multiple of 32, and no run has had an Origin.
func (b *Builder) AddWords(x, y int64, planes []uint64) error {
	for half := range int64(2) {
		if uint32(planes[0]>>(half*leafSide)) != 0 {
			i := b.find(geom.Cell{X: x>>leafLevel + half, Y: y >> leafLevel})
			for plane, cells := range planes {
				b.cells[plane][i][y&(leafSide-1)] |= uint32(cells >> (half * leafSide))
			}
		}
	}
	return b.err
}

// Leaf returns the first plane of the leaf with a given cell, to draw on until the next call. No run may have had an Origin.
func (b *Builder) Leaf(at geom.Cell) *store.Leaf {
	i := b.find(geom.Cell{X: at.X >> leafLevel, Y: at.Y >> leafLevel})
	return &b.cells[0][i]
}

// Tree returns the cells added so far.
func (b *Builder) Tree() (Tree, error) {
	b.flush()
	for _, runs := range b.longRuns {
		b.built = b.merged(b.built, runs)
	}
	b.longRuns = nil
	return b.built, b.err
}

func (b *Builder) moveOrigin(origin *geom.Point) {
	var at geom.Point
	b.origin = origin
	if origin != nil {
		at = *origin
	}
	distance := at.Sub(b.base)
	if distance.Bits() > sectorLevel {
		b.flush()
		b.base = at.Floor(sectorLevel)
		distance = at.Sub(b.base)
	}
	b.dx, b.dy = distance.X.Int64(), distance.Y.Int64()
}

// addLarge adds a run that is too long to draw, or too far from its origin.
func (b *Builder) addLarge(r Run) error {
	corner := geom.Pt(r.X, r.Y)
	if r.Origin != nil {
		corner = corner.Add(*r.Origin)
	}
	if r.Length <= longestDrawn {
		return b.Add(Run{Origin: &corner, Length: r.Length, State: r.State})
	}
	row := geom.Rect{X: corner.X, Y: corner.Y, Width: big.NewInt(r.Length), Height: big.NewInt(1)}
	none := b.built.workspace.Empty()
	runs := b.overlaid(none, func(e *editor) frame { return e.solid(row, r.State) })
	i := 0
	for ; i < len(b.longRuns) && !b.longRuns[i].Empty(); i++ {
		runs, b.longRuns[i] = b.merged(b.longRuns[i], runs), none
	}
	if i == len(b.longRuns) {
		b.longRuns = append(b.longRuns, none)
	}
	b.longRuns[i] = runs
	return b.err
}

// find returns the tile at key, which may be new.
func (b *Builder) find(key geom.Cell) int32 {
	if i := b.recent[spread(key)&(len(b.recent)-1)]; int(i) < len(b.tiles) && b.tiles[i] == key {
		return i
	}
	i, ok := b.index[key]
	if !ok {
		i = b.newTile(key)
	}
	if 4*len(b.tiles) > len(b.recent) {
		b.recent = make([]int32, 2*len(b.recent))
	}
	b.recent[spread(key)&(len(b.recent)-1)] = i
	return i
}

func (b *Builder) newTile(key geom.Cell) int32 {
	const bytesPerTile = 320 // in each plane, with its share of the index and of what append leaves behind
	capacity := min(b.built.workspace.store.Scratch.Allowance()/bytesPerTile/int64(len(b.cells)), mostTiles)
	if int64(len(b.tiles)) >= capacity || len(b.tiles) >= tilesInOrder && key.Y > b.lowest && !b.unsorted {
		b.flush()
	}
	if len(b.tiles) == 0 || key.Y > b.lowest {
		b.lowest = key.Y
	}
	b.unsorted = b.unsorted || key.Y < b.lowest
	i := int32(len(b.tiles))
	b.index[key], b.tiles = i, append(b.tiles, key)
	for plane, cells := range b.cells {
		b.cells[plane] = append(cells, store.Leaf{})
	}
	return i
}

// flush turns the tiles into nodes.
func (b *Builder) flush() {
	if len(b.tiles) == 0 {
		return
	}
	b.built = b.overlaid(b.built, func(e *editor) frame {
		return e.trim(e.ofLeaves(b.base, geom.Cell{}, b.tiles, b.cells))
	})
	for plane := range b.cells {
		b.cells[plane] = b.cells[plane][:0]
	}
	b.tiles, b.unsorted = b.tiles[:0], false
	clear(b.index)
}

func (b *Builder) merged(t, other Tree) Tree {
	defer other.doneReading()
	return b.overlaid(t, func(*editor) frame { return other.frame })
}

// overlaid returns t with the cells that build makes.
func (b *Builder) overlaid(t Tree, build func(*editor) frame) Tree {
	if b.err == nil {
		t, b.err = t.derive(b.ctx, func(e *editor) frame { return e.combine(overlay, t.frame, build(e)) })
	}
	return t
}
