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
	// mirrors is set if edges are joined with a twist, and the rule lets a turned or
	// mirrored copy of a pattern evolve like the original.
	mirrors bool

	board        *board.Board // the current cells, if the last stride left them packed
	boardStrides int64        // taken on that board; each is longer than the last
	giveBack     func()       // returns that board's memory to the budget

	search repeatSearch
	// flight searches only the strides since a cell was last near an edge.
	flight repeatSearch
	pace   stridePace
	// splitIn counts the strides until the next try at strideApart.
	splitIn int
}

func newGridRun(ctx context.Context, r rule.Rule) *gridRun {
	g := r.Grid()
	twisted := g.Topology != rule.Plane && g.Topology != rule.Torus
	return &gridRun{ctx: ctx, grid: g, mirrors: twisted && r.Isotropic(), pace: stridePace{longest: firstStride}}
}

const reportInterval = time.Second

// advanceOnGrid is Advance for a rule with a bounded grid. If reached is not nil,
// it gets the pattern so far about once a second.
func (p *Pattern) advanceOnGrid(ctx context.Context, n *big.Int, reached func(*Pattern)) (*Pattern, error) {
	if !p.onGrid() {
		return nil, ErrOffGrid
	}
	run := newGridRun(ctx, p.rule)
	defer run.dropBoard()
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
		if repeat, ok := run.observe(p); ok && repeat.period.Cmp(left) <= 0 {
			run.dropBoard()
			run.flight = repeatSearch{}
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
		run.flight = repeatSearch{}
		return run.strideOnBoard(p, left)
	}
	run.dropBoard()
	started, longest := time.Now(), run.pace.longest.side()
	next, err := run.strideOnTree(p, smaller(left, longest))
	if err != nil {
		return nil, err
	}
	run.pace.record(difference(next.generation, p.generation), time.Since(started))
	return next, nil
}

// A stridePace bounds strides on the tree, so that there are patterns to report.
type stridePace struct {
	longest  Level // as a power of two
	growth   Level // by which it last rose
	lastTook time.Duration
}

const firstStride Level = 10

// record lengthens the strides while they are quick, and faster and faster while
// that hardly makes them slower.
func (p *stridePace) record(length *big.Int, took time.Duration) {
	const mostGrowth = 12
	switch size := Level(length.BitLen() - 1); {
	case size == p.longest && p.growth > 0 && took < 2*p.lastTook:
		p.growth = min(p.growth+1, mostGrowth)
	case size == p.longest && took < reportInterval:
		p.growth = 1
	case took > 4*reportInterval:
		p.longest, p.growth = max(size-1, 0), 0
	default:
		p.growth = 0
	}
	p.longest, p.lastTook = p.longest+p.growth, took
}

// atMost returns the lesser of n and limit.
func atMost(n *big.Int, limit int64) int64 { return smaller(n, big.NewInt(limit)).Int64() }
