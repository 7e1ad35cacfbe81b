package command

import (
	"strings"

	"github.com/urfave/cli/v2"
)

const tagline = "Conway's Game of Life, at any size and any generation"

// topic is a paragraph that holds for every command.
type topic struct{ Name, Text string }

func topics() []topic {
	return []topic{
		{"SOURCE", "A file (RLE, .cells, Life 1.05 or 1.06, or macrocell, gzipped or not), - for stdin, a name from 'life catalog', an apgcode such as xq4_153, or RLE in quotes, such as 'bo$2bo$3o!'."},
		{"COUNT", "An exact integer up to 10^10000, such as 1000, 1,000,000, 2.5e9, 10^100 or 2^60+1."},
		{"LIFE_RULES", "This environment variable lists folders, as PATH does, in which NAME.rule is sought."},
		{"LIFE_STEPPER", "This environment variable forces a stepper wherever it applies: hashlife, tiles, streams or sweep."},
		{"LIFE_KERNEL", "This environment variable forces a kernel: portable, avx2, avx512 or neon."},
		{"NO_COLOR", "This environment variable turns colour off."},
		{"Exit codes", "0 done; 1 bad input, I/O or a limit; 2 wrong usage; 124 timed out; 130 interrupted."},
	}
}

func helpCommand() command {
	return command{
		name:     "help",
		args:     "[COMMAND]",
		summary:  "explain a command",
		about:    "Lists the commands, or explains one with its flags and examples.",
		examples: []string{"life help jump"},
		run:      runHelp,
	}
}

func runHelp(c *invocation) error {
	if len(c.args) == 0 {
		return printTemplate(c, overviewTemplate, newManual())
	}
	cmd, err := lookupCommand(c.args[0])
	if err != nil {
		return seeHelp(err, "")
	}
	return c.printHelp(cmd)
}

func (c *invocation) printHelp(cmd command) error {
	return printTemplate(c, commandTemplate, describeCommand(cmd))
}

func printTemplate[T manual | commandDoc](c *invocation, template string, doc T) error {
	cli.HelpPrinterCustom(c.stdout, template, doc, map[string]any{"wrapAt": func() int { return 79 }, "roff": escapeRoff})
	return c.stdout.failure()
}

const overviewTemplate = `life: {{.Tagline}}

Usage:
  life COMMAND [ARGUMENTS] [FLAGS]

Commands:{{range .Groups}}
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

Flags:{{range .Flags}}
  {{printf "%-22s" .Synopsis}}{{if gt (len .Synopsis) 22}}
{{printf "%24s" ""}}{{end}} {{wrap .Text 25}}{{end}}

Examples:{{range .Examples}}
  {{.}}{{end}}
`

// manual is what the help and the manual page are made from.
type manual struct {
	Tagline, Version string
	Groups           []groupDoc
	Topics           []topic
}

type groupDoc struct {
	Title    string
	Commands []commandDoc
}

type commandDoc struct {
	Name, Summary, Synopsis, About string
	Flags                          []flagDoc
	Examples                       []string
}

type flagDoc struct{ Synopsis, Text string }

func newManual() manual {
	m := manual{Tagline: tagline, Topics: topics()}
	m.Version, _ = buildVersion()
	for _, g := range groups() {
		doc := groupDoc{Title: g.title}
		for _, cmd := range g.commands {
			doc.Commands = append(doc.Commands, describeCommand(cmd))
		}
		m.Groups = append(m.Groups, doc)
	}
	return m
}

func describeCommand(cmd command) commandDoc {
	doc := commandDoc{Name: cmd.name, Summary: cmd.summary, About: cmd.about, Examples: cmd.examples}
	doc.Synopsis = strings.TrimSpace("life "+cmd.name+" "+cmd.args) + " [FLAGS]"
	for _, flag := range cmd.allFlags(new(settings)) {
		doc.Flags = append(doc.Flags, describeFlag(flag))
	}
	return doc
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
	if value := valueOf(flag); value != nil && value.present {
		doc.Text += " (default: " + value.text + ")"
	}
	return doc
}
