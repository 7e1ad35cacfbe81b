package step

import (
	"math/big"
	"sync/atomic"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/internal/longrange"
	"github.com/life/life/hashlife/internal/store"
	"github.com/life/life/hashlife/internal/world"
)

// kernelLevel is the size of the squares that the kernel advances: four leaves.
const kernelLevel = store.LeafLevel + 1

// A Span says what is asked of a square: how far Hashlife advances it, or from
// ExtensionSpan on whatever an [Extension] defines. Of an empty square the answer is always Empty.
type Span uint8

const (
	None    Span = iota // not at all: the result is the centre
	Partial             // by the pass's count, modulo the full span
	Full                // by a quarter of the square's width
	ExtensionSpan
)

// job is a batch of squares of one level, and the place for their results.
type job struct {
	level   geom.Level
	span    Span
	squares []store.Quad
	results []store.ID
}

func (j job) slice(from, to int) job {
	return job{j.level, j.span, j.squares[from:to], j.results[from:to]}
}

// levelMemos holds full results. Work stays near one level for a while, so
// separate memos stay in the cache; high levels hold little, and share.
type levelMemos []*store.Memo

func memoIndex(level geom.Level) int {
	const separate, sharing = 32, 16
	return int(min(level, separate+(level-separate)/sharing) - kernelLevel)
}

// pass is what the workers of one jump share.
type pass struct {
	engine    *Engine
	law       world.Law
	program   *kernel.Program
	longRange *longrange.Program // in its place, under such a rule
	slowdown  geom.Level         // of that
	lowest    geom.Level         // at which the recursion ends
	small     bool               // whether the tree has small leaves
	history   bool               // whether the rule is of the History family
	planes    int
	batch     int // about the most squares that are worked at once
	count     *big.Int
	zeros     geom.Level // trailing zero bits of count
	full      levelMemos
	partial   *store.Memo
	extension Extension // works the jobs of spans from ExtensionSpan on

	err     atomic.Pointer[error]
	highest atomic.Int32 // the highest level at which a full result was worked out
	workerPool
}

// fail stops the pass. Results worked out from here on may be wrong, and are never stored.
func (p *pass) fail(err error) {
	if err != nil {
		p.setError(err)
	}
}

// setError is apart from fail so that only a real error moves to the heap.
func (p *pass) setError(err error) { p.err.CompareAndSwap(nil, &err) }

func (p *pass) failed() bool { return p.err.Load() != nil }

func (p *pass) memo(j job) *store.Memo {
	if j.span >= ExtensionSpan {
		return p.extension.Memo(j.level, j.span)
	}
	if j.span == Partial {
		return p.partial
	}
	return p.full[memoIndex(j.level)]
}

// phases returns how far the nine and then the four squares within those of j are advanced.
func (p *pass) phases(j job) (first, second Span) {
	if j.span == Full {
		return Full, Full
	}
	if p.count.Bit(int(j.level-3)) == 1 {
		first = Full
	}
	if p.zeros < j.level-3 {
		second = Partial
	}
	return first, second
}

// generations returns how far the squares of j are advanced, at the lowest level.
func (p *pass) generations(j job) int {
	switch full := 1 << (p.lowest - 2); j.span {
	case Full:
		return full
	case Partial:
		return int(p.count.Bits()[0]) & (full - 1)
	}
	return 0
}
