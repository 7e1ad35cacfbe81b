package hashlife

import (
	"errors"
	"math/big"
	"runtime"

	"github.com/life/life/hashlife/internal/store"
	"github.com/life/life/hashlife/rule"
)

const (
	// longestDrawn is the longest run that is drawn leaf by leaf; a longer one is built from nodes.
	longestDrawn = 1 << 13

	// sectorLevel bounds the coordinates that a builder keeps in words.
	sectorLevel Level = 60

	// Runs in row order are turned into nodes every so many leaves. Runs in any
	// other order may come back to a leaf, so those wait as long as memory allows.
	tilesInOrder  = 1 << 12
	mostTiles     = 1 << 20
	budgetPerTile = 4096
)

// Builder makes a pattern from runs. They may come in any order and overlap; a
// cell that is given both species has the second. It takes memory for the
// pattern's nodes, not its cells.
type Builder struct {
	built *Pattern // all but the tiles and the long runs
	// Place i holds 2^i long runs, or nil. Merging like with like, as in counting,
	// keeps each from being drawn across all those before it.
	longRuns []*Pattern
	species  bool
	err      error

	base   Point  // tiles count from here
	origin *Point // of the last run
	dx, dy int64  // from base to origin

	tiles    []tileKey
	cells    [2][]store.Leaf // by plane and tile
	index    map[tileKey]int32
	recent   []int32 // by spread modulo its length, a power of two: the tile last drawn on there, which saves a lookup
	lowest   int64   // the lowest row of tiles
	unsorted bool    // whether a tile came above that row
}

// tileKey is the position of a leaf, in leaves.
type tileKey struct{ x, y int64 }

// spread keeps the tiles of a row side by side, and scatters the rows.
func (k tileKey) spread() int { return int(k.x + k.y*0x2545f491) }

// NewBuilder returns a builder without cells.
func (u *Universe) NewBuilder(r rule.Rule) *Builder {
	return &Builder{built: u.Empty(r), species: r.Species() == 2, index: map[tileKey]int32{}, recent: make([]int32, 16)}
}

// Add makes the cells of a run live; it ignores a Dead one. A run of any length
// costs at most its logarithm. After a [*MemoryError], all calls fail.
func (b *Builder) Add(r Run) error {
	if r.Length < 0 || r.State > Second {
		return errors.New("a run has a negative length or an unknown state")
	}
	if r.State == Dead || r.Length == 0 {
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
		key := tileKey{x >> leafLevel, y >> leafLevel}
		i := b.recent[key.spread()&(len(b.recent)-1)]
		if int(i) >= len(b.tiles) || b.tiles[i] != key {
			i = b.find(key)
		}
		cells := uint32((1<<uint(min(end-x, leafSide)) - uint64(1)) << (x & (leafSide - 1)))
		b.cells[livePlane][i][y&(leafSide-1)] |= cells
		if r.State == Second && b.species {
			b.cells[secondPlane][i][y&(leafSide-1)] |= cells
		}
	}
	return b.err
}

// Pattern returns the cells added so far, as generation 0.
func (b *Builder) Pattern() (*Pattern, error) {
	b.flush()
	for _, runs := range b.longRuns {
		if runs != nil {
			b.built = b.merged(b.built, runs)
		}
	}
	if b.longRuns = nil; b.err != nil {
		return nil, b.err
	}
	return b.built, nil
}

func (b *Builder) moveOrigin(origin *Point) {
	var at Point
	if b.origin = origin; origin != nil {
		at = *origin
	}
	distance := at.Sub(b.base)
	if max(distance.X.BitLen(), distance.Y.BitLen()) > int(sectorLevel) {
		b.flush()
		b.base = at.floor(sectorLevel)
		distance = at.Sub(b.base)
	}
	b.dx, b.dy = distance.X.Int64(), distance.Y.Int64()
}

// addLarge adds a run that is too long to draw, or too far from its origin.
func (b *Builder) addLarge(r Run) error {
	corner := Pt(r.X, r.Y)
	if r.Origin != nil {
		corner = corner.Add(*r.Origin)
	}
	if r.Length <= longestDrawn {
		return b.Add(Run{Origin: &corner, Length: r.Length, State: r.State})
	}
	row := Rect{corner.X, corner.Y, big.NewInt(r.Length), big.NewInt(1)}
	runs := b.overlaid(b.built.universe.Empty(b.built.rule), func(e *editor) tree {
		t := e.solid(row, corner.floor(row.level()), row.level()+1)
		if r.State == Second && b.species {
			t.planes[secondPlane] = t.planes[livePlane]
		}
		return t
	})
	i := 0
	for ; i < len(b.longRuns) && b.longRuns[i] != nil; i++ {
		runs, b.longRuns[i] = b.merged(b.longRuns[i], runs), nil
	}
	if i == len(b.longRuns) {
		b.longRuns = append(b.longRuns, nil)
	}
	b.longRuns[i] = runs
	return b.err
}

// find returns the tile at key, which may be new.
func (b *Builder) find(key tileKey) int32 {
	i, ok := b.index[key]
	if !ok {
		i = b.newTile(key)
	}
	if 4*len(b.tiles) > len(b.recent) {
		b.recent = make([]int32, 2*len(b.recent))
	}
	b.recent[key.spread()&(len(b.recent)-1)] = i
	return i
}

func (b *Builder) newTile(key tileKey) int32 {
	capacity := min(b.built.universe.budget/budgetPerTile, mostTiles)
	if int64(len(b.tiles)) >= capacity || len(b.tiles) >= tilesInOrder && key.y > b.lowest && !b.unsorted {
		b.flush()
	}
	if len(b.tiles) == 0 || key.y > b.lowest {
		b.lowest = key.y
	}
	b.unsorted = b.unsorted || key.y < b.lowest
	i := int32(len(b.tiles))
	b.index[key], b.tiles = i, append(b.tiles, key)
	b.cells[livePlane] = append(b.cells[livePlane], store.Leaf{})
	if b.species {
		b.cells[secondPlane] = append(b.cells[secondPlane], store.Leaf{})
	}
	return i
}

// flush turns the tiles into nodes.
func (b *Builder) flush() {
	if len(b.tiles) == 0 {
		return
	}
	b.built = b.overlaid(b.built, func(e *editor) tree {
		pieces := make([]piece, len(b.tiles))
		for i, t := range b.tiles {
			pieces[i].x, pieces[i].y = uint64(t.x+pieceBias), uint64(t.y+pieceBias)
		}
		for plane, cells := range b.cells {
			for i, id := range e.leaves(cells) {
				pieces[i].planes[plane] = id
			}
		}
		t := e.assemble(pieces)
		t.corner = t.corner.Add(b.base)
		return e.trim(t)
	})
	b.tiles, b.cells[livePlane], b.cells[secondPlane] = b.tiles[:0], b.cells[livePlane][:0], b.cells[secondPlane][:0]
	b.unsorted = false
	clear(b.index)
}

func (b *Builder) merged(p, q *Pattern) *Pattern {
	defer runtime.KeepAlive(q)
	return b.overlaid(p, func(*editor) tree { return q.tree })
}

// overlaid returns p with the cells that build makes; after an error, p alone.
func (b *Builder) overlaid(p *Pattern, build func(*editor) tree) *Pattern {
	if b.err != nil {
		return p
	}
	both, err := p.derive(func(e *editor) tree {
		t, added := e.commonFrame(p.tree, build(e))
		for plane := range t.planes {
			t.planes[plane] = e.merge(union, t.planes[plane], added.planes[plane], t.level)
		}
		return t
	})
	if b.err = err; err != nil {
		return p
	}
	return both
}
