package command

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
)

type findOptions struct {
	exact, remove bool
	over, max     int
	replacement   string
}

func findCommand() command {
	var o findOptions
	return command{
		name:    "find",
		args:    "WHAT SOURCE [COUNT]",
		summary: "find, remove or replace one pattern in another",
		about: `Says where WHAT occurs in SOURCE after COUNT generations: where its live cells
are live, and all other cells that touch them are dead. It looks for every
orientation, and for every phase if WHAT repeats. Each match is WHAT advanced
by its phase, then turned, with the top-left corner of its box at X,Y.

--remove and --replace write the changed pattern to -o or stdout instead. The
replacement is advanced and turned as the match is, and lies to it as it
lies to WHAT in their own files.`,
		examples: []string{
			"life find glider gosper 1e18 --max 5",
			"life find herschel fx77 --over 100",
			"life find glider r-pentomino 1103 --remove -o ash.rle",
			"life find '2o$2o!' ash.rle --replace tub",
		},
		flags: []cli.Flag{
			switchFlag(&o.exact, "exact", "look only for the orientation and phase given"),
			valueFlag(&o.over, intBetween(0, math.MaxInt32), "over", "", "also search `COUNT` further generations"),
			valueFlag(&o.max, intBetween(0, math.MaxInt32), "max", "1000", "list at most `N` matches; all are counted"),
			switchFlag(&o.remove, "remove", "write the pattern without the matches"),
			valueFlag(&o.replacement, parsePath, "replace", "", "write the pattern with `SOURCE` in the place of each match"),
		},
		shared: allShared,
		run:    o.run,
	}
}

func (o *findOptions) edits() bool { return o.remove || o.replacement != "" }

func (o *findOptions) check(c *invocation) error {
	switch {
	case o.remove && o.replacement != "":
		return usagef("give either --remove or --replace, not both")
	case o.edits() && o.over > 0:
		return usagef("--over searches many generations, but only one can be changed")
	case !o.edits() && (c.output != "" || c.format != nil):
		return usagef("there is no pattern to write without --remove or --replace")
	case !o.edits():
		c.warnOfIdleLabels()
	}
	return nil
}

func (o *findOptions) run(c *invocation) error {
	if err := o.check(c); err != nil {
		return err
	}
	dest, err := c.destination()
	if err != nil {
		return err
	}
	what, err := c.load(c.args[0])
	if err != nil {
		return err
	}
	var with *hashlife.Pattern
	if o.replacement != "" {
		replacement, err := c.load(o.replacement)
		if err != nil {
			return err
		}
		with = replacement.Pattern
	}
	doc, err := c.loadAdvanced(1)
	if err != nil {
		return err
	}
	if o.edits() {
		return o.edit(c, what.Pattern, with, doc, dest)
	}
	result, err := o.find(c, what.Pattern, doc.Pattern)
	if err != nil {
		return err
	}
	if listed := int64(len(result.Matches)); listed > 0 && !c.json && result.Count.Cmp(big.NewInt(listed)) > 0 {
		defer c.note("listed the first %d; --max lists more", listed)
	}
	return printResult(c, result, result)
}

func (o *findOptions) find(c *invocation, what, p *hashlife.Pattern) (findResult, error) {
	defer c.progress(func() string { return "searching" })()
	found, err := analysis.Find(c.ctx, what, p, analysis.FindOptions{Exact: o.exact, Over: int64(o.over), Max: o.max})
	result := findResult{decimal{found.Count}, make([]match, len(found.Matches))}
	for i, m := range found.Matches {
		result.Matches[i] = match{decimal{m.Corner.X}, decimal{m.Corner.Y}, m.Orientation.String(), m.Phase, decimal{m.Generation}}
	}
	return result, err
}

// edit writes the changed pattern. With --json the matches go beside it.
func (o *findOptions) edit(c *invocation, what, with *hashlife.Pattern, doc *formats.Document, dest destination) error {
	before := doc.Pattern
	after, count, err := analysis.Replace(c.ctx, what, with, before, analysis.FindOptions{Exact: o.exact})
	if err != nil {
		return err
	}
	if doc.Pattern, err = after.WithContext(c.ctx).Wrap(); err != nil {
		return err
	}
	if err := c.write(dest, doc); err != nil {
		return err
	}
	if !c.json {
		c.note("found %s", units.Plural(count, "occurrence"))
		return nil
	}
	result, err := o.find(c, what, before)
	if err != nil {
		return err
	}
	c.output = cmp.Or(c.output, "-")
	return writeJSON(c.summaryStream(), result)
}

type findResult struct {
	Count   decimal `json:"count"`
	Matches []match `json:"matches"`
}

type match struct {
	X           decimal `json:"x"`
	Y           decimal `json:"y"`
	Orientation string  `json:"orientation"`
	Phase       int64   `json:"phase"`
	Generation  decimal `json:"generation"`
}

func (r findResult) String() string {
	var text strings.Builder
	text.WriteString(fields{{"count", r.Count.String()}}.String())
	table := newTable(&text)
	if len(r.Matches) > 0 {
		fmt.Fprint(table, "\nGENERATION\tX\tY\tORIENTATION\tPHASE\n")
	}
	for _, m := range r.Matches {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%d\n", m.Generation, m.X, m.Y, m.Orientation, m.Phase)
	}
	table.Flush()
	return text.String()
}
