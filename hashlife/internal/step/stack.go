package step

import (
	"slices"

	"github.com/life/life/hashlife/internal/store"
)

// keptFrames bounds the buffers that a stack keeps between passes.
const keptFrames = 128

// frame holds the squares of one call in the recursion, so that the collector can find them.
type frame struct {
	lookup  store.Lookup
	squares []store.Quad
	results []store.ID
	shared  task
}

// sizeSquares makes room for n squares, which the caller sets before it next yields.
func (f *frame) sizeSquares(n int) { f.squares = slices.Grow(f.squares[:0], n)[:n] }

func (f *frame) clearResults(n int) {
	f.results = slices.Grow(f.results[:0], n)[:n]
	clear(f.results)
}

// stack reuses frames and their buffers.
type stack struct {
	frames []*frame
	depth  int
}

func (s *stack) push() *frame {
	if s.depth == len(s.frames) {
		s.frames = append(s.frames, new(frame))
	}
	f := s.frames[s.depth]
	f.squares, f.results = f.squares[:0], f.results[:0]
	s.depth++
	return f
}

func (s *stack) pop() { s.depth-- }

func (s *stack) trim() {
	if len(s.frames) > keptFrames {
		s.frames = slices.Clone(s.frames[:keptFrames])
	}
}

func (s *stack) hold(keep func(store.ID)) {
	for _, f := range s.frames[:s.depth] {
		for _, q := range f.squares {
			for _, id := range q.Quarters() {
				keep(id)
			}
		}
		for _, id := range f.results {
			keep(id)
		}
	}
}
