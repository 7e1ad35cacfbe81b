package hashlife

import (
	"context"
	"math/big"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/tree"
	"github.com/life/life/hashlife/internal/world"
	"github.com/life/life/hashlife/rule"
)

// State is what a cell holds.
type State uint8

// The states. Only a rule with two species has Second.
const (
	Dead   State = iota
	Alive        // the first or only species
	Second       // the second species
)

// Pattern is a set of live cells with a rule and a generation. It never changes.
type Pattern struct {
	universe *Universe
	world    world.World
	ctx      context.Context // ends its edits
}

func (u *Universe) pattern(w world.World) *Pattern { return &Pattern{u, w, context.Background()} }

// Empty returns the pattern without live cells, at generation 0.
func (u *Universe) Empty(r rule.Rule) *Pattern {
	return u.pattern(world.World{Cells: u.forest.Empty(), Rule: r, Generation: new(big.Int)})
}

// holding returns p with the outcome of an edit as its cells.
func (p *Pattern) holding(cells tree.Tree, err error) (*Pattern, error) {
	if err != nil {
		return nil, p.universe.publicError(err)
	}
	return p.universe.pattern(p.world.With(cells)), nil
}

// Universe returns the Universe that p belongs to.
func (p *Pattern) Universe() *Universe { return p.universe }

// Rule returns the rule by which p evolves.
func (p *Pattern) Rule() rule.Rule { return p.world.Rule }

// Generation returns the number of p's generation.
func (p *Pattern) Generation() *big.Int { return num.Copy(p.world.Generation) }

// Shift returns p moved, at no cost.
func (p *Pattern) Shift(by Point) *Pattern {
	return p.universe.pattern(p.world.With(p.world.Cells.Shift(geom.Point(by))))
}

// WithGeneration returns the same cells as another generation, at no cost.
func (p *Pattern) WithGeneration(generation *big.Int) *Pattern {
	return p.universe.pattern(world.World{Cells: p.world.Cells, Rule: p.world.Rule, Generation: num.Copy(generation)})
}

// WithRule returns the same cells under another rule, at no cost. A rule with
// one species makes both species one. Cells off a bounded grid stay until [Pattern.Clip].
func (p *Pattern) WithRule(r rule.Rule) *Pattern {
	return p.universe.pattern(world.World{Cells: p.world.Cells.Narrow(world.Planes(r)), Rule: r, Generation: p.world.Generation})
}

// WithContext returns the same pattern, whose edits stop with ctx's error once
// that has ended: p.WithContext(ctx).Union(q). Patterns made from it do not inherit ctx.
func (p *Pattern) WithContext(ctx context.Context) *Pattern {
	return &Pattern{p.universe, p.world, ctx}
}
