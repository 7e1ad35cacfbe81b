package hashlife

import (
	"context"
	"math/big"
	"time"

	"github.com/life/life/hashlife/internal/board"
	"github.com/life/life/hashlife/rule"
)

const (
	// A board may take one part in boardShare of the budget; the patterns made from
	// it need the rest.
	boardShare = 3
	// boardStride has many divisors, so that a spaceship is likely to end two
	// strides in the same phase and be seen to repeat.
	boardStride = 5040
	// unpackPause is how long a board runs, for each of its words, before it is
	// unpacked again: over ten times what that costs.
	unpackPause = time.Microsecond
	// windowStride is the stride, and so the margin, of strideInWindow.
	windowStride = 128
	// treeStrideWords is what the cheapest stride on the tree costs, in words of
	// a board stepped once.
	treeStrideWords = 1 << 16
	// sparseWords is the number of words to a live cell from which a board is
	// mostly stepping nothing.
	sparseWords = 32
)

// suitsBoard reports whether p is better packed on a board for r than advanced on
// the tree, in strides of treeStride generations.
func (p *Pattern) suitsBoard(r rule.Rule, treeStride int64) bool {
	g := r.Grid()
	if g.Width == 0 || g.Height == 0 || board.Bytes(r) > p.universe.budget/boardShare {
		return false
	}
	words := board.Words(g)
	return words <= treeStrideWords/treeStride || p.Population().Cmp(big.NewInt(words/sparseWords)) >= 0
}

func (run *gridRun) prefersBoard(p *Pattern, left *big.Int) bool {
	treeStride := p.clearance() + 1
	if g := run.grid; g.Topology == rule.Torus {
		treeStride = max(g.Width, g.Height)
	} else if run.mirrors {
		treeStride = max(treeStride, crossing)
	}
	return p.suitsBoard(p.rule, atMost(left, treeStride))
}

// strideOnBoard advances p on a packed board, which it keeps for the next stride.
// Once the board repeats, the stride covers all that is left.
func (run *gridRun) strideOnBoard(p *Pattern, left *big.Int) (*Pattern, error) {
	corner := Pt(run.grid.Corner())
	if run.board == nil {
		run.giveBack = p.universe.store.Borrow(board.Bytes(p.rule))
		run.board, run.boardStrides = p.pack(p.rule, corner), 0
	}
	run.boardStrides++
	return p.advanceBoard(run.ctx, run.board, corner, left, run.boardStrides*boardStride)
}

func (run *gridRun) dropBoard() {
	if run.board != nil {
		run.board = nil
		run.giveBack()
	}
}

// strideInWindow advances a pattern at the edge of a vast Plane on a board that
// holds only its surroundings. It returns nil if the tree would do better.
func (run *gridRun) strideInWindow(p *Pattern, left *big.Int) (*Pattern, error) {
	n := atMost(left, windowStride)
	bounds, _ := p.Bounds()
	window := withinGrid(between(bounds.Corner().Sub(Pt(n, n)), bounds.end().Add(Pt(n, n))), run.grid, 0)
	if limit := big.NewInt(rule.MaxGridSize); window.Width.Cmp(limit) > 0 || window.Height.Cmp(limit) > 0 {
		return nil, nil
	}
	r := p.rule.WithGrid(rule.Grid{Width: window.Width.Int64(), Height: window.Height.Int64()})
	if !p.suitsBoard(r, 1) {
		return nil, nil
	}
	defer p.universe.store.Borrow(board.Bytes(r))()
	return p.advanceBoard(run.ctx, p.pack(r, window.Corner()), window.Corner(), big.NewInt(n), n)
}

// advanceBoard takes one stride on b, which holds the cells of p from corner on.
func (p *Pattern) advanceBoard(ctx context.Context, b *board.Board, corner Point, left *big.Int, limit int64) (*Pattern, error) {
	done, err := b.Advance(ctx, left, limit, time.Now().Add(max(reportInterval, time.Duration(b.Size())*unpackPause)))
	if err != nil {
		return nil, err
	}
	next, err := p.universe.unpack(b, p.rule)
	if err != nil {
		return nil, err
	}
	return next.Shift(corner).WithGeneration(sum(p.generation, done)), nil
}
