package frame

import (
	"fmt"
	"slices"
	"strings"

	"github.com/life/life/catalog"
)

// completeCommand is what the shells' scripts call. It runs no command.
const completeCommand = "__complete"

// complete prints what the last of the words typed so far may become: lines of a word, a tab
// and a description, and then ":files" if the shell is to offer those too.
func (c *Invocation) complete(words []string) {
	current := ""
	if n := len(words); n > 0 {
		words, current = words[:n-1], words[n-1]
	}
	found, files := c.program.candidates(words, current)
	var text strings.Builder
	for _, candidate := range found {
		if strings.HasPrefix(candidate, current) {
			fmt.Fprintln(&text, candidate)
		}
	}
	if files {
		fmt.Fprintln(&text, ":files")
	}
	fmt.Fprint(c.Stdout, &text)
}

func (p Program) candidates(before []string, current string) (found []string, files bool) {
	cmd, args, err := p.choose(before)
	if err != nil {
		return nil, false
	}
	flags := cmd.allFlags(new(Settings))
	line, err := splitArguments(args, flags)
	switch name, _, hasValue := strings.Cut(current, "="); {
	case err != nil: // the last word is a flag that awaits its value, or a mistake
		return valueCandidates(flags, args[len(args)-1], "")
	case IsFlag(current) && hasValue:
		return valueCandidates(flags, name, name+"=")
	case strings.HasPrefix(current, "-"):
		for _, flag := range flags {
			found = append(found, flag.String()+"\t"+flag.explain().text)
		}
		return append(found, "--help\texplain this command"), false
	}
	return p.argumentCandidates(cmd, len(line.arguments))
}

func valueCandidates(flags []Flag, spelling, prefix string) (found []string, files bool) {
	flag, _ := findFlag(flags, spelling)
	for _, choice := range flag.choices {
		found = append(found, prefix+choice)
	}
	return found, strings.Contains(flag.usage, "`FILE`") || strings.Contains(flag.usage, "`DIR`")
}

// argumentCandidates returns what the synopsis allows as argument i.
func (p Program) argumentCandidates(cmd Command, i int) (found []string, files bool) {
	names := strings.Fields(cmd.Args)
	if strings.Contains(cmd.Args, "...") {
		i = 0
	}
	if i >= len(names) {
		return nil, false
	}
	files = strings.Contains(names[i], "SOURCE") || slices.Contains([]string{"WHAT", "A", "B"}, names[i])
	if files || strings.Contains(names[i], "WORD") {
		for _, entry := range catalog.All() {
			for _, name := range append(entry.Aliases, entry.Name) {
				found = append(found, name+"\t"+entry.Kind.String())
			}
		}
	}
	if strings.Contains(names[i], "COMMAND") {
		for _, other := range p.commands() {
			found = append(found, other.Name+"\t"+other.Summary)
		}
	}
	return append(found, cmd.Choices...), files
}
