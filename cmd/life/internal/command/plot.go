package command

import (
	"cmp"
	"fmt"
	"io"
	"math/big"
	"sync/atomic"

	"github.com/life/life/cmd/life/internal/chart"
	"github.com/life/life/cmd/life/internal/files"
	"github.com/life/life/cmd/life/internal/frame"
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

var plotFormats = []fileType{svgFile, pngFile, csvFile, jsonFile, textFile}

type plotOptions struct {
	format fileType
	points int
	log    bool
}

func plotCommand() frame.Command {
	var o plotOptions
	return frame.Command{
		Name:    "plot",
		Args:    "SOURCE COUNT",
		Summary: "plot population against generation",
		About: `Plots the population of SOURCE over COUNT generations, in the terminal or into
a file, with a line for each species or state. Every point is exact, and the
first and the last generation are among them. Nothing is known between the
points: give --points one more than COUNT to see every generation.`,
		Examples: []string{
			"life plot acorn 5206",
			"life plot gosper 1e100 --log -o growth.png",
			"life plot acorn 5206 --points 5207 -o acorn.csv",
		},
		Output: typedOutputUsage,
		Flags: []frame.Flag{
			formatFlag(&o.format, plotFormats),
			frame.ValueFlag(&o.points, parseAmount, "points", "", "take `N` points (default: 201, or every generation of a COUNT up to 1000)"),
			frame.SwitchFlag(&o.log, "log", "use logarithmic axes, and space the points to suit"),
		},
		Shared: frame.Runs | frame.PrintsJSON,
		Run:    files.With(o.run),
	}
}

func (o *plotOptions) run(c *files.Job) error {
	sampling, err := o.sampling(c.Count)
	if err != nil {
		return err
	}
	if err := o.resolveOutput(c); err != nil {
		return err
	}
	doc, err := c.Load(c.Args[0])
	if err != nil {
		return err
	}
	title := formats.Printable(cmp.Or(doc.Name, "Pattern")) + ", " + doc.Pattern.Rule().String()
	release, err := doc.Pattern.Universe().Reserve(o.memory(doc.Pattern, sampling))
	if err != nil {
		return frame.WithHint(err, "allow more with --memory, or take fewer --points")
	}
	defer release()
	series, err := samplePopulations(c, files.TakePattern(doc.Document), sampling)
	if err != nil {
		return err
	}
	if err := c.WriteOutput(c.Ctx, func(w io.Writer) error { return o.encode(c, w, series, title) }); err != nil {
		return err
	}
	if frame.IsStdout(c.Output) {
		return nil
	}
	c.Note("wrote %s: %s", c.Output, series.caption())
	if c.JSON {
		return series.writeJSON(c.Stdout)
	}
	return nil
}

func (o *plotOptions) sampling(span *big.Int) (_ analysis.Sampling, err error) {
	points := cmp.Or(o.points, defaultPoints)
	if span.Cmp(big.NewInt(int64(cmp.Or(o.points, everyPointTo+1)))) < 0 {
		points = int(span.Int64()) + 1
	}
	if limit := min(maxPoints, maxPlotDigits/len(span.String())); points > limit {
		err = fmt.Errorf("the plot would be over the limit of %d points", limit)
	} else if points == 1 && span.Sign() > 0 {
		err = frame.Usagef("--points must be at least 2, one for each end")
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
	if o.format != csvFile && o.format != jsonFile {
		perPoint += perPoint/2 + perChartPoint
	}
	return int64(s.Points) * perPoint
}

func (o *plotOptions) resolveOutput(c *files.Job) error {
	forStdout := textFile
	if c.JSON {
		forStdout = jsonFile
	} else if c.Output != "" {
		forStdout = csvFile
	}
	err := o.format.resolve(c, plotFormats, forStdout)
	if err == nil && c.JSON && frame.IsStdout(c.Output) && o.format != jsonFile {
		return frame.Usagef("--json and --format %s cannot both go to stdout", o.format)
	}
	return err
}

func samplePopulations(c *files.Job, p *hashlife.Pattern, s analysis.Sampling) (populations, error) {
	var taken atomic.Int64
	defer c.Progress(func() string { return fmt.Sprintf("point %d of %d", taken.Load(), s.Points) })()
	series := populations{rule: p.Rule(), samples: make([]analysis.Sample, 0, s.Points)}
	s.ByState = plottedStates(p.Rule()) > 0
	for sample, err := range analysis.Series(c.Ctx, p, s) {
		if err != nil {
			return populations{}, err
		}
		series.samples = append(series.samples, sample)
		taken.Add(1)
	}
	return series, nil
}

func (o *plotOptions) encode(c *files.Job, w io.Writer, series populations, title string) error {
	switch o.format {
	case csvFile:
		return series.writeCSV(w)
	case jsonFile:
		return series.writeJSON(w)
	}
	plot := chart.Populations(series.samples, series.rule)
	plot.Title, plot.Log = title, o.log
	switch o.format {
	case svgFile:
		return plot.WriteSVG(w)
	case pngFile:
		return plot.WritePNG(w)
	}
	room := chart.Terminal{Columns: 80, Rows: 22}
	if t, ok := c.Terminal(); ok {
		room = chart.Terminal{Columns: min(t.Columns, 160), Rows: min(t.Rows-2, 30), Color: t.Color}
	}
	if err := plot.WriteText(w, room); err != nil {
		return err
	}
	_, err := fmt.Fprintln(w, series.caption())
	return err
}
