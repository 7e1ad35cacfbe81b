package frame

import (
	"time"

	"github.com/life/life/cmd/life/internal/source"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats"
)

// SharedFlags is a set of the flags that several commands take. All take --quiet.
type SharedFlags uint8

const (
	RunsLiveCells SharedFlags = 1 << iota // --rule, --rule-dir, --memory, --threads, --timeout
	keepsHistory                          // --history
	Writes                                // -o, --format, --name, --author, --comment, --bare
	PrintsJSON                            // --json

	Runs      = RunsLiveCells | keepsHistory
	AllShared = Runs | Writes | PrintsJSON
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

// outputFlag declares -o. Every command's help explains it, since each writes something else.
func (s *Settings) outputFlag(usage string) Flag {
	return ValueFlag(&s.Output, ParsePath, "output", "", usage).withShort("o")
}

// flags returns the other shared flags, which the help explains only once.
func (s *Settings) flags(shared SharedFlags) (flags []Flag) {
	const maxThreads = 1024
	add := func(wanted SharedFlags, more ...Flag) {
		if shared&wanted != 0 {
			flags = append(flags, more...)
		}
	}
	add(Writes,
		WithChoices(source.Formats(), ValueFlag(&s.Format, Optional(formats.ParseFormat), "format", "", "write the pattern in `FORMAT`, whatever the file's extension")),
		ValueFlag(&s.Name, Optional(AnyText), "name", "", "write `TEXT` as the pattern's name"),
		ValueFlag(&s.Author, Optional(AnyText), "author", "", "write `TEXT` as the pattern's author"),
		listFlag(&s.Comments, "comment", "add `TEXT` to the pattern's comments"),
		SwitchFlag(&s.Bare, "bare", "write only the header and the cells: no name, comments, position or generation"))
	add(RunsLiveCells,
		ValueFlag(&s.RuleText, Optional(AnyText), "rule", "", "use `RULE`, such as B36/S23, WireWorld, B3/S23:T100,50 or a rule file (default: the source's own, or else B3/S23)"),
		listFlag(&s.RuleDirs, "rule-dir", "look for rule files in `DIR`, before those of LIFE_RULES and Golly's folders"))
	add(keepsHistory, SwitchFlag(&s.History, "history", "run a two-state rule in its History form, which marks every cell that has lived"))
	add(RunsLiveCells,
		ValueFlag(&s.Memory, units.ParseMemory, "memory", "", "use at most `SIZE` of memory, such as 512MiB or 4G (default: half of what the machine allows)"),
		ValueFlag(&s.Threads, IntBetween(1, maxThreads), "threads", "", "use `N` threads (default: all cores)"),
		ValueFlag(&s.timeout, units.ParseDuration, "timeout", "", "give up after `DURATION`, such as 30s or 2h, with exit code 124"))
	add(PrintsJSON, SwitchFlag(&s.JSON, "json", "print the result as JSON"))
	return append(flags, SwitchFlag(&s.Quiet, "quiet", "print no notes and no progress").withShort("q"))
}
