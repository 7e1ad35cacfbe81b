package kernel

const (
	// TileSide is the width of a tile, and TileGenerations what one step takes it
	// through. With that many cells of its neighbours all round, it is a square.
	TileSide        = 48
	TileGenerations = (64 - TileSide) / 2

	// The bits of a tile's row, and those that can reach the next tile in a step.
	tileCells = (1<<TileSide - 1) << TileGenerations
	TileWest  = (1<<TileGenerations - 1) << TileGenerations
	TileEast  = TileWest << (TileSide - TileGenerations)
)

// A Tile is rows of cells, each in the middle bits of a word, low bit leftmost.
type Tile [TileSide]uint64

// A TileJob is the step of one tile. The assembly knows its layout.
type TileJob struct {
	Around [9]*Tile // the tile and its neighbours, in reading order
	Out    *Tile
	// Changed is set to the columns that changed: within reach of the tile above, anywhere, and within reach of the one below.
	Changed [3]uint64
}

// StepTiles advances each job's tile by 1 to TileGenerations generations.
func (p *Program) StepTiles(s *Scratch, jobs []TileJob, generations int) {
	b, lanes, sheet := p.backend, p.backend.lanes, s.sheets[0][0].words()
	for ; len(jobs) > 0; jobs = jobs[min(lanes, len(jobs)):] {
		gatherTiles(sheet[1:], jobs, b)
		tops := [][]uint64{sheet[(TileGenerations-generations)*lanes:]}
		p.sweep(s, tops, TileSide, generations)
		scatterTiles(jobs, tops[0][1:], b)
	}
}

// gatherTilesPortable lays the squares of up to so many jobs side by side.
func gatherTilesPortable(rows []uint64, jobs []TileJob, lanes int) {
	for lane := range min(lanes, len(jobs)) {
		at, a := lane, &jobs[lane].Around
		for band, span := range [3][2]int{{TileSide - TileGenerations, TileSide}, {0, TileSide}, {0, TileGenerations}} {
			own := a[3*band+1][span[0]:span[1]]
			west, east := a[3*band][span[0]:][:len(own)], a[3*band+2][span[0]:][:len(own)]
			for y, row := range own {
				rows[at] = row | west[y]>>TileSide | east[y]<<TileSide
				at += lanes
			}
		}
	}
}

// scatterTilesPortable finishes up to so many jobs, from the rows that their squares have become.
func scatterTilesPortable(jobs []TileJob, rows []uint64, lanes int) {
	for lane := range min(lanes, len(jobs)) {
		at, j := lane, &jobs[lane]
		for band, span := range [3][2]int{{0, TileGenerations}, {TileGenerations, TileSide - TileGenerations}, {TileSide - TileGenerations, TileSide}} {
			var changed uint64
			out := j.Out[span[0]:span[1]]
			for y, was := range j.Around[4][span[0]:][:len(out)] {
				out[y] = rows[at] & tileCells
				changed |= out[y] ^ was
				at += lanes
			}
			j.Changed[band] = changed
		}
		j.Changed[1] |= j.Changed[0] | j.Changed[2]
	}
}
