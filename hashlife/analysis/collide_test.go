package analysis_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/internal/naive"
	"github.com/life/life/hashlife/rule"
)

// The figures are the Life Lexicon's.
func TestTwoGlidersCollideIn71Ways(t *testing.T) {
	b := newBench(t, "B3/S23")
	all, vanishing := must(analysis.Collisions(t.Context(), b.draw(glider), b.draw(glider))), 0
	for _, p := range all {
		if b.advance(p, 1000).Empty() {
			vanishing++
		}
		if two := b.objects(p); len(two) != 2 || two[0].Lane == nil || two[1].Lane == nil {
			t.Errorf("a collision starts as %+v", two)
		}
	}
	if len(all) != 71 || vanishing != 28 {
		t.Errorf("%d collisions, of which %d leave nothing", len(all), vanishing)
	}
}

// canonical is the same for worlds that differ only in place and orientation.
func canonical(w naive.World) string {
	var texts []string
	for o := hashlife.Identity; o <= hashlife.AntiTranspose; o++ {
		texts = append(texts, fmt.Sprint(cornerAt(naiveTurn(w, o), 0, 0)))
	}
	return slices.Min(texts)
}

// lastApart runs two objects to the last generation in which they are as each would be alone.
func lastApart(a, b naive.World, most int) (both naive.World, meet bool) {
	union := func(a, b naive.World) naive.World {
		all := maps.Clone(a)
		maps.Copy(all, b)
		return all
	}
	for range most {
		both, a, b = union(a, b), a.Advance(rule.Rule{}, 0, 1), b.Advance(rule.Rule{}, 0, 1)
		if !maps.Equal(both.Advance(rule.Rule{}, 0, 1), union(a, b)) {
			return both, true
		}
	}
	return nil, false
}

func TestEveryRandomShotIsOneOfTheCollisions(t *testing.T) {
	b, random := newBench(t, "B3/S23"), rand.New(rand.NewPCG(17, 5))
	for _, target := range some(1, block, blinker, lwss) {
		listed, hits := map[string]bool{}, 0
		all := must(analysis.Collisions(t.Context(), b.draw(target), b.draw(glider)))
		for _, p := range all {
			two := b.objects(p)
			both, meet := lastApart(worldOf(must(p.Crop(two[0].Bounds))), worldOf(must(p.Crop(two[1].Bounds))), 99)
			if !meet || listed[canonical(both)] {
				t.Fatalf("%s: %v is no collision, or is there twice", target, worldOf(p))
			}
			listed[canonical(both)] = true
		}
		for range share(300) {
			a := naiveTurn(world(target, 0, 0).Advance(b.rule, 0, random.IntN(4)), hashlife.Orientation(random.IntN(8)))
			if both, meet := lastApart(a, world(glider, -random.Int64N(20)-5, -12), 80); meet {
				hits++
				if !listed[canonical(both)] {
					t.Fatalf("%s: %v is missing", target, both)
				}
			}
		}
		if hits == 0 {
			t.Errorf("%s was never hit", target)
		}
	}
}
