package command

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"math/big"
	"slices"

	"github.com/life/life/cmd/life/internal/chart"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/cmd/life/internal/workbench"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/rule"
)

// populations is a series of at least one sample.
type populations struct {
	rule    rule.Rule
	samples []analysis.Sample
	byState [][]*big.Int // from state 1 on, its cells in each sample
}

// plottedStates returns how many states get a line each: none if they are species, or too many to tell apart.
func plottedStates(r rule.Rule) int {
	const most = 7
	if n := r.States() - 1; n > 1 && n <= most && r.Family() != rule.Immigration {
		return n
	}
	return 0
}

// take is analysis.Series, and also counts the states that are plotted.
func (series populations) take(ctx context.Context, p *hashlife.Pattern, s analysis.Sampling) iter.Seq2[analysis.Sample, error] {
	if !workbench.HasStates(series.rule) {
		return analysis.Series(ctx, p, s)
	}
	return func(yield func(analysis.Sample, error) bool) {
		// A series of nothing gives the generations, at no cost.
		for at, err := range analysis.Series(ctx, p.Universe().Empty(rule.Rule{}).WithGeneration(p.Generation()), s) {
			if err == nil {
				p, err = p.Advance(ctx, new(big.Int).Sub(at.Generation, p.Generation()))
			}
			if err != nil {
				yield(at, err)
				return
			}
			for i := range series.byState {
				series.byState[i] = append(series.byState[i], p.PopulationOf(hashlife.State(i+1)))
			}
			if at.Population = p.Population(); !yield(at, nil) {
				return
			}
		}
	}
}

// bySpecies returns the population of each species, or nothing under a rule with one.
func bySpecies(s analysis.Sample) []decimal {
	if s.Second == nil {
		return nil
	}
	return []decimal{{new(big.Int).Sub(s.Population, s.Second)}, {s.Second}}
}

func (series populations) writeCSV(out io.Writer) error {
	w := bufio.NewWriter(out)
	fmt.Fprint(w, "generation,population")
	for i := range bySpecies(series.samples[0]) {
		fmt.Fprint(w, ",species", i+1)
	}
	for i := range series.byState {
		fmt.Fprint(w, ",state", i+1)
	}
	for i, s := range series.samples {
		fmt.Fprintf(w, "\n%s,%s", s.Generation, s.Population)
		for _, n := range bySpecies(s) {
			fmt.Fprintf(w, ",%s", n)
		}
		for _, cells := range series.byState {
			fmt.Fprintf(w, ",%s", cells[i])
		}
	}
	fmt.Fprintln(w)
	return w.Flush()
}

// writeJSON goes point by point, so as not to hold a long series a second time.
func (series populations) writeJSON(out io.Writer) error {
	type point struct {
		Generation decimal     `json:"generation"`
		Population decimal     `json:"population"`
		Species    []decimal   `json:"species,omitempty"`
		States     stateCounts `json:"states,omitzero"`
	}
	w, before := bufio.NewWriter(out), "["
	for i, s := range series.samples {
		text, err := json.Marshal(point{decimal{s.Generation}, decimal{s.Population}, bySpecies(s), series.statesAt(i)})
		if err != nil {
			return err
		}
		fmt.Fprintf(w, "%s%s", before, text)
		before = ","
	}
	fmt.Fprintln(w, "]")
	return w.Flush()
}

func (series populations) statesAt(sample int) stateCounts {
	if len(series.byState) == 0 {
		return nil
	}
	states := stateCounts{}
	for i, cells := range series.byState {
		if cells[sample].Sign() > 0 {
			states = append(states, stateCount{number: i + 1, count: cells[sample]})
		}
	}
	return states
}

func (series populations) chart(title string, log bool) chart.Chart {
	c := chart.Populations(series.samples)
	c.Title, c.Log = title, log
	if !workbench.HasStates(series.rule) {
		return c
	}
	if len(series.byState) > 0 {
		c.YLabel, c.Lines = "cells", nil
	}
	for i, cells := range series.byState {
		c.Lines = append(c.Lines, chart.Line{Name: fmt.Sprint("state ", i+1), Y: cells})
	}
	for i := range c.Lines {
		c.Colors = append(c.Colors, series.rule.Color(uint8(i+1)))
	}
	return c
}

// caption says what the eye cannot read off a chart exactly.
func (series populations) caption() string {
	samples := series.samples
	peak := slices.MaxFunc(samples, func(a, b analysis.Sample) int { return a.Population.Cmp(b.Population) })
	highest := "the highest"
	if peak.Second != nil || len(series.byState) > 0 {
		highest += " total"
	}
	span := new(big.Int).Sub(samples[len(samples)-1].Generation, samples[0].Generation)
	if span.Cmp(big.NewInt(int64(len(samples)))) >= 0 {
		highest += " sampled"
	}
	return fmt.Sprintf("%s, %s %s at generation %s, the last %s", plural(len(samples), "point"),
		highest, units.Brief(peak.Population), units.Brief(peak.Generation), units.Brief(samples[len(samples)-1].Population))
}
