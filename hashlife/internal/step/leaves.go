package step

import (
	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/internal/store"
)

// leafGroup is how many squares go to the kernel at once; their results stay in the first-level cache.
const leafGroup = 64

// leafBuffers has room for one group in each of two planes.
type leafBuffers struct {
	scratch kernel.Scratch
	quads   [2][leafGroup]store.Quad
	squares [2][leafGroup]kernel.Square
	out     [2][leafGroup]kernel.Leaf
}

// stepLeaves works out results at the level where the recursion ends.
func (w *worker) stepLeaves(j job) {
	p := w.pass
	for start := 0; start < len(j.squares) && !p.failed(); start += leafGroup {
		part := j.slice(start, min(start+leafGroup, len(j.squares)))
		if p.species {
			w.stepPairs(part)
		} else {
			w.stepPlain(part)
		}
	}
}

func (w *worker) stepPlain(j job) {
	b, n := &w.cells, len(j.squares)
	if generations := w.pass.generations(j); generations == 0 {
		w.cutCentres(j.squares, b.out[0][:n])
	} else {
		w.pass.program.Step(&b.scratch, w.gather(j.squares, &b.squares[0]), b.out[0][:n], generations)
	}
	w.pass.fail(w.writer.Leaves(b.out[0][:n], j.results))
}

// stepPairs is stepPlain for two species, where a pair of leaves stands for each leaf.
func (w *worker) stepPairs(j job) {
	b, n := &w.cells, len(j.squares)
	live, second := b.quads[0][:n], b.quads[1][:n]
	for i, q := range j.squares {
		nw, ne, sw, se := w.store.Children(q.NW()), w.store.Children(q.NE()), w.store.Children(q.SW()), w.store.Children(q.SE())
		live[i] = store.Join(nw.NW(), ne.NW(), sw.NW(), se.NW())
		second[i] = store.Join(nw.NE(), ne.NE(), sw.NE(), se.NE())
	}
	if generations := w.pass.generations(j); generations == 0 {
		w.cutCentres(live, b.out[0][:n])
		w.cutCentres(second, b.out[1][:n])
	} else {
		w.pass.program.StepSpecies(&b.scratch, w.gather(live, &b.squares[0]), w.gather(second, &b.squares[1]), b.out[0][:n], b.out[1][:n], generations)
	}
	f := w.frames.push()
	f.clearResults(2 * n)
	w.pass.fail(w.writer.Leaves(b.out[0][:n], f.results[:n]))
	w.pass.fail(w.writer.Leaves(b.out[1][:n], f.results[n:]))
	for i := range n {
		f.squares = append(f.squares, store.Join(f.results[i], f.results[n+i], store.Empty, store.Empty))
	}
	w.intern(f.squares, j.results)
	w.frames.pop()
}

func (w *worker) gather(quads []store.Quad, squares *[leafGroup]kernel.Square) []kernel.Square {
	s := w.store
	for i, q := range quads {
		squares[i] = kernel.Square{s.Leaf(q.NW()), s.Leaf(q.NE()), s.Leaf(q.SW()), s.Leaf(q.SE())}
	}
	return squares[:len(quads)]
}

func (w *worker) cutCentres(quads []store.Quad, out []kernel.Leaf) {
	for i, q := range quads {
		w.store.Cut(q, store.LeafSide/2, store.LeafSide/2, &out[i])
	}
}
