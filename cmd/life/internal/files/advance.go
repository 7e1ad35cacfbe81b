package files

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

// Advance returns p after n more generations, showing progress on the way.
func (c *Job) Advance(p *hashlife.Pattern, n *big.Int) (*hashlife.Pattern, error) {
	return c.advanceWatched(p, n, func(*hashlife.Pattern) {})
}

// AdvanceDocument advances doc's pattern, and lets go of it meanwhile.
func (c *Job) AdvanceDocument(doc *formats.Document, n *big.Int) (err error) {
	doc.Pattern, err = c.Advance(TakePattern(doc), n)
	return err
}

// TakePattern removes doc's pattern, so that its nodes can be reused once a run
// has passed it.
func TakePattern(doc *formats.Document) *hashlife.Pattern {
	p := doc.Pattern
	doc.Pattern = nil
	return p
}

// advanceWatched shows watch the last generation reached, about once a second, and returns
// that with an error too. The engine runs on its own goroutine, so that stopping never has to wait for it.
func (c *Job) advanceWatched(p *hashlife.Pattern, n *big.Int, watch func(*hashlife.Pattern)) (*hashlife.Pattern, error) {
	var reached atomic.Pointer[hashlife.Pattern]
	reached.Store(p)
	from, began, noteCollecting := p.Generation(), time.Now(), c.collectionWatcher()
	done := make(chan error, 1)
	go func() {
		result, err := reached.Load().AdvanceInSlices(c.Ctx, n, reached.Store)
		if err == nil {
			reached.Store(result)
		}
		done <- err
	}()
	defer c.Progress(func() string { return advanceStatus(reached.Load(), from, n, time.Since(began)) })()
	for seconds := time.Tick(time.Second); ; {
		select {
		case err := <-done:
			noteCollecting()
			return reached.Load(), c.ExplainStop(err)
		case <-c.Ctx.Done():
			return reached.Load(), context.Cause(c.Ctx)
		case <-seconds:
			noteCollecting()
			watch(reached.Load())
		}
	}
}

// collectionWatcher returns a function that says, once, that more memory would make the work since now much faster.
func (c *Job) collectionWatcher() func() {
	const noticeable = 500 * time.Millisecond
	began, before, said := time.Now(), c.Universe.Stats().CollectTime, false
	return func() {
		stats, elapsed := c.Universe.Stats(), time.Since(began)
		if !said && elapsed >= noticeable && stats.CollectTime-before >= elapsed/2 {
			said = true
			c.Note("most of the time is going to collecting garbage to stay within %s; a larger --memory would be faster", units.Bytes(stats.Budget))
		}
	}
}

func advanceStatus(p *hashlife.Pattern, from, n *big.Int, elapsed time.Duration) string {
	rate := new(big.Int).Sub(p.Generation(), from)
	rate.Mul(rate, big.NewInt(int64(time.Second))).Quo(rate, big.NewInt(int64(elapsed)))
	return fmt.Sprintf("generation %s of %s, %s/s, %s, %v", units.Brief(p.Generation()), units.Brief(new(big.Int).Add(from, n)),
		units.Brief(rate), units.Bytes(p.Universe().Stats().Memory), elapsed.Truncate(time.Second))
}
