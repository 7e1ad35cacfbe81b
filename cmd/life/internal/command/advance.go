package command

import (
	"context"
	"fmt"
	"math/big"
	"sync/atomic"
	"time"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
)

// advance returns p after n more generations, showing progress on the way.
func (c *invocation) advance(p *hashlife.Pattern, n *big.Int) (*hashlife.Pattern, error) {
	run := c.startAdvance(p, n)
	if err := run.wait(nil); err != nil {
		return nil, err
	}
	return run.reached.Load(), nil
}

// advanceDocument advances doc's pattern, and lets go of it meanwhile.
func (c *invocation) advanceDocument(doc *formats.Document, n *big.Int) (err error) {
	doc.Pattern, err = c.advance(takePattern(doc), n)
	return err
}

// takePattern removes doc's pattern, so that its nodes can be reused once a run
// has passed it.
func takePattern(doc *formats.Document) *hashlife.Pattern {
	p := doc.Pattern
	doc.Pattern = nil
	return p
}

// advanceRun is an advance under way on its own goroutine, so that stopping never
// has to wait for the engine.
type advanceRun struct {
	c       *invocation
	from, n *big.Int
	began   time.Time
	before  hashlife.Stats
	reached atomic.Pointer[hashlife.Pattern] // the end of the last whole slice
	done    chan error
	warned  bool
}

func (c *invocation) startAdvance(p *hashlife.Pattern, n *big.Int) *advanceRun {
	run := &advanceRun{c: c, from: p.Generation(), n: n, began: time.Now(), before: p.Universe().Stats(), done: make(chan error, 1)}
	run.reached.Store(p)
	go func() {
		result, err := run.reached.Load().AdvanceInSlices(c.ctx, n, run.reached.Store)
		if err == nil {
			run.reached.Store(result)
		}
		run.done <- err
	}()
	return run
}

// wait returns when the run ends or is told to stop. Until then it calls
// meanwhile, if that is not nil, about once a second.
func (r *advanceRun) wait(meanwhile func()) error {
	defer r.c.progress(r.status)()
	second := time.NewTicker(time.Second)
	defer second.Stop()
	for {
		select {
		case err := <-r.done:
			r.noteCollecting()
			return r.c.explainStop(err)
		case <-r.c.ctx.Done():
			return context.Cause(r.c.ctx)
		case <-second.C:
			r.noteCollecting()
			if meanwhile != nil {
				meanwhile()
			}
		}
	}
}

// noteCollecting says, once, that more memory would make the run much faster.
func (r *advanceRun) noteCollecting() {
	const noticeable = 500 * time.Millisecond
	stats, elapsed := r.reached.Load().Universe().Stats(), time.Since(r.began)
	if r.warned || elapsed < noticeable || stats.CollectTime-r.before.CollectTime < elapsed/2 {
		return
	}
	r.warned = true
	r.c.note("most of the time is going to collecting garbage to stay within %s; a larger --memory would be faster", units.Bytes(stats.Budget))
}

func (r *advanceRun) status() string {
	p, elapsed := r.reached.Load(), time.Since(r.began)
	done := new(big.Int).Sub(p.Generation(), r.from)
	rate := new(big.Int).Mul(done, big.NewInt(int64(time.Second)))
	rate.Quo(rate, big.NewInt(int64(elapsed)))
	return fmt.Sprintf("generation %s of %s, %s/s, %s, %v", units.Brief(p.Generation()), units.Brief(new(big.Int).Add(r.from, r.n)),
		units.Brief(rate), units.Bytes(p.Universe().Stats().Memory), elapsed.Truncate(time.Second))
}
