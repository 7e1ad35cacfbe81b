package command

import (
	"cmp"
	"fmt"
	"io"
	"math/big"
	"sync/atomic"

	"github.com/life/life/cmd/life/internal/chart"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
)

const (
	defaultPoints = 201  // so that a round COUNT gives round steps
	everyPointTo  = 1000 // a COUNT up to this is plotted in full
	maxPoints     = 1_000_000
	maxPlotDigits = 100_000_000 // points times the digits of COUNT
)

type plotOptions struct {
	output typedOutput
	points int
	log    bool
}

func plotCommand() command {
	var o plotOptions
	return command{
		name:    "plot",
		args:    "SOURCE COUNT",
		summary: "plot population against generation",
		about: `Plots the population of SOURCE over COUNT generations, in the terminal or into
a file, with a line for each species or state. Every point is exact, and the
first and the last generation are among them. Nothing is known between the
points: give --points one more than COUNT to see every generation.`,
		examples: []string{
			"life plot acorn 5206",
			"life plot gosper 1e100 --log -o growth.png",
			"life plot acorn 5206 --points 5207 -o acorn.csv",
		},
		flags: append(o.output.flags(svgFile, pngFile, csvFile, jsonFile, textFile),
			valueFlag(&o.points, parseAmount, "points", "", "take `N` points (default: 201, or every generation of a COUNT up to 1000)"),
			switchFlag(&o.log, "log", "use logarithmic axes, and space the points to suit"),
		),
		shared: reads | printsJSON,
		run:    o.run,
	}
}

func (o *plotOptions) run(c *invocation) error {
	sampling, err := o.sampling(c)
	if err != nil {
		return err
	}
	if err := o.resolveOutput(c); err != nil {
		return err
	}
	doc, err := c.load(c.args[0])
	if err != nil {
		return err
	}
	title := formats.Printable(cmp.Or(doc.Name, "Pattern")) + ", " + doc.Pattern.Rule().String()
	release, err := doc.Pattern.Universe().Reserve(o.memory(doc.Pattern, sampling))
	if err != nil {
		return withHint(err, "allow more with --memory, or take fewer --points")
	}
	defer release()
	series, err := c.populations(takePattern(doc), sampling)
	if err != nil {
		return err
	}
	if err := o.output.write(c, func(w io.Writer) error { return o.encode(c, w, series, title) }); err != nil {
		return err
	}
	if isStdout(o.output.path) {
		return nil
	}
	c.note("wrote %s: %s", o.output.path, series.caption())
	if c.json {
		return series.writeJSON(c.stdout)
	}
	return nil
}

func (o *plotOptions) sampling(c *invocation) (analysis.Sampling, error) {
	span, err := c.countArg(1)
	if err != nil {
		return analysis.Sampling{}, err
	}
	points := cmp.Or(o.points, defaultPoints)
	if span.Cmp(big.NewInt(int64(cmp.Or(o.points, everyPointTo+1)))) < 0 {
		points = int(span.Int64()) + 1
	}
	if limit := min(maxPoints, maxPlotDigits/len(span.String())); points > limit {
		err = fmt.Errorf("the plot would be over the limit of %d points", limit)
	} else if points == 1 && span.Sign() > 0 {
		err = usagef("--points must be at least 2, one for each end")
	}
	return analysis.Sampling{Span: span, Points: points, Logarithmic: o.log}, err
}

// memory is the most that a series of p takes, with its chart. A population grows
// at most with the square of the generations, and so has up to twice their digits.
func (o *plotOptions) memory(p *hashlife.Pattern, s analysis.Sampling) int64 {
	const perNumber, perChartPoint = 100, 150
	generation := perNumber + max(p.Generation().BitLen(), s.Span.BitLen())/6
	population := perNumber + (p.Population().BitLen()+2*s.Span.BitLen())/6
	perPoint := int64(generation + (1+plottedStates(p.Rule()))*population)
	if o.output.kind != csvFile && o.output.kind != jsonFile {
		perPoint += perPoint/2 + perChartPoint
	}
	return int64(s.Points) * perPoint
}

func (o *plotOptions) resolveOutput(c *invocation) error {
	if !c.json {
		if o.output.path != "" {
			return o.output.resolve(c, csvFile)
		}
		return o.output.resolve(c, textFile)
	}
	err := o.output.resolve(c, jsonFile)
	if err == nil && isStdout(o.output.path) && o.output.kind != jsonFile {
		return usagef("--json and --format %s cannot both go to stdout", o.output.kind)
	}
	return err
}

func (c *invocation) populations(p *hashlife.Pattern, s analysis.Sampling) (populations, error) {
	var taken atomic.Int64
	defer c.progress(func() string { return fmt.Sprintf("point %d of %d", taken.Load(), s.Points) })()
	series := populations{rule: p.Rule(), samples: make([]analysis.Sample, 0, s.Points)}
	s.ByState = plottedStates(p.Rule()) > 0
	for sample, err := range analysis.Series(c.ctx, p, s) {
		if err != nil {
			return populations{}, err
		}
		series.samples = append(series.samples, sample)
		taken.Add(1)
	}
	return series, nil
}

func (o *plotOptions) encode(c *invocation, w io.Writer, series populations, title string) error {
	switch o.output.kind {
	case csvFile:
		return series.writeCSV(w)
	case jsonFile:
		return series.writeJSON(w)
	case svgFile:
		return series.chart(title, o.log).WriteSVG(w)
	case pngFile:
		return series.chart(title, o.log).WritePNG(w)
	}
	room := chart.Terminal{Columns: 80, Rows: 22}
	if t, ok := c.terminal(); ok && isStdout(o.output.path) {
		room = chart.Terminal{Columns: min(t.columns, 160), Rows: min(t.rows-2, 30), Color: t.color}
	}
	if err := series.chart(title, o.log).WriteText(w, room); err != nil {
		return err
	}
	_, err := fmt.Fprintln(w, series.caption())
	return err
}
