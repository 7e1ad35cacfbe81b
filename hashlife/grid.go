package hashlife

import (
	"context"
	"errors"
	"math/big"
	"time"

	"github.com/life/life/hashlife/internal/board"
	"github.com/life/life/hashlife/rule"
)

// ErrOffGrid is the error of advancing a Pattern that has live cells outside its
// rule's bounded grid. [Pattern.Clip] drops them.
var ErrOffGrid = errors.New("the pattern has cells outside its rule's grid")

// Clip returns the cells that lie on the rule's grid, and the number that do not.
// Nothing else drops cells for being off the grid.
func (p *Pattern) Clip() (inside *Pattern, dropped *big.Int, err error) {
	if p.onGrid() {
		return p, new(big.Int), nil
	}
	if inside, err = p.cropToGrid(0); err != nil {
		return nil, nil, err
	}
	return inside, difference(p.Population(), inside.Population()), nil
}

func (p *Pattern) onGrid() bool {
	return !p.rule.Grid().Bounded() || p.Empty() || p.clearance() >= 0
}

// A gridRun is one Advance on a bounded grid. It goes in strides, each by the
// method that suits the pattern at the time, and watches for a repeat.
type gridRun struct {
	ctx  context.Context
	grid rule.Grid

	board  *board.Board // the current cells, if the last stride left them packed
	search repeatSearch

	// longest bounds a stride on the tree, so that it takes about a second.
	longest *big.Int
	// splitIn counts the strides until the next try at strideApart.
	splitIn int
}

const reportInterval = time.Second

// advanceOnGrid is Advance for a rule with a bounded grid. If reached is not nil,
// it gets the pattern so far about once a second.
func (p *Pattern) advanceOnGrid(ctx context.Context, n *big.Int, reached func(*Pattern)) (*Pattern, error) {
	if !p.onGrid() {
		return nil, ErrOffGrid
	}
	run := gridRun{ctx: ctx, grid: p.rule.Grid(), longest: big.NewInt(1024)}
	end := sum(p.generation, n)
	reported := time.Now()
	for {
		left := difference(end, p.generation)
		if left.Sign() == 0 || p.Empty() {
			return p.WithGeneration(end), nil
		}
		if reached != nil && time.Since(reported) >= reportInterval {
			reached(p)
			reported = time.Now()
		}
		err := ctx.Err()
		if err != nil {
			return nil, err
		}
		if repeat, ok := run.search.observe(p); ok && repeat.period.Cmp(left) <= 0 {
			run.board = nil
			p, err = repeat.skip(p, left)
		} else {
			p, err = run.stride(p, left)
		}
		if err != nil {
			return nil, err
		}
	}
}

// stride advances p by at least one generation and at most left.
func (run *gridRun) stride(p *Pattern, left *big.Int) (*Pattern, error) {
	if run.prefersBoard(p, left) {
		return run.strideOnBoard(p, left)
	}
	run.board = nil
	started := time.Now()
	next, err := run.strideOnTree(p, smaller(left, run.longest))
	if err != nil {
		return nil, err
	}
	length := difference(next.generation, p.generation)
	switch took := time.Since(started); {
	case took < reportInterval/4 && length.Cmp(run.longest) == 0:
		run.longest = length.Lsh(length, 2)
	case took > 2*reportInterval && length.BitLen() > 1:
		run.longest = length.Rsh(length, 1)
	}
	return next, nil
}

// atMost returns the lesser of n and limit.
func atMost(n *big.Int, limit int64) int64 { return smaller(n, big.NewInt(limit)).Int64() }
