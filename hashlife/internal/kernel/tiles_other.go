//go:build !amd64 || purego

package kernel

func gatherTiles(rows []uint64, jobs []TileJob, lanes, height int) {
	gatherTilesPortable(rows, jobs, lanes, height)
}

func scatterTiles(jobs []TileJob, rows []uint64, lanes, height int) {
	scatterTilesPortable(jobs, rows, lanes, height)
}

func gatherStrips(rows []uint64, jobs []StripJob, lanes, height int) {
	gatherStripsPortable(rows, jobs, lanes, height)
}

func scatterStrips(jobs []StripJob, rows []uint64, lanes, height int) {
	scatterStripsPortable(jobs, rows, lanes, height)
}
