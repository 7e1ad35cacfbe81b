package kernel

import "iter"

// bandRows is the height of a strip of a board. Taller strips repeat fewer row
// sums, but a band of shorter ones stays in the cache until the next strip.
const bandRows = 32

// StepRows advances a packed board by one generation of the first or second
// table. The board is one flat string of bits in rows of stride words, low bit
// leftmost, so that a word's left and right neighbours are the adjacent words.
// It writes dst[i] for stride+1 <= i < len(src)-stride-1, and no other word.
func (p *Program) StepRows(s *Scratch, dst, src []uint64, stride int, useSecond bool) {
	stage := &p.stages[0]
	if useSecond {
		stage = &p.stages[1]
	}
	dst = dst[:len(src)]
	if short := p.shortfall(len(src), stride); short > 0 {
		out := s.padded(0, dst, short)
		p.StepRows(s, out, s.padded(1, src, short), stride, useSecond)
		copyInterior(dst, out, stride)
		return
	}
	for at, rows := range strips(len(src), stride, p.backend.lanes) {
		stage.board(dst[at+stride+1:], src[at:], stride, rows, &stage.recipe)
	}
}

// StepSpeciesRows is StepRows for two species.
func (p *Program) StepSpeciesRows(s *Scratch, dstLive, dstSecond, live, second []uint64, stride int) {
	n, stage := len(live), &p.stages[0]
	dstLive, dstSecond, second = dstLive[:n], dstSecond[:n], second[:n]
	if short := p.shortfall(n, stride); short > 0 {
		outLive, outSecond := s.padded(0, dstLive, short), s.padded(1, dstSecond, short)
		p.StepSpeciesRows(s, outLive, outSecond, s.padded(2, live, short), s.padded(3, second, short), stride)
		copyInterior(dstLive, outLive, stride)
		copyInterior(dstSecond, outSecond, stride)
		return
	}
	for at, rows := range strips(n, stride, p.backend.lanes) {
		first := at + stride + 1
		stage.board(dstLive[first:], live[at:], stride, rows, &stage.recipe)
		p.backend.speciesBoard(dstSecond[first:], second[at:], live[first:], dstLive[first:], stride, rows)
	}
}

// shortfall returns how many words a board lacks for a band of two rows.
func (p *Program) shortfall(words, stride int) int {
	return 2*(stride+1) + stride + max(stride, p.backend.lanes) - words
}

// padded copies board into spare buffer i, followed by extra empty words.
func (s *Scratch) padded(i int, board []uint64, extra int) []uint64 {
	s.spare[i] = append(append(s.spare[i][:0], board...), make([]uint64, extra)...)
	return s.spare[i]
}

func copyInterior(dst, src []uint64, stride int) {
	if end := len(dst) - stride - 1; end > stride+1 {
		copy(dst[stride+1:end], src[stride+1:])
	}
}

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
