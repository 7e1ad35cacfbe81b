package step

import (
	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/internal/store"
)

// leafGroup is how many squares go to the kernel at once; their results stay in the first-level cache.
const leafGroup = 64

// leafBuffers has room for one group in each plane.
type leafBuffers struct {
	scratch kernel.Scratch
	squares [kernel.MaxPlanes][leafGroup]kernel.Square
	leaves  [kernel.MaxPlanes][leafGroup]kernel.Leaf
}

// stepLeaves works out results at the level where the recursion ends.
func (w *worker) stepLeaves(j job) {
	p, s, generations := w.pass, w.store, w.pass.generations(j)
	for start := 0; start < len(j.squares) && !p.failed(); start += leafGroup {
		part := j.slice(start, min(start+leafGroup, len(j.squares)))
		var in [kernel.MaxPlanes][]kernel.Square
		var out [kernel.MaxPlanes][]kernel.Leaf
		for plane := range p.planes {
			in[plane], out[plane] = w.cells.squares[plane][:len(part.squares)], w.cells.leaves[plane][:len(part.squares)]
			for i, q := range part.squares {
				if generations == 0 {
					s.Cut(q, plane, store.LeafSide/2, store.LeafSide/2, &out[plane][i])
				} else {
					in[plane][i] = kernel.Square{s.Plane(q.NW(), plane), s.Plane(q.NE(), plane), s.Plane(q.SW(), plane), s.Plane(q.SE(), plane)}
				}
			}
		}
		if generations != 0 {
			p.program.Step(&w.cells.scratch, in[:p.planes], out[:p.planes], generations)
		}
		p.fail(w.writer.Stacks(out[:p.planes], part.results))
	}
}
