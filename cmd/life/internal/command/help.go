package command

import "github.com/life/life/cmd/life/internal/frame"

func helpCommand() frame.Command {
	return frame.Command{
		Name:     "help",
		Args:     "[COMMAND]",
		Summary:  "explain a command",
		About:    "Lists the commands, or explains one with its flags and examples.",
		Examples: []string{"life help jump"},
		Run:      (*frame.Invocation).Help,
	}
}
