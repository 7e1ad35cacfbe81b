package grid

import (
	"math/big"

	"github.com/life/life/hashlife/internal/board"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/tree"
	"github.com/life/life/hashlife/internal/world"
	"github.com/life/life/hashlife/rule"
)

// A repeatSearch is Brent's cycle search over the worlds between strides: it
// compares each with a saved one, which it replaces at every power of two.
type repeatSearch struct {
	saved         *world.World
	age, patience int
}

// A repeat says that a pattern comes back, moved, every period generations.
type repeat struct {
	period *big.Int
	moved  geom.Point
}

// observe reports whether w repeats an earlier world of the run.
func (s *Stepper) observe(w world.World) (repeat, bool) {
	if s.grid.Topology == rule.KleinBottle && s.mirrors {
		// A pattern that repeats clear of the edges is too small ever to meet itself.
		if r, found := s.flight.observe(w, w.Matches); found {
			return r, true
		}
	}
	return s.search.observe(w, w.Repeats)
}

func (s *repeatSearch) observe(w world.World, repeats func(world.World) (geom.Point, bool)) (r repeat, found bool) {
	// A step that is tried again starts from the saved world itself.
	if s.saved != nil && num.Less(s.saved.Generation, w.Generation) {
		r.period = num.Sub(w.Generation, s.saved.Generation)
		r.moved, found = repeats(*s.saved)
	}
	s.age++
	if found || s.age >= s.patience {
		s.saved, s.age, s.patience = &w, 0, s.age*2
	}
	return r, found
}

// skip advances w by as many whole periods as fit in left.
func (s *Stepper) skip(w world.World, r repeat, left *big.Int) world.World {
	periods := num.FloorDiv(left, r.period)
	by := r.moved.Times(periods)
	cells := w.Cells.Shift(by)
	switch s.grid.Topology {
	case rule.Torus:
		cells = s.keep(Wrap(s.ctx, cells, s.grid))
	case rule.KleinBottle:
		cells = s.folded(w.Cells, by)
	}
	return w.Later(cells, num.Mul(periods, r.period))
}

// folded moves t round its Klein bottle by any distance.
func (s *Stepper) folded(t tree.Tree, by geom.Point) tree.Tree {
	// Two laps either way undo the twist.
	nearest := func(distance *big.Int, size int64) int64 {
		return num.Mod(num.Add(distance, big.NewInt(size)), big.NewInt(2*size)).Int64() - size
	}
	unfolded := t.Shift(geom.Pt(nearest(by.X, s.grid.Width), nearest(by.Y, s.grid.Height)))
	t = s.inset(unfolded, 0)
	for image := range board.Images(s.grid) {
		t = s.union(t, s.moved(unfolded, image.Box(board.Whole(s.grid)), image.Inverse()))
	}
	return t
}
