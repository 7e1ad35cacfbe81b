package step

import (
	"slices"

	"github.com/life/life/hashlife/internal/store"
)

// keptFrames bounds the buffers that a worker keeps between passes.
const keptFrames = 128

// worker is one thread's part in a pass.
type worker struct {
	store  *store.Store
	writer *store.Writer
	pass   *pass
	frames []*frame
	depth  int // frames in use
	worked int // squares worked out in this pass
	cells  leafBuffers
	desk
}

// frame holds the squares of one call in the recursion, so that the collector can find them.
type frame struct {
	lookup  store.Lookup
	squares []store.Quad
	results []store.ID
	shared  task
}

func newWorker(s *store.Store) *worker {
	w := &worker{store: s}
	w.writer = s.NewWriter(w)
	return w
}

// Hold lists the squares in flight.
func (w *worker) Hold(keep func(store.ID)) {
	for _, f := range w.frames[:w.depth] {
		for _, q := range f.squares {
			for _, id := range q.Quarters() {
				keep(id)
			}
		}
		for _, id := range f.results {
			keep(id)
		}
	}
}

func (w *worker) push() *frame {
	if w.depth == len(w.frames) {
		w.frames = append(w.frames, new(frame))
	}
	f := w.frames[w.depth]
	f.squares, f.results = f.squares[:0], f.results[:0]
	w.depth++
	return f
}

func (w *worker) pop() { w.depth-- }

// sizeSquares makes room for n squares, which the caller sets before it next yields.
func (f *frame) sizeSquares(n int) { f.squares = slices.Grow(f.squares[:0], n)[:n] }

func (f *frame) clearResults(n int) {
	f.results = slices.Grow(f.results[:0], n)[:n]
	clear(f.results)
}

// join makes the worker part of a pass; leave ends that.
func (w *worker) join(p *pass) { w.pass, w.worked = p, 0 }

func (w *worker) leave() {
	w.pass = nil
	if len(w.frames) > keptFrames {
		w.frames = slices.Clone(w.frames[:keptFrames])
	}
}

// lead works out the partial result of the root, and returns nil if the pass fails.
func (w *worker) lead(p *pass, root store.Quad, level store.Level) *store.Root {
	w.join(p)
	defer w.leave()
	f := w.push()
	defer w.pop()
	f.squares = append(f.squares, root)
	f.clearResults(1)
	w.solve(job{level, partial, f.squares, f.results})
	if p.failed() {
		return nil
	}
	return w.writer.NewRoot([2]store.ID{f.results[0]})
}

// solve finds the results of j in the memo, and works out those that are not there.
func (w *worker) solve(j job) {
	if j.span == none {
		w.centres(j)
		return
	}
	p, f := w.pass, w.push()
	lookup := &f.lookup
	for lookup.Start(p.memo(j), j.squares, j.results); !lookup.Done() && !p.failed(); {
		if lookup.Blocked() {
			w.helpWhile(j.level, func() bool { return lookup.Blocked() && !p.failed() })
			continue
		}
		p.fail(lookup.Search(w.writer, p.engine.batch))
		if len(lookup.Claimed) == 0 {
			continue
		}
		f.clearResults(len(lookup.Claimed))
		w.share(job{j.level, j.span, lookup.Claimed, f.results})
		if p.failed() {
			lookup.Settle(w.writer, nil)
			break
		}
		lookup.Settle(w.writer, f.results)
		if j.span == full && int32(j.level) > p.highest.Load() {
			p.highest.Store(int32(j.level))
		}
	}
	w.pop()
}

// work works out the results of j from those one level down.
func (w *worker) work(j job) {
	if w.pass.failed() {
		return
	}
	w.worked += len(j.squares)
	if j.level == kernelLevel {
		w.stepLeaves(j)
		return
	}
	first, second := w.pass.phases(j)
	n, f := len(j.squares), w.push()

	w.writer.PrefetchChildren(j.squares)
	f.sizeSquares(9 * n)
	for i, q := range j.squares {
		w.store.Overlaps(q, (*[9]store.Quad)(f.squares[9*i:]))
	}
	f.clearResults(9 * n)
	w.solve(job{j.level - 1, first, f.squares, f.results})

	f.sizeSquares(4 * n)
	for i := range n {
		r := (*[9]store.ID)(f.results[9*i:])
		*(*[4]store.Quad)(f.squares[4*i:]) = [4]store.Quad{
			store.Join(r[0], r[1], r[3], r[4]), store.Join(r[1], r[2], r[4], r[5]),
			store.Join(r[3], r[4], r[6], r[7]), store.Join(r[4], r[5], r[7], r[8]),
		}
	}
	f.clearResults(4 * n)
	w.solve(job{j.level - 1, second, f.squares, f.results})

	f.sizeSquares(n)
	for i := range n {
		r := (*[4]store.ID)(f.results[4*i:])
		f.squares[i] = store.Join(r[0], r[1], r[2], r[3])
	}
	w.intern(f.squares, j.results)
	w.pop()
}

// centres cuts each square of j to its middle.
func (w *worker) centres(j job) {
	if j.level == kernelLevel {
		w.stepLeaves(j)
		return
	}
	f := w.push()
	w.writer.PrefetchChildren(j.squares)
	f.sizeSquares(len(j.squares))
	for i, q := range j.squares {
		f.squares[i] = w.store.Centre(q)
	}
	w.intern(f.squares, j.results)
	w.pop()
}

func (w *worker) intern(quads []store.Quad, ids []store.ID) {
	if !w.pass.failed() {
		w.pass.fail(w.writer.Nodes(quads, ids))
	}
}
