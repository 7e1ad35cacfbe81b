package streamlife

import (
	"math/bits"
	"sync"

	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/internal/step"
	"github.com/life/life/hashlife/internal/store"
)

// group is how many leaves are made at once.
const group = 16

type buffer struct {
	scratch kernel.Scratch
	merged  [group][4]store.Leaf
	in      [group]kernel.Square
	out     [2][group]store.Leaf
}

var buffers = sync.Pool{New: func() any { return new(buffer) }}

// advanceLeaves ends the recursion: it steps both halves as one, and sorts the result anew.
func (w worker) advanceLeaves(span step.Span, squares []store.Quad, results []store.ID) {
	n, generations := len(squares), w.Generations(span)
	_, ids := w.Push(0, 2*n)
	defer w.Pop()
	b := buffers.Get().(*buffer)
	defer buffers.Put(b)
	for start := 0; start < n && !w.Failed(); start += group {
		part := squares[start:min(start+group, n)]
		in, forth, back := b.in[:len(part)], b.out[0][:len(part)], b.out[1][:len(part)]
		for i, q := range part {
			for j, pair := range q.Quarters() {
				in[i][j] = w.merge(pair, &b.merged[i][j])
			}
		}
		w.program.Step(&b.scratch, [][]kernel.Square{in}, [][]kernel.Leaf{forth}, generations)
		for i := range part {
			sortOut(in[i], generations, &forth[i], &back[i])
		}
		w.Fail(w.Writer().Leaves(forth, ids[start:]))
		w.Fail(w.Writer().Leaves(back, ids[n+start:]))
	}
	clear(b.in[:]) // the buffer may outlive the store's pages
	w.pairUp(ids[:n], ids[n:], results)
}

// merge returns the cells of a pair of leaves, in room if need be.
func (e *Engine) merge(pair store.ID, room *store.Leaf) *store.Leaf {
	forth, back := e.store.Halves(pair)
	if forth == store.Empty || back == store.Empty {
		return e.store.Leaf(forth | back)
	}
	*room = *e.store.Leaf(forth)
	for y, row := range e.store.Leaf(back) {
		room[y] |= row
	}
	return room
}

// sortOut sets back to the cells of a result that seem to fly back, and takes them
// out of it: those around which the result is the square moved. Only speed depends on this.
func sortOut(square kernel.Square, generations int, result, back *store.Leaf) {
	const edge = store.LeafSide / 2
	*back = store.Leaf{}
	var live uint32 // a bit for each row
	for y, row := range result {
		live |= min(row, 1) << y
	}
	if live == 0 || generations%period != 0 {
		return
	}
	before := rowsOf(square)
	for _, a := range axes {
		dx, dy := -a.dx*generations/period, -a.dy*generations/period
		wrong := func(y int) uint32 {
			y = min(max(y, 0), store.LeafSide-1)
			return result[y] ^ uint32(before.moved(y+edge, dx, dy)>>edge)
		}
		for left := live; left != 0; left &= left - 1 {
			y := bits.TrailingZeros32(left)
			if near := wrong(y); result[y]&^near != 0 {
				near |= wrong(y-2) | wrong(y-1) | wrong(y+1) | wrong(y+2)
				near |= near<<1 | near>>1
				back[y] |= result[y] &^ (near | near<<1 | near>>1)
			}
		}
	}
	for ; live != 0; live &= live - 1 {
		y := bits.TrailingZeros32(live)
		result[y] &^= back[y]
	}
}
