package ash

import (
	"context"
	"slices"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/tile"
)

// Lifespan returns the first generation from which the cells, which have
// settled, are nothing but the pieces of that result. It runs them again to see, unless ctx ends.
func (r *SoupRunner) Lifespan(ctx context.Context, cells []geom.Cell, f *Result) (lifespan int64, ok bool) {
	ash, again := &rewinding{Result: f, shapeCache: r.shapeCache, phases: map[*shape][][]geom.Cell{}}, &soup{Small: f.field}
	stride := func() {
		r.moveShips(again)
		r.batch.Step(again.Small)
	}
	const usualLag = 128 // of a proof behind the lifespan; looking costs more than a stride
	for _, from := range [...]int64{f.Age - usualLag, 0} {
		for again.start(0, cells); ctx.Err() == nil && (again.Age() < from || again.Age() < f.Age && !ash.is(again)); stride() {
			lifespan = again.Age()
		}
		if lifespan >= from {
			break
		}
		lifespan = 0
	}
	for again.start(0, cells); ctx.Err() == nil && again.Age() < lifespan; {
		stride()
	}
	// Pieces can touch and come out unchanged, so a match is final only once all are apart.
	for apart := f.apartSince(); ctx.Err() == nil && !again.Full() && again.Age() <= f.Age; r.batch.StepOnce(again.Small) {
		if again.Age()%tile.Stride == 0 {
			again.landShips()
		}
		if !ash.is(again) {
			lifespan = again.Age() + 1
		} else if again.Age() >= apart {
			return lifespan, true
		}
	}
	return 0, false
}

// apartSince returns a generation from which no two pieces are within reach.
func (f *Result) apartSince() (since int64) {
	for i := range f.pieces {
		for j := range f.pieces[:i] {
			if a, b := &f.pieces[i], &f.pieces[j]; a.moves() || b.moves() {
				if from, to := encounter(a, b); from <= to {
					since = max(since, f.Age+int64(to))
				}
			}
		}
	}
	return since
}

// A rewinding is ash that can be run backwards, each piece by itself.
type rewinding struct {
	*Result
	shapeCache       *shapeCache
	phases           map[*shape][][]geom.Cell
	expected, actual []geom.Cell
}

// is reports whether a soup is just the pieces, as they would be at its age.
func (r *rewinding) is(f *soup) bool {
	age, surplus := f.Age(), f.Population()
	r.expected, r.actual = r.expected[:0], r.actual[:0]
	for o := range r.Objects {
		surplus -= r.Population(o, age)
	}
	for _, s := range f.ships {
		r.actual = r.appendPhase(r.actual, s.piece, age-s.lifted)
	}
	if surplus+len(r.actual) != 0 {
		return false
	}
	for _, p := range r.pieces {
		r.expected = r.appendPhase(r.expected, p, age-r.Age)
	}
	r.actual = f.AppendCells(r.actual, f.Extent())
	slices.SortFunc(r.expected, geom.ReadingOrder)
	slices.SortFunc(r.actual, geom.ReadingOrder)
	return slices.Equal(r.expected, r.actual)
}

// appendPhase appends the cells of p after t generations, which may be negative.
func (r *rewinding) appendPhase(cells []geom.Cell, p piece, t int64) []geom.Cell {
	if r.phases[p.shape] == nil {
		phases, _ := r.shapeCache.cycle(p.cells, int(p.period))
		for _, phase := range phases {
			r.phases[p.shape] = append(r.phases[p.shape], slices.Clone(phase))
		}
	}
	phase := mod(t, p.period)
	return geom.AppendMoved(cells, r.phases[p.shape][phase], p.at.Add(p.travel(t-phase)))
}
