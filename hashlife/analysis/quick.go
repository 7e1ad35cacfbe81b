package analysis

import (
	"cmp"
	"math/big"
	"slices"
	"sync"

	"github.com/life/life/hashlife/internal/algebra"
	"github.com/life/life/hashlife/internal/ash"
	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/recur"
	"github.com/life/life/hashlife/rule"
)

// An idleRunner is kept because it costs more to set up than a soup does to run.
type idleRunner struct {
	*ash.SoupRunner
	rule rule.Rule
	kind kernel.Kind
}

var idleRunners sync.Pool

func runnerFor(p pattern) *idleRunner {
	r, kind := p.Rule(), kernel.Kind(p.Universe().Stats().Kernel)
	if idle, ok := idleRunners.Get().(*idleRunner); ok && idle.rule == r && idle.kind == kind {
		return idle
	}
	return &idleRunner{ash.New(r, kind, ash.Limits{TileSteps: 30_000, CacheBytes: 256 << 10, Patterns: 1}), r, kind}
}

// quickCensus is for a small pattern that settles in the ordinary way. It soon gives up on any other.
func quickCensus(ops *algebra.Ops, p pattern, o Options) (found Ash, ok bool) {
	const widest, mostCells = 512, 1 << 14
	p = algebra.Moved(p, algebra.ToOrigin(p))
	if r := p.Rule(); !ops.OK() || !ash.Suits(r) || r.Alternates() && algebra.IsOdd(p) ||
		num.Less(big.NewInt(widest), algebra.Extent(p)) || num.Less(big.NewInt(mostCells), p.Population()) {
		return Ash{}, false
	}
	cells, runner := slices.Collect(algebra.CellsOf(p)), runnerFor(p)
	defer idleRunners.Put(runner)
	ops.Check(runner.Run(ops.Context(), func(yield func(int64, []cell) bool) { yield(0, cells) }, func(f *ash.Result) error {
		if !f.Settled {
			return nil
		}
		lifespan, known := runner.Lifespan(ops.Context(), cells, f)
		total, population := tally{}, int64(0)
		for each := range f.Objects {
			m, cells := recur.Motion{Period: each.Period(), Shift: each.Shift}, f.Population(each, lifespan)
			total.count(each.Apgcode, kindOf(m), m.Period, cells)
			population += int64(cells)
		}
		found, ok = Ash{big.NewInt(lifespan), big.NewInt(population), total.list()}, known && !num.Less(cmp.Or(o.Limit, big.NewInt(DefaultLimit)), big.NewInt(lifespan))
		return nil
	}))
	return found, ok
}
