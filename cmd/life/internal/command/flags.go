package command

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats"
)

// sharedFlags is a set of the flags that several commands take. All take --quiet.
type sharedFlags uint8

const (
	reads      sharedFlags = 1 << iota // --rule, --rule-dir, --history, --memory, --threads, --timeout
	invents                            // the same, for a pattern that has no source
	writes                             // -o, --format, --name, --author, --comment, --bare
	printsJSON                         // --json

	allShared = reads | writes | printsJSON
)

// settings holds the values of the shared flags.
type settings struct {
	ruleSettings
	memory  int64
	threads int
	timeout time.Duration
	output  string
	format  *formats.Format // nil: by the extension
	labels  labels
	json    bool
	quiet   bool
}

func (s *settings) flags(shared sharedFlags) []cli.Flag {
	var flags []cli.Flag
	add := func(wanted sharedFlags, flag cli.Flag) {
		if shared&wanted != 0 {
			flags = append(flags, flag)
		}
	}
	add(writes, outputFlag(&s.output, "write the pattern to `FILE`, in the format of its extension; - is stdout"))
	add(writes, formatFlag(&s.format))
	for _, flag := range s.labels.flags() {
		add(writes, flag)
	}
	add(reads, s.ruleFlag("use `RULE`, such as B36/S23, WireWorld or a .rule file, in place of the source's own"))
	add(invents, s.ruleFlag("give the pattern a `RULE`, such as B36/S23 or Immigration:T100,50 (default: B3/S23)"))
	add(reads|invents, listFlag(&s.ruleDirs, "rule-dir", "seek NAME.rule in `DIR`, before LIFE_RULES and Golly's folders"))
	add(reads|invents, switchFlag(&s.history, "history", "run a two-state rule in its History form, which marks every cell that has lived"))
	add(reads|invents, valueFlag(&s.memory, units.ParseMemory, "memory", "", "stay within `SIZE`, such as 512MiB or 4G (default: half of what the machine allows)"))
	add(reads|invents, valueFlag(&s.threads, intBetween(1, maxThreads), "threads", "", "use `N` threads (default: all cores)"))
	add(reads|invents, valueFlag(&s.timeout, units.ParseDuration, "timeout", "", "give up after `DURATION`, such as 30s or 2h, with exit code 124"))
	add(printsJSON, switchFlag(&s.json, "json", "print the result as JSON"))
	quiet := switchFlag(&s.quiet, "quiet", "print no notes and no progress")
	quiet.Aliases = []string{"q"}
	return append(flags, quiet)
}

const maxThreads = 1024

// ruleFlag declares --rule, which takes every rule that a file may name. findRule resolves it.
func (s *settings) ruleFlag(usage string) cli.Flag {
	return valueFlag(&s.ruleText, optional(anyText), "rule", "", usage)
}

// switchFlag declares a flag that takes no value.
func switchFlag(dest *bool, name, usage string) *cli.BoolFlag {
	return &cli.BoolFlag{Name: name, Usage: usage, Destination: dest}
}

// valueFlag declares a flag whose value, or else a fallback that is not empty, is
// parsed into dest before the command runs. A `WORD` in usage names the value.
func valueFlag[T any](dest *T, parse func(string) (T, error), name, fallback, usage string) *cli.GenericFlag {
	value := &flagValue{text: fallback, present: fallback != ""}
	value.resolve = func() (err error) {
		*dest, err = parse(value.text)
		return err
	}
	return &cli.GenericFlag{Name: name, Usage: usage, DefaultText: fallback, Value: value}
}

// listFlag declares a flag that may be given many times, and collects its values in dest.
func listFlag(dest *[]string, name, usage string) *cli.GenericFlag {
	value := new(flagValue)
	value.resolve = func() error {
		*dest = value.all
		return nil
	}
	return &cli.GenericFlag{Name: name, Usage: usage + "; may be repeated", Value: value}
}

// choiceFlag is a valueFlag that takes the String of one of the choices, which
// the help and shell completion list.
func choiceFlag[T fmt.Stringer](dest *T, choices []T, name, fallback, usage string) *cli.GenericFlag {
	return offering(choices, valueFlag(dest, oneOf(choices), name, fallback, usage))
}

// offering makes the help and shell completion list the choices for a valueFlag.
func offering[T fmt.Stringer](choices []T, flag *cli.GenericFlag) *cli.GenericFlag {
	names := choiceNames(choices)
	flag.Value.(*flagValue).choices = names
	flag.Usage += ": " + strings.Join(names, ", ")
	return flag
}

func oneOf[T fmt.Stringer](choices []T) func(string) (T, error) {
	return func(text string) (choice T, err error) {
		names := choiceNames(choices)
		i := slices.Index(names, strings.ToLower(text))
		if i < 0 {
			return choice, fmt.Errorf("%q is not one of %s", text, strings.Join(names, ", "))
		}
		return choices[i], nil
	}
}

func choiceNames[T fmt.Stringer](choices []T) []string {
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = choice.String()
	}
	return names
}

// outputFlag declares -o. A command whose output is no pattern declares it itself.
func outputFlag(dest *string, usage string) *cli.GenericFlag {
	flag := valueFlag(dest, parsePath, "output", "", usage)
	flag.Aliases = []string{"o"}
	return flag
}

func formatFlag(dest **formats.Format) *cli.GenericFlag {
	all := []formats.Format{formats.RLE, formats.Cells, formats.Life105, formats.Life106, formats.Macrocell, formats.Apgcode}
	return offering(all, valueFlag(dest, optional(formats.ParseFormat), "format", "", "write `FORMAT`, whatever the extension"))
}

// flagValue keeps a flag's text until resolveFlags, so that a fault is reported in
// our words and not wrapped in those of package flag.
type flagValue struct {
	text    string // the last of all
	all     []string
	present bool
	choices []string
	resolve func() error
}

func (v *flagValue) String() string { return v.text }

func (v *flagValue) Set(text string) error {
	v.text, v.all, v.present = text, append(v.all, text), true
	return nil
}

// valueOf returns the value behind a valueFlag, or nil for any other flag.
func valueOf(flag cli.Flag) *flagValue {
	if generic, ok := flag.(*cli.GenericFlag); ok {
		value, _ := generic.Value.(*flagValue)
		return value
	}
	return nil
}

func resolveFlags(flags []cli.Flag) error {
	for _, flag := range flags {
		if value := valueOf(flag); value != nil && value.present {
			if err := value.resolve(); err != nil {
				return usagef("--%s: %w", flag.Names()[0], err)
			}
		}
	}
	return nil
}
