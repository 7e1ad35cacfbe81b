package sweep

import (
	"math/bits"
	"unsafe"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/step"
	"github.com/life/life/hashlife/internal/store"
)

const (
	// A chunk is 8x8 nodes of each grid, so that a set of them is one word, with bit 8y+x for each.
	chunkLevels = 3
	side        = 1 << chunkLevels
	// width includes the row and the column of a neighbour's nodes that the chunk's quads reach into.
	width = side + 1

	westColumn, northRow uint64 = 0x0101010101010101, 0xff
	eastColumn, southRow        = westColumn << (side - 1), northRow << (side * (side - 1))
)

// A grid is one of the two that steps alternate between.
type grid uint8

const (
	aligned grid = iota // with the tree; the neighbours' nodes are last in a chunk
	shifted             // by half a node to the south-east; the neighbours' nodes are first
)

// nodes is one grid of a chunk, row by row.
type nodes [width * width]store.ID

// placeOf returns where in the rows the first node of a set is.
func placeOf(set uint64) uint {
	i := uint(bits.TrailingZeros64(set)) & 63
	return i + i/side
}

// quad returns the four nodes that decide the one at the same place in the other grid's own.
func (n *nodes) quad(at uint) store.Quad {
	return store.Join(n[at], n[at+1], n[at+width], n[at+width+1])
}

type chunk struct {
	// awake has, by grid, the nodes that may come out differently in the next step into it.
	awake [2]uint64
	// changes are those of the step under way.
	changes uint64
	// beside has, by grid, the chunks that share its nodes, once they are needed: across a column, a row, and the corner.
	beside  [2][3]*chunk
	changed bool // since it was read from the tree
	grids   [2]nodes
	place   geom.Cell // in chunks, from the corner of the tree
}

// chunkBytes covers a chunk, its entry in the map, and the room that Go's collector needs.
const chunkBytes = 2 * int64(unsafe.Sizeof(chunk{}))

// own returns a grid from the first of the chunk's own nodes to the last.
func (c *chunk) own(g grid) *[width*(side-1) + side]store.ID {
	return (*[width*(side-1) + side]store.ID)(c.grids[g&1][g&1*(width+1):])
}

// A field is a tree, and over it the chunks in which anything has been awake. Where there is no
// chunk, the aligned grid is as the tree has it, and the shifted grid is the step from that.
// Between rounds, the shifted grid is a step ahead.
type field struct {
	step.Worker
	store *store.Store
	cache *cache
	level geom.Level // of a node

	root      store.ID
	rootLevel geom.Level

	chunks   map[geom.Cell]*chunk
	awake    [2][]*chunk // by grid, those with any node awake
	misses   []miss      // of the step under way
	reserved int64

	tally
}

// A miss is the nodes of a chunk whose quads are not in the cache.
type miss struct {
	chunk *chunk
	nodes uint64
}

// Hold lists the nodes in use.
func (f *field) Hold(keep func(store.ID)) {
	for _, c := range f.chunks {
		for _, id := range &c.grids[aligned] {
			keep(id)
		}
		for _, id := range &c.grids[shifted] {
			keep(id)
		}
	}
}

// reserve counts the chunks and the cache against the budget.
func (f *field) reserve() {
	more := int64(len(f.chunks))*chunkBytes + f.cache.bytes() - f.reserved
	if more <= 0 {
		return
	}
	if err := f.store.Scratch.Reserve(more, f.Writer()); err != nil {
		f.Fail(err)
		return
	}
	f.reserved += more
}

func (f *field) close() {
	f.store.Scratch.Release(f.reserved)
	f.chunks = nil
}

// round advances the field by two steps, which is as many generations as a node is wide.
func (f *field) round() {
	f.stepInto(aligned)
	f.stepInto(shifted)
	f.rounds++
}

func (f *field) stepInto(to grid) {
	to &= 1
	f.cache.forgetAfter(f.store.Collections())
	chunks := f.awake[to]
	for _, c := range chunks {
		var missed uint64
		c.changes, missed = f.cache.step(&c.grids[to^1], c.own(to), c.awake[to])
		f.lookups, c.awake[to] = f.lookups+bits.OnesCount64(c.awake[to]), 0
		if missed != 0 {
			f.misses = append(f.misses, miss{c, missed})
		}
	}
	if len(f.misses) > 0 {
		f.workOutMisses(to)
	}
	for _, c := range chunks {
		if c.changes != 0 {
			f.spread(c, to, c.changes)
		}
	}
	f.awake[to] = chunks[:0]
}

// workOutMisses has Hashlife finish a step, in batches.
func (f *field) workOutMisses(to grid) {
	const missesPerBatch = 64
	for misses := f.misses; len(misses) > 0; {
		batch, n := misses[:min(len(misses), missesPerBatch)], 0
		misses = misses[len(batch):]
		for _, m := range batch {
			n += bits.OnesCount64(m.nodes)
		}
		quads, results := f.Push(n, n)
		quads = quads[:0]
		for _, m := range batch {
			for rest := m.nodes; rest != 0; rest &= rest - 1 {
				quads = append(quads, m.chunk.grids[to^1].quad(placeOf(rest)))
			}
		}
		if f.cache.isYoung() { // so it may as well learn from what Hashlife has stored
			f.Solve(f.level+1, step.Full, quads, results)
		} else {
			f.Work(f.level+1, quads, results)
		}
		f.cache.forgetAfter(f.store.Collections())
		for _, m := range batch {
			for rest := m.nodes; rest != 0 && !f.Failed(); rest &= rest - 1 {
				node := &m.chunk.own(to)[placeOf(rest)]
				if *node != results[0] {
					*node, m.chunk.changes = results[0], m.chunk.changes|rest&-rest
				}
				f.cache.add(quads[0], results[0])
				quads, results = quads[1:], results[1:]
			}
		}
		f.missed += n
		f.Pop()
	}
	f.misses = f.misses[:0]
}

// spread wakes the nodes of the other grid that depend on those that have changed, and copies those at an edge across it.
func (f *field) spread(c *chunk, in grid, changes uint64) {
	c.changed = true
	nodes := &c.grids[in&1]
	if in == aligned {
		rows := changes | changes>>side
		f.wake(c, shifted, rows|rows&^westColumn>>1)
		if changes&westColumn != 0 {
			west := f.neighbour(c, aligned, 0)
			for y := range side {
				west.grids[aligned][y*width+side] = nodes[y*width]
			}
			f.wake(west, shifted, rows&westColumn<<(side-1))
		}
		if top := changes & northRow; top != 0 {
			north := f.neighbour(c, aligned, 1)
			*(*[side]store.ID)(north.grids[aligned][side*width:]) = [side]store.ID(nodes[:])
			f.wake(north, shifted, (top|top>>1)<<(side*(side-1)))
		}
		if changes&1 != 0 {
			corner := f.neighbour(c, aligned, 2)
			corner.grids[aligned][width*width-1] = nodes[0]
			f.wake(corner, shifted, 1<<63)
		}
		return
	}
	rows := changes | changes<<side
	f.wake(c, aligned, rows|rows&^eastColumn<<1)
	if changes&eastColumn != 0 {
		east := f.neighbour(c, shifted, 0)
		for y := 1; y <= side; y++ {
			east.grids[shifted][y*width] = nodes[y*width+side]
		}
		f.wake(east, aligned, rows&eastColumn>>(side-1))
	}
	if bottom := changes & southRow; bottom != 0 {
		south := f.neighbour(c, shifted, 1)
		*(*[side]store.ID)(south.grids[shifted][1:]) = [side]store.ID(nodes[side*width+1:])
		f.wake(south, aligned, (bottom|bottom<<1)>>(side*(side-1)))
	}
	if changes>>63 != 0 {
		corner := f.neighbour(c, shifted, 2)
		corner.grids[shifted][0] = nodes[width*width-1]
		f.wake(corner, aligned, 1)
	}
}

func (f *field) wake(c *chunk, in grid, nodes uint64) {
	if c.awake[in&1] == 0 {
		f.awake[in&1] = append(f.awake[in&1], c)
	}
	c.awake[in&1] |= nodes
}

func (f *field) neighbour(c *chunk, in grid, way int) *chunk {
	if c.beside[in&1][way] == nil {
		f.link(c, in, way)
	}
	return c.beside[in&1][way]
}

func (f *field) link(c *chunk, in grid, way int) {
	offset := [...]geom.Cell{{X: 1}, {Y: 1}, {X: 1, Y: 1}}[way]
	place := c.place.Add(offset)
	if in == aligned {
		place = c.place.Sub(offset)
	}
	other := f.chunkAt(place)
	c.beside[in][way], other.beside[1-in][way] = other, c
}
