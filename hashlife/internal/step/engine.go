// Package step runs Hashlife over the squares of a store.
//
// A square of level L has a full result, its centre 2^(L-2) generations on, and
// for a jump of N generations a partial result, its centre N mod 2^(L-2)
// generations on. Both come from thirteen results one level down: nine
// overlapping squares are advanced (or, if that bit of N is clear, only cut to
// their centres), and the four squares that those make up are advanced again.
// So one pass serves any N, and full results serve every N.
//
// Squares are worked breadth first, in batches: that lets cache misses overlap,
// fills the kernel's lanes, and gives threads something to share.
package step

import (
	"context"
	"math/big"
	"sync/atomic"

	"github.com/life/life/hashlife/internal/budget"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/internal/longrange"
	"github.com/life/life/hashlife/internal/store"
	"github.com/life/life/hashlife/internal/world"
	"github.com/life/life/hashlife/rule"
)

const (
	keptRules     = 8
	keptStepSizes = 32

	// A worker's batches and kernel buffers take memory outside the store.
	budgetPerWorker = 4 << 20
	mostWorkers     = 256
)

type stepSize struct {
	law   world.Law
	count string // the bytes of a big.Int
}

// Engine runs the passes of one store, one at a time.
type Engine struct {
	store      *store.Store
	kind       kernel.Kind
	threads    int
	turn       chan struct{}
	stacks     atomic.Int64 // the bytes reserved for the workers' stacks
	overgrown  atomic.Bool  // whether they failed the last pass, and would leave a shallower one no room
	workers    []*worker
	programs   *lru.Cache[world.Law, *kernel.Program]
	longRanges *lru.Cache[world.Law, *longrange.Program]
	full       *lru.Cache[world.Law, *levelMemos]
	partial    *lru.Cache[stepSize, *store.Memo]
}

// New returns an engine that uses up to so many threads.
func New(s *store.Store, kind kernel.Kind, threads int) *Engine {
	e := &Engine{store: s, kind: kind, turn: make(chan struct{}, 1)}
	e.threads = int(min(int64(threads), max(s.Budget()/budgetPerWorker, 2), mostWorkers))
	e.workers = []*worker{newWorker(s)}
	writer := e.workers[0].writer
	// The constructors fail only for a size below 1.
	e.programs, _ = lru.New[world.Law, *kernel.Program](keptRules)
	e.longRanges, _ = lru.New[world.Law, *longrange.Program](keptRules)
	e.full, _ = lru.NewWithEvict(keptRules, func(_ world.Law, memos *levelMemos) {
		for _, m := range *memos {
			writer.Drop(m)
		}
	})
	e.partial, _ = lru.NewWithEvict(keptStepSizes, func(_ stepSize, m *store.Memo) { writer.Drop(m) })
	return e
}

// Store returns where the engine keeps its nodes and memos.
func (e *Engine) Store() *store.Store { return e.store }

// Threads returns the most threads that a pass uses.
func (e *Engine) Threads() int { return e.threads }

// Program returns the compiled kernel for a law.
func (e *Engine) Program(law world.Law) *kernel.Program {
	return cached(e.programs, law, func() *kernel.Program { return kernel.Compile(e.kind, law.Rule, law.Odd) })
}

func cached[K comparable, V any](cache *lru.Cache[K, V], key K, create func() V) V {
	value, ok := cache.Get(key)
	if !ok {
		value = create()
		cache.Add(key, value)
	}
	return value
}

// Step makes the Engine a [world.Stepper], which jumps a slice in one pass as if the rule had no grid.
func (e *Engine) Step(ctx context.Context, w world.World, slice, _ *big.Int) (world.Outcome, error) {
	return e.Try(ctx, w, slice, nil)
}

// Try is a step that a watcher may end.
func (e *Engine) Try(ctx context.Context, w world.World, slice *big.Int, watcher Watcher) (outcome world.Outcome, err error) {
	// Each level takes at least two frames. Padding for a pass that is too deep would take much already.
	if least := 2 * bytesPerFrame * int64(max(slice.BitLen(), int(w.Cells.Level()))); least > e.mostStacks() {
		return world.Outcome{Longest: geom.Level(e.mostStacks() / bytesPerFrame / 4)}, &store.FullError{Needed: 4 * least}
	}
	finer := world.Finer(w.Rule)
	cells, err := w.Evolve(ctx, slice, func(root store.ID, level geom.Level) (centre *store.Root, err error) {
		outcome.Longest, err = e.run(ctx, w.Law(), level, new(big.Int).Lsh(slice, uint(finer)), func(lead *worker) {
			lead.watcher = watcher
			centre = lead.lead(e.store.Children(root), level)
		})
		outcome.Longest -= finer
		if centre != nil { // even if ctx has ended since
			return centre, nil
		}
		return nil, err
	})
	outcome.World = w.Later(cells, slice)
	return outcome, err
}

// run waits for its turn, and makes a pass that lead directs on the first worker. It returns
// [world.Outcome.Longest], and the error that failed the pass.
func (e *Engine) run(ctx context.Context, law world.Law, level geom.Level, count *big.Int, lead func(*worker)) (longest geom.Level, err error) {
	if err := store.TakeTurn(ctx, e.turn); err != nil {
		return 0, err
	}
	defer func() { <-e.turn }()
	first := e.workers[0]
	first.writer.Enter()
	p := e.newPass(law, level, count)
	defer context.AfterFunc(ctx, func() { p.fail(ctx.Err()) })()
	first.join(p)
	lead(first)
	first.leave()
	first.writer.Leave()
	p.dismissHelpers()
	if p.failed() {
		err = *p.err.Load()
	}
	return geom.Level(p.highest.Load()) - 2, err
}

// Style is Leaping: that is what Hashlife is for.
func (e *Engine) Style() world.StepStyle { return world.Leaping }

// Close keeps the memos, which serve later runs.
func (e *Engine) Close() {
	select {
	case e.turn <- struct{}{}:
		e.workers[0].writer.Enter() // keeps the collector from the stacks
		e.trimStacks()
		e.workers[0].writer.Leave()
		<-e.turn
	default: // the run that has the turn will do it
	}
}

func (e *Engine) mostStacks() int64 {
	return e.store.Scratch.Allowance() + budget.Stacks.Of(e.store.Budget())
}

func (e *Engine) trimStacks() {
	for _, w := range e.workers {
		w.trim(e)
	}
}

// batchFor keeps the stacks of a pass, which have a batch for each level, to a small part of the budget.
func (e *Engine) batchFor(level geom.Level) int {
	const fewestLevels = 32
	return int(min(max(budget.Batches.Of(e.store.Budget())/int64(e.threads)/int64(max(level, fewestLevels)), 2), 512))
}

func (e *Engine) newPass(law world.Law, level geom.Level, count *big.Int) *pass {
	if e.overgrown.Swap(false) {
		e.trimStacks()
	}
	writer := e.workers[0].writer
	full := cached(e.full, law, func() *levelMemos { return new(levelMemos) })
	for len(*full) <= memoIndex(level) {
		*full = append(*full, writer.NewMemo(len(*full)))
	}
	p := &pass{
		lowest:   longrange.Level(law.Rule),
		slowdown: longrange.Slowdown(law.Rule),
		engine:   e,
		law:      law,
		program:  e.Program(law),
		small:    law.Rule.HasTransition(),
		history:  law.Rule.Family() == rule.History,
		planes:   world.Planes(law.Rule),
		batch:    e.batchFor(level),
		count:    count,
		zeros:    geom.Level(count.TrailingZeroBits()),
		full:     *full,
		partial:  cached(e.partial, stepSize{law, string(count.Bytes())}, func() *store.Memo { return writer.NewMemo(0) }),
	}
	if law.Rule.IsLongRange() {
		p.longRange = cached(e.longRanges, law, func() *longrange.Program { return longrange.Compile(law.Rule, p.planes, law.Odd, law.OddCorner) })
	}
	return p
}
