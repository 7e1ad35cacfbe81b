package step

import (
	"fmt"
	"math"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/life/life/hashlife/internal/geom"
)

// Threads share a pass by halving batches. A worker with nothing to do offers
// itself; the next one to start a batch hands it half. Both use the same memos,
// so neither repeats a square that the other has claimed.
//
// A worker that waits for a square of some level takes on only work of that
// level or below. Such work waits only for lower levels still, so waits cannot
// form a cycle.

const (
	// soloSquares is how much a pass does before it starts threads: a millisecond or two.
	// The first time costs more, since they have yet to be made.
	soloSquares, firstSoloSquares = 4096, 1 << 15

	// A waiting worker spins, then lets other goroutines run, then sleeps.
	spinsPerYield = 1 << 10
	spinsPerSleep = 1 << 18
	sleepTime     = 200 * time.Microsecond

	// A spinning worker that sees the clock jump has lost its core for that long.
	noticeableGap = time.Millisecond

	anyLevel geom.Level = math.MaxInt32
)

// workerPool is the workers of a pass.
type workerPool struct {
	members   []*worker // nil while the first works alone
	helpers   sync.WaitGroup
	dismissed atomic.Bool
	ended     chan struct{}         // closed on dismissal, for those that sleep
	stolen    atomic.Int64          // time that workers lost their cores for, and no helper has yet rested for
	wanted    chan struct{}         // calls a helper back from its rest
	crash     atomic.Pointer[error] // a helper's panic
	_         [64]byte
	offers    atomic.Int32
	_         [64]byte
}

// mailbox is where a worker offers itself and is handed a task.
type mailbox struct {
	_     [64]byte
	offer atomic.Int32 // the highest level it will take on; 0 while busy
	inbox atomic.Pointer[task]
	_     [64]byte
	idle  atomic.Int64 // all the time that it has spent waiting
}

// task is the part of a batch that another worker does.
type task struct {
	job
	done atomic.Bool
}

func (p *pass) startHelpers() {
	e := p.engine
	for len(e.workers) < e.threads {
		e.workers = append(e.workers, newWorker(e.store))
	}
	p.members, p.ended, p.wanted = e.workers, make(chan struct{}), make(chan struct{})
	for _, w := range p.members[1:] {
		p.helpers.Go(func() {
			defer p.catchPanic()
			w.writer.Enter()
			defer w.writer.Leave()
			w.join(p)
			defer w.leave()
			w.serve()
		})
	}
}

// catchPanic saves a helper's panic for the goroutine that began the pass,
// whose caller may have something to put right, such as a terminal.
func (p *pass) catchPanic() {
	if cause := recover(); cause != nil {
		err := fmt.Errorf("%v\n%s", cause, debug.Stack())
		p.fail(err)
		p.crash.Store(&err)
	}
}

func (p *pass) dismissHelpers() {
	if p.members == nil {
		return
	}
	p.dismissed.Store(true)
	close(p.ended)
	p.helpers.Wait()
	if crash := p.crash.Load(); crash != nil {
		panic(*crash)
	}
}

// share works out j, with the help of any worker that is free.
func (w *worker) share(j job) {
	p := w.pass
	if p.members == nil && w.worked > soloSquares && w.everWorked > firstSoloSquares {
		p.startHelpers()
	}
	n := len(j.squares)
	var helper *worker
	if n >= p.fewestToShare(j.level) {
		helper = p.claimWorker(j.level)
	}
	if helper == nil {
		w.callForHelp(n)
		w.work(j)
		return
	}
	t := &w.frames.push().shared
	t.job = j.slice(n/2, n)
	t.done.Store(false)
	helper.inbox.Store(t)
	w.share(j.slice(0, n/2))
	w.helpWhile(j.level, func() bool { return !t.done.Load() && p.crash.Load() == nil })
	w.frames.pop()
}

// fewestToShare returns the smallest batch whose halving saves more than it
// costs. The higher a square, the more work is likely to lie below it.
func (p *pass) fewestToShare(level geom.Level) int {
	const high = 12
	if p.lowest > kernelLevel+1 {
		return 2
	} else if level >= high {
		return 5
	}
	return 24
}

// claimWorker returns a worker that now waits for a task of the level, or nil.
func (c *workerPool) claimWorker(level geom.Level) *worker {
	if c.offers.Load() <= 0 {
		return nil
	}
	for _, w := range c.members {
		if offer := w.offer.Load(); offer >= int32(level) && c.withdraw(w, offer) {
			return w
		}
	}
	return nil
}

// withdraw ends a worker's offer, unless someone else just did.
func (c *workerPool) withdraw(w *worker, offer int32) bool {
	if !w.offer.CompareAndSwap(offer, 0) {
		return false
	}
	c.offers.Add(-1)
	return true
}

// helpWhile does tasks of at most the given level for as long as waiting says.
func (w *worker) helpWhile(level geom.Level, waiting func() bool) {
	for waiting() {
		if t := w.awaitTask(level, spinsPerSleep, waiting); t != nil {
			w.do(t)
		} else if waiting() {
			w.sleep(sleepTime, nil)
		}
	}
}

func (w *worker) do(t *task) {
	if t != nil {
		w.share(t.job)
		t.done.Store(true)
	}
}

// sleep returns after d, or sooner if the pass ends or a call comes, and reports whether one did.
func (w *worker) sleep(d time.Duration, calls <-chan struct{}) (called bool) {
	w.writer.Leave()
	defer w.writer.Enter()
	select {
	case <-time.After(d):
	case <-w.pass.ended:
	case <-calls:
		return true
	}
	return false
}

// awaitTask offers the worker until it gets a task, the wait is over, or it has spun for long.
func (w *worker) awaitTask(level geom.Level, mostSpins int, waiting func() bool) *task {
	w.pass.offers.Add(1)
	w.offer.Store(int32(level))
	began := time.Now()
	seen := began
	for spins := 1; ; spins++ {
		t := w.inbox.Load()
		over := t != nil || (spins >= mostSpins || !waiting()) && w.pass.withdraw(w, int32(level))
		if over || spins%spinsPerYield == 0 {
			gap := time.Since(seen)
			seen = seen.Add(gap)
			if gap > noticeableGap {
				w.pass.stolen.Add(int64(gap))
			}
		}
		switch {
		case over:
			w.inbox.Store(nil)
			w.idle.Add(int64(seen.Sub(began)))
			return t
		case w.writer.Yield():
			seen = time.Now()
		case spins%spinsPerYield == 0:
			runtime.Gosched()
		}
	}
}
