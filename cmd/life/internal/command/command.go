// Package command has the commands of life: arguments in, text or JSON out.
//
// A command is one file with a function that returns its [frame.Command], and a place
// in [All]. Help, the manual page and shell completion all follow from that
// description. Through [files.With] it gets a [files.Job], which loads, advances and
// writes patterns according to the shared flags.
package command

import "github.com/life/life/cmd/life/internal/frame"

// All lists every command, in the order of the help.
func All() frame.Program {
	return frame.Program{
		{Title: "Run, convert and print", Commands: []frame.Command{jumpCommand(), convertCommand(), showCommand()}},
		{Title: "Watch and edit", Commands: []frame.Command{serveCommand(), exploreCommand()}},
		{Title: "Find out what it is", Commands: []frame.Command{infoCommand(), identifyCommand(), censusCommand(), objectsCommand(), findCommand()}},
		{Title: "Get and build patterns", Commands: []frame.Command{catalogCommand(), soupCommand(), transformCommand(), combineCommand(), tileCommand()}},
		{Title: "Make pictures", Commands: []frame.Command{renderCommand(), plotCommand()}},
		{Title: "Look for something new", Commands: []frame.Command{searchCommand(), collideCommand()}},
		{Title: "Set up and get help", Commands: []frame.Command{completionCommand(), manCommand(), versionCommand(), helpCommand()}},
	}
}

// A choice is a value of a flag, with its name.
type choice[T any] struct {
	name  string
	value T
}

func (c choice[T]) String() string { return c.name }
