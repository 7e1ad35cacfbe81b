package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// Options tune [Result.Run]. The zero value is ready to use. The functions are called on the
// caller's goroutine, and an error from one ends the run.
type Options struct {
	// Engine gives the threads, the kernel, and the memory for all threads together. Little
	// memory means fewer threads; a soup that does not fit in it is unsettled.
	Engine hashlife.Options
	// KeepGoing goes on where the run would end with [ErrUnruly].
	KeepGoing bool

	// Each, if set, is told of every soup in order: its objects by apgcode, in a map that it may
	// keep, or nil if it could not be counted. If it fails, that soup is not added.
	Each func(soup Index, objects map[string]int64) error
	// Found, if set, is told of each apgcode that is new to the Result.
	Found func(soup Index, apgcode string)
	// Progress, if set, is called about once a second. The Result is then up to date, but for Longest.
	Progress func()
	// Save, if set, is called after that each time SaveEvery has passed. The Result is then whole.
	Save      func() error
	SaveEvery time.Duration
}

// ErrUnruly ends a run once clearly more than half of the Result's soups are unsettled.
var ErrUnruly = errors.New("most soups explode or never settle")

const (
	// Soups go to the threads in blocks, each of about blockTime.
	largestBlock = 512
	blockTime    = 40 * time.Millisecond
	// blocksAhead is how far each thread may get beyond a soup that takes long.
	blocksAhead = 32
)

// A block is consecutive soups, and once done is closed what they left.
type block struct {
	Range
	soups  []outcome
	counts []count
	err    error
	done   chan struct{}
}

// add counts objects of the soup whose counts begin at from, each apgcode in one place.
func (b *block) add(from int, apgcode string, n int64) {
	if i := slices.IndexFunc(b.counts[from:], func(c count) bool { return c.apgcode == apgcode }); i >= 0 {
		b.counts[from+i].n += n
	} else {
		b.counts = append(b.counts, count{apgcode, n})
	}
}

type outcome struct {
	from, to int // in the block's counts
	counted  bool
	// lifespan is -1 if the soup grows for ever. Unless exact, it is only a bound from above.
	lifespan int64
	exact    bool
}

type count struct {
	apgcode string
	n       int64
}

// Run adds to r those soups of a range that it lacks. The rule's family must be [rule.TwoState].
// After an error, r is a true result for the soups in its Ranges, from which another Run can go on;
// only if the error is that a lifespan could not be worked out may Longest lack some.
func (r *Result) Run(ctx context.Context, soups Range, o Options) error {
	if soups.First < 0 || soups.End < soups.First || soups.End > MaxIndex {
		return fmt.Errorf("soups are numbered from 0 to %d", MaxIndex-1)
	} else if r.Rule.Family() != rule.TwoState {
		return fmt.Errorf("a search needs a plain rule of two states, which %v is not", r.Rule)
	} else if err := r.Symmetry.check(r.Rule); err != nil {
		return err
	}
	workers, err := newWorkers(*r, o.Engine)
	if err != nil {
		return err
	}
	var running sync.WaitGroup
	defer running.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()

	// Blocks are worked in any order, and added in theirs.
	todo, inOrder, missing := make(chan *block), make(chan *block, blocksAhead*len(workers)), r.Missing(soups)
	var size atomic.Int64
	running.Go(func() { deal(ctx, missing, &size, len(workers), inOrder, todo) })
	for _, w := range workers {
		running.Go(func() {
			for b := range todo {
				began := time.Now()
				b.err = w.run(ctx, b)
				close(b.done)
				size.Store(int64(b.End-b.First) * int64(blockTime) / int64(max(time.Since(began), blockTime/4)))
			}
		})
	}
	c := collector{tally: newTally(r), Options: o, lifespan: workers[0].twin().lifespan, last: soups.End, saved: time.Now()}
	err = c.collect(ctx, inOrder)
	stop()
	return cmp.Or(c.update(), err)
}

// deal cuts ranges into blocks, and sends each down all the channels.
func deal(ctx context.Context, ranges []Range, size *atomic.Int64, threads int, to ...chan<- *block) {
	for _, channel := range to {
		defer close(channel)
	}
	for _, rest := range ranges {
		for rest.First < rest.End {
			// Towards the end they shrink, so that the threads finish together.
			n := max(min(Index(size.Load()), largestBlock, (rest.End-rest.First)/Index(2*threads)), 1)
			b := &block{Range: Range{rest.First, rest.First + n}, done: make(chan struct{})}
			for _, channel := range to {
				select {
				case channel <- b:
				case <-ctx.Done():
					return
				}
			}
			rest.First = b.End
		}
	}
}

// A collector adds blocks to a result.
type collector struct {
	*tally
	Options
	last  Index
	saved time.Time
	// hopefuls may be among the longest-lived. Working out a lifespan takes several
	// runs of the soup, and most are overtaken before anyone asks.
	hopefuls []Lived
	lifespan func(Index) (int64, error)
}

func (c *collector) collect(ctx context.Context, blocks <-chan *block) error {
	second := time.NewTicker(time.Second)
	defer second.Stop()
	for b := range blocks {
		for waiting := true; waiting; {
			var err error
			select {
			case <-b.done:
				if waiting, err = false, b.err; err == nil {
					err = c.addBlock(b)
				}
			case <-second.C:
				err = c.tick()
			case <-ctx.Done():
				err = ctx.Err()
			}
			if err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

func (c *collector) tick() error {
	const mostHopefuls = 1 << 16
	due := c.Save != nil && time.Since(c.saved) >= c.SaveEvery
	if due || len(c.hopefuls) > mostHopefuls {
		if err := c.update(); err != nil {
			return err
		}
	}
	if c.tidy(); c.Progress != nil {
		c.Progress()
	}
	if !due {
		return nil
	}
	c.saved = time.Now()
	return c.Save()
}

func (c *collector) addBlock(b *block) error {
	c.Ranges = append(c.Ranges, Range{b.First, b.First})
	for n, soup := range b.soups {
		i, counts := b.First+Index(n), b.counts[soup.from:soup.to]
		if err := c.tell(i, counts, soup.counted); err != nil {
			c.Ranges = slices.DeleteFunc(c.Ranges, func(r Range) bool { return r.First == r.End })
			return err
		}
		c.Ranges[len(c.Ranges)-1].End++
		for _, object := range counts {
			if c.add(object.apgcode, object.n, i).Count == object.n && c.Found != nil {
				c.Found(i, object.apgcode)
			}
		}
		switch lived := (Lived{i, soup.lifespan}); {
		case !soup.counted:
			if c.Unsettled = append(c.Unsettled, i); !c.KeepGoing && i+1 < c.last && mostly(int64(len(c.Unsettled)), c.Soups()) {
				return ErrUnruly
			}
		case soup.lifespan < 0 || !c.ranks(lived):
		case soup.exact:
			c.Longest = append(c.Longest, lived)
			c.rank()
		default:
			c.hopefuls = append(c.hopefuls, lived)
		}
	}
	return nil
}

// mostly reports whether some are more than half of all, and hardly by chance.
func mostly(some, all int64) bool {
	const fewest = 12
	return all >= fewest && float64(some) > float64(all)/2+math.Sqrt(float64(all))
}

func (c *collector) tell(i Index, counts []count, counted bool) error {
	if c.Each == nil {
		return nil
	} else if !counted {
		return c.Each(i, nil)
	}
	objects := make(map[string]int64, len(counts))
	for _, object := range counts {
		objects[object.apgcode] = object.n
	}
	return c.Each(i, objects)
}

// update makes the result whole.
func (c *collector) update() error {
	defer c.tidy()
	slices.SortFunc(c.hopefuls, longerFirst)
	var failure error
	for _, bound := range c.hopefuls {
		if !c.ranks(bound) {
			break
		}
		if lifespan, err := c.lifespan(bound.Soup); err != nil {
			failure = err
		} else {
			c.Longest = append(c.Longest, Lived{bound.Soup, lifespan})
			c.rank()
		}
	}
	c.hopefuls = c.hopefuls[:0]
	return failure
}
