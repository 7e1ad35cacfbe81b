package command

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"github.com/dustin/go-humanize"

	"github.com/life/life/catalog"
	"github.com/life/life/cmd/life/internal/files"
	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife/rule"
	"github.com/life/life/hashlife/search"
)

// objectNamer returns what the catalog calls the objects of a search, or "".
func objectNamer(tally *search.Tally) func(apgcode string) string {
	r := tally.Summary().Rule
	return func(apgcode string) string {
		entry, _ := catalog.ByApgcode(r, apgcode)
		return entry.Name
	}
}

func printSearch(c *files.Job, tally *search.Tally) error {
	if c.JSON {
		return tally.Write(c.Stdout, objectNamer(tally))
	}
	w := bufio.NewWriter(c.Stdout)
	searchReport{tally.Summary(), tally}.print(w)
	return w.Flush()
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

func (r searchReport) print(w io.Writer) {
	const mostUnsettled = 10
	var objects int64
	var rarest search.Object
	for o := range r.tally.Objects() {
		objects, rarest = objects+o.Count, o
	}
	var f frame.Fields
	f.Add("rule", r.Rule.String())
	f.Add("symmetry", r.Recipe.String())
	f.Add("seed", r.Root)
	f.Add("soups", strconv.FormatInt(r.Soups(), 10))
	f.Add("objects", fmt.Sprintf("%d, of %s", objects, frame.Plural(r.tally.Kinds(), "kind")))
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
		f.Add("unsettled", fmt.Sprintf("%d: %s", n, strings.Join(seeds, ", ")))
	}
	fmt.Fprint(w, f)
	if objects > 0 {
		r.printObjects(w, objects)
	}
	fmt.Fprint(w, frame.Table("\nLIFESPAN\tSOUP", r.Longest, func(l search.Lived) string { return fmt.Sprintf("%d\t%s", l.Lifespan, r.seed(l.Soup)) }))
	if len(r.Ranges) > 0 {
		example, which := r.Ranges[0].First, "the first soup"
		if objects > 0 {
			example, which = rarest.Samples[0], "the soup of the rarest object"
		}
		fmt.Fprintf(w, "\nTo see %s: %s | life explore -\n", which, formats.Printable(soupCommandLine(r.Result, r.Seed(example))))
	}
}

// printObjects goes through them twice to align the columns, since a table would hold all the rows.
func (r searchReport) printObjects(w io.Writer, all int64) {
	nameOf := objectNamer(r.tally)
	rows := func(do func(row [5]string)) {
		do([...]string{"COUNT", "FREQUENCY", "NAME", "SAMPLE", "APGCODE"})
		for o := range r.tally.Objects() {
			do([...]string{strconv.FormatInt(o.Count, 10), frequency(o.Count, all), cmp.Or(nameOf(o.Apgcode), "-"), r.seed(o.Samples[0]), o.Apgcode})
		}
	}
	var widths [4]int
	rows(func(row [5]string) {
		for i := range widths {
			widths[i] = max(widths[i], utf8.RuneCountInString(row[i]))
		}
	})
	fmt.Fprintln(w)
	rows(func(row [5]string) {
		for i, width := range widths {
			fmt.Fprintf(w, "%-*s  ", width, row[i])
		}
		fmt.Fprintln(w, row[len(widths)])
	})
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
	wanted       search.Range
	began        time.Time
	soupsBefore  int64
	largestStill int                    // new still lifes never stop coming, so only a record counts
	status       atomic.Pointer[string] // for another goroutine
}

func newSearchMonitor(c *files.Job, tally *search.Tally, wanted search.Range) *searchMonitor {
	m := &searchMonitor{c: c, tally: tally, wanted: wanted, began: time.Now(), soupsBefore: tally.Summary().Soups()}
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
		if entry, known := catalog.ByApgcode(result.Rule, apgcode); known {
			apgcode += " (" + entry.Name + ")"
		}
		m.c.Note("rare find in %s: %s", result.Seed(soup), apgcode)
	}
}

func (m *searchMonitor) updateStatus() {
	result := m.tally.Summary()
	all, left := int64(m.wanted.End-m.wanted.First), int64(0)
	for _, missing := range result.Missing(m.wanted) {
		left += int64(missing.End - missing.First)
	}
	rate := float64(result.Soups()-m.soupsBefore) / time.Since(m.began).Seconds()
	line := fmt.Sprintf("%s of %s, %s a second, %d kinds of object", humanize.Comma(all-left), frame.Plural(all, "soup"), humanize.Comma(int64(rate)), m.tally.Kinds())
	if seconds := float64(left) / rate; seconds < 1e9 {
		line += fmt.Sprintf(", %v to go", time.Duration(seconds)*time.Second)
	}
	m.status.Store(&line)
}
