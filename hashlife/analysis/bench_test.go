package analysis_test

import (
	"testing"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/rule"
)

// freshBench has remembered nothing from an earlier round of a benchmark.
func freshBench() bench { return bench{universe: must(hashlife.New(hashlife.Options{Threads: 1}))} }

func BenchmarkFindOverALifespan(b *testing.B) {
	const acorn = ".O..... ...O... OO..OOO"
	for b.Loop() {
		in := freshBench()
		must(analysis.Find(b.Context(), in.draw(glider), in.draw(acorn), analysis.FindOptions{Over: 5206, Max: 1000}))
	}
}

func BenchmarkObjectsInChaos(b *testing.B) {
	for b.Loop() {
		soup := must(freshBench().universe.Soup(b.Context(), rule.Rule{}, hashlife.SoupOptions{Width: 512, Height: 512, Density: 0.5}))
		must(analysis.Objects(b.Context(), must(soup.Step(100))))
	}
}
