package command

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/life/life/cmd/life/internal/files"
	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/cmd/life/internal/report"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/rule"
)

type collideOptions struct{ limit *big.Int }

func collideCommand() frame.Command {
	var o collideOptions
	return frame.Command{
		Name:    "collide",
		Args:    "A B",
		Summary: "list every way in which two objects meet, and what each leaves",
		About: `A and B are sources that repeat, and one at least is a spaceship. Lists each
collision with its lifespan, what it leaves, and its RLE, which other
commands take as a SOURCE. Collisions that differ only by a symmetry or by
their starting distance count once. They run under the rule of A.`,
		Examples: []string{"life collide glider glider", "life collide glider block --json", "life collide lwss blinker | grep nothing"},
		Flags:    []frame.Flag{limitFlag(&o.limit)},
		Shared:   frame.Runs | frame.PrintsJSON,
		Run:      files.With(o.run),
	}
}

func (o *collideOptions) run(c *files.Job) error {
	a, err := c.Load(c.Args[0])
	if err != nil {
		return err
	}
	b := a // stdin can be read only once
	if c.Args[1] != c.Args[0] {
		if b, err = c.Load(c.Args[1]); err != nil {
			return err
		}
	}
	if first, second := a.Pattern.Rule(), b.Pattern.Rule(); first != second {
		c.Warn("%s is in %s, but takes the first source's rule, %s", c.Args[1], second, first)
	}
	starts, err := analysis.Collisions(c.Ctx, a.Pattern, b.Pattern)
	if err != nil {
		return err
	}
	var done atomic.Int64
	stop := c.Progress(func() string { return fmt.Sprintf("collision %d of %d", done.Load()+1, len(starts)) })
	defer stop()
	list := make(collisionList, len(starts))
	for i, start := range starts {
		if list[i], err = o.outcome(c, start); err != nil {
			return err
		}
		done.Add(1)
	}
	stop()
	return c.PrintResult(list)
}

type collisionList []collision

type collision struct {
	RLE      string                 `json:"rle"`
	Lifespan report.Decimal         `json:"lifespan"`
	Objects  []report.CountedObject `json:"objects"`
	Reason   *string                `json:"reason"` // why those two are null
}

func (o *collideOptions) outcome(c *files.Job, start *hashlife.Pattern) (collision, error) {
	var text strings.Builder
	if _, err := formats.Write(&text, &formats.Document{Pattern: start}, formats.RLE); err != nil {
		return collision{}, err
	}
	result := collision{RLE: strings.TrimSpace(text.String())}
	ash, err := analysis.Census(c.Ctx, start, analysis.Options{Limit: o.limit})
	if unsettled, is := errors.AsType[*analysis.UnsettledError](err); is {
		result.Reason = &unsettled.Reason
		return result, nil
	}
	result.Lifespan, result.Objects = report.Big(ash.Lifespan), report.NewCensus(ash, start.Rule()).Objects
	return result, err
}

func (list collisionList) Print(page *frame.Page) {
	if len(list) == 0 {
		fmt.Fprintln(page, "LIFESPAN  RLE  LEAVES")
	}
	frame.Table(page, "LIFESPAN RLE LEAVES", slices.Values(list), func(each collision) []string {
		header, cells, _ := strings.Cut(each.RLE, "\n")
		cells = strings.ReplaceAll(cells, "\n", "")
		if !strings.HasSuffix(header, " "+rule.Rule{}.String()) {
			cells = header + " " + cells
		}
		leaves := report.Sum(each.Objects)
		if each.Reason != nil {
			leaves = "unsettled: " + *each.Reason
		}
		return []string{each.Lifespan.OrDash(), cells, leaves}
	})
}
