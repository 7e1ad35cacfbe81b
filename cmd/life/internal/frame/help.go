package frame

import (
	"fmt"
	"io"
	"strings"
	"text/template"

	"github.com/urfave/cli/v2"

	"github.com/life/life/cmd/life/internal/units"
)

const tagline = "Conway's Game of Life, at any size and any generation"

// A definition is a term of the help, with its explanation.
type definition struct{ term, text string }

// generalTerms hold for every command.
var generalTerms = []definition{
	{"SOURCE", "A file (RLE, .cells, Life 1.05 or 1.06, macrocell or MCell, gzipped or not), a zip or ZIP/FILE, - for stdin, a name from 'life catalog', an apgcode such as xq4_153, or RLE in quotes, such as 'bo$2bo$3o!'."},
	{"COUNT", "An exact integer up to 10^10000, such as 1000, 1,000,000, 2.5e9, 10^100 or 2^60+1."},
	{"Exit codes", "0 done; 1 bad input, I/O or a limit; 2 wrong usage; 124 timed out; 130 interrupted."},
}

var environment = []definition{
	{"LIFE_RULES", "Lists the folders in which to look for rule files, as PATH does for programs."},
	{"NO_COLOR", "Turns colour off."},
	{"LIFE_STEPPER", "Forces one way of advancing patterns wherever it applies: hashlife, tiles, streams or sweep. It changes only the speed."},
	{"LIFE_KERNEL", "Forces one set of processor instructions: portable, avx2, avx512 or neon. It changes only the speed."},
}

const overview = `life: ` + tagline + `

Usage:
  life COMMAND [ARGUMENTS] [FLAGS]

Commands:
%sExamples:
  life jump gosper 1e6
  life convert download.mc.gz pattern.rle
  life show pulsar 2
  life identify download.rle
  life serve acorn

%s
Run 'life help COMMAND' for a command's flags and examples, and 'life help
flags' for the flags that commands share and the environment variables.
`

const flagsHelp = `Many commands share these flags; each command's help lists those that it takes.
Flags may come before or after the arguments.

%s
Environment variables:
%s`

// Help explains the command or the topic that the argument names, or else lists the commands.
func (c *Invocation) Help() error {
	switch {
	case len(c.Args) == 0:
		var commands string
		for _, group := range c.program {
			commands += " " + group.Title + "\n"
			for _, cmd := range group.Commands {
				commands += columns(12, definition{cmd.Name, cmd.Summary})
			}
			commands += "\n"
		}
		fmt.Fprintf(c.Stdout, overview, commands, columns(12, generalTerms...))
	case c.Args[0] == "flags":
		fmt.Fprintf(c.Stdout, flagsHelp, columns(22, explainAll(sharedFlags())...), columns(22, environment...))
	default:
		cmd, err := c.program.lookup(c.Args[0])
		if err != nil {
			return SeeHelp(err, "")
		}
		return cmd.printHelp(c.Stdout)
	}
	return nil
}

func (cmd Command) printHelp(w io.Writer) error {
	fmt.Fprintf(w, "life %s: %s\n\nUsage:\n  %s\n\n%s\n\n", cmd.Name, cmd.Summary, cmd.synopsis(), cmd.About)
	if own := cmd.ownFlags(new(Settings)); own != nil {
		fmt.Fprintf(w, "Flags:\n%s\n", columns(22, explainAll(own)...))
	}
	fmt.Fprintf(w, "Shared flags, which 'life help flags' explains:\n  %s\n\n", wrapped(cmd.sharedFlagNames(), 2))
	_, err := fmt.Fprintf(w, "Examples:\n  %s\n", strings.Join(cmd.Examples, "\n  "))
	return err
}

func (cmd Command) synopsis() string {
	return strings.TrimSpace("life "+cmd.Name+" "+cmd.Args) + " [FLAGS]"
}

func (cmd Command) sharedFlagNames() string {
	return strings.Join(units.Names(new(Settings).flags(cmd.Shared)), " ")
}

func (f Flag) explain() definition {
	d := definition{f.String(), strings.ReplaceAll(f.usage, "`", "")}
	if f.short != "" {
		d.term = "-" + f.short + ", " + d.term
	}
	if quoted := strings.Split(f.usage, "`"); len(quoted) > 2 {
		d.term += " " + quoted[1]
	}
	if f.fallback != "" {
		d.text += " (default: " + f.fallback + ")"
	}
	return d
}

func explainAll(flags []Flag) (all []definition) {
	for _, flag := range flags {
		all = append(all, flag.explain())
	}
	return all
}

// columns sets terms in a column of a width, with their explanations beside them.
func columns(width int, definitions ...definition) (text string) {
	for _, d := range definitions {
		if len(d.term) > width {
			text, d.term = text+"  "+d.term+"\n", ""
		}
		text += fmt.Sprintf("  %-*s %s\n", width, d.term, wrapped(d.text, width+3))
	}
	return text
}

// wrapped breaks text that starts at a column into lines that all do.
func wrapped(text string, column int) string {
	var lines strings.Builder
	cli.HelpPrinterCustom(&lines, fmt.Sprintf("{{wrap . %d}}", column), text, template.FuncMap{"wrapAt": func() int { return 79 }})
	return lines.String()
}

const manPage = `.TH LIFE 1 "" "life %s" "User Commands"
.nh
.ad l
.SH NAME
life \- %s
.SH SYNOPSIS
.B life
.IR COMMAND " [" ARGUMENTS "] [" FLAGS ]
.SH DESCRIPTION
Flags work before and after arguments.
Standard output carries only the result; notes, warnings and progress go to standard error.
%s.SH COMMANDS
%s.SH SHARED FLAGS
%s.SH ENVIRONMENT
%s`

// PrintManual prints all the help as a manual page, in roff.
func (c *Invocation) PrintManual(version string) {
	var commands strings.Builder
	for _, cmd := range c.program.commands() {
		fmt.Fprintf(&commands, ".SS %s\n%s\n%s", roff(cmd.synopsis()), roff(cmd.About), roffList(explainAll(cmd.ownFlags(new(Settings)))))
		fmt.Fprintf(&commands, ".PP\nShared flags: %s\n", roff(cmd.sharedFlagNames()))
		fmt.Fprintf(&commands, ".PP\nExamples:\n.RS\n.nf\n%s\n.fi\n.RE\n", roff(strings.Join(cmd.Examples, "\n")))
	}
	fmt.Fprintf(c.Stdout, manPage, roff(version), roff(tagline), roffList(generalTerms), &commands, roffList(explainAll(sharedFlags())), roffList(environment))
}

func roffList(definitions []definition) (text string) {
	for _, d := range definitions {
		text += ".TP\n.B " + roff(d.term) + "\n" + roff(d.text) + "\n"
	}
	return text
}

// roff keeps text from being read as roff, and its marks from being typeset.
func roff(text string) string {
	return `\&` + strings.NewReplacer(
		"\n\n", "\n.PP\n\\&", "\n", "\n\\&",
		`\`, `\e`, "-", `\-`, "'", `\(aq`, `"`, `\(dq`, "^", `\(ha`, "~", `\(ti`,
	).Replace(text)
}
