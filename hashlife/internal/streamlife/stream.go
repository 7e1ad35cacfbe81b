// Package streamlife runs StreamLife, for B3/S23: Hashlife over pairs of squares, which
// keep spaceships that fly one way apart from those that fly the other. Streams that
// pass each other are then learned once each, and not at every alignment.
// docs/internals/steppers.md says why that is exact.
package streamlife

import (
	"context"
	"math/big"
	"sync/atomic"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/internal/step"
	"github.com/life/life/hashlife/internal/store"
	"github.com/life/life/hashlife/internal/world"
)

const (
	// kernelLevel is where the recursion ends: a square of four leaves.
	kernelLevel = store.LeafLevel + 1

	keptStepSizes = 8
	// Higher levels hold little, and share the last memo.
	separateMemos = 10
)

// What a pass can be asked of a square, beside Hashlife's results.
const (
	pairFull = step.ExtensionSpan + iota
	pairPartial
	forthLanes
	backLanes
)

// An Engine keeps what StreamLife has learned in one store, from run to run.
type Engine struct {
	hashlife *step.Engine
	store    *store.Store

	// These are set at the start of a pass, and passes take turns.
	full     [separateMemos]*store.Memo
	lanes    [2]*store.Memo
	partials *lru.Cache[string, *store.Memo] // by the bytes of the count
	blocked  *store.Root                     // the lanes of a square that drifts nowhere
}

// New returns an engine that takes no memory until it is used.
func New(hashlife *step.Engine) *Engine { return &Engine{hashlife: hashlife, store: hashlife.Store()} }

// Terms are what a pass is judged by, in squares that plain Hashlife works out.
// Each pair that it works out costs some, and each that it separates saves some.
type Terms struct {
	Slack   int64      // that it may lose
	Spacing geom.Level // the size of square in which the streams are commonly seen together
}

// Try is a step that fails with [world.ErrGivesUp] if its slack runs out, and returns what is left of that.
func (e *Engine) Try(ctx context.Context, w world.World, slice *big.Int, terms Terms) (outcome world.Outcome, left int64, err error) {
	p := &pass{Engine: e, program: e.hashlife.Program(w.Law()), spacing: terms.Spacing, longest: geom.Level(slice.BitLen()) + 1}
	p.slack.Store(terms.Slack)
	cells, err := w.Cells.EvolveParts(ctx, slice, func(halves [2]store.ID, level geom.Level) (centres [2]*store.Root, err error) {
		outcome.Longest, err = e.hashlife.Run(ctx, p, w.Law(), level, slice, func(h step.Worker) {
			lead := worker{p, h}
			lead.prepare(slice)
			centres = lead.advanceRoot(halves, level)
		})
		return centres, err
	})
	outcome.World = w.Later(cells, slice)
	return outcome, p.slack.Load(), err
}

// pass is what the workers of one jump share. It is a [step.Extension].
type pass struct {
	*Engine
	program *kernel.Program
	partial *store.Memo
	spacing geom.Level
	longest geom.Level // the largest square whose full span the count has
	_       [64]byte   // all threads write to slack
	slack   atomic.Int64
}

func (p *pass) Memo(level geom.Level, span step.Span) *store.Memo {
	switch span {
	case pairFull:
		return p.full[min(level-1-kernelLevel, separateMemos-1)]
	case pairPartial:
		return p.partial
	}
	return p.lanes[span-forthLanes]
}

func (p *pass) Work(thread step.Worker, level geom.Level, span step.Span, squares []store.Quad, results []store.ID) {
	switch w := (worker{p, thread}); span {
	case pairFull:
		w.advance(level-1, step.Full, squares, results)
	case pairPartial:
		w.advance(level-1, step.Partial, squares, results)
	default:
		w.findLanes(level, span, squares, results)
	}
}

// worker is one thread's part in a pass.
type worker struct {
	*pass
	step.Worker
}

// solve sets the results of quads of pairs.
func (w worker) solve(level geom.Level, span step.Span, squares []store.Quad, results []store.ID) {
	// A pair waits for the lanes and results of halves as large as itself, so it counts as a level higher.
	switch span {
	case step.Full:
		w.Solve(level+1, pairFull, squares, results)
	case step.Partial:
		w.Solve(level+1, pairPartial, squares, results)
	default:
		w.advanceApart(level, span, squares, results)
	}
}

// prepare makes what the pass needs and the engine does not yet have.
func (w worker) prepare(count *big.Int) {
	writer := w.Writer()
	if w.partials == nil {
		for i := range w.full {
			w.full[i] = writer.NewMemo(i + 1)
		}
		w.lanes = [2]*store.Memo{writer.NewMemo(0), writer.NewMemo(0)}
		// The constructor fails only for a size below 1.
		w.partials, _ = lru.NewWithEvict(keptStepSizes, func(_ string, m *store.Memo) { writer.Drop(m) })
	}
	key, known := string(count.Bytes()), false
	w.partial, known = w.partials.Get(key)
	if !known {
		w.partial = writer.NewMemo(0)
		w.partials.Add(key, w.partial)
	}
	if w.blocked == nil {
		_, id := w.Push(0, 1)
		defer w.Pop()
		w.Fail(writer.Leaves([]store.Leaf{allLanes}, id))
		if id[0] != store.Empty {
			w.blocked = writer.NewRoot(id[0])
		}
	}
}

// advanceRoot returns the halves of the root's partial result.
func (w worker) advanceRoot(halves [2]store.ID, level geom.Level) [2]*store.Root {
	root, ids := w.Push(1, 5)
	defer w.Pop()
	quarters, result := ids[:4], ids[4:]
	first, second := w.store.Children(halves[0]).Quarters(), w.store.Children(halves[1]).Quarters()
	w.pairUp(first[:], second[:], quarters)
	root[0] = quadOf(quarters)
	w.solve(level, step.Partial, root, result)
	forth, back := w.store.Halves(result[0])
	return [2]*store.Root{w.Writer().NewRoot(forth), w.Writer().NewRoot(back)}
}
