//go:build !amd64 || purego

package kernel

func gatherTiles(rows []uint64, jobs []TileJob, b *backend) { gatherTilesPortable(rows, jobs, b.lanes) }

func scatterTiles(jobs []TileJob, rows []uint64, b *backend) {
	scatterTilesPortable(jobs, rows, b.lanes)
}
