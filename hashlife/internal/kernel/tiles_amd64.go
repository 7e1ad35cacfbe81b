//go:build !purego

package kernel

// AVX-512 shares the AVX2 code, as it does for leaves.

func gatherTiles(rows []uint64, jobs []TileJob, lanes, height int) {
	if lanes == 1 {
		gatherTilesPortable(rows, jobs, lanes, height)
		return
	}
	for lane := 0; lane < len(jobs); lane += 4 {
		gatherTilesAVX2(rows[lane:], jobs[lane:], lanes, height, &tileGrainSources[0])
	}
}

func scatterTiles(jobs []TileJob, rows []uint64, lanes, height int) {
	if lanes == 1 {
		scatterTilesPortable(jobs, rows, lanes, height)
		return
	}
	for lane := 0; lane < len(jobs); lane += 4 {
		scatterTilesAVX2(jobs[lane:], rows[lane:], lanes, height)
	}
}

func gatherStrips(rows []uint64, jobs []StripJob, lanes, height int) {
	if lanes == 1 {
		gatherStripsPortable(rows, jobs, lanes, height)
		return
	}
	for lane := 0; lane < len(jobs); lane += 4 {
		gatherStripsAVX2(rows[lane:], jobs[lane:], lanes, height)
	}
}

func scatterStrips(jobs []StripJob, rows []uint64, lanes, height int) {
	if lanes == 1 {
		scatterStripsPortable(jobs, rows, lanes, height)
		return
	}
	for lane := 0; lane < len(jobs); lane += 4 {
		scatterStripsAVX2(jobs[lane:], rows[lane:], lanes, height)
	}
}
