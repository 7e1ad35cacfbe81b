package command

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/life/life/catalog"
	"github.com/life/life/formats/picture"
	"github.com/life/life/hashlife/rule"
)

type catalogOptions struct {
	kind   *catalog.Kind
	search bool
}

func catalogCommand() command {
	var o catalogOptions
	return command{
		name:    "catalog",
		args:    "[WORD...]",
		summary: "list, search and show the built-in patterns",
		about: `Lists the patterns that every command knows by name. Given words, it lists
those that mention them all; given a pattern's name, it shows that entry with
its picture. Case, spaces and hyphens in a name do not matter.`,
		examples: []string{"life catalog --kind gun", "life catalog conway", "life catalog pulsar", "life catalog --json"},
		flags: []cli.Flag{
			offering(catalog.Kinds(), valueFlag(&o.kind, optional(catalog.ParseKind), "kind", "", "list only one `KIND`")),
			switchFlag(&o.search, "search", "search even for a word that is a pattern's name"),
		},
		shared: printsJSON,
		run:    o.run,
	}
}

func (o *catalogOptions) run(c *invocation) error {
	words := strings.Join(c.args, " ")
	otherKind := func(e catalog.Entry) bool { return o.kind != nil && e.Kind != *o.kind }
	entries := slices.DeleteFunc(catalog.Search(words), otherKind)
	named, exact := catalog.Lookup(words)
	if exact = exact && !o.search && !otherKind(named); exact {
		entries = []catalog.Entry{named}
	}
	switch {
	case c.json:
		return writeJSON(c.stdout, catalogResults(entries))
	case exact:
		return showEntry(c, named)
	case len(entries) == 0 && o.kind != nil:
		return fmt.Errorf("no %s in the catalog matches %q", o.kind, words)
	case len(entries) == 0:
		return withHint(fmt.Errorf("nothing in the catalog matches %q", words), "%s", nearestNames(catalog.Suggest(words)))
	}
	listEntries(c, entries)
	return nil
}

type catalogResult struct {
	Name        string   `json:"name"`
	Title       string   `json:"title"`
	Aliases     []string `json:"aliases"`
	Kind        string   `json:"kind"`
	Rule        string   `json:"rule"`
	Discoverer  *string  `json:"discoverer"`
	Year        *int     `json:"year"`
	Period      decimal  `json:"period"`
	Description string   `json:"description"`
}

func catalogResults(entries []catalog.Entry) []catalogResult {
	results := make([]catalogResult, len(entries))
	for i, e := range entries {
		results[i] = catalogResult{
			Name: e.Name, Title: e.Title, Aliases: orEmpty(e.Aliases), Kind: e.Kind.String(), Rule: e.Rule.String(),
			Discoverer: orNull(e.Discoverer), Year: orNull(e.Year), Period: decimalIfSet(int64(e.Period)), Description: e.Description,
		}
	}
	return results
}

// listEntries prints a table, whose descriptions a terminal's width cuts short.
func listEntries(c *invocation, entries []catalog.Entry) {
	var table strings.Builder
	w := newTable(&table)
	fmt.Fprintln(w, "NAME\tKIND\tPERIOD\tDESCRIPTION")
	for _, e := range entries {
		description := e.Description
		if e.Rule != (rule.Rule{}) {
			description = fmt.Sprintf("(%s) %s", e.Rule, description)
		}
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\n", e.Name, e.Kind, blankIfZero(e.Period), description)
	}
	w.Flush()
	t, isTerminal := c.terminal()
	for line := range strings.Lines(table.String()) {
		if runes := []rune(line); isTerminal && len(runes) > t.columns+1 {
			line = string(runes[:t.columns-1]) + "…\n"
		}
		fmt.Fprint(c.stdout, line)
	}
}

func showEntry(c *invocation, e catalog.Entry) error {
	u, err := c.universe()
	if err != nil {
		return err
	}
	doc, err := e.Load(u)
	if err != nil {
		return err
	}
	s := summarize(doc)
	var f fields
	f.add("name", e.Name)
	f.add("aliases", strings.Join(e.Aliases, ", "))
	f.add("kind", e.Kind.String())
	f.add("rule", s.Rule)
	f.add("period", blankIfZero(e.Period))
	f.add("population", s.Population.String())
	f.add("size", fmt.Sprintf("%s x %s", s.Bounds.Width, s.Bounds.Height))
	f.add("discoverer", e.Discoverer)
	f.add("year", blankIfZero(e.Year))
	fmt.Fprintf(c.stdout, "%s\n%s\n\n%s", e.Title, e.Description, f)
	if t, isTerminal := c.terminal(); isTerminal {
		return writeThumbnail(c.stdout, doc.Pattern, t)
	}
	fmt.Fprintln(c.stdout)
	return picture.Text{Style: picture.ASCII, Columns: 100, Rows: 100}.Write(c.stdout, doc.Pattern)
}

func blankIfZero(n int) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprint(n)
}
