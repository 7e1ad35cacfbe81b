package command

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"math/big"
	"slices"
	"sync/atomic"

	"github.com/life/life/cmd/life/internal/chart"
	"github.com/life/life/cmd/life/internal/files"
	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/cmd/life/internal/report"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/rule"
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
	series, err := samplePopulations(c, files.TakePattern(doc), sampling)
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
	if t, ok := c.OutputTerminal(); ok {
		room = chart.Terminal{Columns: min(t.Columns, 160), Rows: min(t.Rows-2, 30), Color: t.Color}
	}
	if err := plot.WriteText(w, room); err != nil {
		return err
	}
	_, err := fmt.Fprintln(w, series.caption())
	return err
}

// populations is a series of at least one sample.
type populations struct {
	rule    rule.Rule
	samples []analysis.Sample
}

// plottedStates returns how many states or species get a line each: none if they are too many to tell apart.
func plottedStates(r rule.Rule) int {
	const most = 7
	if n := r.States() - 1; n > 1 && n <= most {
		return n
	}
	return 0
}

func (series populations) writeCSV(out io.Writer) error {
	w, column := bufio.NewWriter(out), ",state"
	if series.rule.HasSpecies() {
		column = ",species"
	}
	fmt.Fprint(w, "generation,population")
	for i := range series.samples[0].States {
		fmt.Fprint(w, column, i+1)
	}
	for _, s := range series.samples {
		fmt.Fprintf(w, "\n%s,%s", s.Generation, s.Population)
		for _, n := range s.States {
			fmt.Fprintf(w, ",%s", n)
		}
	}
	fmt.Fprintln(w)
	return w.Flush()
}

// writeJSON goes point by point, so as not to hold a long series a second time.
func (series populations) writeJSON(out io.Writer) error {
	type point struct {
		Generation report.Decimal     `json:"generation"`
		Population report.Decimal     `json:"population"`
		Species    []report.Decimal   `json:"species,omitempty"`
		States     report.StateCounts `json:"states,omitzero"`
	}
	w, before := bufio.NewWriter(out), "["
	for _, s := range series.samples {
		p := point{Generation: report.Big(s.Generation), Population: report.Big(s.Population), Species: report.SpeciesOf(series.rule, s.States)}
		if p.Species == nil && s.States != nil {
			p.States = report.NewStateCounts(series.rule, s.States)
		}
		text, err := json.Marshal(p)
		if err != nil {
			return err
		}
		fmt.Fprintf(w, "%s%s", before, text)
		before = ","
	}
	fmt.Fprintln(w, "]")
	return w.Flush()
}

// caption says what the eye cannot read off a chart exactly.
func (series populations) caption() string {
	samples := series.samples
	peak := slices.MaxFunc(samples, func(a, b analysis.Sample) int { return a.Population.Cmp(b.Population) })
	highest := "the highest"
	if peak.States != nil {
		highest += " total"
	}
	span := new(big.Int).Sub(samples[len(samples)-1].Generation, samples[0].Generation)
	if span.Cmp(big.NewInt(int64(len(samples)))) >= 0 {
		highest += " sampled"
	}
	return fmt.Sprintf("%s, %s %s at generation %s, the last %s", frame.Plural(len(samples), "point"),
		highest, units.Brief(peak.Population), units.Brief(peak.Generation), units.Brief(samples[len(samples)-1].Population))
}
