package kernel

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
	lanes, sheet := p.backend.lanes, s.sheets[0][0].words()
	for len(jobs) > 0 {
		group, height := jobs[:min(lanes, len(jobs))], jobs[0].Height
		for i := range group {
			group[i].Top = min(group[i].Top, TileSide-height)
		}
		gatherTiles(sheet[1:], group, lanes, height)
		tops := [][]uint64{sheet[(TileGenerations-generations)*lanes:]}
		p.sweep(s, tops, height, generations)
		scatterTiles(group, tops[0][1:], lanes, height)
		jobs = jobs[len(group):]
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

// gatherTilesPortable lays side by side the rows that decide so many of each job's.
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

// scatterTilesPortable finishes jobs, from what their rows have become.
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
