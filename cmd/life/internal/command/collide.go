package command

import (
	"errors"
	"fmt"
	"math/big"
	"strings"
	"sync/atomic"

	"github.com/urfave/cli/v2"

	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/rule"
)

type collideOptions struct{ limit *big.Int }

func collideCommand() command {
	var o collideOptions
	return command{
		name:    "collide",
		args:    "A B",
		summary: "list every way in which two objects meet, and what each leaves",
		about: `A and B are sources that repeat, and one at least is a spaceship. Lists each
collision with its lifespan, what it leaves, and its RLE, which other
commands take as a SOURCE. Collisions that differ only by a symmetry or by
their starting distance count once. They run under the rule of A.`,
		examples: []string{"life collide glider glider", "life collide glider block --json", "life collide lwss blinker | grep nothing"},
		flags:    []cli.Flag{limitFlag(&o.limit)},
		shared:   reads | printsJSON,
		run:      o.run,
	}
}

func (o *collideOptions) run(c *invocation) error {
	a, err := c.load(c.args[0])
	if err != nil {
		return err
	}
	b := a // stdin can be read only once
	if c.args[1] != c.args[0] {
		if b, err = c.load(c.args[1]); err != nil {
			return err
		}
	}
	if first, second := a.Pattern.Rule(), b.Pattern.Rule(); first != second {
		c.warn("%s is in %s, but takes the first source's rule, %s", c.args[1], second, first)
	}
	starts, err := analysis.Collisions(c.ctx, a.Pattern, b.Pattern)
	if err != nil {
		return err
	}
	var done atomic.Int64
	stop := c.progress(func() string { return fmt.Sprintf("collision %d of %d", done.Load()+1, len(starts)) })
	defer stop()
	list := make(collisionList, len(starts))
	for i, start := range starts {
		if list[i], err = o.outcome(c, start); err != nil {
			return err
		}
		done.Add(1)
	}
	stop()
	return printResult(c, list, list)
}

type collisionList []collision

type collision struct {
	RLE      string         `json:"rle"`
	Lifespan decimal        `json:"lifespan"`
	Objects  []censusObject `json:"objects"`
	Reason   *string        `json:"reason"` // why those two are null
}

func (o *collideOptions) outcome(c *invocation, start *hashlife.Pattern) (collision, error) {
	var text strings.Builder
	if _, err := formats.Write(&text, &formats.Document{Pattern: start}, formats.RLE); err != nil {
		return collision{}, err
	}
	result := collision{RLE: strings.TrimSpace(text.String())}
	ash, err := analysis.Census(c.ctx, start, analysis.Options{Limit: o.limit})
	if unsettled, is := errors.AsType[*analysis.UnsettledError](err); is {
		result.Reason = &unsettled.Reason
		return result, nil
	}
	result.Lifespan, result.Objects = decimal{ash.Lifespan}, newCensusResult(ash, start.Rule()).Objects
	return result, err
}

func (list collisionList) String() string {
	var text strings.Builder
	table := newTable(&text)
	fmt.Fprintln(table, "LIFESPAN\tRLE\tLEAVES")
	for _, each := range list {
		header, cells, _ := strings.Cut(each.RLE, "\n")
		if cells = strings.ReplaceAll(cells, "\n", ""); !strings.HasSuffix(header, " "+rule.Rule{}.String()) {
			cells = header + " " + cells
		}
		leaves := censusResult{Objects: each.Objects}.sum()
		if each.Reason != nil {
			leaves = "unsettled: " + *each.Reason
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", each.Lifespan.orDash(), cells, leaves)
	}
	table.Flush()
	return text.String()
}
