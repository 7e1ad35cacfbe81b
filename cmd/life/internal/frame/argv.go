package frame

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
	"github.com/xrash/smetrics"

	"github.com/life/life/catalog"
	"github.com/life/life/cmd/life/internal/source"
	"github.com/life/life/formats"
)

// choose finds the command that args name, and returns the other args.
// Shared flags may come before it.
func (p Program) choose(args []string) (Command, []string, error) {
	shared := new(Settings).flags(AllShared)
	for i := 0; i < len(args); i++ {
		name := args[i]
		if name == "--version" || name == "-V" || name == "-v" {
			name = "version"
		}
		if !IsFlag(name) {
			cmd, err := p.lookup(name)
			return cmd, slices.Delete(slices.Clone(args), i, i+1), err
		}
		if flag := findFlag(shared, name); flag != nil && takesNextArgument(flag, name) {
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

// commandLine is what follows a command's name, sorted out, because urfave/cli
// takes a flag after an argument for an argument, and -5 for a flag.
type commandLine struct {
	flags, arguments []string
	wantsHelp        bool
}

func splitArguments(args []string, flags []cli.Flag) (commandLine, error) {
	var line commandLine
	for i := 0; i < len(args); i++ {
		arg := args[i]
		switch {
		case arg == "--":
			line.arguments = append(line.arguments, args[i+1:]...)
			return line, nil
		case isHelpFlag(arg):
			return commandLine{wantsHelp: true}, nil
		case !IsFlag(arg):
			line.arguments = append(line.arguments, arg)
			continue
		}
		flag := findFlag(flags, arg)
		typed, _, _ := strings.Cut(arg, "=")
		if flag == nil {
			err := Usagef("unknown flag %s", typed)
			if findFlag(new(Settings).flags(AllShared), arg) != nil {
				return line, fmt.Errorf("%w: other commands take it, but not this one", err)
			}
			var names []string
			for _, flag := range flags {
				names = append(names, "--"+flag.Names()[0])
			}
			return line, suggest(err, typed, append(names, "--help"))
		}
		// One spelling for each flag, since urfave/cli refuses -o beside --output.
		line.flags = append(line.flags, "--"+flag.Names()[0]+arg[len(typed):])
		if takesNextArgument(flag, arg) {
			i++
			if i == len(args) {
				return line, Usagef("%s needs a value", typed)
			}
			line.flags = append(line.flags, args[i])
		}
	}
	return line, nil
}

// IsFlag tells a flag from an argument, which may be "-", "-@X,Y" or a negative number.
func IsFlag(arg string) bool {
	return len(arg) > 1 && arg[0] == '-' && !strings.ContainsAny(arg[1:2], "0123456789@")
}

func isHelpFlag(arg string) bool {
	return arg == "-h" || arg == "--help" || arg == "-help"
}

// findFlag returns the flag that arg, such as --rule=B3/S23, names, or nil.
func findFlag(flags []cli.Flag, arg string) cli.Flag {
	name, _, _ := strings.Cut(strings.TrimLeft(arg, "-"), "=")
	for _, flag := range flags {
		if slices.Contains(flag.Names(), name) {
			return flag
		}
	}
	return nil
}

func takesNextArgument(flag cli.Flag, arg string) bool {
	_, isSwitch := flag.(*cli.BoolFlag)
	return !isSwitch && !strings.Contains(arg, "=")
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

// checkArguments compares the number of arguments with a synopsis such as "SOURCE [COUNT]".
func checkArguments(synopsis string, args []string, writes bool) error {
	names := strings.Fields(synopsis)
	if len(args) < len(names) && !strings.HasPrefix(names[len(args)], "[") {
		missing, _, _ := strings.Cut(names[len(args)], "[")
		return Usagef("missing %s", strings.TrimSuffix(missing, "..."))
	}
	if len(args) > len(names) && !strings.Contains(synopsis, "...") {
		extra := args[len(names)]
		err := Usagef("unexpected argument %q", extra)
		if _, isFile := formats.FormatOf(extra); isFile && writes {
			return WithHint(err, "to write that file, give -o %s", ShellQuote(extra))
		}
		return err
	}
	return nil
}
