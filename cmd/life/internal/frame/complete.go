package frame

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/life/life/catalog"
)

// completeCommand is what the shells' scripts call. It runs no command, whereas
// urfave/cli's own completion does after a bare "--".
const completeCommand = "__complete"

// candidates is what may be typed next: lines of a word, a tab and a description.
type candidates struct {
	lines []string
	files bool
}

func (c *candidates) add(word, description string) {
	c.lines = append(c.lines, strings.TrimSuffix(word+"\t"+description, "\t"))
}

// complete prints the candidates for the last of the words typed so far.
func (c *Invocation) complete(words []string) error {
	if len(words) == 0 {
		words = []string{""}
	}
	current := words[len(words)-1]
	found := c.Program.candidates(words[:len(words)-1], current)
	lines := slices.DeleteFunc(found.lines, func(line string) bool { return !strings.HasPrefix(line, current) })
	if found.files {
		lines = append(lines, ":files")
	}
	if len(lines) > 0 {
		fmt.Fprintln(c.Stdout, strings.Join(lines, "\n"))
	}
	return nil
}

func (p Program) candidates(before []string, current string) (found candidates) {
	cmd, args, err := p.choose(before)
	if err != nil {
		return found
	}
	flags := cmd.allFlags(new(Settings))
	line, err := splitArguments(args, flags)
	switch name, _, hasValue := strings.Cut(current, "="); {
	case err != nil: // the last word is a flag that awaits its value, or a mistake
		found.addValues(findFlag(flags, args[len(args)-1]), "")
	case IsFlag(current) && hasValue:
		found.addValues(findFlag(flags, name), name+"=")
	case strings.HasPrefix(current, "-"):
		for _, flag := range flags {
			found.add("--"+flag.Names()[0], describeFlag(flag).Text)
		}
		found.add("--help", "explain this command")
	default:
		found.addArguments(p, cmd, len(line.arguments))
	}
	return found
}

func (c *candidates) addValues(flag cli.Flag, prefix string) {
	value := valueOf(flag)
	if value == nil {
		return
	}
	for _, choice := range value.choices {
		c.add(prefix+choice, "")
	}
	synopsis := describeFlag(flag).Synopsis
	c.files = strings.HasSuffix(synopsis, " FILE") || strings.HasSuffix(synopsis, " DIR")
}

// addArguments adds what the synopsis allows as argument i.
func (c *candidates) addArguments(p Program, cmd Command, i int) {
	names := strings.Fields(cmd.Args)
	if strings.Contains(cmd.Args, "...") {
		i = 0
	}
	if i >= len(names) {
		return
	}
	for _, choice := range cmd.Choices {
		c.add(choice, "")
	}
	c.files = strings.Contains(names[i], "SOURCE") || slices.Contains([]string{"WHAT", "A", "B"}, names[i])
	if c.files || strings.Contains(names[i], "WORD") {
		for _, entry := range catalog.All() {
			for _, name := range append(entry.Aliases, entry.Name) {
				c.add(name, entry.Kind.String())
			}
		}
	}
	if strings.Contains(names[i], "COMMAND") {
		for _, other := range p.commands() {
			c.add(other.Name, other.Summary)
		}
	}
}
