// Package board steps a bounded grid whose cells are packed into bits.
//
// Around the grid lies a border one cell thick. After each generation it is
// filled with the cells that the topology puts beyond the edges, so the kernel
// needs to know nothing of topologies.
package board

import (
	"context"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"time"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/internal/world"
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
	unchecked int64 // words stepped since the last look at the clock

	// Brent's cycle search: saved is age generations old, and is replaced at
	// each power of two.
	saved         cells
	age, patience int64
	period        int64 // 0 until a repeat is seen
}

// cells are the words of each plane.
type cells [][]uint64

// A layout places a grid and its border in a plane of words: a spare word, then
// height+2 rows of stride words with the low bit leftmost, any more that the kernel needs, and a spare word.
type layout struct{ width, height, stride int64 }

func layoutOf(g rule.Grid) layout { return layout{g.Width, g.Height, (g.Width + 2 + 63) / 64} }

func (l layout) words() int64 { return l.stride*(max(l.height, kernel.FewestRows(l.stride))+2) + 2 }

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
	planes := 3 * int64(world.Planes(r))
	if r.Family() == rule.Generations || r.Family() == rule.History {
		planes++ // the kernel's, for the live cells
	}
	return 8*planes*words + borderBytes(g)
}

// New returns an empty Board for r, whose grid must be bounded both ways. The
// program's first table steps from the Board's first generation.
func New(r rule.Rule, program *kernel.Program) *Board {
	b := &Board{layout: layoutOf(r.Grid()), program: program, alternates: r.Alternates()}
	b.border = newBorder(r.Grid())
	for _, c := range []*cells{&b.now, &b.next, &b.saved} {
		for range world.Planes(r) {
			*c = append(*c, make([]uint64, b.words()))
		}
	}
	return b
}

// Size returns the number of words in each plane.
func (b *Board) Size() int64 { return b.words() }

// Advance takes the cells on by n generations, and returns n. Unless it sees them
// repeat, it stops after limit generations, or the first generation that ends past
// the deadline, and returns how far it got.
func (b *Board) Advance(ctx context.Context, n *big.Int, limit int64, deadline time.Time) (*big.Int, error) {
	if n.IsInt64() {
		limit = min(limit, n.Int64())
	}
	done := int64(0)
	for done < limit && b.period == 0 {
		b.step()
		done++
		if b.checkDue() {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if time.Now().After(deadline) {
				break
			}
		}
	}
	if b.period == 0 {
		return big.NewInt(done), nil
	}
	left := new(big.Int).Sub(n, big.NewInt(done))
	for range left.Mod(left, big.NewInt(b.period)).Int64() {
		b.step()
		if b.checkDue() && ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	return new(big.Int).Set(n), nil
}

// checkDue is true after about each millisecond's worth of steps.
func (b *Board) checkDue() bool {
	b.unchecked += b.words()
	if b.unchecked < 1<<20 {
		return false
	}
	b.unchecked = 0
	return true
}

func (b *Board) step() {
	if b.patience == 0 {
		b.fillBorder()
		b.save()
	}
	b.program.StepRows(&b.scratch, b.next, b.now, int(b.stride), b.useSecond)
	b.now, b.next = b.next, b.now
	b.useSecond = b.alternates && !b.useSecond
	b.fillBorder()
	if b.period == 0 {
		b.watch()
	}
}

func (b *Board) fillBorder() {
	for _, plane := range b.now {
		b.border.fill(plane)
	}
}

func (b *Board) watch() {
	b.age++
	samePhase := !b.alternates || b.age%2 == 0
	if samePhase && slices.EqualFunc(b.now, b.saved, slices.Equal) {
		b.period = b.age
	} else if b.age == b.patience {
		b.save()
	}
}

func (b *Board) save() {
	for plane, words := range b.now {
		copy(b.saved[plane], words)
	}
	b.age, b.patience = 0, max(1, 2*b.patience)
}

// A Word is up to 64 cells of a row in one plane, with the low bit at X, Y.
type Word struct {
	X, Y  int64
	Plane int
	Cells uint64
}

// Add sets cells, before any Advance. There must be some, and they must lie on
// the grid, though the rest of the word need not.
func (b *Board) Add(w Word) {
	dead := bits.TrailingZeros64(w.Cells)
	write(b.now[w.Plane], b.bit(w.X+int64(dead), w.Y), w.Cells>>dead)
}

// Words yields each plane of 64 cells at a time, in row order, with the place of the low bit.
func (b *Board) Words(yield func(geom.Cell, []uint64) bool) {
	planes := make([]uint64, len(b.now))
	for y := range b.height {
		for x := int64(0); x < b.width; x += 64 {
			for plane, words := range b.now {
				planes[plane] = read(words, b.bit(x, y), uint(min(64, b.width-x)))
			}
			if !yield(geom.Cell{X: x, Y: y}, planes) {
				return
			}
		}
	}
}

// read returns n bits of a plane, from 1 to 64, starting at any cell of the grid.
func read(plane []uint64, at int64, n uint) uint64 {
	low := uint(at & 63)
	word := plane[at>>6] >> low
	if low+n > 64 {
		word |= plane[at>>6+1] << (64 - low)
	}
	return word & (^uint64(0) >> (64 - n))
}

// write sets bits of a plane, starting at any cell of the grid.
func write(plane []uint64, at int64, word uint64) {
	low := uint(at & 63)
	plane[at>>6] |= word << low
	plane[at>>6+1] |= word >> (64 - low)
}
