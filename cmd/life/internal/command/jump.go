package command

import (
	"cmp"
	"fmt"
	"math/big"
	"os"
	"strings"
	"time"

	"github.com/life/life/cmd/life/internal/files"
	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/cmd/life/internal/report"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/hashlife"
)

type jumpOptions struct {
	until, stats    bool
	checkpoint      string
	checkpointEvery time.Duration
}

func jumpCommand() frame.Command {
	var o jumpOptions
	return frame.Command{
		Name:    "jump",
		Args:    "SOURCE COUNT",
		Summary: "advance a pattern by any number of generations",
		About: `Advances SOURCE by COUNT generations from its own and prints a summary, with
a small picture on a terminal. With -o it writes the result too.

A jump with --checkpoint can be stopped at any time by Ctrl-C, SIGTERM or
--timeout. It then saves the last generation it reached, leaves -o untouched,
and prints the command that resumes it. A .mc file suits a checkpoint best.
If it exists, it must be SOURCE or a checkpoint of the same run.`,
		Examples: []string{
			"life jump gosper 1e6",
			"life jump acorn 5206 -o ash.rle",
			"life jump breeder 10^100 --json",
			"life jump soup.rle 1e12 --checkpoint saved.mc --timeout 1h",
		},
		Flags: []frame.Flag{
			frame.SwitchFlag(&o.until, "until", "read COUNT as the generation to reach"),
			frame.SwitchFlag(&o.stats, "stats", "also print time, nodes, peak memory, collections, kernel and steppers"),
			frame.ValueFlag(&o.checkpoint, frame.ParsePath, "checkpoint", "", "save the last generation reached to `FILE`, regularly and on stopping"),
			frame.ValueFlag(&o.checkpointEvery, units.ParseDuration, "checkpoint-every", "1m", "wait `DURATION` between checkpoints"),
		},
		Shared: frame.AllShared,
		Run:    files.With(o.run),
	}
}

func (o *jumpOptions) run(c *files.Job) error {
	if c.Format != nil && c.Output == "" {
		c.Output = "-"
	} else if c.Output == "" {
		c.WarnOfUnusedLabels()
	}
	saver, err := c.NewCheckpoint(o.checkpoint, o.checkpointEvery)
	if err != nil {
		return err
	}
	loaded, err := c.Load(c.Args[0])
	if err != nil {
		return err
	}
	doc, start, target := loaded.Document, loaded.Pattern.Generation(), c.Count
	if !o.until {
		target = new(big.Int).Add(start, c.Count)
	} else if start.Cmp(target) > 0 {
		return fmt.Errorf("the pattern is at generation %s, already past %s", start, target)
	} else if err := c.CheckProgress(loaded, target); err != nil { // Load took COUNT for a distance
		return err
	}
	if err := saver.Begin(loaded, target); err != nil {
		return err
	}
	began := time.Now()
	if err := saver.Advance(loaded); err != nil {
		return err
	}
	result := jumpResult{Summary: report.Summarize(doc)}
	if o.stats {
		result.Stats = newJumpStats(c.Universe.Stats(), time.Since(began))
	}
	if c.Output == "" {
		return cmp.Or(result.print(c, doc.Pattern), saver.CheckSaved())
	}
	if err := saver.WriteResult(doc); err != nil {
		return err
	}
	return result.print(c, doc.Pattern)
}

type jumpResult struct {
	report.Summary
	Stats *jumpStats `json:"stats,omitempty"`
}

func (r jumpResult) print(c *files.Job, p *hashlife.Pattern) error {
	out := c.SummaryOutput()
	if c.JSON {
		return frame.WriteJSON(out, r)
	} else if out != c.Stdout && c.Quiet && r.Stats == nil {
		return nil
	}
	page := &frame.Page{Writer: out}
	r.Print(page)
	if r.Stats != nil {
		r.Stats.print(page)
	}
	if t, isTerminal := frame.TerminalOf(os.Stdout); isTerminal && out == c.Stdout {
		return report.WriteThumbnail(out, p, t)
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
		Steppers: units.Names(s.Steppers),
	}
}

func (s *jumpStats) print(page *frame.Page) {
	page.Field("time", fmt.Sprintf("%.3f s", s.Seconds))
	page.Field("nodes", fmt.Sprint(s.Nodes))
	page.Field("peak memory", units.Bytes(s.PeakMemory)+" of "+units.Bytes(s.Budget))
	page.Field("collections", fmt.Sprintf("%d in %.3f s", s.Collections, s.CollectSeconds))
	page.Field("kernel", s.Kernel)
	page.Field("threads", fmt.Sprint(s.Threads))
	page.Field("steppers", strings.Join(s.Steppers, ", "))
}
