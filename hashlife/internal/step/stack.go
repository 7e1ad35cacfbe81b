package step

import (
	"slices"

	"github.com/life/life/hashlife/internal/store"
)

// What frames take, with their shares of Go's stack, of a lookup's lists and of the room that Go's collector needs.
const (
	bytesPerFrame  = 2560
	bytesPerSquare = 20
	bytesPerResult = 12
)

// frame holds the squares of one call in the recursion, so that the collector can find them.
type frame struct {
	lookup  store.Lookup
	squares []store.Quad
	results []store.ID
	shared  task
	owner   *stack
}

// sizeSquares makes room for n squares, which the caller sets before it next yields.
func (f *frame) sizeSquares(n int) {
	if n > cap(f.squares) {
		f.squares = regrow(f, f.squares, n, bytesPerSquare)
	}
	f.squares = f.squares[:n]
}

func (f *frame) clearResults(n int) {
	if n > cap(f.results) {
		f.results = regrow(f, f.results, n, bytesPerResult)
	}
	f.results = f.results[:n]
	clear(f.results)
}

func regrow[T store.Quad | store.ID](f *frame, old []T, n int, bytesEach int64) []T {
	grown := slices.Grow(old[:0], n)
	f.owner.bytes += int64(cap(grown)-cap(old)) * bytesEach
	return grown
}

// stack reuses frames and their buffers.
type stack struct {
	frames []*frame
	depth  int
	bytes  int64 // that the frames take
}

func (s *stack) push() *frame {
	if s.depth == len(s.frames) {
		s.frames = append(s.frames, &frame{owner: s})
		s.bytes += bytesPerFrame
	}
	f := s.frames[s.depth]
	f.squares, f.results = f.squares[:0], f.results[:0]
	s.depth++
	return f
}

func (s *stack) pop() { s.depth-- }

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
