//go:build !purego

package kernel

func gatherTiles(rows []uint64, jobs []TileJob, b *backend) {
	if b.lanes == 1 {
		gatherTilesPortable(rows, jobs, 1)
		return
	}
	for lane := 0; lane < min(b.lanes, len(jobs)); lane += 4 {
		gatherTilesAVX2(rows[lane:], jobs[lane:], b.lanes)
	}
}

func scatterTiles(jobs []TileJob, rows []uint64, b *backend) {
	if b.lanes == 1 {
		scatterTilesPortable(jobs, rows, 1)
		return
	}
	for lane := 0; lane < min(b.lanes, len(jobs)); lane += 4 {
		scatterTilesAVX2(jobs[lane:], rows[lane:], b.lanes)
	}
}
