package workbench

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/life/life/hashlife"
)

// slowAfter is how long work may last before a view mentions it.
const slowAfter = 250 * time.Millisecond

func (b *Bench) post(call func()) {
	select {
	case b.Posted <- call:
	case <-b.ctx.Done():
	}
}

// Spawn runs work on a goroutine of its own and posts the call it returns, if any.
// A panic is carried to the loop, which can then put things in order on its way out.
func (b *Bench) Spawn(work func() (then func())) {
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				report := fmt.Sprintf("%v\n\n%s", cause, debug.Stack())
				b.post(func() { panic(report) })
			}
		}()
		if then := work(); then != nil {
			b.post(then)
		}
	}()
}

// A Job is work that can be abandoned without waiting for it. A nil Job has ended.
type Job struct {
	doing string // if it is a task

	cancel context.CancelFunc
	timer  *time.Timer
	slow   bool
}

// Start spawns work after a wait. The call that it returns is made unless the job was stopped first.
func (b *Bench) Start(wait time.Duration, work func(context.Context) (then func())) *Job {
	ctx, cancel := context.WithCancel(b.ctx)
	j := &Job{cancel: cancel}
	j.timer = time.AfterFunc(wait+slowAfter, func() { b.post(func() { j.slow = true }) })
	b.Spawn(func() func() {
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return nil
		}
		then := work(ctx)
		return func() {
			if ctx.Err() == nil {
				j.Stop()
				then()
			}
		}
	})
	return j
}

// Stop abandons the job. Its work may take a while to notice.
func (j *Job) Stop() {
	if j != nil {
		j.cancel()
		j.timer.Stop()
	}
}

// Slow reports whether there is a job, and it has lasted long enough to notice.
func (j *Job) Slow() bool { return j != nil && j.slow }

// perform starts a task: a job that later input depends on, such as an edit. Input queues until
// it is done, so that typing ahead does what typing slowly would. Its work returns the call that
// applies its result. If it fails or is cancelled, nothing changes.
func (b *Bench) perform(doing string, work func(context.Context) (apply func(), err error)) {
	b.Task = b.Start(0, func(ctx context.Context) func() {
		apply, err := work(ctx)
		return func() {
			b.Task = nil
			switch {
			case err == nil:
				apply()
			case b.madeRoomAfter(err):
				b.perform(doing, work)
			default:
				b.fail(noAdvice, err.Error())
			}
		}
	})
	b.Task.doing = doing
}

// Finish gives the task under way, and those that next starts after each, a
// moment to end, so that the last strokes before an interrupt are not lost.
func (b *Bench) Finish(next func()) {
	for limit := time.After(slowAfter); b.Task != nil; next() {
		select {
		case call := <-b.Posted:
			call()
		case <-limit:
			return
		}
	}
}

// CancelTask abandons the task under way.
func (b *Bench) CancelTask() {
	b.Task.Stop()
	b.Task = nil
	b.say(noAdvice, "Cancelled.")
}

// madeRoomAfter lets go of kept patterns if err is a lack of memory, and
// reports whether that makes another try worthwhile.
func (b *Bench) madeRoomAfter(err error) bool {
	_, full := errors.AsType[*hashlife.MemoryError](err)
	return full && (b.Clock.timeline.forget() || b.history.dropSaved())
}
