// Package files is how commands read, advance and write patterns. It holds the policy on
// files: what is never overwritten, what is locked, and when a checkpoint is saved.
package files

import (
	"fmt"
	"os"

	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// A Job is an invocation of a command that works on patterns.
type Job struct {
	*frame.Invocation
	Universe *hashlife.Universe
	Rule     *rule.Rule  // of --rule; nil without that, or if only a source can find it
	Dest     Destination // of a command that writes a pattern
	WillCrop bool        // so a source may be larger than the grid of --rule

	stdinRead  bool
	checkpoint Destination              // like Dest, it must lose nothing if it is a source
	locked     map[string]bool          // by FileIdentity
	slips      map[formats.Warning]bool // of rule files, once they have been shown
}

// With adapts a function that works on patterns to the frame.
func With(run func(*Job) error) func(*frame.Invocation) error {
	return func(in *frame.Invocation) (err error) {
		c := &Job{Invocation: in, locked: map[string]bool{}, slips: map[formats.Warning]bool{}}
		if err := c.findRule(); err != nil {
			return err
		}
		if c.Universe, err = NewUniverse(hashlife.Options{Memory: c.Memory, Threads: c.Threads}); err != nil {
			return err
		}
		limitHeap(c.Universe.Stats().Budget)
		// Before the work, so that a slip of the keyboard does not cost the result.
		if c.Command.Shared&frame.Writes != 0 {
			if err := c.SetDestination(c.Output); err != nil {
				return err
			}
		}
		return run(c)
	}
}

// NewUniverse adds to options what the environment asks for.
func NewUniverse(options hashlife.Options) (_ *hashlife.Universe, err error) {
	if name := os.Getenv("LIFE_KERNEL"); name != "" {
		if options.Kernel, err = hashlife.ParseKernel(name); err != nil {
			return nil, fmt.Errorf("LIFE_KERNEL: %w", err)
		}
	}
	if name := os.Getenv("LIFE_STEPPER"); name != "" {
		if options.Stepper, err = hashlife.ParseStepper(name); err != nil {
			return nil, fmt.Errorf("LIFE_STEPPER: %w", err)
		}
	}
	return hashlife.New(options)
}
