// Package batch runs a command on each of many patterns, on all cores, and prints the results in order.
package batch

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/life/life/cmd/life/internal/files"
	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/cmd/life/internal/source"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats"
)

// About is the paragraph on batches for a command's help.
const About = `With several sources, a folder, or --each, it uses all cores, goes on past a
failure, and exits with 1 if there was any. --json then prints a line for
each pattern, in order, with its source, index and error.`

// Options are the flags of a command that takes many patterns.
type Options struct {
	each, brief bool
	timeoutEach time.Duration
}

// Flags declares them. brief says what --brief prints.
func (o *Options) Flags(brief string) []frame.Flag {
	return []frame.Flag{
		frame.SwitchFlag(&o.each, "each", "read every pattern of each SOURCE, such as a forum post or a stream of RLEs"),
		frame.SwitchFlag(&o.brief, "brief", "print one line for each pattern: its "+brief+", then its source"),
		frame.ValueFlag(&o.timeoutEach, units.ParseDuration, "timeout-each", "", "fail a pattern that takes longer than `DURATION`, and go on to the next"),
	}
}

// An Input is one pattern to work on.
type Input struct {
	*formats.Document
	Ctx      context.Context
	Progress func(status func() string) (stop func())
}

// A Result is printed as JSON, as lines of text, or as a few words. It keeps no pattern.
type Result interface {
	frame.Result
	Brief() string
}

// A workFunc may be called from many goroutines.
type workFunc func(Input) (Result, error)

// Runner returns the function of a command that prints the result of work for each pattern of its arguments.
func (o *Options) Runner(work workFunc) func(*frame.Invocation) error {
	return files.With(func(c *files.Job) error { return o.run(c, work) })
}

func (o *Options) run(c *files.Job, work workFunc) error {
	if o.brief && c.JSON {
		return frame.Usagef("give either --brief or --json, not both")
	}
	if o.each || o.brief || len(c.Args) > 1 || source.IsFolder(c.Args[0]) {
		return o.runAll(c, work)
	}
	loaded, err := c.Load(c.Args[0])
	if err != nil {
		return err
	}
	result, err := o.withTimeout(work, Input{loaded.Document, c.Ctx, c.Progress})
	if err != nil {
		return err
	}
	return c.PrintResult(result)
}

func (o *Options) withTimeout(work workFunc, q Input) (Result, error) {
	if o.timeoutEach == 0 {
		return work(q)
	}
	ctx, cancel := context.WithTimeoutCause(q.Ctx, o.timeoutEach, fmt.Errorf("no answer within %v", o.timeoutEach))
	defer cancel()
	result, err := work(Input{q.Document, ctx, q.Progress})
	if errors.Is(err, context.DeadlineExceeded) { // any other error has more to say, such as how far the work got
		err = context.Cause(ctx)
	}
	return result, err
}

func (o *Options) runAll(c *files.Job, work workFunc) error {
	var total, failed atomic.Int64
	var misread error
	silent := func(func() string) func() { return func() {} }
	defer c.Progress(func() string { return fmt.Sprintf("%d done, %d failed", total.Load(), failed.Load()) })()
	err := eachPattern(c, o.each, func(t *task) {
		var result Result
		if t.err == nil {
			result, t.err = o.withTimeout(work, Input{t.loaded.Document, c.Ctx, silent})
		}
		if t.err != nil && t.placedErr == nil {
			t.placedErr = fmt.Errorf("%s: %w", o.place(t), t.err)
		}
		t.output = o.format(c, t, result)
	}, func(t *task) {
		if errors.Is(t.err, formats.ErrLateRule) { // which is no pattern
			c.PrintError(t.err)
			misread = errors.New("a pattern was read under the wrong rule")
			return
		}
		if t.placedErr != nil {
			failed.Add(1)
			c.PrintError(t.placedErr)
		}
		total.Add(1)
		c.Stderr.ShowStatus("")
		if total.Load()-failed.Load() > 1 && t.err == nil && !c.JSON && !o.brief {
			fmt.Fprintln(c.Stdout)
		}
		c.Stdout.Write(t.output)
	})
	if err == nil && failed.Load() > 0 {
		return fmt.Errorf("%d of %s failed", failed.Load(), frame.Plural(total.Load(), "pattern"))
	}
	return cmp.Or(err, misread)
}

// place names a pattern of a batch.
func (o *Options) place(t *task) string {
	if o.each {
		return fmt.Sprintf("%s#%d", t.source, t.index)
	}
	return t.source
}

// batchLine is what JSON says of a pattern before the keys of its result.
type batchLine struct {
	Source string  `json:"source"`
	Index  int     `json:"index"`
	Error  *string `json:"error"`
}

func (o *Options) format(c *files.Job, t *task, result Result) []byte {
	var out bytes.Buffer
	switch {
	case c.JSON && t.err != nil:
		frame.WriteJSON(&out, batchLine{t.source, t.index, new(frame.Message(t.err))})
	case c.JSON:
		var keys strings.Builder
		frame.WriteJSON(&keys, result)
		frame.WriteJSON(&out, batchLine{Source: t.source, Index: t.index})
		out.Truncate(out.Len() - len("}\n"))
		out.WriteString("," + strings.TrimPrefix(keys.String(), "{"))
	case t.err != nil:
	case o.brief:
		fmt.Fprintln(&out, formats.Printable(result.Brief()+" "+o.place(t)))
	default:
		page := &frame.Page{Writer: &out}
		page.Line("source", o.place(t))
		result.Print(page)
	}
	return out.Bytes()
}
