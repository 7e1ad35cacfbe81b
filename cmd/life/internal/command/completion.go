package command

import (
	"embed"
	"slices"
	"strings"

	"github.com/life/life/cmd/life/internal/frame"
)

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
