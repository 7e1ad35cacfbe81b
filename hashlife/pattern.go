package hashlife

import (
	"context"
	"fmt"
	"math/big"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/tree"
	"github.com/life/life/hashlife/internal/world"
	"github.com/life/life/hashlife/rule"
)

// State is what a cell holds, from 0 to one less than its rule's [rule.Rule.States].
// A cell of any state but Dead is occupied. It is also live, and counts in the
// population, unless its state is a mark of History or Super.
type State uint8

// The first states. A rule of two states has no Second, and other rules may have more.
const (
	Dead   State = iota
	Alive        // the first or only species
	Second       // the second species
)

// Pattern is a set of occupied cells with a rule and a generation. It never changes.
type Pattern struct {
	universe *Universe
	world    world.World
	ctx      context.Context // ends its edits
}

func (u *Universe) pattern(w world.World) *Pattern { return &Pattern{u, w, context.Background()} }

// Empty returns the pattern without cells, at generation 0.
func (u *Universe) Empty(r rule.Rule) *Pattern {
	return u.pattern(world.World{Cells: u.workspace.Empty(), Rule: r, Generation: new(big.Int)})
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

// WithRule returns the same cells under another rule. If that lacks a state that p has,
// all cells become Alive: so a rule with one species makes both species one. It costs at most
// what [Pattern.Population] does. Cells off a bounded grid stay until [Pattern.Wrap] or [Pattern.Clip].
func (p *Pattern) WithRule(r rule.Rule) *Pattern {
	cells := p.world.Cells.Narrow(world.Planes(r))
	if r.States() > 2 && !p.fits(r) {
		cells = cells.Narrow(1)
	}
	return p.universe.pattern(world.World{Cells: cells, Rule: r, Generation: p.world.Generation})
}

// fits reports whether r has every state that p has.
func (p *Pattern) fits(r rule.Rule) bool {
	return r.States() >= p.Rule().States() || int(p.world.Cells.Highest()) < r.States()
}

// Convert is [Pattern.WithRule] with regard for what states mean:
//
//   - From History or Super to any other family, marks are dropped and the cells of odd
//     states become Alive, unless r is a rule file of more than two states.
//   - Otherwise, if r has two states, all cells become Alive.
//   - Otherwise cells keep their states, and one that r lacks is an error.
func (p *Pattern) Convert(r rule.Rule) (*Pattern, error) {
	if own := p.Rule(); own.Marked() && !r.Marked() && !r.HasTransition() {
		var live [256]tree.State
		for state := 1; state < len(live); state += 2 {
			live[state] = 1
		}
		unmarked, err := p.holding(p.world.Cells.Translate(p.ctx, 1, &live))
		if err != nil {
			return nil, err
		}
		return unmarked.WithRule(r), nil
	}
	if r.States() > 2 && !p.fits(r) {
		return nil, fmt.Errorf("the pattern has cells of state %d, which the rule %v does not have", p.world.Cells.Highest(), r)
	}
	return p.WithRule(r), nil
}

// WithContext returns the same pattern, whose edits stop with ctx's error once
// that has ended: p.WithContext(ctx).Union(q). The edits are the set operations, Crop,
// Erase, Clip, Wrap, Orient, Convert, Match, MatchEach, Tile and its kin, and Step. Patterns made from it do not inherit ctx.
func (p *Pattern) WithContext(ctx context.Context) *Pattern {
	return &Pattern{p.universe, p.world, ctx}
}
