package frame

import (
	"time"

	"github.com/urfave/cli/v2"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats"
)

// SharedFlags is a set of the flags that several commands take. All take --quiet.
type SharedFlags uint8

const (
	Reads      SharedFlags = 1 << iota // --rule, --rule-dir, --history, --memory, --threads, --timeout
	Generates                          // the same, for a pattern that has no source
	Writes                             // -o, --format, --name, --author, --comment, --bare
	PrintsJSON                         // --json

	AllShared = Reads | Writes | PrintsJSON
)

// Settings holds the values of the shared flags.
type Settings struct {
	Output string
	Format *formats.Format // nil: by the extension

	Name, Author *string // nil: the source's own
	Comments     []string
	Bare         bool

	RuleText *string // as typed
	RuleDirs []string
	History  bool

	Memory      int64
	Threads     int
	timeout     time.Duration
	JSON, Quiet bool
}

func (s *Settings) flags(shared SharedFlags) (flags []cli.Flag) {
	const maxThreads = 1024
	add := func(wanted SharedFlags, more ...cli.Flag) {
		if shared&wanted != 0 {
			flags = append(flags, more...)
		}
	}
	all := []formats.Format{formats.RLE, formats.Cells, formats.Life105, formats.Life106, formats.Macrocell, formats.Apgcode}
	add(Writes,
		OutputFlag(&s.Output, "write the pattern to `FILE`, in the format of its extension; - is stdout"),
		WithChoices(all, ValueFlag(&s.Format, Optional(formats.ParseFormat), "format", "", "write `FORMAT`, whatever the extension")),
		ValueFlag(&s.Name, Optional(AnyText), "name", "", "write `TEXT` as the pattern's name"),
		ValueFlag(&s.Author, Optional(AnyText), "author", "", "write `TEXT` as its author"),
		listFlag(&s.Comments, "comment", "add `TEXT` to its comments"),
		SwitchFlag(&s.Bare, "bare", "write only the header and the cells: no name, comments, position or generation"))
	add(Reads, ValueFlag(&s.RuleText, Optional(AnyText), "rule", "", "use `RULE`, such as B36/S23, WireWorld or a rule file, in place of the source's own"))
	add(Generates, ValueFlag(&s.RuleText, Optional(AnyText), "rule", "", "give the pattern a `RULE`, such as B36/S23 or Immigration:T100,50 (default: B3/S23)"))
	add(Reads|Generates, listFlag(&s.RuleDirs, "rule-dir", "seek NAME.rule in `DIR`, before LIFE_RULES and Golly's folders"))
	add(Reads|Generates, SwitchFlag(&s.History, "history", "run a two-state rule in its History form, which marks every cell that has lived"))
	add(Reads|Generates, ValueFlag(&s.Memory, units.ParseMemory, "memory", "", "stay within `SIZE`, such as 512MiB or 4G (default: half of what the machine allows)"))
	add(Reads|Generates, ValueFlag(&s.Threads, IntBetween(1, maxThreads), "threads", "", "use `N` threads (default: all cores)"))
	add(Reads|Generates, ValueFlag(&s.timeout, units.ParseDuration, "timeout", "", "give up after `DURATION`, such as 30s or 2h, with exit code 124"))
	add(PrintsJSON, SwitchFlag(&s.JSON, "json", "print the result as JSON"))
	quiet := SwitchFlag(&s.Quiet, "quiet", "print no notes and no progress")
	quiet.Aliases = []string{"q"}
	return append(flags, quiet)
}
