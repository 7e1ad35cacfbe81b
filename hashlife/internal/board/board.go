// Package board steps a bounded grid whose cells are packed into bits.
//
// Around the grid lies a border one cell thick. After each generation it is
// filled with the cells that the topology puts beyond the edges, so the kernel
// needs to know nothing of topologies.
package board

import (
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/rule"
)

// A Board holds the cells of a grid, counted from its top-left corner, and
// watches for them to repeat. It is not safe for concurrent use.
type Board struct {
	layout
	border  border
	program *kernel.Program
	scratch kernel.Scratch

	alternates bool
	useSecond  bool // the next step uses the program's second table

	now, next cells

	// Brent's cycle search: saved is age generations old, and is replaced at
	// each power of two.
	saved         cells
	age, patience int64
	period        int64
}

// cells are two bit planes: the live cells, and those among them of the second
// species, which is empty under a one-species rule.
type cells struct{ live, second []uint64 }

// A layout places a grid and its border in a plane of words: a spare word, then
// height+2 rows of stride words with the low bit leftmost, then a spare word.
type layout struct{ width, height, stride int64 }

func layoutOf(g rule.Grid) layout { return layout{g.Width, g.Height, (g.Width + 2 + 63) / 64} }

func (l layout) words() int64 { return l.stride*(l.height+2) + 2 }

// bit returns the place of a cell; x and y are -1 in the border.
func (l layout) bit(x, y int64) int64 { return 64*(1+l.stride*(y+1)) + x + 1 }

// Words returns the number of words that each generation of g has to compute.
func Words(g rule.Grid) int64 { return layoutOf(g).words() }

// Bytes returns the memory that a Board for r needs, at most.
func Bytes(r rule.Rule) int64 {
	g := r.Grid()
	words := Words(g)
	if words > math.MaxInt/64 {
		return math.MaxInt64
	}
	return 3*8*int64(r.Species())*words + borderBytes(g)
}

// New returns an empty Board for r, whose grid must be bounded both ways. The
// program's first table steps from the Board's first generation.
func New(r rule.Rule, program *kernel.Program) *Board {
	b := &Board{layout: layoutOf(r.Grid()), program: program, alternates: r.Alternates()}
	b.border = newBorder(r.Grid())
	for _, c := range []*cells{&b.now, &b.next, &b.saved} {
		c.live = make([]uint64, b.words())
		if r.Species() > 1 {
			c.second = make([]uint64, b.words())
		}
	}
	return b
}

// A Run is a row of live cells of one species.
type Run struct {
	X, Y, Length int64
	Second       bool
}

// Add brings a run to life. It must lie on the grid, and come before any Step.
func (b *Board) Add(r Run) {
	start := b.bit(r.X, r.Y)
	for at, end := start, start+r.Length; at < end; {
		n := min(end-at, 64-at&63)
		ones := ^uint64(0) >> (64 - n) << (at & 63)
		b.now.live[at>>6] |= ones
		if r.Second {
			b.now.second[at>>6] |= ones
		}
		at += n
	}
}

// Runs yields the live cells. A long run may come in pieces.
func (b *Board) Runs() iter.Seq[Run] {
	return func(yield func(Run) bool) {
		for y := range b.height {
			for x := int64(0); x < b.width; x += 64 {
				at, n := b.bit(x, y), uint(min(64, b.width-x))
				var second uint64
				if b.now.second != nil {
					second = read(b.now.second, at, n)
				}
				if !yieldRuns(read(b.now.live, at, n)&^second, Run{X: x, Y: y}, yield) ||
					!yieldRuns(second, Run{X: x, Y: y, Second: true}, yield) {
					return
				}
			}
		}
	}
}

// yieldRuns yields the runs in a word whose low bit is at r.
func yieldRuns(word uint64, r Run, yield func(Run) bool) bool {
	for word != 0 {
		gap := bits.TrailingZeros64(word)
		length := bits.TrailingZeros64(^(word >> gap))
		r.X, r.Length = r.X+r.Length+int64(gap), int64(length)
		if !yield(r) {
			return false
		}
		word >>= gap + length
	}
	return true
}

// Period returns the number of generations after which the cells have been seen
// to repeat, or 0 if they have not been yet.
func (b *Board) Period() int64 { return b.period }

// Step advances the cells by one generation.
func (b *Board) Step() {
	if b.patience == 0 {
		b.fillBorder()
		b.save()
	}
	if b.now.second == nil {
		b.program.StepRows(&b.scratch, b.next.live, b.now.live, int(b.stride), b.useSecond)
	} else {
		b.program.StepSpeciesRows(&b.scratch, b.next.live, b.next.second, b.now.live, b.now.second, int(b.stride))
	}
	b.now, b.next = b.next, b.now
	b.useSecond = b.alternates && !b.useSecond
	b.fillBorder()
	if b.period == 0 {
		b.watch()
	}
}

func (b *Board) fillBorder() {
	b.border.fill(b.now.live)
	if b.now.second != nil {
		b.border.fill(b.now.second)
	}
}

func (b *Board) watch() {
	b.age++
	samePhase := !b.alternates || b.age%2 == 0
	if samePhase && slices.Equal(b.now.live, b.saved.live) && slices.Equal(b.now.second, b.saved.second) {
		b.period = b.age
	} else if b.age == b.patience {
		b.save()
	}
}

func (b *Board) save() {
	copy(b.saved.live, b.now.live)
	copy(b.saved.second, b.now.second)
	b.age, b.patience = 0, max(1, 2*b.patience)
}
