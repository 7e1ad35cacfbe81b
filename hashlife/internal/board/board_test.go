package board

import (
	"math/rand/v2"
	"testing"

	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/internal/naive"
	"github.com/life/life/hashlife/rule"
)

func boardOf(k kernel.Kind, r rule.Rule, cells naive.World) *Board {
	b := New(r, kernel.Compile(k, r, false))
	left, top := r.Grid().Corner()
	for c, species := range cells {
		for plane := range int(species) {
			b.Add(Word{X: c.X - left - 5, Y: c.Y - top, Plane: plane, Cells: 1 << 5})
		}
	}
	return b
}

func cellsOf(b *Board, g rule.Grid) naive.World {
	cells := naive.World{}
	left, top := g.Corner()
	for word, planes := range b.Words {
		for i := range int64(64) {
			for _, plane := range planes {
				if plane>>i&1 != 0 {
					cells[naive.Cell{X: left + word.X + i, Y: top + word.Y}]++
				}
			}
		}
	}
	return cells
}

func fill(random *rand.Rand, r rule.Rule) naive.World {
	g := r.Grid()
	left, top := g.Corner()
	return naive.Soup(random, r, naive.Cell{X: left, Y: top}, g.Width, g.Height)
}

func TestRowsEndingAnywhereInAWord(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, width := range []int64{1, 2, 3, 61, 62, 63, 64, 65, 126, 127, 128, 200} {
		rules := naive.Rules(random)
		for _, g := range naive.Grids(random, 1, 5) {
			if g.Width, g.ShiftX = width, g.ShiftX*37; g.Topology == rule.Sphere && width > 65 {
				continue
			}
			r := rules[random.IntN(len(rules))].WithGrid(g)
			start := fill(random, r)
			b := boardOf(kernel.Auto, r, start)
			for range 3 {
				b.step()
			}
			if diff := cellsOf(b, r.Grid()).Diff(start.Advance(r, 0, 3)); diff != "" {
				t.Errorf("%v: %s", r, diff)
			}
			if planned, most := int64(len(b.border.copies)), mostCopies(r.Grid()); planned > most {
				t.Errorf("%v: the border takes %d copies, over the %d allowed for", r, planned, most)
			}
		}
	}
}

func TestPeriodIsATruePeriod(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, r := range naive.Rules(random) {
		for _, g := range naive.Grids(random, 2, 3) {
			r = r.WithGrid(g)
			b, generation := boardOf(kernel.Auto, r, fill(random, r)), 0
			for ; b.period == 0; generation++ {
				b.step()
			}
			cells, period := cellsOf(b, g), int(b.period)
			if diff := cells.Advance(r, generation, period).Diff(cells); diff != "" || r.Alternates() && period%2 != 0 {
				t.Errorf("%v does not have period %d: %s", r, period, diff)
			}
		}
	}
}

func BenchmarkStep(b *testing.B) {
	for _, text := range []string{"Life:P100,50", "Life:T1000", "Life:C1000", "Life:S1000", "Immigration:T1000"} {
		b.Run(text, func(b *testing.B) {
			r, err := rule.Parse(text)
			if err != nil {
				b.Fatal(err)
			}
			board := boardOf(kernel.Auto, r, fill(rand.New(rand.NewPCG(3, 3)), r))
			for b.Loop() {
				board.step()
			}
		})
	}
}
