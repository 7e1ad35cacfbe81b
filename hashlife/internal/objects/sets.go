package objects

import (
	"slices"

	"github.com/life/life/hashlife/internal/geom"
)

// Sets is a union-find of its indexes. Each holds a lower member of its set, or the lowest itself.
type Sets[T ~int | ~int32] []T

// Root returns the lowest member of i's set.
func (s Sets[T]) Root(i T) T {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

// Join unites the sets of a and b.
func (s Sets[T]) Join(a, b T) {
	a, b = s.Root(a), s.Root(b)
	s[max(a, b)] = min(a, b)
}

// A label names a set in a partition.
type label int32

// A partition is Sets of cells, with the buffers to group them.
type partition struct {
	Sets[label]

	place  []int32 // by root: the size of its group, and then minus its number, from 1
	sorted []geom.Cell
	all    [][]geom.Cell
}

func (p *partition) reset(labels int) {
	p.Sets = p.Sets[:0]
	for range labels {
		p.add()
	}
}

func (p *partition) add() { p.Sets = append(p.Sets, label(len(p.Sets))) }

// groups sorts n cells by their sets, and otherwise keeps their order.
func (p *partition) groups(n int, member func(int) (geom.Cell, label)) [][]geom.Cell {
	p.place = zeroed(p.place, len(p.Sets))
	for i := range n {
		_, l := member(i)
		p.place[p.Root(l)]++
	}
	p.sorted, p.all = slices.Grow(p.sorted[:0], n), p.all[:0]
	free := p.sorted[:n]
	for i := range n {
		cell, l := member(i)
		place := &p.place[p.Root(l)]
		if size := *place; size > 0 {
			p.all, free = append(p.all, free[:0:size]), free[size:]
			*place = -int32(len(p.all))
		}
		p.all[-*place-1] = append(p.all[-*place-1], cell)
	}
	return p.all
}

// zeroed returns n zeros, in buffer if they fit.
func zeroed[T byte | int32 | uint64 | latest](buffer []T, n int) []T {
	buffer = slices.Grow(buffer[:0], n)[:n]
	clear(buffer)
	return buffer
}

// bytes includes what it will take to group so many cells.
func (p *partition) bytes(cells int) int64 { return int64(8*cap(p.Sets) + 24*cells) }
