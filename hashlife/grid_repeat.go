package hashlife

import (
	"math/big"

	"github.com/life/life/hashlife/internal/board"
	"github.com/life/life/hashlife/rule"
)

// A repeatSearch is Brent's cycle search over the patterns between strides: it
// compares each with a saved one, which it replaces at every power of two.
type repeatSearch struct {
	saved         *Pattern
	age, patience int
}

// A gridRepeat says that a pattern comes back, moved, every period generations.
type gridRepeat struct {
	period *big.Int
	moved  Point
}

// observe reports whether p repeats an earlier pattern of the run.
func (run *gridRun) observe(p *Pattern) (gridRepeat, bool) {
	g := run.grid
	if g.Topology == rule.KleinBottle && run.mirrors {
		// A pattern that repeats clear of the edges is too small ever to meet itself.
		if repeat, found := run.flight.observe(p, true, true); found {
			return repeat, true
		}
	}
	torus := g.Topology == rule.Torus
	return run.search.observe(p, torus || g.Width == 0, torus || g.Height == 0)
}

// observe compares p with the saved pattern, from which it may have moved along the
// free axes.
func (s *repeatSearch) observe(p *Pattern, freeX, freeY bool) (repeat gridRepeat, found bool) {
	if s.saved != nil {
		from, _ := s.saved.Bounds()
		to, _ := p.Bounds()
		repeat = gridRepeat{difference(p.generation, s.saved.generation), to.Corner().Sub(from.Corner())}
		found = (freeX || repeat.moved.X.Sign() == 0) && (freeY || repeat.moved.Y.Sign() == 0) &&
			p.law() == s.saved.law() && s.saved.Shift(repeat.moved).Equal(p)
	}
	if s.age++; found || s.age >= s.patience {
		s.saved, s.age, s.patience = p, 0, s.age*2
	}
	return repeat, found
}

// skip advances p by as many whole periods as fit in left.
func (r gridRepeat) skip(p *Pattern, left *big.Int) (*Pattern, error) {
	periods := new(big.Int).Div(left, r.period)
	generation := new(big.Int).Mul(periods, r.period)
	p = p.WithGeneration(sum(p.generation, generation))
	moved := Point{new(big.Int).Mul(r.moved.X, periods), new(big.Int).Mul(r.moved.Y, periods)}
	switch p.rule.Grid().Topology {
	case rule.Torus:
		return p.rolled(moved)
	case rule.KleinBottle:
		return p.folded(moved)
	}
	return p.Shift(moved), nil
}

// folded moves p round its Klein bottle by any distance.
func (p *Pattern) folded(by Point) (*Pattern, error) {
	// Two laps either way undo the twist.
	nearest := func(distance *big.Int, size int64) int64 {
		return new(big.Int).Mod(sum(distance, big.NewInt(size)), big.NewInt(2*size)).Int64() - size
	}
	g := p.rule.Grid()
	unfolded := p.Shift(Pt(nearest(by.X, g.Width), nearest(by.Y, g.Height)))
	p, err := unfolded.cropToGrid(0)
	for image := range board.Images(g) {
		if err == nil {
			p, err = p.withMovedPart(unfolded, image.Box(board.Whole(g)), image.Inverse(), Pt(g.Corner()))
		}
	}
	return p, err
}

// rolled moves p round its torus by any distance.
func (p *Pattern) rolled(by Point) (*Pattern, error) {
	axes := gridAxes(p.rule.Grid())
	first, second := axes[0], axes[1]
	along, across := second.of(by)
	if second.size != 0 {
		laps, rest := new(big.Int).DivMod(along, big.NewInt(second.size), new(big.Int))
		along, across = rest, laps.Sub(across, laps.Mul(laps, big.NewInt(second.slide)))
	}
	if first.size != 0 {
		across = new(big.Int).Mod(across, big.NewInt(first.size))
	}
	p, err := p.tiled(first, big.NewInt(2*first.size))
	if err != nil {
		return nil, err
	}
	if p, err = p.tiled(second, big.NewInt(second.size)); err != nil {
		return nil, err
	}
	return p.Shift(second.point(along, across)).cropToGrid(0)
}
