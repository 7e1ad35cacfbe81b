package sweep

import (
	"slices"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/step"
	"github.com/life/life/hashlife/internal/store"
)

// This file moves nodes between a field and its tree. Here a depth counts the levels above a node.

func quarterPlace(parent geom.Cell, i int) geom.Cell {
	return geom.Cell{X: 2*parent.X + int64(i&1), Y: 2*parent.Y + int64(i>>1)}
}

// findAwake lets Hashlife take the tree through one round, and wakes the nodes that this changes.
// It fails if there are more than most.
func (f *field) findAwake(most int) {
	root, later := f.Push(1, 1)
	defer f.Pop()
	root[0] = f.store.Children(f.root)
	f.Solve(f.rootLevel, step.Partial, root, later)
	var changed []geom.Cell
	var compare func(before, after store.ID, place geom.Cell, depth geom.Level)
	compare = func(before, after store.ID, place geom.Cell, depth geom.Level) {
		switch {
		case before == after || len(changed) > most:
		case depth == 0:
			changed = append(changed, place)
		default:
			afterQuarters := f.store.Children(after).Quarters()
			for i, quarter := range f.store.Children(before).Quarters() {
				compare(quarter, afterQuarters[i], quarterPlace(place, i), depth-1)
			}
		}
	}
	if f.Failed() {
		return
	}
	for i, before := range f.store.Centre(root[0]).Quarters() {
		compare(before, f.store.Children(later[0]).Quarters()[i], geom.Cell{X: 1 + int64(i&1), Y: 1 + int64(i>>1)}, f.rootLevel-2-f.level)
	}
	if len(changed) > most {
		f.Fail(errTooAwake)
		return
	}
	for _, at := range changed {
		f.wake(f.chunkAt(geom.Cell{X: at.X / side, Y: at.Y / side}), aligned, 1<<(at.Y%side*side+at.X%side))
	}
}

// A window is the aligned nodes of a chunk, and those all round it.
type window struct {
	corner geom.Cell
	nodes  [side + 2][side + 2]store.ID
	used   bool
}

func (w *window) read(s *store.Store, id store.ID, place geom.Cell, depth geom.Level) {
	x, y, size := place.X<<depth-w.corner.X, place.Y<<depth-w.corner.Y, int64(1)<<depth
	switch {
	case id == store.Empty || min(x, y) <= -size || max(x, y) >= side+2:
	case depth == 0:
		w.nodes[y][x], w.used = id, true
	default:
		for i, quarter := range s.Children(id).Quarters() {
			if quarter != store.Empty {
				w.read(s, quarter, quarterPlace(place, i), depth-1)
			}
		}
	}
}

// chunkAt returns the chunk at a place, which it reads from the tree if it is new.
func (f *field) chunkAt(place geom.Cell) *chunk {
	if c := f.chunks[place]; c != nil {
		return c
	}
	c := &chunk{place: place}
	f.chunks[place] = c
	w := window{corner: geom.Cell{X: place.X*side - 1, Y: place.Y*side - 1}}
	w.read(f.store, f.root, geom.Cell{}, f.rootLevel-f.level)
	if !w.used || f.Failed() {
		return c
	}
	quads, _ := f.Push(width*width, 0)
	defer f.Pop()
	for i := range quads {
		north, south := w.nodes[i/width][i%width:], w.nodes[i/width+1][i%width:]
		c.grids[aligned][i], quads[i] = south[1], store.Join(north[0], north[1], south[0], south[1])
	}
	f.Solve(f.level+1, step.Full, quads, c.grids[shifted][:])
	return c
}

// centre returns the middle half of the tree, with the aligned grid written into it.
func (f *field) centre() *store.Root {
	var changed []*chunk
	for _, c := range f.chunks {
		if c.changed {
			changed = append(changed, c)
		}
	}
	middle, ids := f.Push(1, 2)
	defer f.Pop()
	ids[0] = f.write(f.root, f.rootLevel-f.level-chunkLevels, changed)
	middle[0] = f.store.Centre(f.store.Children(ids[0]))
	f.Intern(middle, ids[1:])
	if f.Failed() {
		return nil
	}
	return f.Writer().NewRoot(ids[1])
}

// write returns a square so many levels above a chunk, with some chunks in place of what it has there.
func (f *field) write(id store.ID, levels geom.Level, chunks []*chunk) store.ID {
	if len(chunks) == 0 || f.Failed() {
		return id
	} else if levels == 0 {
		return f.JoinGrid(chunks[0].grids[aligned][:], side, width)
	}
	quad, ids := f.Push(1, 5)
	defer f.Pop()
	quarterOf := func(c *chunk) int { return int(c.place.Y>>(levels-1)&1<<1 | c.place.X>>(levels-1)&1) }
	slices.SortFunc(chunks, func(a, b *chunk) int { return quarterOf(a) - quarterOf(b) })
	for i, quarter := range f.store.Children(id).Quarters() {
		n, _ := slices.BinarySearchFunc(chunks, i+1, func(c *chunk, next int) int { return quarterOf(c) - next })
		ids[i], chunks = f.write(quarter, levels-1, chunks[:n]), chunks[n:]
	}
	quad[0] = store.QuadOf([4]store.ID(ids))
	f.Intern(quad, ids[4:])
	return ids[4]
}
