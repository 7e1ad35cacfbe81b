package hashlife

import (
	"math/big"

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

func (s *repeatSearch) observe(p *Pattern) (repeat gridRepeat, found bool) {
	if s.saved != nil {
		repeat, found = repeatBetween(s.saved, p)
	}
	if s.age++; found || s.age >= s.patience {
		s.saved, s.age, s.patience = p, 0, s.age*2
	}
	return repeat, found
}

// repeatBetween reports whether later is earlier, moved in a way that the grid
// cannot tell: any way on a torus, and otherwise only along an unbounded axis.
func repeatBetween(earlier, later *Pattern) (gridRepeat, bool) {
	from, _ := earlier.Bounds()
	to, _ := later.Bounds()
	if !from.size().Equal(to.size()) {
		return gridRepeat{}, false
	}
	period := difference(later.generation, earlier.generation)
	moved := to.Corner().Sub(from.Corner())
	g := later.rule.Grid()
	pinned := g.Width != 0 && moved.X.Sign() != 0 || g.Height != 0 && moved.Y.Sign() != 0
	if pinned && g.Topology != rule.Torus || later.rule.Alternates() && period.Bit(0) != 0 {
		return gridRepeat{}, false
	}
	same := earlier.Population().Cmp(later.Population()) == 0 && earlier.Shift(moved).Equal(later)
	return gridRepeat{period, moved}, same
}

// skip advances p by as many whole periods as fit in left.
func (r gridRepeat) skip(p *Pattern, left *big.Int) (*Pattern, error) {
	periods := new(big.Int).Div(left, r.period)
	generation := new(big.Int).Mul(periods, r.period)
	p = p.WithGeneration(sum(p.generation, generation))
	moved := Point{new(big.Int).Mul(r.moved.X, periods), new(big.Int).Mul(r.moved.Y, periods)}
	if p.rule.Grid().Topology == rule.Torus {
		return p.rolled(moved)
	}
	return p.Shift(moved), nil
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
