package control

import (
	"context"
	"time"
)

// Run is the loop. It sleeps until something happens: with nothing running, no timer is set.
// It returns nil after the verb "quit", and otherwise the error of Stop or of ctx.
func (c *Controller) Run(ctx context.Context) error {
	defer close(c.ended)
	var nextFrame time.Time
	var frameDue <-chan time.Time
	canDraw := func() bool { return c.traits.CanDraw == nil || c.traits.CanDraw() }
	for !c.stopped {
		c.Bench.Clock.Tick(c.frontend.HoldsTime())
		if c.Stale && frameDue == nil && canDraw() {
			frameDue = time.After(time.Until(nextFrame))
		}
		select {
		case <-ctx.Done():
			c.Stop(ctx.Err())
		case call := <-c.calls:
			call()
		case call := <-c.Bench.Posted:
			call()
			c.replayBacklog()
			c.Stale = true
		case <-frameDue:
			frameDue, nextFrame = nil, time.Now().Add(time.Second/time.Duration(c.traits.FrameRate))
			if canDraw() {
				c.follow()
				c.Stale = c.gliding
				c.frontend.Draw()
			}
		}
	}
	if !c.quitting {
		c.Bench.Finish(c.replayBacklog)
	}
	return c.err
}

// Stop ends the loop, without the user having given up any drawings.
func (c *Controller) Stop(err error) { c.stopped, c.err = true, err }

// End abandons all work, and rescues unsaved drawings unless the user has quit. It is to be deferred, so that a panic does so too.
func (c *Controller) End() { c.Bench.End(c.quitting) }

// Call has the loop make a call, unless it has ended. It is the one method for other goroutines.
func (c *Controller) Call(call func()) {
	select {
	case c.calls <- call:
	case <-c.ended:
	}
}

// Queue handles input now, or after the task that is under way and the input before it.
func (c *Controller) Queue(input func()) {
	c.backlog = append(c.backlog, input)
	c.replayBacklog()
}

// Queued returns how much input waits.
func (c *Controller) Queued() int { return len(c.backlog) }

func (c *Controller) replayBacklog() {
	for c.Bench.Task == nil && !c.quitting && len(c.backlog) > 0 {
		next := c.backlog[0]
		c.backlog = c.backlog[1:]
		next()
	}
}

// CancelTask abandons the task that is under way, and the input that was waiting for it.
func (c *Controller) CancelTask() {
	c.Bench.CancelTask()
	c.backlog, c.Stale = nil, true
}
