// Package world is the seam between patterns and the ways to step them.
package world

import (
	"context"
	"errors"
	"math/big"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/internal/longrange"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/store"
	"github.com/life/life/hashlife/internal/tree"
	"github.com/life/life/hashlife/rule"
)

// A World is cells with what decides their future. It is a value, whose Generation nobody changes.
type World struct {
	Cells      tree.Tree
	Rule       rule.Rule
	Generation *big.Int
}

// A Stepper is one way to advance a World, made for one run.
type Stepper interface {
	// Step takes w, which is not empty, at least one generation on. It works through
	// at most slice generations, but where it knows the future it may skip up to left.
	Step(ctx context.Context, w World, slice, left *big.Int) (Outcome, error)
	// Style says how to pace the next step. A step that changes the style need not advance.
	Style() StepStyle
	// Close frees what the Stepper kept from step to step.
	Close()
}

// A StepStyle is how a Stepper's cost follows the length of a step.
type StepStyle uint8

const (
	Leaping  StepStyle = iota + 1 // a step over any number of generations is worth a try
	Striding                      // steps should start short, and grow while they are quick
	Steady                        // it is given all that is left, and comes back in its own time
)

// ErrOverran is the error of a leap that was too long, and should be taken in slices.
var ErrOverran = errors.New("the slice took too long")

// ErrGivesUp is the error of a stepper that has found that it does not suit the pattern, which another should take.
var ErrGivesUp = errors.New("the stepper does not suit the pattern")

// A Monitor hears from a Steady stepper, many times a millisecond, how many more generations
// it has done. Once that returns false, the step ends as soon as it can.
type Monitor func(generations float64) (goOn bool)

// An Outcome is what a step came to.
type Outcome struct {
	World
	// Longest is set even after an error: some part of the pattern got through 2^Longest generations.
	Longest geom.Level
}

// A Law is what the next generation of a square depends on besides its cells.
type Law struct {
	Rule rule.Rule // without a grid
	Odd  bool      // for a rule that alternates: whether the generation is odd
	// For a triangular rule: whether x+y is odd at the corner of the tree, and so of all its squares.
	OddCorner bool
}

// Law returns the law of w's next step.
func (w World) Law() Law {
	return Law{w.Rule.WithGrid(rule.Grid{}), w.Rule.Alternates() && w.Generation.Bit(0) == 1, w.Rule.Triangular() && isOdd(w.Cells.Corner())}
}

func isOdd(p geom.Point) bool { return p.X.Bit(0) != p.Y.Bit(0) }

// Planes returns the planes that the states of r take.
func Planes(r rule.Rule) int { return tree.PlanesFor(tree.State(r.States() - 1)) }

// Finer returns how many levels longer a generation is to a pass: on small leaves, where cells are
// as much larger, and where light is faster than a cell a generation.
func Finer(r rule.Rule) geom.Level {
	if r.HasTransition() {
		return kernel.SmallLeafLevels
	}
	return longrange.Slowdown(r)
}

// Evolve is [tree.Tree.Evolve] for up to so many generations, on the kind of leaves that w's rule is stepped on.
func (w World) Evolve(ctx context.Context, generations *big.Int, step func(store.ID, geom.Level) (*store.Root, error)) (tree.Tree, error) {
	if w.Rule.HasTransition() {
		return w.Cells.EvolveSmall(ctx, generations, Planes(w.Rule), step)
	}
	return w.Cells.Evolve(ctx, new(big.Int).Lsh(generations, uint(Finer(w.Rule))), Planes(w.Rule), step)
}

// With returns w with other cells.
func (w World) With(cells tree.Tree) World { return World{cells, w.Rule, w.Generation} }

// Later returns cells as the world n generations after w.
func (w World) Later(cells tree.Tree, n *big.Int) World {
	return World{cells, w.Rule, num.Add(w.Generation, n)}
}

// Matches reports whether w has the cells and the law of an earlier world, anywhere, and how far they have moved.
func (w World) Matches(earlier World) (by geom.Point, ok bool) {
	by = w.Cells.Bounds().Corner().Sub(earlier.Cells.Bounds().Corner())
	law, earlierLaw := w.Law(), earlier.Law()
	law.OddCorner, earlierLaw.OddCorner = w.Rule.Triangular() && isOdd(by), false
	return by, law == earlierLaw && earlier.Cells.Shift(by).Equal(w.Cells)
}

// Repeats is Matches on one grid, for a move after which that looks the same.
func (w World) Repeats(earlier World) (by geom.Point, ok bool) {
	by, ok = w.Matches(earlier)
	g := w.Rule.Grid()
	seamless := g.Topology == rule.Torus && !(w.Rule.Triangular() && (g.Width|g.Height)&1 != 0)
	return by, ok && g == earlier.Rule.Grid() && (seamless || (g.Width == 0 || by.X.Sign() == 0) && (g.Height == 0 || by.Y.Sign() == 0))
}
