package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// Eight lanes need only AVX2 here, so this covers how AVX-512 moves tiles on a CPU without it.
func TestTilesMoveAsInPortableCodeAtAnyWidth(t *testing.T) {
	if backendOf(AVX2) == nil {
		t.Skip("only amd64 moves tiles in assembly")
	}
	rng := rand.New(rand.NewPCG(1, 1))
	for range trials(400) {
		lanes, height := 4<<rng.IntN(2), TileGrain*(1+rng.IntN(TileSide/TileGrain))
		got := make([]TileJob, 1+rng.IntN(lanes))
		want := slices.Clone(got)
		for i := range got {
			for way := range got[i].Around {
				got[i].Around[way] = new(Tile)
				for y := range TileSide {
					got[i].Around[way][y] = rng.Uint64() & tileCells
				}
			}
			got[i].Top = TileGrain * rng.IntN((TileSide-height)/TileGrain+1)
			want[i] = got[i]
			got[i].Out, want[i].Out = new(Tile), new(Tile)
		}
		gotRows, wantRows := make([]uint64, 64*lanes), make([]uint64, 64*lanes)
		for lane := 0; lane < len(got); lane += movedAtOnce {
			backendOf(AVX2).tiles.gather(gotRows[lane:], got[lane:], lanes, height)
		}
		gatherTilesPortable(wantRows, want, lanes, height)
		for i := range gotRows {
			if i%lanes < len(got) && gotRows[i] != wantRows[i] {
				t.Fatalf("%d lanes, %d jobs of %d rows: word %d is gathered wrongly", lanes, len(got), height, i)
			}
		}
		changeAFew(rng, gotRows, len(got), lanes, height)
		for lane := 0; lane < len(got); lane += movedAtOnce {
			backendOf(AVX2).tiles.scatter(got[lane:], gotRows[TileGenerations*lanes+lane:], lanes, height)
		}
		scatterTilesPortable(want, gotRows[TileGenerations*lanes:], lanes, height)
		for i := range got {
			if *got[i].Out != *want[i].Out || got[i].Changed != want[i].Changed {
				t.Fatalf("%d lanes, %d jobs of %d rows: job %d is finished wrongly", lanes, len(got), height, i)
			}
		}
	}
}

func TestStripsMoveAsInPortableCodeAtAnyWidth(t *testing.T) {
	if backendOf(AVX2) == nil {
		t.Skip("only amd64 moves tiles in assembly")
	}
	rng, strips := rand.New(rand.NewPCG(2, 2)), make([]uint64, 3*StripRows)
	for i := range strips {
		strips[i] = rng.Uint64() & tileCells
	}
	for range trials(400) {
		lanes, height := 4<<rng.IntN(2), TileGrain*(1+rng.IntN(MostStripHeight/TileGrain))
		got := make([]StripJob, 1+rng.IntN(lanes))
		want, outs := slices.Clone(got), make([][2][MostStripHeight]uint64, len(got))
		for i := range got {
			top := &strips[StripRows+TileGenerations+rng.IntN(1000)]
			got[i], want[i] = StripJob{Rows: top, Out: &outs[i][0][0]}, StripJob{Rows: top, Out: &outs[i][1][0]}
		}
		gotRows, wantRows := make([]uint64, 80*lanes), make([]uint64, 80*lanes)
		for lane := 0; lane < len(got); lane += movedAtOnce {
			backendOf(AVX2).strips.gather(gotRows[lane:], got[lane:], lanes, height)
		}
		gatherStripsPortable(wantRows, want, lanes, height)
		for i := range gotRows {
			if i%lanes < len(got) && gotRows[i] != wantRows[i] {
				t.Fatalf("%d lanes, %d jobs of %d rows: word %d is gathered wrongly", lanes, len(got), height, i)
			}
		}
		changeAFew(rng, gotRows, len(got), lanes, height)
		for lane := 0; lane < len(got); lane += movedAtOnce {
			backendOf(AVX2).strips.scatter(got[lane:], gotRows[TileGenerations*lanes+lane:], lanes, height)
		}
		scatterStripsPortable(want, gotRows[TileGenerations*lanes:], lanes, height)
		for i := range got {
			if outs[i][0] != outs[i][1] || got[i].Changed != want[i].Changed {
				t.Fatalf("%d lanes, %d jobs of %d rows: job %d is finished wrongly", lanes, len(got), height, i)
			}
		}
	}
}

// changeAFew flips cells in gathered rows, so few that most rows have none.
func changeAFew(rng *rand.Rand, rows []uint64, jobs, lanes, height int) {
	for range 6 {
		lane, y, cell := rng.IntN(jobs), rng.IntN(height), uint64(1)<<rng.IntN(64)
		for i := lane; i == lane || i < lanes && lane == jobs-1; i++ { // spare lanes repeat the last job
			rows[(TileGenerations+y)*lanes+i] ^= cell
		}
	}
}
