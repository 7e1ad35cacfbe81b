package explorer

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/life/life/hashlife"
)

// patience is how long work may last before the screen mentions it.
const patience = 250 * time.Millisecond

// post has the loop make a call.
func (a *app) post(call func()) {
	select {
	case a.posted <- call:
	case <-a.ctx.Done():
	}
}

// spawn runs work on a goroutine of its own and posts the call it returns, if any.
// A panic is carried to the loop, which restores the terminal on its way out.
func (a *app) spawn(work func() (then func())) {
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				report := fmt.Sprintf("%v\n\n%s", cause, debug.Stack())
				a.post(func() { panic(report) })
			}
		}()
		if then := work(); then != nil {
			a.post(then)
		}
	}()
}

// A job is work on another goroutine that can be abandoned without waiting for it.
type job struct {
	ctx    context.Context
	cancel context.CancelFunc
	timer  *time.Timer
	slow   bool // it has outlasted our patience
}

// newJob returns a job whose work begins after a wait.
func (a *app) newJob(wait time.Duration) *job {
	j := &job{}
	j.ctx, j.cancel = context.WithCancel(a.ctx)
	j.timer = time.AfterFunc(wait+patience, func() { a.post(func() { j.slow = true }) })
	return j
}

func (j *job) end() {
	j.cancel()
	j.timer.Stop()
}

func (j *job) ended() bool { return j.ctx.Err() != nil }

// sleep waits for d, or until the job ends.
func (j *job) sleep(d time.Duration) {
	if d <= 0 {
		return
	}
	select {
	case <-time.After(d):
	case <-j.ctx.Done():
	}
}

// A task is a job that later input depends on, such as an edit. Input queues
// until it is done, so that typing ahead does what typing slowly would.
type task struct {
	*job
	doing string
}

// taskWork computes away from the loop, and returns the call that applies its result.
type taskWork func(ctx context.Context) (apply func(), err error)

// perform starts a task. If it fails or is cancelled, nothing changes.
func (a *app) perform(doing string, work taskWork) {
	t := &task{a.newJob(0), doing}
	a.task = t
	a.spawn(func() func() {
		apply, err := work(t.ctx)
		return func() {
			if t.ended() {
				return
			}
			t.end()
			a.task = nil
			switch {
			case err == nil:
				apply()
			case a.madeRoomAfter(err):
				a.perform(doing, work)
			default:
				a.fail(err)
			}
			a.replayBacklog()
		}
	})
}

func (a *app) cancelTask() {
	a.task.end()
	a.task, a.input.backlog = nil, nil
	a.say("Cancelled.")
}

// madeRoomAfter lets go of kept patterns if err is a lack of memory, and
// reports whether that makes another try worthwhile.
func (a *app) madeRoomAfter(err error) bool {
	var full *hashlife.MemoryError
	return errors.As(err, &full) && (a.clock.timeline.forget() || a.history.shed())
}
