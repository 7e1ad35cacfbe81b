package frame

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/xrash/smetrics"

	"github.com/life/life/catalog"
	"github.com/life/life/cmd/life/internal/source"
	"github.com/life/life/cmd/life/internal/units"
)

// choose finds the command that args name, and returns the other args.
// Shared flags may come before it.
func (p Program) choose(args []string) (Command, []string, error) {
	for i := 0; i < len(args); i++ {
		name := args[i]
		if name == "--version" || name == "-V" || name == "-v" {
			name = "version"
		}
		if !IsFlag(name) {
			cmd, err := p.lookup(name)
			return cmd, slices.Delete(slices.Clone(args), i, i+1), err
		}
		if flag, known := findFlag(sharedFlags(), name); known && !flag.isSwitch && !strings.Contains(name, "=") {
			i++
		}
	}
	if len(args) > 0 && !slices.ContainsFunc(args, isHelpFlag) {
		return Command{}, nil, Usagef("missing a command")
	}
	return p.choose([]string{"help"})
}

func (p Program) lookup(name string) (Command, error) {
	var names []string
	for _, cmd := range p.commands() {
		if cmd.Name == name {
			return cmd, nil
		}
		names = append(names, cmd.Name)
	}
	err := Usagef("unknown command %q", name)
	if _, isPattern := catalog.Lookup(name); isPattern || source.IsFile(name) {
		return Command{}, WithHint(err, "to see that pattern, run: life show %s", ShellQuote(name))
	}
	if slices.Contains([]string{"run", "step", "advance", "evolve"}, name) {
		return Command{}, WithHint(err, "to run a pattern, use jump, as in: life jump gosper 100")
	}
	return Command{}, suggest(err, name, names)
}

// sharedFlags returns all those that several commands take.
func sharedFlags() []Flag { return Command{Shared: AllShared}.allFlags(new(Settings)) }

// commandLine is what follows a command's name, sorted out, because urfave/cli
// takes a flag after an argument for an argument, and -5 for a flag.
type commandLine struct {
	flags, arguments []string
	wantsHelp        bool
}

func splitArguments(args []string, flags []Flag) (commandLine, error) {
	var line commandLine
	for i := 0; i < len(args); i++ {
		arg := args[i]
		spelling, value, hasValue := strings.Cut(arg, "=")
		flag, known := findFlag(flags, arg)
		switch {
		case arg == "--":
			line.arguments = append(line.arguments, args[i+1:]...)
			return line, nil
		case isHelpFlag(arg):
			return commandLine{wantsHelp: true}, nil
		case !IsFlag(arg):
			line.arguments = append(line.arguments, arg)
			continue
		case !known:
			return line, unknownFlag(spelling, flags)
		case hasValue:
		case flag.isSwitch:
			value = "true"
		case i+1 == len(args):
			return line, Usagef("%s needs a value", spelling)
		default:
			i++
			value = args[i]
		}
		// One spelling for each flag, since urfave/cli refuses -o beside --output.
		line.flags = append(line.flags, flag.String()+"="+value)
	}
	return line, nil
}

func unknownFlag(spelling string, flags []Flag) error {
	err := Usagef("unknown flag %s", spelling)
	if _, shared := findFlag(sharedFlags(), spelling); shared {
		return fmt.Errorf("%w: other commands take it, but not this one", err)
	}
	return suggest(err, spelling, append(units.Names(flags), "--help"))
}

// IsFlag tells a flag from an argument, which may be "-", "-@X,Y" or a negative number.
func IsFlag(arg string) bool {
	return len(arg) > 1 && arg[0] == '-' && !strings.ContainsAny(arg[1:2], "0123456789@")
}

func isHelpFlag(arg string) bool { return arg == "-h" || arg == "--help" || arg == "-help" }

// findFlag returns the flag that arg, such as --rule=B3/S23, names.
func findFlag(flags []Flag, arg string) (_ Flag, known bool) {
	name, _, _ := strings.Cut(strings.TrimLeft(arg, "-"), "=")
	for _, flag := range flags {
		if name == flag.name || name == flag.short && name != "" {
			return flag, true
		}
	}
	return Flag{}, false
}

// suggest adds the name nearest to a mistyped one to err, if any is near.
func suggest(err error, typed string, names []string) error {
	bare := func(name string) string { return strings.ToLower(strings.TrimLeft(name, "-")) }
	best, bestScore := "", 0.8
	for _, name := range names {
		if score := smetrics.JaroWinkler(bare(typed), bare(name), 0.7, 4); score > bestScore {
			best, bestScore = name, score
		}
	}
	if best == "" {
		return err
	}
	return WithHint(err, "did you mean %s?", best)
}

// expandWildcards does for each SOURCE what the shells of Windows leave to a program:
// * and ? match the names of files, in any case. One that matches none stays as it is.
func expandWildcards(synopsis string, args []string) (expanded []string) {
	for i, arg := range args {
		var matches []string
		if isSource := strings.Contains(synopsis, "SOURCE") && (i == 0 || strings.Contains(synopsis, "...")); isSource && strings.ContainsAny(arg, "*?") {
			folder, name := filepath.Split(strings.ReplaceAll(arg, "[", "[[]"))
			matches, _ = filepath.Glob(folder + "*")
			matches = slices.DeleteFunc(matches, func(path string) bool {
				matched, _ := filepath.Match(strings.ToLower(name), strings.ToLower(filepath.Base(path)))
				return !matched
			})
		}
		if len(matches) == 0 {
			matches = []string{arg}
		}
		expanded = append(expanded, matches...)
	}
	return expanded
}

// checkArguments compares the number of arguments with the command's synopsis.
func (cmd Command) checkArguments(args []string) error {
	names := strings.Fields(cmd.Args)
	if len(args) < len(names) && !strings.HasPrefix(names[len(args)], "[") {
		missing, _, _ := strings.Cut(names[len(args)], "[")
		return Usagef("missing %s", strings.TrimSuffix(missing, "..."))
	}
	if len(args) <= len(names) || strings.Contains(cmd.Args, "...") {
		return nil
	}
	extra := args[len(names)]
	err := Usagef("unexpected argument %q", extra)
	isFile := strings.IndexFunc(filepath.Ext(extra), unicode.IsLetter) == 1 // and not a count such as 2.5e9
	if isFile && (cmd.Output != "" || cmd.Shared&Writes != 0) {
		return WithHint(err, "to write that file, give -o %s", ShellQuote(extra))
	}
	return err
}

// countIn returns the argument that the synopsis calls COUNT, or else "0".
func (cmd Command) countIn(args []string) string {
	if before, _, takesCount := strings.Cut(cmd.Args, "COUNT"); takesCount && strings.Count(before, " ") < len(args) {
		return args[strings.Count(before, " ")]
	}
	return "0"
}
