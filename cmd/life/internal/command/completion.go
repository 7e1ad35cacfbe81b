package command

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/life/life/catalog"
)

//go:embed shells
var shellScripts embed.FS

// completeCommand is what the shells' scripts call. It runs no command, whereas
// urfave/cli's own completion does after a bare "--".
const completeCommand = "__complete"

func completionCommand() command {
	shells := []string{"bash", "zsh", "fish"}
	return command{
		name:    "completion",
		args:    "SHELL",
		summary: "print the tab completion for bash, zsh or fish",
		about: `Prints a script that makes SHELL complete commands, flags, their values, files
and catalog names. Put the matching line below in the shell's start-up file.`,
		examples: []string{`eval "$(life completion bash)"`, "source <(life completion zsh)", "life completion fish | source"},
		choices:  shells,
		run: func(c *invocation) error {
			if !slices.Contains(shells, c.args[0]) {
				return usagef("the shell %q is not one of %s", c.args[0], strings.Join(shells, ", "))
			}
			script, err := shellScripts.ReadFile("shells/life." + c.args[0])
			c.stdout.Write(script)
			return err
		},
	}
}

// candidates is what may be typed next: lines of a word, a tab and a description.
type candidates struct {
	lines []string
	files bool
}

func (c *candidates) add(word, description string) {
	c.lines = append(c.lines, strings.TrimSuffix(word+"\t"+description, "\t"))
}

// complete prints the candidates for the last of the words typed so far.
func (c *invocation) complete(words []string) error {
	if len(words) == 0 {
		words = []string{""}
	}
	current := words[len(words)-1]
	found := findCandidates(words[:len(words)-1], current)
	lines := slices.DeleteFunc(found.lines, func(line string) bool { return !strings.HasPrefix(line, current) })
	if found.files {
		lines = append(lines, ":files")
	}
	if len(lines) > 0 {
		fmt.Fprintln(c.stdout, strings.Join(lines, "\n"))
	}
	return nil
}

func findCandidates(before []string, current string) (found candidates) {
	cmd, args, err := chooseCommand(before)
	if err != nil {
		return found
	}
	flags := cmd.allFlags(new(settings))
	line, err := splitArguments(args, flags)
	switch name, _, hasValue := strings.Cut(current, "="); {
	case err != nil: // the last word is a flag that awaits its value, or a mistake
		found.addValues(findFlag(flags, args[len(args)-1]), "")
	case isFlag(current) && hasValue:
		found.addValues(findFlag(flags, name), name+"=")
	case strings.HasPrefix(current, "-"):
		for _, flag := range flags {
			found.add("--"+flag.Names()[0], describeFlag(flag).Text)
		}
		found.add("--help", "explain this command")
	default:
		found.addArguments(cmd, len(line.arguments))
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
func (c *candidates) addArguments(cmd command, i int) {
	names := strings.Fields(cmd.args)
	if strings.Contains(cmd.args, "...") {
		i = 0
	}
	if i >= len(names) {
		return
	}
	for _, choice := range cmd.choices {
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
		for _, other := range commands() {
			c.add(other.name, other.summary)
		}
	}
}
