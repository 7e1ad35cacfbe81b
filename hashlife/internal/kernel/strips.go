package kernel

import (
	"slices"
	"unsafe"
)

// StripRows is the distance between strips of tiles that lie in one array. It is
// odd in cache lines, so that neighbours do not compete for a place in the cache.
const StripRows = 1672

// A StripJob is the step of a tile that starts at any row of a strip. The assembly knows its layout.
type StripJob struct {
	// Rows is the first row of the tile. The strips to either side, and TileGenerations rows
	// above and below the most that [Program.StripHeight] allows, must be in the same array.
	Rows, Out *uint64
	Height    int      // a multiple of TileGrain; more rows may be stepped
	Changed   TileRows // the result
}

// MostStripHeight is as many rows as TileRows has bits.
const MostStripHeight = 64

// StripHeight returns the most rows of a StripJob.
func (p *Program) StripHeight() int {
	if lanes := p.backend.lanes; lanes == 1 || lanes == maxLanes { // the portable sweep, or the sheet, has only a square's rows
		return TileSide
	}
	return MostStripHeight
}

// StepStrips is [Program.StepTiles] for tiles in strips.
func (p *Program) StepStrips(s *Scratch, jobs []StripJob, generations int) {
	for group := range slices.Chunk(jobs, p.backend.lanes) {
		p.backend.strips.step(p, s, group, group[0].Height, generations)
	}
}

func gatherStripsPortable(rows []uint64, jobs []StripJob, lanes, height int) {
	height += 2 * TileGenerations
	for lane := range jobs {
		all := unsafe.Slice((*uint64)(unsafe.Add(unsafe.Pointer(jobs[lane].Rows), -8*(StripRows+TileGenerations))), 2*StripRows+height)
		west, own, east := all[:height], all[StripRows:][:height], all[2*StripRows:][:height]
		for y, row := range own {
			rows[lane+y*lanes] = row | west[y]>>TileSide | east[y]<<TileSide
		}
	}
}

func scatterStripsPortable(jobs []StripJob, rows []uint64, lanes, height int) {
	for lane := range jobs {
		j := &jobs[lane]
		j.Changed = finishRows(unsafe.Slice(j.Out, height), unsafe.Slice(j.Rows, height), rows[lane:], lanes, 0)
	}
}
