package step

import (
	"slices"
	"unsafe"

	"github.com/life/life/hashlife/internal/budget"

	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/internal/longrange"
	"github.com/life/life/hashlife/internal/store"
	"github.com/life/life/hashlife/internal/world"
)

// leafGroup is how many squares go to the kernel at once; their results stay in the first-level cache.
const leafGroup = 64

// leafBuffers has room for one group in each plane.
type leafBuffers struct {
	scratch kernel.Scratch
	in      [][]kernel.Square
	out     [][]kernel.Leaf

	longRange *longrange.Stepper
	blocks    *kernel.BlockStepper
	blocksLaw world.Law
	addresses [4 * leafGroup]unsafe.Pointer
}

// group returns the buffers for so many squares.
func (b *leafBuffers) group(planes, squares int) ([][]kernel.Square, [][]kernel.Leaf) {
	for len(b.in) < planes {
		b.in, b.out = append(b.in, make([]kernel.Square, leafGroup)), append(b.out, make([]kernel.Leaf, leafGroup))
	}
	for plane := range planes {
		b.in[plane], b.out[plane] = b.in[plane][:squares], b.out[plane][:squares]
	}
	return b.in[:planes], b.out[:planes]
}

// stepLeaves works out results at the level where the recursion ends.
func (w *worker) stepLeaves(j job) {
	p, s, generations := w.pass, w.store, w.pass.generations(j)
	for start := 0; start < len(j.squares) && !p.failed(); start += leafGroup {
		part := j.slice(start, min(start+leafGroup, len(j.squares)))
		if p.small {
			w.stepSmallLeaves(part, generations>>kernel.SmallLeafLevels)
			continue
		}
		in, out := w.cells.group(w.planesOf(part.squares), len(part.squares))
		for plane := range in {
			for i, q := range part.squares {
				if generations == 0 {
					s.Cut(q, plane, store.LeafSide/2, store.LeafSide/2, &out[plane][i])
				} else {
					in[plane][i] = kernel.Square{s.Plane(q.NW(), plane), s.Plane(q.NE(), plane), s.Plane(q.SW(), plane), s.Plane(q.SE(), plane)}
				}
			}
		}
		if generations != 0 {
			p.program.Step(&w.cells.scratch, in, out, generations)
		}
		p.fail(w.writer.Stacks(out, part.results))
	}
}

// planesOf returns the planes that the results of some squares can have.
func (w *worker) planesOf(squares []store.Quad) int {
	s := w.store
	tall := func(q store.Quad) bool { return s.Tall(q.NW()) || s.Tall(q.NE()) || s.Tall(q.SW()) || s.Tall(q.SE()) }
	if w.pass.history && !slices.ContainsFunc(squares, tall) {
		return kernel.TrailPlanes
	}
	return w.pass.planes
}

func (w *worker) stepSmallLeaves(j job, generations int) {
	p, s, b := w.pass, w.store, &w.cells
	if b.blocks == nil || b.blocksLaw != p.law {
		b.blocks, b.blocksLaw = kernel.NewBlockStepper(p.law.Rule, budget.Blocks.Of(s.Budget())/int64(p.engine.threads)), p.law
	}
	in, out := b.group(1, len(j.squares))
	for i, q := range j.squares {
		for k, id := range q.Quarters() {
			in[0][i][k] = s.Plane(id, 0)
			b.addresses[4*i+k] = unsafe.Pointer(in[0][i][k])
		}
	}
	kernel.Prefetch(b.addresses[:4*len(j.squares)])
	for i, square := range in[0] {
		b.blocks.Step(square, &out[0][i], generations)
	}
	p.fail(w.writer.Leaves(out[0], j.results))
}
