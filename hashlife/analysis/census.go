package analysis

import (
	"context"
	"fmt"
	"math/big"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/algebra"
	"github.com/life/life/hashlife/internal/growth"
	"github.com/life/life/hashlife/internal/prove"
	"github.com/life/life/hashlife/internal/recur"
)

// Ash is what a pattern leaves when it has settled.
type Ash struct {
	// Lifespan is the first generation, counted from the pattern's own, from which
	// there are only still lifes, oscillators and ships that never touch anything.
	Lifespan   *big.Int
	Population *big.Int // of that generation
	Objects    []Object // commonest first
}

// An Object is all the copies of one still life, oscillator or spaceship.
type Object struct {
	// Apgcode is empty if the object is too large for one, or cannot exist without
	// the edges of its grid. Objects are then told apart by kind, period and cells.
	Apgcode string
	Kind    Kind
	Period  int64
	Count   *big.Int
	Cells   *big.Int // of all the copies together, at the generation of Lifespan
}

// An UnsettledError says that a pattern has no census.
type UnsettledError struct {
	Kind   Kind // Gun or Puffer if it never settles; Unknown if it was not seen to
	Reason string
}

func (e *UnsettledError) Error() string { return "the pattern has not settled: " + e.Reason }

// Census runs p until only still lifes, oscillators and escaping ships are left,
// and counts them. Neighbours count separately if each does alone what it does
// beside the other. Species and marks are ignored, and walls respected;
// any other rule of more than two states, or of long range, is an error. If p does not settle
// by the limit, the error is an [*UnsettledError].
func Census(ctx context.Context, p *hashlife.Pattern, o Options) (Ash, error) {
	return algebra.Do(ctx, func(ops *algebra.Ops) (Ash, error) {
		if !algebra.HasWalls(p) {
			ops.SeparableCells(p) // refuses the rules whose objects cannot be counted
			if found, ok := quickCensus(ops, ops.Unmarked(p), o); ok {
				return found, nil
			}
		}
		return provedCensus(ops, p, o)
	})
}

func provedCensus(ops *algebra.Ops, p pattern, o Options) (Ash, error) {
	r := prove.Search(ops, p, prove.Options{Limit: o.Limit, Reached: o.Reached, Learned: o.Learned, Counting: true})
	switch {
	case r.Growth != nil:
		d := r.Growth.Describe(ops)
		if o.Engines && !algebra.Bounded(p) {
			if found, parted := countEngines(ops, d); parted {
				return found, nil
			}
		}
		return Ash{}, &UnsettledError{engineKind(d.Moves), fmt.Sprintf("it is a %v of period %d, and grows for ever", engineKind(d.Moves), d.Period)}
	case r.Parts == nil:
		return Ash{}, &UnsettledError{Reason: r.Doubt}
	case algebra.Marked(r.Origin):
		return Ash{}, fmt.Errorf("the pattern becomes an oscillator of period %d that keeps meeting its walls, so it has no objects that stand alone", r.Parts[0].Period)
	}
	settled := r.Settling(ops)
	if r.PastLimit(r.Age(settled)) {
		return Ash{}, &UnsettledError{Reason: r.NotByLimit()}
	}
	return countAsh(ops, r, settled), nil
}

func countAsh(ops *algebra.Ops, r *prove.Result, settled pattern) Ash {
	total := tally{}
	for _, part := range r.Parts {
		phase := settled
		if len(r.Parts) > 1 {
			phase = recur.PhaseAt(ops, part, settled.Generation())
		}
		total.add(countObjects(ops, recur.Cycle{Pattern: phase, Motion: part.Motion}))
	}
	return Ash{r.Age(settled), settled.Population(), total.list()}
}

// countEngines returns the census of a pattern that grows, if its engines can be told from the rest.
func countEngines(ops *algebra.Ops, d *growth.Description) (Ash, bool) {
	engines, left, parted := d.Census(ops)
	total := tally{}
	for i := 0; parted && i < len(left); i++ {
		total.add(countObjects(ops, left[i]))
	}
	for _, e := range engines {
		total.count(e.Apgcode, engineKind(e.Moves()), e.Period, 0)
	}
	found := total.list()
	for i := range found {
		found[i].Cells = nil
	}
	return Ash{Objects: found}, parted
}
