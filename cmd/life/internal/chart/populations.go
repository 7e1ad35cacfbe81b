package chart

import (
	"math/big"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/hashlife/analysis"
)

// Populations returns the chart of a series of at least one sample, with a line for each species.
func Populations(series []analysis.Sample) Chart {
	c := Chart{XLabel: "generation", YLabel: "population", Lines: []Line{{}}}
	start := series[0].Generation
	if start.Sign() != 0 {
		c.XLabel = "generations after " + units.Brief(start)
	}
	if series[0].Second != nil {
		c.Lines = []Line{{Name: "species 1"}, {Name: "species 2"}}
	}
	for _, s := range series {
		c.X = append(c.X, new(big.Int).Sub(s.Generation, start))
		values := []*big.Int{s.Population}
		if s.Second != nil {
			values = []*big.Int{new(big.Int).Sub(s.Population, s.Second), s.Second}
		}
		for i, n := range values {
			c.Lines[i].Y = append(c.Lines[i].Y, n)
		}
	}
	return c
}
