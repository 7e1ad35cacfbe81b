package tile_test

import (
	"math/rand/v2"
	"testing"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/internal/naive"
	"github.com/life/life/hashlife/internal/tile"
	"github.com/life/life/hashlife/rule"
)

func worldIn(s *tile.Small) naive.World {
	w := naive.World{}
	for _, c := range s.AppendCells(nil, s.Extent()) {
		w[naive.Cell(c)] = 1
	}
	return w
}

func TestSmallsThatShareABatchMatchTheNaiveStepper(t *testing.T) {
	for kind := kernel.Portable; kind < kernel.KindCount; kind++ {
		if _, err := kernel.Select(kind); err == nil {
			t.Run(kind.String(), func(t *testing.T) { compareSmalls(t, kind) })
		}
	}
}

func compareSmalls(t *testing.T, kind kernel.Kind) {
	random, fields := rand.New(rand.NewPCG(4, 8)), []*tile.Small{{}, {}, {}}
	for _, r := range naive.Rules(random) {
		if r.Family() != rule.TwoState {
			continue
		}
		batch, want := tile.Batch{Program: kernel.Compile(kind, r, false)}, make([]naive.World, len(fields))
		for i, s := range fields {
			var cells []geom.Cell
			size := [...]naive.Cell{{X: 55, Y: 4}, {X: 4, Y: 70}, {X: 6, Y: 6}}[i] // across strips, taller than a tile, and small
			for c := range naive.Soup(random, r, naive.Cell{}, size.X, size.Y) {
				cells = append(cells, geom.Cell(c))
			}
			if s.Fill(cells); s.Population() != len(cells) {
				t.Fatalf("%v: filled with %d cells, it has %d", r, len(cells), s.Population())
			}
			want[i] = worldIn(s)
		}
		for stride := range 2 {
			batch.Step(fields...)
			for i, s := range fields {
				want[i] = want[i].Advance(r, 0, tile.Stride)
				if diff := worldIn(s).Diff(want[i]); diff != "" {
					t.Fatalf("%v, stride %d: %s", r, stride, diff)
				}
				edit, live := s.Extent().Corner().Add(geom.Cell{X: random.Int64N(90), Y: random.Int64N(30)}), random.IntN(2) == 0
				if s.Set([]geom.Cell{edit}, live, geom.Cell{}); live {
					want[i][naive.Cell(edit)] = 1
				} else {
					delete(want[i], naive.Cell(edit))
				}
			}
		}
		for range 3 {
			batch.StepOnce(fields[0])
		}
		if diff := worldIn(fields[0]).Diff(want[0].Advance(r, 0, 3)); diff != "" {
			t.Fatalf("%v, single steps: %s", r, diff)
		}
	}
}

func TestASmallIsFullBeforeAShipIsHarmedAtAnyEdge(t *testing.T) {
	var life rule.Rule
	batch, s := tile.Batch{Program: kernel.Compile(kernel.Auto, life, false)}, new(tile.Small)
	for turn := range geom.Orientations {
		var ship []geom.Cell
		for _, c := range []geom.Cell{{}, {X: 3}, {X: 4, Y: 1}, {Y: 2}, {X: 4, Y: 2}, {X: 1, Y: 3}, {X: 2, Y: 3}, {X: 3, Y: 3}, {X: 4, Y: 3}} {
			ship = append(ship, turn.Cell(c))
		}
		for s.Fill(ship); !s.Full(); batch.Step(s) {
			if s.Population() != len(ship) || s.Age() > 2000 {
				t.Fatalf("orientation %d has %d cells at generation %d", turn, s.Population(), s.Age())
			}
		}
		if s.Age() < 1300 {
			t.Errorf("orientation %d is full at generation %d", turn, s.Age())
		}
	}
}
