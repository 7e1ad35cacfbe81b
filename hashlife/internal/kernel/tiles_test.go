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
		gatherTiles(gotRows, got, lanes, height)
		gatherTilesPortable(wantRows, want, lanes, height)
		for i := range gotRows {
			if i%lanes < len(got) && gotRows[i] != wantRows[i] {
				t.Fatalf("%d lanes, %d jobs of %d rows: word %d is gathered wrongly", lanes, len(got), height, i)
			}
		}
		for range 6 { // a few changes, so that most rows have none
			lane, y, cell := rng.IntN(len(got)), rng.IntN(height), uint64(1)<<rng.IntN(64)
			for i := lane; i == lane || i < lanes && lane == len(got)-1; i++ { // spare lanes repeat the last job
				gotRows[(TileGenerations+y)*lanes+i] ^= cell
			}
		}
		scatterTiles(got, gotRows[TileGenerations*lanes:], lanes, height)
		scatterTilesPortable(want, gotRows[TileGenerations*lanes:], lanes, height)
		for i := range got {
			if *got[i].Out != *want[i].Out || got[i].Changed != want[i].Changed {
				t.Fatalf("%d lanes, %d jobs of %d rows: job %d is finished wrongly", lanes, len(got), height, i)
			}
		}
	}
}
