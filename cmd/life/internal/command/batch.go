package command

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/life/life/cmd/life/internal/source"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats"
)

const aboutBatches = `With several sources, a folder, or --each, it uses all cores, goes on past a
failure, and exits with 1 if there was any. --json then prints a line for
each pattern, in order, with its source, index and error.`

// batchOptions are the flags of a command that answers a question about each of many patterns.
type batchOptions struct {
	each, brief bool
	timeoutEach time.Duration
}

func (o *batchOptions) flags(brief string) []cli.Flag {
	return []cli.Flag{
		switchFlag(&o.each, "each", "read every pattern of each SOURCE, such as a forum post or a stream of RLEs"),
		switchFlag(&o.brief, "brief", "print one line for each pattern: its "+brief+", then its source"),
		valueFlag(&o.timeoutEach, units.ParseDuration, "timeout-each", "", "fail a pattern that takes longer than `DURATION`, and go on to the next"),
	}
}

// A question is asked about one pattern.
type question struct {
	*formats.Document
	ctx      context.Context
	progress func(status func() string) (stop func())
}

// An answer is printed as JSON, as lines of text, or as a few words. It keeps no pattern.
type answer interface {
	fmt.Stringer
	brief() string
}

// An answerer may be called from many goroutines.
type answerer func(question) (answer, error)

// answer prints the answer for each pattern of the arguments.
func (o *batchOptions) answer(c *invocation, ask answerer) error {
	if o.brief && c.json {
		return usagef("give either --brief or --json, not both")
	}
	if o.each || o.brief || len(c.args) > 1 || source.IsFolder(c.args[0]) {
		return o.answerAll(c, ask)
	}
	doc, err := c.load(c.args[0])
	if err != nil {
		return err
	}
	result, err := o.inTime(ask, question{doc, c.ctx, c.progress})
	if err != nil {
		return err
	}
	return printResult(c, result, result)
}

func (o *batchOptions) inTime(ask answerer, q question) (answer, error) {
	if o.timeoutEach == 0 {
		return ask(q)
	}
	ctx, cancel := context.WithTimeout(q.ctx, o.timeoutEach)
	defer cancel()
	result, err := ask(question{q.Document, ctx, q.progress})
	if err != nil && ctx.Err() != nil && q.ctx.Err() == nil {
		err = fmt.Errorf("no answer within %v", o.timeoutEach)
	}
	return result, err
}

func (o *batchOptions) answerAll(c *invocation, ask answerer) error {
	var total, failed atomic.Int64
	silent := func(func() string) func() { return func() {} }
	defer c.progress(func() string { return fmt.Sprintf("%d done, %d failed", total.Load(), failed.Load()) })()
	err := c.eachPattern(o.each, func(t *task) {
		var result answer
		if t.err == nil {
			if result, t.err = o.inTime(ask, question{t.doc, c.ctx, silent}); t.err != nil {
				t.complaint = fmt.Errorf("%s: %w", o.place(t), t.err)
			}
		}
		t.output = o.format(c, t, result)
	}, func(t *task) {
		if t.complaint != nil {
			failed.Add(1)
			c.printError(t.complaint)
		}
		if c.stderr.showStatus(""); total.Add(1)-failed.Load() > 1 && t.err == nil && !c.json && !o.brief {
			fmt.Fprintln(c.stdout)
		}
		c.stdout.Write(t.output)
	})
	if err == nil && failed.Load() > 0 {
		return fmt.Errorf("%d of %s failed", failed.Load(), plural(total.Load(), "pattern"))
	}
	return err
}

// place names a pattern of a batch.
func (o *batchOptions) place(t *task) string {
	if o.each {
		return fmt.Sprintf("%s#%d", t.source, t.index)
	}
	return t.source
}

// batchLine is what JSON says of a pattern before the keys of its answer.
type batchLine struct {
	Source string  `json:"source"`
	Index  int     `json:"index"`
	Error  *string `json:"error"`
}

func (o *batchOptions) format(c *invocation, t *task, result answer) []byte {
	var out bytes.Buffer
	switch {
	case c.json && t.err != nil:
		writeJSON(&out, batchLine{t.source, t.index, new(message(t.err))})
	case c.json:
		var keys strings.Builder
		writeJSON(&keys, result)
		writeJSON(&out, batchLine{Source: t.source, Index: t.index})
		out.Truncate(out.Len() - len("}\n"))
		out.WriteString("," + strings.TrimPrefix(keys.String(), "{"))
	case t.err != nil:
	case o.brief:
		fmt.Fprintln(&out, formats.Printable(result.brief()+" "+o.place(t)))
	default:
		out.WriteString(fields{{"source", o.place(t)}}.String() + result.String())
	}
	return out.Bytes()
}
