package step

import (
	"github.com/life/life/hashlife/internal/budget"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/store"
)

// stackHeadroom is how much is reserved ahead of need.
const stackHeadroom = 32 << 10

// worker is one thread's part in a pass.
type worker struct {
	store  *store.Store
	writer *store.Writer
	pass   *pass
	frames stack
	// The first phase has the largest buffers but seldom recurses far. On a stack
	// of their own, they are not multiplied by the depth of a long count.
	firstPhases stack
	worked      int // squares, in this pass
	everWorked  int
	watcher     Watcher // nil for all but the first worker
	sample      Sample  // in the making
	reserved    int64   // for the stacks
	cells       leafBuffers
	mailbox
	rests
}

func newWorker(s *store.Store) *worker {
	w := &worker{store: s}
	w.writer = s.NewWriter(w)
	return w
}

// Hold lists the squares in flight.
func (w *worker) Hold(keep func(store.ID)) {
	w.frames.hold(keep)
	w.firstPhases.hold(keep)
}

// join makes the worker part of a pass; leave ends that.
func (w *worker) join(p *pass) { w.pass, w.worked = p, 0 }

func (w *worker) leave() { w.pass, w.watcher = nil, nil }

// trim frees stacks that are too large to keep for the next run.
func (w *worker) trim(e *Engine) {
	if s := w.cells.longRange; s != nil && s.Bytes() > budget.Negligible.Of(w.store.Budget()) {
		w.dropLongRange()
	}
	if scratch := &w.store.Scratch; w.reserved > scratch.Allowance()/8 {
		scratch.Release(w.reserved)
		e.stacks.Add(-w.reserved)
		w.frames, w.firstPhases, w.reserved = stack{}, stack{}, 0
	}
}

func (w *worker) stackBytes() int64 { return w.frames.bytes + w.firstPhases.bytes }

// payForStacks counts their growth against the budget. It may run the collector.
func (w *worker) payForStacks() {
	more := w.stackBytes() - w.reserved + stackHeadroom
	s := w.store
	if all := w.pass.engine.stacks.Load() + more; all > w.pass.engine.mostStacks() {
		w.pass.fail(&store.FullError{Needed: 3 * all})
	} else if err := s.Scratch.Reserve(more, w.writer); err != nil {
		w.pass.fail(err)
	} else {
		w.reserved += more
		w.pass.engine.stacks.Add(more)
		return
	}
	w.pass.engine.overgrown.Store(true)
}

// lead works out the partial result of the root, and returns nil if the pass fails.
func (w *worker) lead(root store.Quad, level geom.Level) *store.Root {
	f := w.frames.push()
	defer w.frames.pop()
	f.squares = append(f.squares, root)
	f.clearResults(1)
	w.solve(job{level, Partial, f.squares, f.results})
	if w.pass.failed() {
		return nil
	}
	return w.writer.NewRoot(f.results[0])
}

// solve finds the results of j in the memo, and works out those that are not there.
func (w *worker) solve(j job) {
	if j.span == None {
		w.centres(j)
		return
	}
	p, f := w.pass, w.frames.push()
	lookup := &f.lookup
	for lookup.Start(p.memo(j), j.squares, j.results); !lookup.Done() && !p.failed(); {
		if lookup.Blocked() {
			w.helpWhile(j.level, func() bool { return lookup.Blocked() && !p.failed() })
			continue
		}
		p.fail(lookup.Search(w.writer, p.batch))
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
		if j.span == Full && int32(j.level) > p.highest.Load() {
			p.highest.Store(int32(j.level))
		}
	}
	w.frames.pop()
}

// work works out the results of j from those one level down.
func (w *worker) work(j job) {
	if w.stackBytes() > w.reserved && !w.pass.failed() {
		w.payForStacks()
	}
	if w.pass.failed() {
		return
	}
	w.worked, w.everWorked = w.worked+len(j.squares), w.everWorked+len(j.squares)
	if j.span >= ExtensionSpan {
		w.pass.extension.Work(Worker{w}, j.level, j.span, j.squares, j.results)
		return
	}
	if w.watcher != nil {
		w.record(j)
	}
	if j.level == w.pass.lowest && w.pass.longRange != nil {
		w.stepLongRange(j)
		return
	} else if j.level == kernelLevel {
		w.stepLeaves(j)
		return
	}
	first, second := w.pass.phases(j)
	n, nines := len(j.squares), w.firstPhases.push()

	w.writer.PrefetchChildren(j.squares)
	nines.sizeSquares(9 * n)
	for i, q := range j.squares {
		w.store.Overlaps(q, (*[9]store.Quad)(nines.squares[9*i:]))
	}
	nines.clearResults(9 * n)
	w.solve(job{j.level - 1, first, nines.squares, nines.results})

	f := w.frames.push()
	f.sizeSquares(4 * n)
	store.Fours(nines.results, f.squares)
	w.firstPhases.pop()
	f.clearResults(4 * n)
	w.solve(job{j.level - 1, second, f.squares, f.results})

	f.sizeSquares(n)
	for i := range n {
		r := (*[4]store.ID)(f.results[4*i:])
		f.squares[i] = store.Join(r[0], r[1], r[2], r[3])
	}
	w.intern(f.squares, j.results)
	w.frames.pop()
}

// centres cuts each square of j to its middle.
func (w *worker) centres(j job) {
	if j.level == kernelLevel {
		w.stepLeaves(j)
		return
	}
	f := w.firstPhases.push()
	w.writer.PrefetchChildren(j.squares)
	f.sizeSquares(len(j.squares))
	for i, q := range j.squares {
		f.squares[i] = w.store.Centre(q)
	}
	w.intern(f.squares, j.results)
	w.firstPhases.pop()
}

func (w *worker) intern(quads []store.Quad, ids []store.ID) {
	if !w.pass.failed() {
		w.pass.fail(w.writer.Nodes(quads, ids))
	}
}
