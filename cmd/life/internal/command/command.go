// Package command is the command line of life: arguments in, text or JSON out.
//
// A command is one file with a function that returns its [command], and a place
// in [groups]. Help, the manual page and shell completion all follow from that
// description. Its run function gets an [invocation], which loads, advances and
// writes patterns according to the shared flags, and reports on the side.
package command

import (
	"os"
	"runtime"
	"slices"

	"github.com/urfave/cli/v2"
)

// A group is the commands for one kind of job.
type group struct {
	title    string
	commands []command
}

// groups lists every command, in the order of the help.
func groups() []group {
	return []group{
		{"Run, convert and print", []command{jumpCommand(), convertCommand(), showCommand()}},
		{"Watch and edit", []command{serveCommand(), exploreCommand()}},
		{"Find out what it is", []command{infoCommand(), identifyCommand(), censusCommand(), objectsCommand(), findCommand()}},
		{"Get and build patterns", []command{catalogCommand(), soupCommand(), transformCommand(), combineCommand()}},
		{"Make pictures", []command{renderCommand(), plotCommand()}},
		{"Look for something new", []command{searchCommand(), collideCommand()}},
		{"Set up and get help", []command{completionCommand(), manCommand(), versionCommand(), helpCommand()}},
	}
}

func commands() (all []command) {
	for _, g := range groups() {
		all = append(all, g.commands...)
	}
	return all
}

// command describes one command.
type command struct {
	name     string
	args     string   // as in the help: "SOURCE [COUNT]"; [] marks an optional one and ... any number
	summary  string   // one line, lower case
	about    string   // paragraphs for the help, wrapped at 76 columns
	examples []string // whole command lines
	choices  []string // what the arguments may be, for completion; a SOURCE needs none
	flags    []cli.Flag
	shared   sharedFlags
	run      func(*invocation) error
}

// allFlags returns the command's own flags, then the shared ones bound to s.
func (cmd command) allFlags(s *settings) []cli.Flag {
	return slices.Concat(cmd.flags, s.flags(cmd.shared))
}

// Run carries out a command line, given without the program's name, and returns
// the exit code. The first interrupt stops the command in good order; a second
// gives up even on saving a checkpoint.
func Run(args []string, interrupts <-chan os.Signal) int {
	c := newInvocation(interrupts)
	defer c.locks.release()
	return c.report(c.dispatch(args))
}

func (c *invocation) dispatch(args []string) error {
	if len(args) > 0 && args[0] == completeCommand {
		return c.complete(args[1:])
	}
	cmd, args, err := chooseCommand(args)
	if err != nil {
		return seeHelp(err, "")
	}
	c.command = cmd.name
	flags := cmd.allFlags(&c.settings)
	line, err := splitArguments(args, flags)
	if err != nil {
		return seeHelp(err, cmd.name)
	}
	if line.wantsHelp {
		return c.printHelp(cmd)
	}
	if typed := len(line.arguments); runtime.GOOS == "windows" {
		line.arguments = expandWildcards(cmd.args, line.arguments)
		c.expanded = len(line.arguments) > typed
	}
	if err := checkArguments(cmd.args, line.arguments); err != nil {
		return seeHelp(err, cmd.name)
	}
	app := cli.App{
		Name:           "life " + cmd.name,
		Flags:          flags,
		HideHelp:       true,
		OnUsageError:   func(_ *cli.Context, err error, _ bool) error { return usageError{err} },
		ExitErrHandler: func(*cli.Context, error) {},
		Action: func(parsed *cli.Context) error {
			c.args, c.parsed = line.arguments, parsed
			if err := resolveFlags(flags); err != nil {
				return err
			}
			return c.supervise(cmd.run)
		},
	}
	return app.Run(append([]string{app.Name}, line.flags...))
}
