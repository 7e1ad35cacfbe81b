package command

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/life/life/catalog"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife/rule"
	"github.com/life/life/hashlife/search"
)

func nameObjects(result *search.Result) {
	for i := range result.Objects {
		entry, _ := catalog.ByApgcode(result.Rule, result.Objects[i].Apgcode)
		result.Objects[i].Name = entry.Name
	}
}

func printSearch(c *invocation, result *search.Result) error {
	nameObjects(result)
	return printResult(c, result, searchReport{result})
}

// soupCommandLine returns the command that writes a soup of a search.
func soupCommandLine(result *search.Result, seed string) string {
	line := fmt.Sprintf("life soup --catagolue %v --seed %s", result.Symmetry, shellQuote(seed))
	if result.Rule != (rule.Rule{}) {
		line += " --rule " + shellQuote(result.Rule.String())
	}
	return line
}

type searchReport struct{ *search.Result }

func (r searchReport) String() string {
	const mostUnsettled = 10
	seed := func(i search.Index) string { return formats.Printable(r.Seed(i)) }
	var objects int64
	for _, o := range r.Objects {
		objects += o.Count
	}
	var f fields
	f.add("rule", r.Rule.String())
	f.add("symmetry", r.Symmetry.String())
	f.add("seed", r.Root)
	f.add("soups", strconv.FormatInt(r.Soups(), 10))
	f.add("objects", fmt.Sprintf("%d, of %s", objects, plural(len(r.Objects), "kind")))
	if n := len(r.Unsettled); n > 0 {
		var seeds []string
		for _, i := range r.Unsettled[:min(n, mostUnsettled)] {
			seeds = append(seeds, seed(i))
		}
		if n > mostUnsettled {
			seeds = append(seeds, "and more, which --json lists")
		}
		f.add("unsettled", fmt.Sprintf("%d: %s", n, strings.Join(seeds, ", ")))
	}
	var text strings.Builder
	text.WriteString(f.String())
	table := newTable(&text)
	if len(r.Objects) > 0 {
		fmt.Fprint(table, "\nCOUNT\tFREQUENCY\tNAME\tSAMPLE\tAPGCODE\n")
	}
	for _, o := range r.Objects {
		fmt.Fprintf(table, "%d\t%s\t%s\t%s\t%s\n", o.Count, frequency(o.Count, objects), cmp.Or(o.Name, "-"), seed(o.Samples[0]), o.Apgcode)
	}
	if len(r.Longest) > 0 {
		fmt.Fprint(table, "\nLIFESPAN\tSOUP\n")
	}
	for _, l := range r.Longest {
		fmt.Fprintf(table, "%d\t%s\n", l.Lifespan, seed(l.Soup))
	}
	table.Flush()
	if len(r.Ranges) > 0 {
		example := r.Ranges[0].First
		if len(r.Objects) > 0 {
			example = r.Objects[len(r.Objects)-1].Samples[0]
		}
		fmt.Fprintf(&text, "\nTo see a soup: %s | life explore -\n", formats.Printable(soupCommandLine(r.Result, r.Seed(example))))
	}
	return text.String()
}

// frequency spells a share of all objects: the common in percent, and the rare as odds.
func frequency(count, all int64) string {
	if 100*count >= all {
		return fmt.Sprintf("%.1f%%", 100*float64(count)/float64(all))
	}
	return "1 in " + grouped((all+count/2)/count)
}

// A lookout tells of objects that are new to a search, once that has shown what is common.
type lookout struct {
	c            *invocation
	result       *search.Result
	largestStill int // new still lifes never stop coming, so only a record counts
}

func newLookout(c *invocation, result *search.Result) *lookout {
	l := &lookout{c: c, result: result}
	for _, o := range result.Objects {
		l.largestStill = max(l.largestStill, stillCells(o.Apgcode))
	}
	return l
}

// stillCells returns the population of a still life, or 0 for any other object.
func stillCells(apgcode string) (cells int) {
	_, _ = fmt.Sscanf(apgcode, "xs%d_", &cells) // which fails for any other
	return cells
}

func (l *lookout) found(soup search.Index, apgcode string) {
	const commonWithin = 1000 // soups
	cells := stillCells(apgcode)
	notable := cells == 0 || cells > l.largestStill
	if l.largestStill = max(l.largestStill, cells); notable && l.result.Soups() > commonWithin {
		if entry, known := catalog.ByApgcode(l.result.Rule, apgcode); known {
			apgcode += " (" + entry.Name + ")"
		}
		l.c.note("rare find in %s: %s", l.result.Seed(soup), apgcode)
	}
}

// A meter tells another goroutine how a search is going.
type meter struct {
	wanted search.Range
	began  time.Time
	before int64
	line   atomic.Pointer[string]
}

func newMeter(result *search.Result, wanted search.Range) *meter {
	m := &meter{wanted: wanted, began: time.Now(), before: result.Soups()}
	m.line.Store(new("starting"))
	return m
}

func (m *meter) status() string { return *m.line.Load() }

func (m *meter) read(result *search.Result) {
	all, left := int64(m.wanted.End-m.wanted.First), int64(0)
	for _, missing := range result.Missing(m.wanted) {
		left += int64(missing.End - missing.First)
	}
	rate := float64(result.Soups()-m.before) / time.Since(m.began).Seconds()
	line := fmt.Sprintf("%s of %s, %s a second, %d kinds of object", grouped(all-left), plural(all, "soup"), grouped(int64(rate)), len(result.Objects))
	if seconds := float64(left) / rate; seconds < 1e9 {
		line += fmt.Sprintf(", %v to go", time.Duration(seconds)*time.Second)
	}
	m.line.Store(&line)
}
