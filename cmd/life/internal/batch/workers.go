package batch

import (
	"context"
	"math"
	"runtime"
	"slices"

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
	loaded    source.Loaded // its Document is kept only until the work is done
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
	t.loaded, t.warnings = loaded, loaded.Warnings
}

// A pool gives each task a goroutine and a Universe to itself, and keeps their order.
type pool struct {
	c       *files.Job
	work    func(*task)
	share   hashlife.Options
	idle    chan *hashlife.Universe
	next    *hashlife.Universe // taken from idle for the next task, or nil
	inOrder chan *task         // its capacity is how far the work may get ahead of a slow pattern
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
	p := &pool{c: c, work: work, share: share, idle: make(chan *hashlife.Universe, workers), inOrder: make(chan *task, mostAhead)}
	for range workers {
		p.addUniverse()
	}
	walk := source.Walk{Visit: func(found source.Found) { p.startAll(found, each) }}
	go func() {
		walk.Run(c.Ctx, c.Args)
		close(p.inOrder)
	}()
	for t := range p.inOrder {
		<-t.worked
		if c.Ctx.Err() == nil {
			c.ReportLoad(t.loaded.Note, t.warnings)
			report(t)
		}
		close(t.reported)
	}
	c.NotePassedOver(walk)
	return context.Cause(c.Ctx)
}

func (p *pool) addUniverse() {
	u, _ := files.NewUniverse(p.share) // the job's own Universe has shown that the options are sound
	p.idle <- u
}

// universe returns that of the next task, once there is one to spare.
func (p *pool) universe() *hashlife.Universe {
	if p.next == nil {
		p.next = <-p.idle
	}
	return p.next
}

// startAll starts a task for a source or, under --each, reads each of its patterns for one.
func (p *pool) startAll(found source.Found, each bool) {
	p.c.NoteIfTyped(found.Name)
	if !each || found.Err != nil {
		p.start(&task{source: found.Name, err: found.Err, placedErr: found.Err})
		return
	}
	index := 0
	for loaded, err := range p.c.Loader(nil).Each(p.c.Ctx, found.Name, p.universe) {
		t := &task{source: found.Name, index: index}
		t.take(loaded, err)
		if !p.start(t) {
			return
		}
		index++
	}
}

// start reports false, and starts nothing, once the job has been stopped.
func (p *pool) start(t *task) bool {
	u := p.universe()
	if p.c.Ctx.Err() != nil {
		return false
	}
	t.worked, t.reported, p.next = make(chan struct{}), make(chan struct{}), nil
	go p.run(t, u)
	p.inOrder <- t
	return true
}

func (p *pool) run(t *task, u *hashlife.Universe) {
	const longOutput = 8 << 10
	if t.loaded.Document == nil && t.err == nil {
		t.take(p.c.Loader(u).Load(p.c.Ctx, t.source))
	}
	p.work(t)
	t.loaded.Document = nil
	close(t.worked)
	if len(t.output) > longOutput {
		<-t.reported
	}
	if files.WorthKeeping(u, p.share) {
		p.idle <- u
		return
	}
	runtime.GC() // which feels no pressure from the pages of u
	p.addUniverse()
}
