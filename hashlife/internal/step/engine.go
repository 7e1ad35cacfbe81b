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

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/internal/store"
	"github.com/life/life/hashlife/rule"
)

const (
	keptRules     = 8
	keptStepSizes = 32

	// A worker's batches and kernel buffers take memory outside the store.
	budgetPerWorker = 4 << 20
	mostWorkers     = 256
)

// Law is what a result depends on besides the square and the count.
type Law struct {
	Rule rule.Rule // without a grid
	Odd  bool      // for a rule that alternates: whether the first generation is odd
}

type stepSize struct {
	law   Law
	count string // the bytes of a big.Int
}

// Engine runs the passes of one store, one at a time.
type Engine struct {
	store    *store.Store
	kind     kernel.Kind
	threads  int
	batch    int
	turn     chan struct{}
	workers  []*worker
	programs *lru.Cache[Law, *kernel.Program]
	full     *lru.Cache[Law, *levelMemos]
	partial  *lru.Cache[stepSize, *store.Memo]
}

// New returns an engine that uses up to so many threads.
func New(s *store.Store, kind kernel.Kind, threads int, budget int64) *Engine {
	e := &Engine{store: s, kind: kind, turn: make(chan struct{}, 1)}
	e.threads = int(min(int64(threads), max(budget/budgetPerWorker, 2), mostWorkers))
	e.batch = int(min(max(budget/int64(e.threads)>>16, 32), 512))
	e.workers = []*worker{newWorker(s)}
	writer := e.workers[0].writer
	// The constructors fail only for a size below 1.
	e.programs, _ = lru.New[Law, *kernel.Program](keptRules)
	e.full, _ = lru.NewWithEvict(keptRules, func(_ Law, memos *levelMemos) {
		for _, m := range *memos {
			writer.Drop(m)
		}
	})
	e.partial, _ = lru.NewWithEvict(keptStepSizes, func(_ stepSize, m *store.Memo) { writer.Drop(m) })
	return e
}

// Threads returns the most threads that a pass uses.
func (e *Engine) Threads() int { return e.threads }

// Program returns the compiled kernel for a law.
func (e *Engine) Program(law Law) *kernel.Program {
	return cached(e.programs, law, func() *kernel.Program {
		return kernel.Compile(e.kind, law.Rule.Table(law.Odd), law.Rule.Table(!law.Odd))
	})
}

func cached[K comparable, V any](cache *lru.Cache[K, V], key K, create func() V) V {
	value, ok := cache.Get(key)
	if !ok {
		value = create()
		cache.Add(key, value)
	}
	return value
}

// Outcome is what a pass came to.
type Outcome struct {
	// Centre is the result; nil after an error.
	Centre *store.Root
	// Longest is the binary logarithm of the longest full result that was worked out.
	Longest int
}

// Run advances the centre of the first plane of root by count generations,
// fewer than 2^(level-2). Under two species, each leaf's place is taken by a
// node whose northern quarters are the live cells and those of the second species.
func (e *Engine) Run(ctx context.Context, law Law, root *store.Root, level store.Level, count *big.Int) (Outcome, error) {
	select {
	case e.turn <- struct{}{}:
		defer func() { <-e.turn }()
	case <-ctx.Done():
		return Outcome{}, ctx.Err()
	}
	lead := e.workers[0]
	lead.writer.Enter()
	p := e.newPass(law, level, count)
	defer context.AfterFunc(ctx, func() { p.fail(ctx.Err()) })()
	centre := lead.lead(p, e.store.Children(root.Planes[0]), level)
	lead.writer.Leave()
	p.dismissHelpers()

	outcome := Outcome{Longest: int(p.highest.Load()) - 2}
	if centre == nil {
		return outcome, *p.err.Load()
	}
	outcome.Centre = centre
	return outcome, nil
}

func (e *Engine) newPass(law Law, level store.Level, count *big.Int) *pass {
	writer := e.workers[0].writer
	full := cached(e.full, law, func() *levelMemos { return new(levelMemos) })
	for len(*full) <= memoIndex(level) {
		*full = append(*full, writer.NewMemo(len(*full)))
	}
	return &pass{
		engine:  e,
		program: e.Program(law),
		species: law.Rule.Species() == 2,
		count:   count,
		zeros:   store.Level(count.TrailingZeroBits()),
		full:    *full,
		partial: cached(e.partial, stepSize{law, string(count.Bytes())}, func() *store.Memo { return writer.NewMemo(0) }),
	}
}
