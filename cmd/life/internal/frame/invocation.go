package frame

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/urfave/cli/v2"
)

// Invocation is one run of one command.
type Invocation struct {
	Settings
	Command  Command
	Args     []string // the arguments, as many as the synopsis allows
	Count    *big.Int // the argument that the synopsis calls COUNT, or else 0
	Expanded bool     // a wildcard stood for several of them, so that none is a DEST
	program  Program
	parsed   *cli.Context

	// Ctx ends on an interrupt, at --timeout, or when stdout can take no more.
	Ctx context.Context
	// SaveCtx ends on a second interrupt; it is for saving what Ctx cut short.
	SaveCtx context.Context

	// Stdout remembers a failed write and fails the command, so prints need no check.
	Stdout *resultWriter
	Stderr *messageWriter

	exitDelays atomic.Int32
	mutex      sync.Mutex
	cleanups   []func()
}

// sameInterrupt is how soon after an interrupt another counts as the same one: timeout(1)
// signals first its child and then the whole group.
const sameInterrupt = 100 * time.Millisecond

func newInvocation(p Program, interrupts <-chan os.Signal) *Invocation {
	saveCtx, abort := context.WithCancelCause(context.Background())
	ctx, stop := context.WithCancelCause(saveCtx)
	go func() {
		<-interrupts
		stop(ErrInterrupted)
		for first := time.Now(); time.Since(first) < sameInterrupt; {
			<-interrupts
		}
		abort(ErrInterrupted)
	}()
	return &Invocation{
		program: p,
		Ctx:     ctx,
		SaveCtx: saveCtx,
		Stdout:  &resultWriter{file: os.Stdout, stop: stop},
		Stderr:  &messageWriter{file: os.Stderr},
	}
}

// StopDelay is how long a command has to notice that it was told to stop.
const StopDelay = 400 * time.Millisecond

// supervise runs a command, and does not let one that is stuck, in a read from a
// terminal or in a long collection, delay the answer to an interrupt.
func (c *Invocation) supervise(run func(*Invocation) error) error {
	if c.timeout > 0 {
		var cancel context.CancelFunc
		c.Ctx, cancel = context.WithTimeoutCause(c.Ctx, c.timeout, fmt.Errorf("%w after %v", ErrTimedOut, c.timeout))
		defer cancel()
	}
	done := make(chan error, 1)
	go func() { done <- run(c) }()
	select {
	case err := <-done:
		return c.ExplainStop(err)
	case <-c.Ctx.Done():
	}
	for {
		lastRound := c.SaveCtx.Err() != nil
		select {
		case err := <-done:
			return c.ExplainStop(err)
		case <-time.After(StopDelay):
		}
		if lastRound || c.exitDelays.Load() == 0 {
			return context.Cause(c.Ctx)
		}
	}
}

// DelayExit makes the first interrupt wait for the command, until release is called.
func (c *Invocation) DelayExit() (release func()) {
	c.exitDelays.Add(1)
	return func() { c.exitDelays.Add(-1) }
}

// AtExit has cleanup called before the program exits, even if the command is stuck.
func (c *Invocation) AtExit(cleanup func()) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.cleanups = append(c.cleanups, cleanup)
}

func (c *Invocation) cleanUp() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, cleanup := range c.cleanups {
		cleanup()
	}
}

// ExplainStop replaces a bare "context canceled" by the reason for it.
func (c *Invocation) ExplainStop(err error) error {
	if c.Ctx.Err() != nil && (errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)) {
		return context.Cause(c.Ctx)
	}
	return err
}

// IsSet reports whether the user gave the flag.
func (c *Invocation) IsSet(flag string) bool { return c.parsed.IsSet(flag) }

// TypedFlags returns those of the named value flags that the user gave, as typed.
func (c *Invocation) TypedFlags(names ...string) []string {
	var words []string
	for _, name := range names {
		if values := c.parsed.StringSlice(name); values != nil {
			words = append(words, "--"+name, values[len(values)-1])
		}
	}
	return words
}

// Note tells the user something on the side, unless --quiet.
func (c *Invocation) Note(format string, args ...any) {
	if !c.Quiet {
		c.Stderr.Println("life: " + fmt.Sprintf(format, args...))
	}
}

// Warn tells the user that something was lost or guessed, even with --quiet.
func (c *Invocation) Warn(format string, args ...any) {
	c.Stderr.Println("life: warning: " + fmt.Sprintf(format, args...))
}
