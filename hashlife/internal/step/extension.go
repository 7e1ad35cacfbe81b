package step

import (
	"context"
	"math/big"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/store"
	"github.com/life/life/hashlife/internal/world"
)

// An Extension is another memoised recursion, which a pass runs with its own batches and threads.
type Extension interface {
	// Memo returns where the results of a level and span are kept.
	Memo(level geom.Level, span Span) *store.Memo
	// Work sets the results of squares that are not in the memo. It is called from
	// many threads, and may solve only squares of lower levels, or waits could form a cycle.
	Work(h Worker, level geom.Level, span Span, squares []store.Quad, results []store.ID)
}

// Run runs a pass of count generations, over squares of up to the given level, that
// lead directs. It returns [world.Outcome.Longest], and the error that failed the pass.
func (e *Engine) Run(ctx context.Context, g Extension, law world.Law, level geom.Level, count *big.Int, lead func(Worker)) (geom.Level, error) {
	return e.run(ctx, law, level, count, func(w *worker) {
		w.pass.extension = g
		lead(Worker{w})
	})
}

// A Worker is what an Extension has of one thread. Any method that adds to the store
// may run the collector, which spares only what is in a batch or has a root.
type Worker struct{ w *worker }

// Writer returns the thread's writer.
func (h Worker) Writer() *store.Writer { return h.w.writer }

// Fail stops the pass, unless err is nil.
func (h Worker) Fail(err error) { h.w.pass.fail(err) }

// Failed reports whether the pass has stopped. Results may be wrong from then on, and are not stored.
func (h Worker) Failed() bool { return h.w.pass.failed() }

// Push returns a batch of empty squares and results, which lasts until [Worker.Pop].
func (h Worker) Push(squares, results int) ([]store.Quad, []store.ID) {
	f := h.w.frames.push()
	f.sizeSquares(squares)
	clear(f.squares)
	f.clearResults(results)
	return f.squares, f.results
}

// Pop ends the latest batch.
func (h Worker) Pop() { h.w.frames.pop() }

// Solve sets the results of squares, from the memo or by working them out.
func (h Worker) Solve(level geom.Level, span Span, squares []store.Quad, results []store.ID) {
	h.w.solve(job{level: level, span: span, squares: squares, results: results})
}

// Work sets the full results of squares without looking them up or storing them, unlike the smaller ones that it takes.
func (h Worker) Work(level geom.Level, squares []store.Quad, results []store.ID) {
	for all := (job{level, Full, squares, results}); len(all.squares) > 0; {
		n := min(len(all.squares), h.w.pass.batch)
		h.w.share(all.slice(0, n))
		all = all.slice(n, len(all.squares))
	}
}

// Intern makes a node of each quad, unless the pass has failed.
func (h Worker) Intern(quads []store.Quad, ids []store.ID) { h.w.intern(quads, ids) }

// JoinGrid returns the square that is made of side x side held ones, in rows that start stride apart.
// The caller must hold it before it next yields.
func (h Worker) JoinGrid(parts []store.ID, side, stride int) store.ID {
	quads, ids := h.Push(side*side/4, side*side/4)
	defer h.Pop()
	for n := side / 2; n > 0; n /= 2 {
		for i := range n * n {
			north := parts[2*(i/n*stride+i%n):]
			quads[i] = store.Join(north[0], north[1], north[stride], north[stride+1])
		}
		h.Intern(quads[:n*n], ids)
		parts, stride = ids, n
	}
	return parts[0]
}

// Phases returns how far the nine and then the four squares within one of this level and span are advanced.
func (h Worker) Phases(level geom.Level, span Span) (first, second Span) {
	return h.w.pass.phases(job{level: level, span: span})
}

// Generations returns how far a span takes a square of four leaves.
func (h Worker) Generations(span Span) int { return h.w.pass.generations(job{span: span}) }
