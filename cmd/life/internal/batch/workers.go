package batch

import (
	"context"
	"iter"
	"math"
	"runtime"
	"slices"
	"sync"

	"github.com/life/life/cmd/life/internal/files"
	"github.com/life/life/cmd/life/internal/frame"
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
	placedErr error // err, saying which pattern it is about
	output    []byte

	worked, reported chan struct{}
}

func (t *task) take(loaded source.Loaded, err error) {
	if err != nil {
		t.err, t.placedErr = err, files.ExplainMistakenSource(err, t.source)
		return
	}
	t.doc, t.note, t.warnings = loaded.Document, loaded.Note, loaded.Warnings
}

// A taskQueue hands out the patterns of the arguments, and keeps their order.
type taskQueue struct {
	c       *files.Job
	walk    source.Walk
	inOrder chan *task // its capacity is how far workers may get ahead of a slow pattern

	mutex    sync.Mutex
	pull     func() (*task, bool)
	universe *hashlife.Universe // of the worker that is pulling
}

// eachPattern calls work for each pattern of the arguments, on all cores, and
// report for each in order. The memory that it takes does not grow with their number.
func eachPattern(c *files.Job, each bool, work, report func(*task)) error {
	const mostAhead = 1024
	if slices.Contains(c.Args, "") {
		return frame.Usagef("SOURCE is empty")
	}
	most := len(c.Args)
	if each || slices.ContainsFunc(c.Args, source.IsFolder) {
		most = math.MaxInt
	}
	share, workers := c.WorkerShare(most)
	q := &taskQueue{c: c, inOrder: make(chan *task, mostAhead)}
	var stop func()
	q.pull, stop = iter.Pull(q.tasks(each))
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
		<-t.worked
		if c.Ctx.Err() == nil {
			c.ReportLoad(t.note, t.warnings)
			report(t)
		}
		close(t.reported)
	}
	c.NotePassedOver(q.walk)
	return context.Cause(c.Ctx)
}

// serve is one worker.
func (q *taskQueue) serve(share hashlife.Options, work func(*task)) {
	const longOutput = 8 << 10
	var u *hashlife.Universe
	for q.c.Ctx.Err() == nil {
		if u != nil && !files.WorthKeeping(u, share) {
			u = nil
			runtime.GC() // which feels no pressure from a Universe's pages
		}
		if u == nil {
			u, _ = files.NewUniverse(share) // the job's own Universe has shown that the options are sound
		}
		t := q.next(u)
		if t == nil {
			return
		}
		if t.doc == nil && t.err == nil {
			t.take(q.c.Loader(u).Load(q.c.Ctx, t.source))
		}
		work(t)
		t.doc = nil
		close(t.worked)
		if len(t.output) > longOutput {
			<-t.reported
		}
	}
}

// next returns a task, or nil after the last. Under --each, its pattern has been read into u.
func (q *taskQueue) next(u *hashlife.Universe) *task {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.universe = u
	t, more := q.pull()
	q.universe = nil // so that the worker can let go of it
	if more {
		t.worked, t.reported = make(chan struct{}), make(chan struct{})
		q.inOrder <- t
	}
	return t
}

func (q *taskQueue) tasks(each bool) iter.Seq[*task] {
	return func(yield func(*task) bool) {
		for found := range q.walk.All(q.c.Args) {
			q.c.NoteIfTyped(found.Name)
			if !each || found.Err != nil {
				if !yield(&task{source: found.Name, err: found.Err, placedErr: found.Err}) {
					return
				}
				continue
			}
			index := 0
			for loaded, err := range q.c.Loader(nil).Each(q.c.Ctx, found.Name, func() *hashlife.Universe { return q.universe }) {
				t := &task{source: found.Name, index: index}
				t.take(loaded, err)
				if !yield(t) {
					return
				}
				index++
			}
		}
	}
}
