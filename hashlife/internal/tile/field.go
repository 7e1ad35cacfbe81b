// Package tile steps chaos: without hashing, and only where something changes.
//
// The plane is cut into tiles, and each step takes eight generations. A row of a
// tile is stepped only if a cell within reach of it changed in the last step. Otherwise it
// would come out as it did then, which is as it is. So still lifes, and whatever
// has a period of 2, 4 or 8, cost nothing.
package tile

import (
	"cmp"
	"context"
	"math/big"
	"unsafe"

	"github.com/life/life/hashlife/internal/budget"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/internal/store"
	"github.com/life/life/hashlife/internal/world"
)

const (
	side = kernel.TileSide
	// Stride is the generations of a step.
	Stride = kernel.TileGenerations

	chunkSize = 64
)

// An index names a tile. The first tile stands for all that are missing, and stays empty.
type index int32

const missing index = 0

// own is a tile's place among those around it.
const own = 4

// A chunk is tiles in one page of the store. Links are apart from cells so that they stay in the cache.
type chunk struct {
	// cells has this generation and the one a step before, by the parity of the step.
	// They are the same but for the rows that are awake.
	cells [2][chunkSize]kernel.Tile
	links [chunkSize]links
}

type links struct {
	around [9]index  // in reading order
	place  geom.Cell // in tiles
}

// A Field is a pattern of one plane as tiles. After any error it is still whole
// and can be unloaded, but not run.
type Field struct {
	program *kernel.Program
	store   *store.Store
	start   world.World
	corner  geom.Point // of the tile at 0,0
	done    int64      // generations since the start
	parity  int

	chunks  []*chunk
	byPlace map[geom.Cell]index
	free    []index
	sweepAt int // the number of tiles at which empty ones are next looked for

	awake []awake
	repeatWatch
	workerPool
}

func (f *Field) links(i index) *links {
	return &f.chunks[uint32(i)/chunkSize].links[uint32(i)%chunkSize]
}

func (f *Field) cells(i index, parity int) *kernel.Tile {
	return &f.chunks[uint32(i)/chunkSize].cells[parity&1][uint32(i)%chunkSize]
}

// Load returns w as a field that must be closed.
func Load(ctx context.Context, w world.World, program *kernel.Program, threads int) (*Field, error) {
	f := &Field{
		program: program, store: w.Cells.Workspace().Store(), start: w, corner: w.Cells.Corner(),
		byPlace: map[geom.Cell]index{}, workerPool: workerPool{workers: []*worker{new(worker)}, threads: threads},
	}
	const half = store.LeafSide / 2 // leaves and tiles are both made of such blocks
	var err error
	w.Cells.Leaves(func(at geom.Cell, _ int, cells *store.Leaf) bool {
		for block := int64(0); block < 4 && err == nil; block++ {
			x, y := at.X+block&1*half, at.Y+block>>1*half
			var i index
			if i, err = f.provide(geom.Cell{X: x / side, Y: y / side}); err == nil {
				rows := f.cells(i, 0)[y%side:][:half]
				for row, bits := range cells[block>>1*half:][:half] {
					rows[row] |= uint64(uint16(bits>>(block&1*half))) << (Stride + x%side)
				}
			}
		}
		err = cmp.Or(err, ctx.Err())
		return err == nil
	})
	if err == nil {
		err = f.wakeAll()
	}
	if err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

// Close gives the field's memory back to the budget.
func (f *Field) Close() {
	for _, c := range f.chunks {
		store.Return(f.store, c)
	}
	f.chunks = nil
}

// Size returns the number of tiles.
func (f *Field) Size() int { return len(f.byPlace) }

// Awake returns the number of tiles that the next step has to work on.
func (f *Field) Awake() int { return len(f.awake) }

// World returns the generation that the field has reached.
func (f *Field) World(ctx context.Context) (world.World, error) {
	const half = store.LeafSide / 2
	b := f.start.Cells.Workspace().NewBuilder(ctx, 1)
	for t := range f.all {
		for y := int64(0); y < side; y += half {
			rows := f.cells(t.around[own], f.parity)[y:][:half]
			for x, used := int64(0), union(rows)>>Stride; used != 0; x, used = x+half, used>>half {
				if uint16(used) == 0 {
					continue
				}
				at := geom.Cell{X: t.place.X*side + x, Y: t.place.Y*side + y}
				leaf := b.Leaf(at)[at.Y&half:][:half]
				for row, bits := range rows {
					leaf[row] |= uint32(uint16(bits>>(Stride+x))) << (at.X & half)
				}
			}
		}
	}
	cells, err := b.Tree()
	return f.start.Later(cells.Shift(f.corner), big.NewInt(f.done)), err
}

func union(rows []uint64) (columns uint64) {
	for _, row := range rows {
		columns |= row
	}
	return columns
}

// all yields the tiles in use.
func (f *Field) all(yield func(*links) bool) {
	for _, c := range f.chunks {
		for i := range c.links {
			if c.links[i].around[own] != missing && !yield(&c.links[i]) {
				return
			}
		}
	}
}

func neighbour(place geom.Cell, i int) geom.Cell {
	return place.Add(geom.Cell{X: int64(i%3 - 1), Y: int64(i/3 - 1)})
}

// provide returns the tile at a place, which may be new.
func (f *Field) provide(place geom.Cell) (index, error) {
	if i, ok := f.byPlace[place]; ok {
		return i, nil
	}
	if len(f.free) == 0 {
		// The rest of the budget is for the trees that the field is made from and into.
		if bytes := int64(len(f.chunks)+1) * int64(unsafe.Sizeof(chunk{})); bytes > budget.Tiles.Of(f.store.Budget()) {
			return missing, &store.FullError{Needed: 3 * bytes}
		}
		c, err := store.Lend[chunk](f.store)
		if err != nil {
			return missing, err
		}
		f.chunks = append(f.chunks, c)
		for i := index(len(f.chunks)*chunkSize - 1); i != missing && len(f.free) < chunkSize; i-- {
			f.free = append(f.free, i)
		}
		for _, w := range f.workers {
			w.woken, w.news = append(w.woken, 0), append(w.news, make([]uint64, chunkSize)...)
		}
	}
	i := f.free[len(f.free)-1]
	t := f.links(i)
	f.free, f.byPlace[place], t.place = f.free[:len(f.free)-1], i, place
	for way := range t.around {
		t.around[way] = f.byPlace[neighbour(place, way)]
		if t.around[way] != missing {
			f.links(t.around[way]).around[8-way] = i
		}
	}
	return i, nil
}

// sweep frees the tiles that are empty and asleep, such as those behind a glider.
func (f *Field) sweep(news []uint64) {
	for t := range f.all {
		i := t.around[own]
		if news[i] != 0 || union(f.cells(t.around[own], f.parity)[:]) != 0 {
			continue
		}
		for way, other := range t.around {
			f.links(other).around[8-way] = missing
		}
		delete(f.byPlace, t.place)
		f.free = append(f.free, i)
	}
	f.sweepAt = len(f.byPlace)*3/2 + 4*chunkSize
}
