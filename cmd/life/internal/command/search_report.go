package command

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/life/life/cmd/life/internal/files"
	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/cmd/life/internal/report"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife/rule"
	"github.com/life/life/hashlife/search"
)

// writeSearch writes the result file, with the catalog's names.
func writeSearch(w io.Writer, tally *search.Tally) error {
	r := tally.Summary().Rule
	return tally.Write(w, func(apgcode string) string { return report.NameOf(r, apgcode) })
}

func printSearch(c *files.Job, tally *search.Tally) error {
	if c.JSON {
		return writeSearch(c.Stdout, tally)
	}
	return c.PrintResult(searchReport{tally.Summary(), tally})
}

// soupCommandLine returns the command that writes a soup of a search.
func soupCommandLine(result *search.Result, seed string) string {
	line := fmt.Sprintf("life soup --catagolue %v --seed %s", result.Recipe, frame.ShellQuote(seed))
	if result.Rule != (rule.Rule{}) {
		line += " --rule " + frame.ShellQuote(result.Rule.String())
	}
	return line
}

type searchReport struct {
	*search.Result
	tally *search.Tally
}

func (r searchReport) seed(i search.Index) string { return formats.Printable(r.Seed(i)) }

func (r searchReport) Print(page *frame.Page) {
	const mostUnsettled = 10
	var objects int64
	var rarest search.Object
	for o := range r.tally.Objects() {
		objects, rarest = objects+o.Count, o
	}
	page.Field("rule", r.Rule.String())
	page.Field("symmetry", r.Recipe.String())
	page.Field("seed", r.Root)
	page.Field("soups", strconv.FormatInt(r.Soups(), 10))
	page.Field("objects", fmt.Sprintf("%d, of %s", objects, frame.Plural(r.tally.Kinds(), "kind")))
	if n := len(r.Unsettled); n > 0 {
		var seeds []string
		for _, i := range r.Unsettled[:min(n, mostUnsettled)] {
			seeds = append(seeds, r.seed(i))
			if why := r.Reason(i); why != search.Unrecorded {
				seeds[len(seeds)-1] += fmt.Sprintf(" (%v)", why)
			}
		}
		if n > mostUnsettled {
			seeds = append(seeds, "and more, which --json lists")
		}
		page.Field("unsettled", fmt.Sprintf("%d: %s", n, strings.Join(seeds, ", ")))
	}
	frame.Table(page, "COUNT FREQUENCY NAME SAMPLE APGCODE", r.tally.Objects(), func(o search.Object) []string {
		return []string{fmt.Sprint(o.Count), frequency(o.Count, objects), cmp.Or(report.NameOf(r.Rule, o.Apgcode), "-"), r.seed(o.Samples[0]), o.Apgcode}
	})
	frame.Table(page, "LIFESPAN SOUP", slices.Values(r.Longest), func(l search.Lived) []string { return []string{fmt.Sprint(l.Lifespan), r.seed(l.Soup)} })
	if len(r.Ranges) > 0 {
		example, which := r.Ranges[0].First, "the first soup"
		if objects > 0 {
			example, which = rarest.Samples[0], "the soup of the rarest object"
		}
		fmt.Fprintf(page, "\nTo see %s: %s | life explore -\n", which, formats.Printable(soupCommandLine(r.Result, r.Seed(example))))
	}
}

// frequency spells a share of all objects: the common in percent, and the rare as odds.
func frequency(count, all int64) string {
	if 100*count >= all {
		return fmt.Sprintf("%.1f%%", 100*float64(count)/float64(all))
	}
	return "1 in " + humanize.Comma((all+count/2)/count)
}

// A searchMonitor tells the user of rare finds, and how a search is going.
type searchMonitor struct {
	c            *files.Job
	tally        *search.Tally
	wanted       int64 // soups, among which are all that the tally has
	began        time.Time
	soupsBefore  int64
	largestStill int                    // new still lifes never stop coming, so only a record counts
	status       atomic.Pointer[string] // for another goroutine
}

func newSearchMonitor(c *files.Job, tally *search.Tally, wanted search.Range) *searchMonitor {
	m := &searchMonitor{c: c, tally: tally, wanted: int64(wanted.End - wanted.First), began: time.Now(), soupsBefore: tally.Summary().Soups()}
	m.status.Store(new("starting"))
	for o := range tally.Objects() {
		m.largestStill = max(m.largestStill, stillCells(o.Apgcode))
	}
	return m
}

// stillCells returns the population of a still life, or 0 for any other object.
func stillCells(apgcode string) (cells int) {
	_, _ = fmt.Sscanf(apgcode, "xs%d_", &cells) // which fails for any other
	return cells
}

// found notes an object that is new to the search, once that has shown what is common.
func (m *searchMonitor) found(soup search.Index, apgcode string) {
	const commonWithin = 1000 // soups
	cells, result := stillCells(apgcode), m.tally.Summary()
	notable := cells == 0 || cells > m.largestStill
	m.largestStill = max(m.largestStill, cells)
	if notable && result.Soups() > commonWithin {
		if name := report.NameOf(result.Rule, apgcode); name != "" {
			apgcode += " (" + name + ")"
		}
		m.c.Note("rare find in %s: %s", result.Seed(soup), apgcode)
	}
}

func (m *searchMonitor) updateStatus() {
	done := m.tally.Summary().Soups()
	rate := float64(done-m.soupsBefore) / time.Since(m.began).Seconds()
	line := fmt.Sprintf("%s of %s, %s a second, %d kinds of object", humanize.Comma(done), frame.Plural(m.wanted, "soup"), humanize.Comma(int64(rate)), m.tally.Kinds())
	if seconds := float64(m.wanted-done) / rate; seconds < 1e9 {
		line += fmt.Sprintf(", %v to go", time.Duration(seconds)*time.Second)
	}
	m.status.Store(&line)
}
