package frame

import (
	"strings"
	"text/template"

	"github.com/urfave/cli/v2"
)

// Tagline says what life is.
func (Program) Tagline() string { return "Conway's Game of Life, at any size and any generation" }

type topic struct{ Name, Text string }

// Topics are the paragraphs that hold for every command.
func (Program) Topics() []topic {
	return []topic{
		{"SOURCE", "A file (RLE, .cells, Life 1.05 or 1.06, macrocell or MCell, gzipped or not), a zip or ZIP/FILE, - for stdin, a name from 'life catalog', an apgcode such as xq4_153, or RLE in quotes, such as 'bo$2bo$3o!'."},
		{"COUNT", "An exact integer up to 10^10000, such as 1000, 1,000,000, 2.5e9, 10^100 or 2^60+1."},
		{"LIFE_RULES", "This environment variable lists folders, as PATH does, in which NAME.rule is sought."},
		{"LIFE_STEPPER", "This environment variable forces a stepper wherever it applies: hashlife, tiles, streams or sweep."},
		{"LIFE_KERNEL", "This environment variable forces a kernel: portable, avx2, avx512 or neon."},
		{"NO_COLOR", "This environment variable turns colour off."},
		{"Exit codes", "0 done; 1 bad input, I/O or a limit; 2 wrong usage; 124 timed out; 130 interrupted."},
	}
}

// Help explains the command that the argument names, or else lists them all.
func (c *Invocation) Help() error {
	if len(c.Args) == 0 {
		cli.HelpPrinterCustom(c.Stdout, overviewTemplate, c.Program, wrapping())
		return nil
	}
	cmd, err := c.Program.lookup(c.Args[0])
	if err != nil {
		return SeeHelp(err, "")
	}
	return c.printHelp(cmd)
}

func (c *Invocation) printHelp(cmd Command) error {
	cli.HelpPrinterCustom(c.Stdout, commandTemplate, cmd, wrapping())
	return nil
}

func wrapping() template.FuncMap { return template.FuncMap{"wrapAt": func() int { return 79 }} }

const overviewTemplate = `life: {{.Tagline}}

Usage:
  life COMMAND [ARGUMENTS] [FLAGS]

Commands:{{range .}}
 {{.Title}}{{range .Commands}}
  {{printf "%-12s" .Name}} {{.Summary}}{{end}}
{{end}}
Examples:
  life jump gosper 1e6
  life convert download.mc.gz pattern.rle
  life show pulsar 2
  life identify download.rle
  life serve acorn
{{range .Topics}}
  {{printf "%-12s" .Name}} {{wrap .Text 15}}{{end}}

Run 'life help COMMAND' for a command's flags and examples.
`

const commandTemplate = `life {{.Name}}: {{.Summary}}

Usage:
  {{.Synopsis}}

{{.About}}

Flags:{{range .FlagDocs}}
  {{printf "%-22s" .Synopsis}}{{if gt (len .Synopsis) 22}}
{{printf "%24s" ""}}{{end}} {{wrap .Text 25}}{{end}}

Examples:{{range .Examples}}
  {{.}}{{end}}
`

// Synopsis is the form of the command line.
func (cmd Command) Synopsis() string {
	return strings.TrimSpace("life "+cmd.Name+" "+cmd.Args) + " [FLAGS]"
}

type flagDoc struct{ Synopsis, Text string }

// FlagDocs describes each flag of the command, the shared ones too.
func (cmd Command) FlagDocs() (docs []flagDoc) {
	for _, flag := range cmd.allFlags(new(Settings)) {
		docs = append(docs, describeFlag(flag))
	}
	return docs
}

func describeFlag(flag cli.Flag) flagDoc {
	names := flag.Names()
	usage := flag.(cli.DocGenerationFlag).GetUsage()
	doc := flagDoc{Synopsis: "--" + names[0], Text: strings.ReplaceAll(usage, "`", "")}
	for _, short := range names[1:] {
		doc.Synopsis = "-" + short + ", " + doc.Synopsis
	}
	if quoted := strings.Split(usage, "`"); len(quoted) > 2 {
		doc.Synopsis += " " + quoted[1]
	}
	if value := valueOf(flag); value != nil && value.fallback != "" {
		doc.Text += " (default: " + value.fallback + ")"
	}
	return doc
}
