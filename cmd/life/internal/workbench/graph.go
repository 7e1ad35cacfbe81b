package workbench

import (
	"math/big"
	"slices"

	"github.com/life/life/cmd/life/internal/chart"
	"github.com/life/life/hashlife/analysis"
)

const (
	graphLength = 1000 // steps that the graph of the population goes back
	longestGap  = 16   // in steps, between two of its points
)

// A graph is the populations of the latest steps, up to the present.
type graph []analysis.Sample

// with returns the graph up to m. It starts afresh after a leap, about which a straight line would lie.
func (g graph) with(m Moment, step *big.Int) graph {
	now := m.Generation()
	earlier, _ := slices.BinarySearchFunc(g, now, func(s analysis.Sample, now *big.Int) int { return s.Generation.Cmp(now) })
	g = g[max(earlier-graphLength, 0):earlier]
	if reach := new(big.Int).Mul(step, big.NewInt(longestGap)); len(g) > 0 && reach.Add(reach, g[len(g)-1].Generation).Cmp(now) < 0 {
		g = nil
	}
	return append(g, analysis.Sample{Generation: now, Population: m.Population, States: m.Species})
}

// Graph returns the population over the latest steps.
func (b *Bench) Graph() chart.Chart { return chart.Populations(b.Clock.graph, b.World.Rule()) }
