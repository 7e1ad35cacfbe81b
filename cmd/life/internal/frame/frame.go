// Package frame is what every command stands in: it reads the command line, prints the help
// and completions, stops a command on a signal, and turns its error into a message and an exit code.
package frame

import (
	"os"
	"runtime"
	"slices"

	"github.com/urfave/cli/v2"
)

// A Program is every command, in the order of the help. One of them must be called help.
type Program []Group

// A Group is the commands for one kind of job.
type Group struct {
	Title    string
	Commands []Command
}

func (p Program) commands() (all []Command) {
	for _, g := range p {
		all = append(all, g.Commands...)
	}
	return all
}

// Command describes one command.
type Command struct {
	Name     string
	Args     string   // as in the help: "SOURCE [COUNT]"; [] marks an optional one and ... any number
	Summary  string   // one line, lower case
	About    string   // paragraphs for the help, wrapped at 76 columns
	Examples []string // whole command lines
	Choices  []string // what the arguments may be, for completion; a SOURCE needs none
	Flags    []Flag
	Shared   SharedFlags
	Run      func(*Invocation) error
}

// allFlags returns the command's own flags, then the shared ones bound to s.
func (cmd Command) allFlags(s *Settings) []cli.Flag {
	return slices.Concat(cmd.Flags, s.flags(cmd.Shared))
}

// Run carries out a command line, given without the program's name, and returns
// the exit code. The first interrupt stops the command in good order; a second
// gives up even on saving a checkpoint.
func Run(p Program, args []string, interrupts <-chan os.Signal) int {
	c := newInvocation(p, interrupts)
	defer c.cleanUp()
	return c.report(c.dispatch(args))
}

func (c *Invocation) dispatch(args []string) error {
	if len(args) > 0 && args[0] == completeCommand {
		return c.complete(args[1:])
	}
	cmd, args, err := c.Program.choose(args)
	if err != nil {
		return SeeHelp(err, "")
	}
	c.Command = cmd.Name
	flags := cmd.allFlags(&c.Settings)
	line, err := splitArguments(args, flags)
	if err != nil {
		return SeeHelp(err, cmd.Name)
	}
	if line.wantsHelp {
		return c.printHelp(cmd)
	}
	c.Args = line.arguments
	if runtime.GOOS == "windows" {
		c.Args = expandWildcards(cmd.Args, c.Args)
		c.Expanded = len(c.Args) > len(line.arguments)
	}
	if err := checkArguments(cmd.Args, c.Args, cmd.Shared&Writes != 0); err != nil {
		return SeeHelp(err, cmd.Name)
	}
	app := cli.App{
		Name:           "life " + cmd.Name,
		Flags:          flags,
		HideHelp:       true,
		OnUsageError:   func(_ *cli.Context, err error, _ bool) error { return usageError{err} },
		ExitErrHandler: func(*cli.Context, error) {},
		Action: func(parsed *cli.Context) error {
			c.parsed = parsed
			if err := resolveFlags(flags); err != nil {
				return err
			}
			return c.supervise(cmd.Run)
		},
	}
	return app.Run(append([]string{app.Name}, line.flags...))
}
