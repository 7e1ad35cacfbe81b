package command

import (
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/life/life/formats"
)

type convertOptions struct{ dir string }

func convertCommand() command {
	var o convertOptions
	return command{
		name:    "convert",
		args:    "SOURCE... [DEST]",
		summary: "convert patterns to another format",
		about: `Writes SOURCE to DEST in the format of its extension: .rle, .cells, .lif or
.mc, each of which may add .gz. DEST may be - for stdout. Whatever the format
cannot hold is named in a warning.

With --dir it converts every SOURCE into that folder, goes on past a bad one,
and exits with 1 if any failed. Sources that would get the same destination
are all refused.`,
		examples: []string{
			"life convert gosper gun.cells",
			"life convert glider - --format apgcode",
			"life convert --format rle --dir converted *.lif --json",
		},
		flags:  []cli.Flag{valueFlag(&o.dir, parsePath, "dir", "", "convert every SOURCE into `DIR`, which is made if need be")},
		shared: reads | writes | printsJSON,
		run:    o.run,
	}
}

// conversion is one source's job and outcome.
type conversion struct {
	Source      string   `json:"source"`
	Destination string   `json:"destination"`
	Error       *string  `json:"error"`
	Warnings    []string `json:"warnings"`
}

func (o *convertOptions) run(c *invocation) error {
	switch {
	case o.dir != "" && c.output != "":
		return usagef("give either --dir or -o, not both")
	case o.dir != "":
		return o.convertAll(c)
	case c.output == "" && len(c.args) == 1:
		return withHint(usagef("missing DEST"), "name a file, or - for stdout")
	case len(c.args) > 2 || len(c.args) == 2 && c.output != "":
		return withHint(usagef("too many arguments"), "to convert several files: life convert --format FORMAT --dir DIR SOURCE...")
	case len(c.args) == 2:
		if c.output = c.args[1]; c.output == "" {
			return usagef("DEST is empty")
		}
	}
	dest, err := c.destination()
	if err != nil {
		return err
	}
	job := conversion{Source: c.args[0], Destination: dest.path, Warnings: []string{}}
	if err := job.run(c, dest.format); err != nil || !c.json {
		return err
	}
	return writeJSON(c.summaryStream(), []conversion{job})
}

func (job *conversion) run(c *invocation, format formats.Format) error {
	doc, err := c.load(job.Source)
	if err != nil {
		return err
	}
	lost, err := c.encode(c.ctx, destination{job.Destination, format}, doc)
	c.warnOf(lost)
	for _, warning := range slices.Concat(doc.Warnings, lost) {
		job.Warnings = append(job.Warnings, warning.String())
	}
	return err
}
