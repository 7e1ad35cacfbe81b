package kernel

import "iter"

// bandRows is the height of a strip of a board. Taller strips repeat fewer row
// sums, but a band of shorter ones stays in the cache until the next strip.
const bandRows = 32

// StepRows advances the planes of a packed board by one generation, with the first or
// second table. A plane is one flat string of bits in rows of stride words, low bit
// leftmost, so that a word's left and right neighbours are the adjacent words.
// It writes word i for stride+1 <= i < len(src[0])-stride-1, and no other. There are at least [FewestRows] of those.
func (p *Program) StepRows(s *Scratch, dst, src [][]uint64, stride int, useSecond bool) {
	stage := &p.stages[0]
	if useSecond {
		stage = &p.stages[1]
	}
	if p.states != nil {
		p.stepStateRows(s, dst, src, stride)
		return
	}
	for at, rows := range strips(len(src[0]), stride, p.backend.lanes) {
		first := at + stride + 1
		stage.board(dst[0][first:], src[0][at:], stride, rows, &stage.recipe)
		if len(src) > 1 {
			p.backend.speciesBoard(dst[1][first:], src[1][at:], src[0][first:], dst[0][first:], stride, rows)
		}
	}
}

// FewestRows returns how many rows of so many words a board needs for a band of two, in any kernel.
func FewestRows(stride int64) int64 { return 1 + (maxLanes+stride-1)/stride }

// strips yields the offsets and heights of strips that cover the interior of a
// board exactly. Where they do not fit they overlap, which does no harm.
func strips(words, stride, lanes int) iter.Seq2[int, int] {
	return func(yield func(at, rows int) bool) {
		interior, width := words-2*(stride+1), max(stride, lanes)
		for done := 0; done < interior; {
			rows := bandRows
			if (rows-1)*stride+width > interior-done {
				rows = max(2, ((interior-done-width)/stride+1)&^1)
			}
			extent := (rows-1)*stride + width
			top := min(done, interior-extent)
			for x := 0; x < width; x += lanes {
				if !yield(top+min(x, width-lanes), rows) {
					return
				}
			}
			done = top + extent
		}
	}
}
