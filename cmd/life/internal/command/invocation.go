package command

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync/atomic"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/life/life/hashlife"
)

// invocation is one run of one command.
type invocation struct {
	settings
	command  string
	args     []string // the arguments, as many as the synopsis allows
	expanded bool     // a wildcard stood for several of them, so that none is a DEST
	parsed   *cli.Context

	// ctx ends on an interrupt, at --timeout, or when stdout can take no more.
	ctx context.Context
	// lastChance ends on a second interrupt; it is for saving what ctx cut short.
	lastChance context.Context
	// writing counts the files being replaced, which an exit would leave half done.
	writing atomic.Int32

	// stdout remembers a failed write and fails the command, so prints need no check.
	stdout *resultWriter
	stderr *messageWriter

	sharedUniverse *hashlife.Universe
	stdinRead      bool
	willCrop       bool // so a source may be larger than the grid of --rule

	// targets are the files that the command is going to write. A source that is one of them must lose nothing.
	targets []target
	locks   fileLocks
}

// echo is how soon after an interrupt another counts as the same one: timeout(1)
// signals first its child and then the whole group.
const echo = 100 * time.Millisecond

func newInvocation(interrupts <-chan os.Signal) *invocation {
	lastChance, abort := context.WithCancelCause(context.Background())
	ctx, stop := context.WithCancelCause(lastChance)
	go func() {
		<-interrupts
		stop(errInterrupted)
		for first := time.Now(); time.Since(first) < echo; {
			<-interrupts
		}
		abort(errInterrupted)
	}()
	return &invocation{
		ctx:        ctx,
		lastChance: lastChance,
		stdout:     &resultWriter{file: os.Stdout, stop: stop},
		stderr:     &messageWriter{file: os.Stderr},
	}
}

// grace is how long a command has to notice that it was told to stop.
const grace = 400 * time.Millisecond

// supervise runs a command, and does not let one that is stuck, in a read from a
// terminal or in a long collection, delay the answer to an interrupt.
func (c *invocation) supervise(run func(*invocation) error) error {
	if c.timeout > 0 {
		var cancel context.CancelFunc
		c.ctx, cancel = context.WithTimeoutCause(c.ctx, c.timeout, fmt.Errorf("%w after %v", errTimedOut, c.timeout))
		defer cancel()
	}
	done := make(chan error, 1)
	go func() {
		if err := c.findRule(); err != nil {
			done <- err
			return
		}
		done <- run(c)
	}()
	select {
	case err := <-done:
		return c.explainStop(err)
	case <-c.ctx.Done():
	}
	for {
		lastRound := c.lastChance.Err() != nil
		select {
		case err := <-done:
			return c.explainStop(err)
		case <-time.After(grace):
		}
		if lastRound || c.writing.Load() == 0 {
			return context.Cause(c.ctx)
		}
	}
}

// explainStop replaces a bare "context canceled" by the reason for it.
func (c *invocation) explainStop(err error) error {
	if c.ctx.Err() != nil && (errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)) {
		return context.Cause(c.ctx)
	}
	return err
}

// isSet reports whether the user gave the flag.
func (c *invocation) isSet(flag string) bool {
	return c.parsed.IsSet(flag)
}

// typedFlags returns those of the named value flags that the user gave, as typed.
func (c *invocation) typedFlags(names ...string) []string {
	var words []string
	for _, name := range names {
		if c.isSet(name) {
			words = append(words, "--"+name, c.parsed.String(name))
		}
	}
	return words
}

// note tells the user something on the side, unless --quiet.
func (c *invocation) note(format string, args ...any) {
	if !c.quiet {
		c.stderr.println("life: " + fmt.Sprintf(format, args...))
	}
}

// warn tells the user that something was lost or guessed, even with --quiet.
func (c *invocation) warn(format string, args ...any) {
	c.stderr.println("life: warning: " + fmt.Sprintf(format, args...))
}
