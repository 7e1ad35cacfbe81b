package chart

import (
	"fmt"
	"math/big"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/rule"
)

// Populations returns the chart of a series of at least one sample, with a line for each state that it counts.
func Populations(series []analysis.Sample, r rule.Rule) Chart {
	c := Chart{XLabel: "generation", YLabel: "population", Lines: make([]Line, max(len(series[0].States), 1))}
	start := series[0].Generation
	if start.Sign() != 0 {
		c.XLabel = "generations after " + units.Brief(start)
	}
	kind := "species"
	if r.HasStates() && series[0].States != nil {
		kind, c.YLabel = "state", "cells"
	}
	for i := range c.Lines {
		c.Lines[i].Name = fmt.Sprint(kind, " ", i+1)
		if !r.Plain() && !r.HasSpecies() {
			c.Colors = append(c.Colors, r.Color(uint8(i+1)))
		}
	}
	for _, s := range series {
		c.X = append(c.X, new(big.Int).Sub(s.Generation, start))
		values := []*big.Int{s.Population}
		if s.States != nil {
			values = s.States
		}
		for i, n := range values {
			c.Lines[i].Y = append(c.Lines[i].Y, n)
		}
	}
	return c
}
