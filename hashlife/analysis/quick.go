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
	return &warmKiln{ash.New(r, kind, ash.Limits{TileSteps: 30_000, CacheBytes: 256 << 10, Patterns: 1}), r, kind}
}

// quickCensus is for a small pattern that settles in the ordinary way. It soon gives up on any other.
func (s *search) quickCensus() (found Ash, ok bool) {
	const widest, mostCells = 512, 1 << 14
	p := s.origin
	if r := p.Rule(); !ash.Suits(r) || r.Alternates() && isOdd(p) ||
		num.Less(big.NewInt(widest), extent(p)) || num.Less(big.NewInt(mostCells), p.Population()) {
		return Ash{}, false
	}
	cells, kiln := slices.Collect(cellsOf(p)), kilnFor(p)
	defer idleKilns.Put(kiln)
	check(kiln.Burn(s.ctx, func(yield func(int64, []cell) bool) { yield(0, cells) }, func(f *ash.Fate) error {
		if !f.Settled {
			return nil
		}
		lifespan, known := kiln.Lifespan(s.ctx, cells, f)
		check(s.ctx.Err())
		total, population := tally{}, int64(0)
		for o := range f.Objects {
			m, cells := motion{o.Period(), o.Shift}, f.Population(o, lifespan)
			total.count(objectKey{apgcode: o.Apgcode, kind: m.kind(), period: m.period}, cells)
			population += int64(cells)
		}
		found, ok = Ash{big.NewInt(lifespan), big.NewInt(population), total.list()}, known && !s.pastLimit(big.NewInt(lifespan))
		return nil
	}))
	return found, ok
}
