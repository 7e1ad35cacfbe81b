package command

import (
	"strings"
	"text/template"

	"github.com/urfave/cli/v2"

	"github.com/life/life/cmd/life/internal/frame"
)

func manCommand() frame.Command {
	return frame.Command{
		Name:     "man",
		Summary:  "print the manual page",
		About:    "Prints the manual page, in roff, made from the same text as the help.",
		Examples: []string{"life man | man -l -", "life man > ~/.local/share/man/man1/life.1"},
		Run:      runMan,
	}
}

func runMan(c *frame.Invocation) error {
	version, _ := buildVersion()
	cli.HelpPrinterCustom(c.Stdout, manTemplate, c.Program, template.FuncMap{"roff": escapeRoff, "version": func() string { return version }})
	return nil
}

// The page that urfave/cli generates leaves out each command's description and examples.
const manTemplate = `.TH LIFE 1 "" "life {{roff version}}" "User Commands"
.nh
.ad l
.SH NAME
life \- {{roff .Tagline}}
.SH SYNOPSIS
.B life
.IR COMMAND " [" ARGUMENTS "] [" FLAGS ]
.SH DESCRIPTION
Flags work before and after arguments.
Standard output carries only the result; notes, warnings and progress go to standard error.
{{range .Topics}}.TP
.B {{roff .Name}}
{{roff .Text}}
{{end}}.SH COMMANDS
{{range .}}{{range .Commands}}.SS {{roff .Synopsis}}
{{roff .About}}
{{range .FlagDocs}}.TP
.B {{roff .Synopsis}}
{{roff .Text}}
{{end}}.PP
Examples:
.RS
.nf
{{range .Examples}}{{roff .}}
{{end}}.fi
.RE
{{end}}{{end}}`

// escapeRoff keeps text from being read as roff, and its marks from being typeset.
func escapeRoff(text string) string {
	return `\&` + strings.NewReplacer(
		"\n\n", "\n.PP\n\\&", "\n", "\n\\&",
		`\`, `\e`, "-", `\-`, "'", `\(aq`, `"`, `\(dq`, "^", `\(ha`, "~", `\(ti`,
	).Replace(text)
}
