// Package frame is what every command stands in: it reads the command line, prints the help
// and completions, stops a command on a signal, and turns its error into a message and an exit code.
package frame

import (
	"os"
	"runtime"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/life/life/cmd/life/internal/units"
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
	Output   string // the usage of -o, if that writes something other than a pattern
	Shared   SharedFlags
	Run      func(*Invocation) error
}

// ownFlags returns the flags that the command's help explains, with any -o bound to s.
func (cmd Command) ownFlags(s *Settings) []Flag {
	if cmd.Shared&Writes != 0 {
		cmd.Output = "write the pattern to `FILE`, in the format of its extension; - is stdout"
	}
	if cmd.Output == "" {
		return cmd.Flags
	}
	return append([]Flag{s.outputFlag(cmd.Output)}, cmd.Flags...)
}

// allFlags returns the command's own flags, then the shared ones bound to s.
func (cmd Command) allFlags(s *Settings) []Flag {
	return slices.Concat(cmd.ownFlags(s), s.flags(cmd.Shared))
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
		c.complete(args[1:])
		return nil
	}
	cmd, args, err := c.program.choose(args)
	if err != nil {
		return SeeHelp(err, "")
	}
	flags := cmd.allFlags(&c.Settings)
	line, err := splitArguments(args, flags)
	if err != nil {
		return SeeHelp(err, cmd.Name)
	}
	if line.wantsHelp {
		return cmd.printHelp(c.Stdout)
	}
	c.Command, c.Args = cmd, line.arguments
	if runtime.GOOS == "windows" {
		c.Args = expandWildcards(cmd.Args, c.Args)
		c.Expanded = len(c.Args) > len(line.arguments)
	}
	if err := cmd.checkArguments(c.Args); err != nil {
		return SeeHelp(err, cmd.Name)
	}
	app := cli.App{HideHelp: true, DisableSliceFlagSeparator: true, ExitErrHandler: func(*cli.Context, error) {}}
	for _, flag := range flags {
		app.Flags = append(app.Flags, flag.declare())
	}
	app.Action = func(parsed *cli.Context) error {
		c.parsed = parsed
		if c.Count, err = units.ParseCount(cmd.countIn(c.Args)); err != nil {
			return Usagef("the count %w", err)
		}
		return c.supervise(cmd.Run)
	}
	return app.Run(append([]string{"life " + cmd.Name}, line.flags...))
}
