package command

import (
	"embed"
	"slices"
	"strings"

	"github.com/life/life/cmd/life/internal/frame"
)

func helpCommand() frame.Command {
	return frame.Command{
		Name:    "help",
		Args:    "[COMMAND]",
		Summary: "explain a command",
		About: `Lists the commands, or explains one with its flags and examples. 'life help
flags' explains the flags that commands share, and the environment variables.`,
		Examples: []string{"life help jump", "life help flags"},
		Run:      (*frame.Invocation).Help,
	}
}

func manCommand() frame.Command {
	return frame.Command{
		Name:     "man",
		Summary:  "print the manual page",
		About:    "Prints the manual page, in roff, made from the same text as the help.",
		Examples: []string{"life man | man -l -", "life man > ~/.local/share/man/man1/life.1"},
		Run: func(c *frame.Invocation) error {
			version, _ := buildVersion()
			c.PrintManual(version)
			return nil
		},
	}
}

//go:embed shells
var shellScripts embed.FS

func completionCommand() frame.Command {
	shells := []string{"bash", "zsh", "fish"}
	return frame.Command{
		Name:    "completion",
		Args:    "SHELL",
		Summary: "print the tab completion for bash, zsh or fish",
		About: `Prints a script that makes SHELL complete commands, flags, their values, files
and catalog names. Put the matching line below in the shell's start-up file.`,
		Examples: []string{`eval "$(life completion bash)"`, "source <(life completion zsh)", "life completion fish | source"},
		Choices:  shells,
		Run: func(c *frame.Invocation) error {
			if !slices.Contains(shells, c.Args[0]) {
				return frame.Usagef("the shell %q is not one of %s", c.Args[0], strings.Join(shells, ", "))
			}
			script, err := shellScripts.ReadFile("shells/life." + c.Args[0])
			c.Stdout.Write(script)
			return err
		},
	}
}
