package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime/debug"
	"slices"
	"sync/atomic"
	"time"

	"github.com/life/life/hashlife"
)

// Options tune [Tally.Run] and [Result.Run]. The zero value is ready to use. The functions are called on the
// caller's goroutine, and an error from one ends the run.
type Options struct {
	// Engine gives the threads, the kernel, and the memory for all threads and the result together.
	// Little memory means fewer threads; a soup that does not fit in a thread's share is unsettled.
	Engine hashlife.Options
	// KeepGoing goes on where the run would end with [ErrUnruly].
	KeepGoing bool

	// Each, if set, is told of every soup in order: its objects by apgcode, in a map that it may
	// keep, or nil if it could not be counted. If it fails, that soup is not added.
	Each func(soup Index, objects map[string]int64) error
	// Found, if set, is told of each apgcode that is new to the result.
	Found func(soup Index, apgcode string)
	// GaveUp, if set, is told of each soup that could not be counted.
	GaveUp func(soup Index, why Reason)
	// Progress, if set, is called about once a second. The result is then up to date.
	Progress func()
	// Save, if set, is called after that each time SaveEvery has passed.
	Save      func() error
	SaveEvery time.Duration
}

// ErrUnruly ends a run once clearly more than half of the result's soups are unsettled.
var ErrUnruly = errors.New("most soups explode or never settle")

const (
	// Soups go to the threads in blocks, each of about blockTime.
	largestBlock = 512
	blockTime    = 40 * time.Millisecond
)

// waitingBlocks is how far the other threads may get beyond a soup that takes long.
func waitingBlocks(threads int) int { return 2 + 32*(threads-1) }

// A block is consecutive soups, and once done is closed what they left.
type block struct {
	Range
	rivals []Lived // the longest-lived of the result when the block began, and then its own
	soups  []outcome
	err    error
	done   chan struct{}
}

// An outcome is what a soup left.
type outcome struct {
	counts   []count
	counted  bool
	reason   Reason // if it is not
	lifespan int64  // or unranked
}

// add counts objects, each apgcode in one place.
func (o *outcome) add(apgcode string, n int64) {
	if i := slices.IndexFunc(o.counts, func(c count) bool { return c.apgcode == apgcode }); i >= 0 {
		o.counts[i].n += n
	} else {
		o.counts = append(o.counts, count{apgcode, n})
	}
}

// unranked is the lifespan of a soup that grows for ever, or cannot be among the longest-lived.
const unranked = -1

type count struct {
	apgcode string
	n       int64
}

// Run adds to t those soups of a range that it lacks. The rule must be [rule.Rule.Plain], and not of long range.
// After any error, t is a true result for the soups that it has, from which another Run can go on.
// If t outgrows the budget, the error wraps a [*hashlife.MemoryError].
func (t *Tally) Run(ctx context.Context, soups Range, o Options) error {
	r := &t.summary
	if soups.First < 0 || soups.End < soups.First || soups.End > MaxIndex {
		return fmt.Errorf("soups are numbered from 0 to %d", MaxIndex-1)
	} else if !r.Rule.Plain() {
		return fmt.Errorf("a search needs a plain rule of two states, which %v is not", r.Rule)
	} else if r.Rule.IsLongRange() {
		return fmt.Errorf("a search needs a rule in which a cell sees only the cells that touch it, not %v", r.Rule)
	} else if err := r.Recipe.check(r.Rule); err != nil {
		return err
	}
	workers, budget, err := newWorkers(r, o.Engine)
	if err != nil {
		return err
	}
	c := collector{Tally: t, Options: o, workers: workers, budget: budget, last: soups.End, seconds: time.Tick(time.Second), saved: time.Now()}
	for again := false; r.Missing(soups) != nil; again = true {
		if err := c.makeRoom(); err != nil {
			return err
		} else if again {
			debug.FreeOSMemory() // what the workers gave up
		}
		if err := c.run(ctx, soups); !errors.As(err, new(memoryError)) {
			return err
		}
	}
	return ctx.Err()
}

// A collector adds blocks to a result.
type collector struct {
	*Tally
	Options
	workers []*worker
	budget  int64
	last    Index
	seconds <-chan time.Time
	saved   time.Time
	longest atomic.Pointer[[]Lived] // a copy for the workers
}

// run returns only once every worker has stopped.
func (c *collector) run(ctx context.Context, soups Range) (err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	c.longest.Store(new(slices.Clone(c.summary.Longest)))
	inOrder := make(chan *block, waitingBlocks(len(c.workers)))
	go c.deal(ctx, c.summary.Missing(soups), inOrder)
	for b := range inOrder {
		for done := false; !done && err == nil; {
			select {
			case <-b.done:
				done, err = true, c.addBlock(ctx, b)
			case <-c.seconds:
				err = c.tick()
			}
		}
		if err != nil {
			stop()
			<-b.done
		}
	}
	return cmp.Or(err, ctx.Err())
}

// deal cuts ranges into blocks, and starts each on the next idle worker. They may finish in any order.
func (c *collector) deal(ctx context.Context, ranges []Range, inOrder chan<- *block) {
	defer close(inOrder)
	idle := make(chan *worker, len(c.workers))
	for _, w := range c.workers {
		idle <- w
	}
	for _, rest := range ranges {
		for rest.First < rest.End && ctx.Err() == nil {
			w := <-idle
			// Towards the end they shrink, so that the threads finish together.
			n := max(min(w.blockSize, largestBlock, (rest.End-rest.First)/Index(2*len(c.workers))), 1)
			b := &block{Range: Range{rest.First, rest.First + n}, rivals: slices.Clone(*c.longest.Load()), done: make(chan struct{})}
			rest.First = b.End
			inOrder <- b
			go func() {
				began := time.Now()
				b.err = w.run(ctx, b)
				w.blockSize = n * Index(blockTime) / Index(max(time.Since(began), blockTime/4))
				close(b.done)
				idle <- w
			}()
		}
	}
}

func (c *collector) tick() error {
	if c.Progress != nil {
		c.Progress()
	}
	if c.Save == nil || time.Since(c.saved) < c.SaveEvery {
		return nil
	}
	c.saved = time.Now()
	return c.Save()
}

func (c *collector) addBlock(ctx context.Context, b *block) error {
	if err := cmp.Or(ctx.Err(), b.err); err != nil {
		return err
	}
	r, taken := &c.summary, c.taken()
	for n, soup := range b.soups {
		i := b.First + Index(n)
		if err := c.checkRoom(c.budget, taken); err != nil {
			return err
		}
		if err := c.tell(i, soup); err != nil {
			return err
		}
		c.addRange(Range{i, i + 1})
		for _, object := range soup.counts {
			isNew := c.objects.add(Object{Apgcode: object.apgcode, Count: object.n, Samples: []Index{i}})
			if isNew && c.Found != nil {
				c.Found(i, object.apgcode)
			}
		}
		if !soup.counted {
			c.addUnsettled(i, soup.reason)
			if c.GaveUp != nil {
				c.GaveUp(i, soup.reason)
			}
			if !c.KeepGoing && i+1 < c.last && mostly(int64(len(r.Unsettled)), r.Soups()) {
				return ErrUnruly
			}
		} else if soup.lifespan != unranked {
			r.Longest = longest(append(r.Longest, Lived{i, soup.lifespan}))
			c.longest.Store(new(slices.Clone(r.Longest)))
		}
	}
	return nil
}

// mostly reports whether some are more than half of all, and hardly by chance.
func mostly(some, all int64) bool {
	const fewest = 12
	return all >= fewest && float64(some) > float64(all)/2+math.Sqrt(float64(all))
}

func (c *collector) tell(i Index, soup outcome) error {
	if c.Each == nil {
		return nil
	} else if !soup.counted {
		return c.Each(i, nil)
	}
	objects := make(map[string]int64, len(soup.counts))
	for _, object := range soup.counts {
		objects[object.apgcode] = object.n
	}
	return c.Each(i, objects)
}
