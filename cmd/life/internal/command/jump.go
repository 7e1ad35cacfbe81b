package command

import (
	"context"
	"fmt"
	"math/big"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
)

type jumpOptions struct {
	until, stats    bool
	checkpoint      string
	checkpointEvery time.Duration
}

func jumpCommand() command {
	var o jumpOptions
	return command{
		name:    "jump",
		args:    "SOURCE COUNT",
		summary: "advance a pattern by any number of generations",
		about: `Advances SOURCE by COUNT generations from its own and prints a summary, with
a small picture on a terminal. With -o it writes the result too.

A jump with --checkpoint can be stopped at any time by Ctrl-C, SIGTERM or
--timeout. It then saves the last generation it reached, leaves -o untouched,
and prints the command that resumes it. A .mc file suits a checkpoint best.
If it exists, it must be SOURCE or a checkpoint of the same run.`,
		examples: []string{
			"life jump gosper 1e6",
			"life jump acorn 5206 -o ash.rle",
			"life jump breeder 10^100 --json",
			"life jump soup.rle 1e12 --checkpoint saved.mc --timeout 1h",
		},
		flags: []cli.Flag{
			switchFlag(&o.until, "until", "read COUNT as the generation to reach"),
			switchFlag(&o.stats, "stats", "also print time, nodes, peak memory, collections, kernel and steppers"),
			valueFlag(&o.checkpoint, parsePath, "checkpoint", "", "save the last generation reached to `FILE`, regularly and on stopping"),
			valueFlag(&o.checkpointEvery, units.ParseDuration, "checkpoint-every", "1m", "wait `DURATION` between checkpoints"),
		},
		shared: allShared,
		run:    o.run,
	}
}

func (o *jumpOptions) run(c *invocation) error {
	n, err := c.countArg(1)
	if err != nil {
		return err
	}
	if c.format != nil && c.output == "" {
		c.output = "-"
	} else if c.output == "" {
		c.warnOfIdleLabels()
	}
	dest, err := c.destination()
	if err != nil {
		return err
	}
	saver, err := o.newCheckpoint(c)
	if err == nil {
		err = c.locks.takeIfPresent(dest.path)
	}
	if err != nil {
		return err
	}
	loaded, err := c.loadSource(c.args[0])
	if err != nil {
		return err
	}
	doc := loaded.Document
	target, err := o.target(doc.Pattern.Generation(), n)
	if err != nil {
		return err
	}
	if err := c.checkProgress(dest.path, loaded, target); err != nil {
		return err
	}
	if err := saver.begin(loaded, target); err != nil {
		return err
	}
	began := time.Now()
	if err := saver.advance(loaded); err != nil {
		return err
	}
	result := o.result(doc, time.Since(began))
	if c.output != "" {
		written := c.labels.apply(selfContained(doc, dest), dest.format)
		if fileIdentity(dest.path) == fileIdentity(saver.dest.path) && !c.labels.bare {
			written = saver.labelled(*written) // so that the same command can be run again
		}
		if _, err := c.writeAsItIs(dest, written); err != nil && c.ctx.Err() != nil {
			return saver.stop(context.Cause(c.ctx), doc.Pattern)
		} else if err != nil {
			return err
		}
	}
	if err := result.print(c, doc.Pattern); err != nil || saver.failure == nil || c.output != "" {
		return err
	}
	return fmt.Errorf("the result is not in %s", saver.dest.path)
}

// target returns the generation at which the jump ends.
func (o *jumpOptions) target(start, count *big.Int) (*big.Int, error) {
	if !o.until {
		return new(big.Int).Add(start, count), nil
	}
	if start.Cmp(count) > 0 {
		return nil, fmt.Errorf("the pattern is at generation %s, already past %s", start, count)
	}
	return count, nil
}

type jumpResult struct {
	summary
	Stats *jumpStats `json:"stats,omitempty"`
}

func (o *jumpOptions) result(doc *formats.Document, elapsed time.Duration) jumpResult {
	result := jumpResult{summary: summarize(doc)}
	if o.stats {
		result.Stats = newJumpStats(doc.Pattern.Universe().Stats(), elapsed)
	}
	return result
}

func (r jumpResult) print(c *invocation, p *hashlife.Pattern) error {
	out, lines := c.summaryStream(), r.fields()
	switch {
	case c.json:
		return writeJSON(out, r)
	case r.Stats != nil:
		lines = append(lines, r.Stats.fields()...)
	case out != c.stdout && c.quiet:
		return nil
	}
	fmt.Fprint(out, lines)
	if t, isTerminal := c.terminal(); isTerminal && out == c.stdout {
		return writeThumbnail(out, p, t)
	}
	return nil
}

type jumpStats struct {
	Seconds        float64  `json:"seconds"`
	Nodes          int64    `json:"nodes"`
	PeakMemory     int64    `json:"peak_memory,string"`
	Budget         int64    `json:"memory_budget,string"`
	Collections    int      `json:"collections"`
	CollectSeconds float64  `json:"collect_seconds"`
	Kernel         string   `json:"kernel"`
	Threads        int      `json:"threads"`
	Steppers       []string `json:"steppers"`
}

func newJumpStats(s hashlife.Stats, elapsed time.Duration) *jumpStats {
	return &jumpStats{
		Seconds: elapsed.Seconds(), Nodes: s.Nodes, PeakMemory: s.PeakMemory, Budget: s.Budget,
		Collections: s.Collections, CollectSeconds: s.CollectTime.Seconds(), Kernel: s.Kernel.String(), Threads: s.Threads,
		Steppers: choiceNames(s.Steppers),
	}
}

func (s *jumpStats) fields() fields {
	var f fields
	f.add("time", fmt.Sprintf("%.3f s", s.Seconds))
	f.add("nodes", fmt.Sprint(s.Nodes))
	f.add("peak memory", units.Bytes(s.PeakMemory)+" of "+units.Bytes(s.Budget))
	f.add("collections", fmt.Sprintf("%d in %.3f s", s.Collections, s.CollectSeconds))
	f.add("kernel", s.Kernel)
	f.add("threads", fmt.Sprint(s.Threads))
	f.add("steppers", strings.Join(s.Steppers, ", "))
	return f
}
