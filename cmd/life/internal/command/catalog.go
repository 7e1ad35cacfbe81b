package command

import (
	"fmt"
	"slices"
	"strings"

	"github.com/life/life/catalog"
	"github.com/life/life/cmd/life/internal/files"
	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/cmd/life/internal/report"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats/picture"
	"github.com/life/life/hashlife/rule"
)

type catalogOptions struct {
	kind   *catalog.Kind
	search bool
}

func catalogCommand() frame.Command {
	var o catalogOptions
	return frame.Command{
		Name:    "catalog",
		Args:    "[WORD...]",
		Summary: "list, search and show the built-in patterns",
		About: `Lists the patterns that every command knows by name. Given words, it lists
those that mention them all; given a pattern's name, it shows that entry with
its picture. Case, spaces and hyphens in a name do not matter.`,
		Examples: []string{"life catalog --kind gun", "life catalog conway", "life catalog pulsar", "life catalog --json"},
		Flags: []frame.Flag{
			frame.WithChoices(catalog.Kinds(), frame.ValueFlag(&o.kind, frame.Optional(catalog.ParseKind), "kind", "", "list only one `KIND`")),
			frame.SwitchFlag(&o.search, "search", "search even for a word that is a pattern's name"),
		},
		Shared: frame.PrintsJSON,
		Run:    o.run,
	}
}

func (o *catalogOptions) run(c *frame.Invocation) error {
	words := strings.Join(c.Args, " ")
	otherKind := func(e catalog.Entry) bool { return o.kind != nil && e.Kind != *o.kind }
	entries := slices.DeleteFunc(catalog.Search(words), otherKind)
	named, exact := catalog.Lookup(words)
	exact = exact && !o.search && !otherKind(named)
	if exact {
		entries = []catalog.Entry{named}
	}
	switch {
	case c.JSON:
		return frame.WriteJSON(c.Stdout, catalogResults(entries))
	case exact:
		return files.With(func(c *files.Job) error { return showEntry(c, named) })(c)
	case len(entries) == 0 && o.kind != nil:
		return fmt.Errorf("no %s in the catalog matches %q", o.kind, words)
	case len(entries) == 0:
		return frame.WithHint(fmt.Errorf("nothing in the catalog matches %q", words), "%s", frame.NearestNames(catalog.Suggest(words)))
	}
	listEntries(c, entries)
	return nil
}

type catalogResult struct {
	Name        string         `json:"name"`
	Title       string         `json:"title"`
	Aliases     []string       `json:"aliases"`
	Kind        string         `json:"kind"`
	Rule        string         `json:"rule"`
	Discoverer  *string        `json:"discoverer"`
	Year        *int           `json:"year"`
	Period      report.Decimal `json:"period"`
	Description string         `json:"description"`
}

func catalogResults(entries []catalog.Entry) []catalogResult {
	results := make([]catalogResult, len(entries))
	for i, e := range entries {
		results[i] = catalogResult{
			Name: e.Name, Title: e.Title, Aliases: report.OrEmpty(e.Aliases), Kind: e.Kind.String(), Rule: e.Rule.String(),
			Discoverer: report.OrNull(e.Discoverer), Year: report.OrNull(e.Year), Period: report.IntOrNull(int64(e.Period)), Description: e.Description,
		}
	}
	return results
}

// listEntries prints a table, whose descriptions a terminal's width cuts short.
func listEntries(c *frame.Invocation, entries []catalog.Entry) {
	var text strings.Builder
	frame.Table(&frame.Page{Writer: &text}, "NAME KIND PERIOD DESCRIPTION", slices.Values(entries), func(e catalog.Entry) []string {
		if e.Rule != (rule.Rule{}) {
			e.Description = fmt.Sprintf("(%s) %s", e.Rule, e.Description)
		}
		return []string{e.Name, e.Kind.String(), blankIfZero(e.Period), e.Description}
	})
	t, isTerminal := c.Terminal()
	for line := range strings.Lines(text.String()) {
		if isTerminal {
			line = units.Shortened(strings.TrimSuffix(line, "\n"), t.Columns) + "\n"
		}
		fmt.Fprint(c.Stdout, line)
	}
}

func showEntry(c *files.Job, e catalog.Entry) error {
	doc, err := e.Load(c.Universe)
	if err != nil {
		return err
	}
	s, page := report.Summarize(doc), &frame.Page{Writer: c.Stdout}
	fmt.Fprintf(page, "%s\n%s\n\n", e.Title, e.Description)
	page.Field("name", e.Name)
	page.Field("aliases", strings.Join(e.Aliases, ", "))
	page.Field("kind", e.Kind.String())
	page.Field("rule", s.Rule)
	page.Field("period", blankIfZero(e.Period))
	page.Field("population", s.Population.String())
	page.Field("size", fmt.Sprintf("%s x %s", s.Bounds.Width, s.Bounds.Height))
	page.Field("discoverer", e.Discoverer)
	page.Field("year", blankIfZero(e.Year))
	if t, isTerminal := c.Terminal(); isTerminal {
		return report.WriteThumbnail(c.Stdout, doc.Pattern, t)
	}
	fmt.Fprintln(c.Stdout)
	return picture.Text{Style: picture.ASCII, Columns: 100, Rows: 100}.Write(c.Stdout, doc.Pattern)
}

func blankIfZero(n int) string { return report.IntOrNull(int64(n)).String() }
