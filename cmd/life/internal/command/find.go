package command

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/life/life/cmd/life/internal/files"
	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/cmd/life/internal/report"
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

func findCommand() frame.Command {
	var o findOptions
	return frame.Command{
		Name:    "find",
		Args:    "WHAT SOURCE [COUNT]",
		Summary: "find, remove or replace one pattern in another",
		About: `Says where WHAT occurs in SOURCE after COUNT generations: where its live cells
are live, and all other cells that touch them are dead. It looks for every
orientation, and for every phase if WHAT repeats. Each match is WHAT advanced
by its phase, then turned, with the top-left corner of its box at X,Y.

--remove and --replace write the changed pattern to -o or stdout instead. The
replacement is advanced and turned as the match is, and lies to it as it
lies to WHAT in their own files.`,
		Examples: []string{
			"life find glider gosper 1e18 --max 5",
			"life find herschel fx77 --over 100",
			"life find glider r-pentomino 1103 --remove -o ash.rle",
			"life find '2o$2o!' ash.rle --replace tub",
		},
		Flags: []frame.Flag{
			frame.SwitchFlag(&o.exact, "exact", "look only for the orientation and phase given"),
			frame.ValueFlag(&o.over, frame.IntBetween(0, math.MaxInt32), "over", "", "also search `COUNT` further generations"),
			frame.ValueFlag(&o.max, frame.IntBetween(0, math.MaxInt32), "max", "1000", "list at most `N` matches; all are counted"),
			frame.SwitchFlag(&o.remove, "remove", "write the pattern without the matches"),
			frame.ValueFlag(&o.replacement, frame.ParsePath, "replace", "", "write the pattern with `SOURCE` in the place of each match"),
		},
		Shared: frame.AllShared,
		Run:    files.With(o.run),
	}
}

func (o *findOptions) run(c *files.Job) error {
	edits := o.remove || o.replacement != ""
	switch {
	case o.remove && o.replacement != "":
		return frame.Usagef("give either --remove or --replace, not both")
	case edits && o.over > 0:
		return frame.Usagef("--over searches many generations, but only one can be changed")
	case !edits && (c.Output != "" || c.Format != nil):
		return frame.Usagef("there is no pattern to write without --remove or --replace")
	case !edits:
		c.WarnOfUnusedLabels()
	}
	what, err := c.Load(c.Args[0])
	if err != nil {
		return err
	}
	var with *hashlife.Pattern
	if o.replacement != "" {
		replacement, err := c.Load(o.replacement)
		if err != nil {
			return err
		}
		with = replacement.Pattern
	}
	doc, err := c.LoadAdvanced(c.Args[1])
	if err != nil {
		return err
	}
	if edits {
		return o.edit(c, what.Pattern, with, doc)
	}
	result, err := o.find(c, what.Pattern, doc.Pattern)
	if err != nil {
		return err
	}
	if listed := int64(len(result.Matches)); listed > 0 && !c.JSON && result.Count.Cmp(big.NewInt(listed)) > 0 {
		defer c.Note("listed the first %d; --max lists more", listed)
	}
	return c.PrintResult(result)
}

func (o *findOptions) find(c *files.Job, what, p *hashlife.Pattern) (findResult, error) {
	defer c.Progress(func() string { return "searching" })()
	found, err := analysis.Find(c.Ctx, what, p, analysis.FindOptions{Exact: o.exact, Over: int64(o.over), Max: o.max})
	result := findResult{report.Big(found.Count), make([]match, len(found.Matches))}
	for i, m := range found.Matches {
		result.Matches[i] = match{report.Big(m.Corner.X), report.Big(m.Corner.Y), m.Orientation.String(), m.Phase, report.Big(m.Generation)}
	}
	return result, err
}

// edit writes the changed pattern. With --json the matches go beside it.
func (o *findOptions) edit(c *files.Job, what, with *hashlife.Pattern, doc *formats.Document) error {
	before := doc.Pattern
	after, count, err := analysis.Replace(c.Ctx, what, with, before, analysis.FindOptions{Exact: o.exact})
	if err != nil {
		return err
	}
	if doc.Pattern, err = after.WithContext(c.Ctx).Wrap(); err != nil {
		return err
	}
	if err := c.Write(doc); err != nil {
		return err
	}
	if !c.JSON {
		c.Note("found %s", units.Plural(count, "occurrence"))
		return nil
	}
	result, err := o.find(c, what, before)
	if err != nil {
		return err
	}
	c.Output = cmp.Or(c.Output, "-")
	return frame.WriteJSON(c.SummaryOutput(), result)
}

type findResult struct {
	Count   report.Decimal `json:"count"`
	Matches []match        `json:"matches"`
}

type match struct {
	X           report.Decimal `json:"x"`
	Y           report.Decimal `json:"y"`
	Orientation string         `json:"orientation"`
	Phase       int64          `json:"phase"`
	Generation  report.Decimal `json:"generation"`
}

func (r findResult) Print(page *frame.Page) {
	page.Field("count", r.Count.String())
	frame.Table(page, "GENERATION X Y ORIENTATION PHASE", slices.Values(r.Matches), func(m match) []string {
		return []string{m.Generation.String(), m.X.String(), m.Y.String(), m.Orientation, fmt.Sprint(m.Phase)}
	})
}
