package kernel

import "slices"

const (
	// TileSide is the width of a tile, and TileGenerations what one step takes it
	// through. With that many cells of its neighbours all round, it is a square.
	TileSide        = 48
	TileGenerations = (64 - TileSide) / 2

	// TileGrain is the multiple of rows in which a tile is stepped.
	TileGrain = 4

	// The bits of a tile's row, and those that can reach the next tile in a step.
	tileCells = (1<<TileSide - 1) << TileGenerations
	tileWest  = (1<<TileGenerations - 1) << TileGenerations
	tileEast  = tileWest << (TileSide - TileGenerations)
)

// A Tile is rows of cells, each in the middle bits of a word, low bit leftmost.
type Tile [TileSide]uint64

// TileRows has a bit for each row of a tile that has something: within reach of
// the tile to the west, anywhere, and within reach of the one to the east.
type TileRows [3]uint64

// Add notes the columns that have something in row y.
func (r *TileRows) Add(y int, columns uint64) {
	r[0] |= min(columns&tileWest, 1) << (y & 63)
	r[1] |= min(columns, 1) << (y & 63)
	r[2] |= min(columns&tileEast, 1) << (y & 63)
}

// A TileJob is the step of some rows of a tile. The assembly knows its layout.
type TileJob struct {
	Around      [9]*Tile // the tile and its neighbours, in reading order
	Out         *Tile
	Top, Height int      // multiples of TileGrain; more rows may be stepped
	Changed     TileRows // the result
}

// StepTiles advances each job by 1 to TileGenerations generations. The highest jobs come first.
func (p *Program) StepTiles(s *Scratch, jobs []TileJob, generations int) {
	for group := range slices.Chunk(jobs, p.backend.lanes) {
		for i := range group {
			group[i].Top = min(group[i].Top, TileSide-group[0].Height)
		}
		p.backend.tiles.step(p, s, group, group[0].Height, generations)
	}
}

// A tileMover lays the rows that decide so many of each job's side by side, and finishes the jobs from what those have become.
type tileMover[Job TileJob | StripJob] struct {
	gather  func(rows []uint64, jobs []Job, lanes, height int)
	scatter func(jobs []Job, rows []uint64, lanes, height int)
}

// movedAtOnce is the lanes of AVX2, whose movers AVX-512 shares.
const movedAtOnce = 4

// step advances as many jobs as a vector has lanes, or fewer.
func (m *tileMover[Job]) step(p *Program, s *Scratch, group []Job, height, generations int) {
	lanes, sheet := p.backend.lanes, s.sheets[0][0].words()
	for lane := 0; lane < len(group); lane += movedAtOnce {
		m.gather(sheet[1+lane:], group[lane:], lanes, height)
	}
	tops := [][]uint64{sheet[(TileGenerations-generations)*lanes:]}
	p.sweep(s, tops, height, generations)
	for lane := 0; lane < len(group); lane += movedAtOnce {
		m.scatter(group[lane:], tops[0][1+lane:], lanes, height)
	}
}

// A tileGrainSource says where a few rows of a tile's square are, in bytes.
type tileGrainSource struct{ west, row uint32 } // within Around, and within those tiles

var tileGrainSources = func() (sources [64 / TileGrain]tileGrainSource) {
	for i := range sources {
		y := uint32(i*TileGrain + TileSide - TileGenerations)
		sources[i] = tileGrainSource{y / TileSide * 3 * 8, y % TileSide * 8}
	}
	return sources
}()

func gatherTilesPortable(rows []uint64, jobs []TileJob, lanes, height int) {
	for lane := range jobs {
		at, j := lane, &jobs[lane]
		for _, source := range tileGrainSources[j.Top/TileGrain:][:(height+2*TileGenerations)/TileGrain] {
			band, y := j.Around[source.west/8:][:3], source.row/8
			west, own, east := band[0][y:][:TileGrain], band[1][y:][:TileGrain], band[2][y:][:TileGrain]
			for i, row := range own {
				rows[at] = row | west[i]>>TileSide | east[i]<<TileSide
				at += lanes
			}
		}
	}
}

func scatterTilesPortable(jobs []TileJob, rows []uint64, lanes, height int) {
	for lane := range jobs {
		j := &jobs[lane]
		j.Changed = finishRows(j.Out[j.Top:][:height], j.Around[4][j.Top:][:height], rows[lane:], lanes, j.Top)
	}
}

// finishRows fills out from one lane, and returns where that differs from before.
func finishRows(out, before, lane []uint64, lanes, top int) (changed TileRows) {
	for y, was := range before {
		out[y] = lane[y*lanes] & tileCells
		if out[y] != was {
			changed.Add(top+y, out[y]^was)
		}
	}
	return changed
}
