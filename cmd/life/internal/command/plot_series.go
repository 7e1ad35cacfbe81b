package command

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"math/big"
	"slices"

	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/cmd/life/internal/report"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/rule"
)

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
