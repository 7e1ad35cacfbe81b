//go:build !purego

package kernel

import (
	"golang.org/x/sys/cpu"

	"github.com/life/life/hashlife/rule"
)

var avx2 = backend{
	lanes: 4,
	passes: [familyCount]passes{
		familyLife:       {lifeSquaresAVX2, lifeBoardAVX2},
		familyMoore:      {mooreSquaresAVX2, mooreBoardAVX2},
		familyMooreMod8:  {mooreMod8SquaresAVX2, mooreMod8BoardAVX2},
		familyHexagonal:  {hexagonalSquaresAVX2, hexagonalBoardAVX2},
		familyVonNeumann: {vonNeumannSquaresAVX2, vonNeumannBoardAVX2},
		familyAmended:    {amendedSquaresAVX2, amendedBoardAVX2},
		familyAny:        {lookupSquaresAVX2, lookupBoardAVX2},
	},
	speciesSquares: speciesSquaresAVX2,
	speciesBoard:   speciesBoardAVX2,
	age:            [...]cellPass{age1AVX2, age2AVX2, age3AVX2, age4AVX2, age5AVX2, age6AVX2, age7AVX2, age8AVX2},
	mark:           markAVX2,
	trail:          trailAVX2,
	gather:         gatherAVX2,
	scatter:        scatterAVX2,
	tiles:          tileMover[TileJob]{gatherTilesFromSources, scatterTilesAVX2},
	strips:         tileMover[StripJob]{gatherStripsAVX2, scatterStripsAVX2},
	prepareAny:     prepareDifferences,
}

var avx512 = backend{
	lanes: 8,
	// Intel's cores before Ice Lake, which brought VBMI2, drop their frequency for 512-bit code.
	slowsClock: !cpu.X86.HasAVX512VBMI2,
	passes: [familyCount]passes{
		familyLife:       {lifeSquaresAVX512, lifeBoardAVX512},
		familyMoore:      {mooreSquaresAVX512, mooreBoardAVX512},
		familyMooreMod8:  {mooreMod8SquaresAVX512, mooreMod8BoardAVX512},
		familyHexagonal:  {hexagonalSquaresAVX512, hexagonalBoardAVX512},
		familyVonNeumann: {vonNeumannSquaresAVX512, vonNeumannBoardAVX512},
		familyAmended:    {amendedSquaresAVX512, amendedBoardAVX512},
		familyAny:        {lookupSquaresAVX512, lookupBoardAVX512},
	},
	speciesSquares: speciesSquaresAVX512,
	speciesBoard:   speciesBoardAVX512,
	age:            [...]cellPass{age1AVX512, age2AVX512, age3AVX512, age4AVX512, age5AVX512, age6AVX512, age7AVX512, age8AVX512},
	mark:           markAVX512,
	trail:          trailAVX512,
	gather:         gatherEight,
	scatter:        scatterEight,
	tiles:          tileMover[TileJob]{gatherTilesFromSources, scatterTilesAVX2},
	strips:         tileMover[StripJob]{gatherStripsAVX2, scatterStripsAVX2},
	prepareAny:     prepareDifferences,
}

func vectorBackend(k Kind) *backend {
	switch {
	case k == AVX2 && cpu.X86.HasAVX2:
		return &avx2
	case k == AVX512 && cpu.X86.HasAVX2 && cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW:
		return &avx512
	}
	return nil
}

func gatherEight(rows []uint64, in []Square, lanes int) {
	gatherAVX2(rows, in, lanes)
	if len(in) > 4 {
		gatherAVX2(rows[4:], in[4:], lanes)
	}
}

func scatterEight(out []Leaf, rows []uint64, lanes int) {
	scatterAVX2(out, rows, lanes)
	if len(out) > 4 {
		scatterAVX2(out[4:], rows[4:], lanes)
	}
}

func gatherTilesFromSources(rows []uint64, jobs []TileJob, lanes, height int) {
	gatherTilesAVX2(rows, jobs, lanes, height, &tileGrainSources[0])
}

// prepareDifferences xors each entry of a lookup with the one 16 before it,
// since a shuffle takes only 16 at a time.
func prepareDifferences(t *rule.Table) recipe {
	r := prepareLookup(t)
	for half := range r.lookup {
		entries := &r.lookup[half]
		for i := len(entries) - 1; i >= 16; i-- {
			entries[i] ^= entries[i-16]
		}
	}
	return r
}

func hashLeaves(leaves []Leaf, out []uint32) {
	if cpu.X86.HasAVX2 && len(leaves) > 0 {
		hashAVX2(leaves, out, &hashKeys, hashMultiplier)
	} else {
		hashPortable(leaves, out)
	}
}
