package command

import (
	"cmp"
	"context"
	"io"
	"iter"
	"runtime"
	"slices"
	"sync"

	"github.com/dustin/go-humanize"

	"github.com/life/life/cmd/life/internal/source"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
)

// A task is one pattern of a batch, on its way from being read to being reported.
type task struct {
	source    string
	index     int
	doc       *formats.Document // until the work is done
	note      string
	warnings  []formats.Warning
	err       error
	complaint error // err, saying which pattern it is about
	output    []byte

	worked, reported chan struct{}
}

func (t *task) take(loaded source.Loaded, err error) {
	if err != nil {
		t.err, t.complaint = err, explainMistakenSource(err, t.source)
		return
	}
	t.doc, t.note, t.warnings = loaded.Document, loaded.Note, loaded.Warnings
}

// A taskQueue hands out the patterns of the arguments, and keeps their order.
type taskQueue struct {
	c       *invocation
	each    bool
	inOrder chan *task // its capacity is how far workers may get ahead of a slow pattern

	mutex      sync.Mutex
	nextSource func() (source.Found, bool)
	series     *source.Series
	seriesName string
	seriesRead int
}

// eachPattern calls work for each pattern of the arguments, on all cores, and
// report for each in order. The memory that it takes does not grow with their number.
func (c *invocation) eachPattern(each bool, work, report func(*task)) error {
	const mostAhead = 1024
	if slices.Contains(c.args, "") {
		return usagef("SOURCE is empty")
	}
	share, workers, err := c.shareOut(each)
	if err != nil {
		return err
	}
	q := &taskQueue{c: c, each: each, inOrder: make(chan *task, mostAhead)}
	nextSource, stop := iter.Pull(source.Walk(c.args, ""))
	q.nextSource = nextSource
	var running sync.WaitGroup
	for range workers {
		running.Go(func() { q.serve(share, work) })
	}
	go func() {
		running.Wait()
		stop()
		close(q.inOrder)
	}()
	for t := range q.inOrder {
		if <-t.worked; c.ctx.Err() == nil {
			if t.note != "" {
				c.note("%s", t.note)
			}
			c.warnOf(t.warnings)
			report(t)
		}
		close(t.reported)
	}
	return context.Cause(c.ctx)
}

// shareOut divides the memory and the threads, since one Universe advances one pattern at a time.
func (c *invocation) shareOut(each bool) (share hashlife.Options, workers int, err error) {
	const leastShare = 64 * humanize.MiByte
	whole, err := c.universe()
	if err != nil {
		return share, 0, err
	}
	budget, threads := whole.Stats().Budget, cmp.Or(c.threads, runtime.GOMAXPROCS(0))
	workers = int(min(int64(threads), max(budget/leastShare, 1)))
	if !each && !slices.ContainsFunc(c.args, source.IsFolder) {
		workers = min(workers, len(c.args))
	}
	return hashlife.Options{Memory: budget / int64(workers), Threads: threads / workers}, workers, nil
}

// serve is one worker. What it remembers of one pattern seldom helps with the next,
// so it starts afresh long before its budget is full.
func (q *taskQueue) serve(share hashlife.Options, work func(*task)) {
	const mostKept, longOutput = 8 * humanize.MiByte, 8 << 10
	var u *hashlife.Universe
	for q.c.ctx.Err() == nil {
		if u != nil && u.Stats().Memory > min(mostKept, share.Memory/2) {
			u = nil
			runtime.GC() // which feels no pressure from a Universe's pages
		}
		if u == nil {
			u, _ = newUniverse(share) // as shareOut has seen, the options are sound
		}
		t := q.next(u)
		if t == nil {
			return
		}
		if t.doc == nil && t.err == nil {
			t.take(q.c.loader(u).Load(q.c.ctx, t.source))
		}
		work(t)
		t.doc = nil
		if close(t.worked); len(t.output) > longOutput {
			<-t.reported
		}
	}
}

// next returns a task, or nil after the last. A pattern that shares its source with
// others has been read into u.
func (q *taskQueue) next(u *hashlife.Universe) *task {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	t := &task{worked: make(chan struct{}), reported: make(chan struct{})}
	for !q.fromSeries(t, u) {
		found, more := q.nextSource()
		if !more {
			return nil
		}
		t.source, q.seriesName, q.seriesRead = found.Name, found.Name, 0
		if q.c.noteIfTyped(found.Name); q.each && found.Err == nil {
			q.series, found.Err = q.c.loader(u).OpenSeries(q.c.ctx, found.Name)
		}
		if t.err, t.complaint = found.Err, found.Err; q.series == nil {
			break
		}
	}
	q.inOrder <- t
	return t
}

func (q *taskQueue) fromSeries(t *task, u *hashlife.Universe) bool {
	if q.series == nil {
		return false
	}
	loaded, err := q.series.Next(u)
	if err == io.EOF {
		q.series = nil
		return false
	}
	t.source, t.index = q.seriesName, q.seriesRead
	q.seriesRead++
	t.take(loaded, err)
	return true
}
