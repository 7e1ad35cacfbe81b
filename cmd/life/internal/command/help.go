package command

import (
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
