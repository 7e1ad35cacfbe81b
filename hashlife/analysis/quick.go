package analysis

import (
	"math/big"
	"slices"
	"sync"

	"github.com/life/life/hashlife/internal/ash"
	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/rule"
)

// A warmKiln has cost more to set up than a soup does to burn.
type warmKiln struct {
	*ash.Kiln
	rule rule.Rule
	kind kernel.Kind
}

var idleKilns sync.Pool

func kilnFor(p pattern) *warmKiln {
	r, kind := p.Rule(), kernel.Kind(p.Universe().Stats().Kernel)
	if k, ok := idleKilns.Get().(*warmKiln); ok && k.rule == r && k.kind == kind {
		return k
	}
	return &warmKiln{ash.New(r, kind, ash.Limits{TileSteps: 30_000, CacheBytes: 256 << 10}), r, kind}
}

// quickCensus is for a small pattern that settles in the ordinary way. It gives up within about a hundredth of a second.
func (s *search) quickCensus() (found Ash, ok bool) {
	const widest, mostCells = 512, 1 << 14
	p := s.origin
	if r := p.Rule(); !ash.Suits(r) || r.Alternates() && p.Generation().Bit(0) == 1 ||
		num.Less(big.NewInt(widest), extent(p)) || num.Less(big.NewInt(mostCells), p.Population()) {
		return Ash{}, false
	}
	cells, kiln := slices.Collect(cellsOf(p)), kilnFor(p)
	defer idleKilns.Put(kiln)
	check(kiln.Burn(s.ctx, func(yield func(int64, []cell) bool) { yield(0, cells) }, func(f *ash.Fate) error {
		if !f.Settled {
			return nil
		}
		lifespan, known := kiln.Lifespan(cells, f)
		check(s.ctx.Err())
		total, population := tally{}, int64(0)
		for o := range f.Objects {
			y, cells := motion{period: o.Period(), shift: o.Shift}, int64(f.Population(o, lifespan))
			key := objectKey{apgcode: o.Apgcode, kind: cycle{p, y}.kind(), period: y.period}
			total.add(tally{key: {key.apgcode, key.kind, key.period, big.NewInt(1), big.NewInt(cells)}}, 1)
			population += cells
		}
		found, ok = Ash{big.NewInt(lifespan), big.NewInt(population), total.list()}, known && !s.pastLimit(big.NewInt(lifespan))
		return nil
	}))
	return found, ok
}
