//go:build !purego

package kernel

var neon = backend{
	lanes: 2,
	passes: [familyCount]passes{
		familyLife:       {lifeSquaresNEON, lifeBoardNEON},
		familyMoore:      {mooreSquaresNEON, mooreBoardNEON},
		familyMooreMod8:  {mooreMod8SquaresNEON, mooreMod8BoardNEON},
		familyHexagonal:  {hexagonalSquaresNEON, hexagonalBoardNEON},
		familyVonNeumann: {vonNeumannSquaresNEON, vonNeumannBoardNEON},
		familyAny:        {lookupSquaresNEON, lookupBoardNEON},
	},
	speciesSquares: speciesSquaresNEON,
	speciesBoard:   speciesBoardNEON,
	age:            [...]cellPass{age1NEON, age2NEON, age3NEON, age4NEON, age5NEON, age6NEON, age7NEON, age8NEON},
	mark:           markNEON,
	trail:          trailNEON,
	gather:         gatherNEON,
	scatter:        scatterNEON,
	tiles:          tileMover[TileJob]{gatherTilesPortable, scatterTilesPortable},
	strips:         tileMover[StripJob]{gatherStripsPortable, scatterStripsPortable},
	prepareAny:     prepareLookup,
}

// vectorBackend need not ask the CPU: Go requires NEON on arm64.
func vectorBackend(k Kind) *backend {
	if k == NEON {
		return &neon
	}
	return nil
}

func hashLeaves(leaves []Leaf, out []uint32) {
	if len(leaves) > 0 {
		hashNEON(leaves, out, &hashKeys, hashMultiplier)
	}
}

//go:noescape
func gatherNEON(rows []uint64, in []Square, lanes int)

//go:noescape
func scatterNEON(out []Leaf, rows []uint64, lanes int)

// hashNEON is the twin of hashPortable, for at least one leaf.
//
//go:noescape
func hashNEON(leaves []Leaf, out []uint32, keys *Leaf, multiplier uint64)
