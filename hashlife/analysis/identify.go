package analysis

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/algebra"
	"github.com/life/life/hashlife/internal/growth"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/prove"
	"github.com/life/life/hashlife/internal/recur"
)

// A Kind is what a pattern is or becomes.
type Kind uint8

const (
	Unknown    Kind = iota // nothing below was established within the limit
	Empty                  // has no cells
	StillLife              // never changes
	Oscillator             // repeats in place
	Spaceship              // repeats in another place
	Gun                    // grows for ever from an engine that stays in place
	Puffer                 // grows for ever from an engine that moves; rakes too
	Active                 // of one of [Objects]: does not repeat when left alone
	Settles                // becomes still lifes, oscillators and escaping ships, and never repeats as a whole
)

// String returns the kind in lower case, such as "still-life".
func (k Kind) String() string {
	names := [...]string{"unknown", "empty", "still-life", "oscillator", "spaceship", "gun", "puffer", "active", "settles"}
	if int(k) >= len(names) {
		return fmt.Sprintf("Kind(%d)", k)
	}
	return names[k]
}

// An Identity says what a pattern is or becomes. Fields that do not apply to its
// Kind are zero.
type Identity struct {
	Kind   Kind
	Reason string   // why the Kind is Unknown, as a clause for people to read
	Start  *big.Int // the first generation of the cycle, counted from the pattern's own
	Ash    *Ash     // of a pattern that Settles. Its Objects are nil if they are beyond the limit of [Census].

	// Period is the least period. For a gun or puffer it is that of the engine and
	// its output together, seen moving with the engine.
	Period int64
	DX, DY int64 // displacement per period

	// Engines is the number of velocities at which the engines of a gun or puffer
	// move. If there are several, Period is common to all and DX and DY are zero.
	Engines int
	Growth  *big.Int // population that a gun or puffer gains per period; nil if it varies by phase

	Mod      int64     // the fewest generations to recur in any orientation; 0 if cells are triangles
	Activity *Activity // nil beyond MaxMeasuredPeriod or MaxMeasuredWork, unless Options.Measure is set
	Apgcode  string    // empty if Activity is nil, or the pattern is too large, or needs the edges of its grid
	Figures  *Figures  // nil if Activity is

	engine *growth.Description
}

// Speed returns the displacement per period as it is usually written, without
// reducing it: "c/4 diagonal", "2c/4 orthogonal" or "(2,1)c/6". It is empty
// for what does not move.
func (id Identity) Speed() string {
	dx, dy := max(id.DX, -id.DX), max(id.DY, -id.DY)
	long, short := max(dx, dy), min(dx, dy)
	direction := "diagonal"
	switch {
	case long == 0:
		return ""
	case short == 0:
		direction = "orthogonal"
	case short != long:
		return fmt.Sprintf("(%d,%d)c/%d", long, short, id.Period)
	}
	if long == 1 {
		return fmt.Sprintf("c/%d %s", id.Period, direction)
	}
	return fmt.Sprintf("%dc/%d %s", long, id.Period, direction)
}

// Identify finds out what p is or becomes. Any answer but Unknown is proved, and
// has its first full period within the limit. Unknown is not an error.
//
// Marks are ignored and walls respected. Under Generations, a rule of long range or a rule file of
// more than two states, and while walls keep acting, only a pattern that repeats as a whole is known.
func Identify(ctx context.Context, p *hashlife.Pattern, o Options) (Identity, error) {
	return algebra.Do(ctx, func(ops *algebra.Ops) (Identity, error) {
		id := identify(ops, prove.Search(ops, p, prove.Options{Limit: o.Limit, Period: o.Period, Reached: o.Reached, Learned: o.Learned}), o.Measure)
		whole := id.Start != nil && id.Start.Sign() == 0 && id.Engines == 0
		if o.Period > 0 && (!whole || o.Period%max(id.Period, 1) != 0) {
			return Identity{Reason: fmt.Sprintf("it does not repeat as a whole after %d generations", o.Period)}, nil
		}
		return id, nil
	})
}

func identify(ops *algebra.Ops, r *prove.Result, measureAll bool) Identity {
	switch {
	case r.Growth != nil:
		return identifyGrowth(ops, r)
	case r.Parts != nil:
		return identifyParts(ops, r, measureAll)
	case algebra.Marked(r.Origin):
		return Identity{Reason: r.Doubt + "; while it meets its walls, only a pattern that repeats as a whole is recognised"}
	case !algebra.Separable(r.Origin):
		return Identity{Reason: r.Doubt + "; under this rule only a pattern that repeats as a whole is recognised"}
	}
	return Identity{Reason: r.Doubt}
}

func identifyParts(ops *algebra.Ops, r *prove.Result, measureAll bool) Identity {
	first, m := r.Settling(ops), r.Parts[0].Motion
	start := r.Age(first)
	switch {
	case r.PastLimit(start):
		return Identity{Reason: r.NotByLimit()}
	case len(r.Parts) > 1:
		r.Tell(ops, "it settles at generation %v, and its objects are yet to be counted", start)
		return Identity{Kind: Settles, Ash: countIfPossible(ops, r, first)}
	case first.Empty():
		return Identity{Kind: Empty, Start: start}
	case r.PastLimit(num.Add(start, big.NewInt(m.Period))):
		return Identity{Reason: r.NotByLimit()}
	}
	id := Identity{Kind: kindOf(m), Start: start, Period: m.Period, DX: m.Shift.X, DY: m.Shift.Y}
	r.Tell(ops, "it is a period-%d %s", id.Period, strings.TrimSpace(id.Speed()+" "+id.Kind.String()))
	measure(ops, &id, recur.Cycle{Pattern: first, Motion: m}, measureAll)
	if id.Figures != nil { // the search has moved the pattern
		box := &id.Figures.Envelope
		*box = box.Corner().Sub(hashlife.Point(r.Shift)).Box(box.Size())
	}
	return id
}

// countIfPossible leaves out the objects if there are too many to tell apart, since the lifespan stands without them.
func countIfPossible(ops *algebra.Ops, r *prove.Result, settled pattern) *Ash {
	if !ops.OK() {
		return nil
	}
	left, err := algebra.Do(ops.Context(), func(own *algebra.Ops) (Ash, error) { return countAsh(own, r, settled), nil })
	if errors.Is(err, errCrowded) {
		return &Ash{Lifespan: r.Age(settled), Population: settled.Population()}
	}
	ops.Check(err)
	return &left
}

func identifyGrowth(ops *algebra.Ops, r *prove.Result) Identity {
	d := r.Growth.Describe(ops)
	start := r.Age(d.Start(ops, r.Origin))
	if r.PastLimit(num.Add(start, big.NewInt(d.Period))) {
		return Identity{Reason: r.NotByLimit()}
	}
	return Identity{
		Kind: engineKind(d.Moves), Start: start, Period: d.Period, DX: d.Shift.X, DY: d.Shift.Y,
		Engines: len(d.Engines), Growth: d.Gain(ops), engine: d,
	}
}

func kindOf(m recur.Motion) Kind {
	switch {
	case m.Moves():
		return Spaceship
	case m.Period > 1:
		return Oscillator
	}
	return StillLife
}

func engineKind(moves bool) Kind {
	if moves {
		return Puffer
	}
	return Gun
}

// SameEngine reports whether id is a gun or puffer and p becomes one with the
// same engine and output, in any phase, place and orientation. It ignores what
// does not travel with the engine, such as the start of a puffer's trail. The
// pattern p must be in the Universe of the one that was identified.
func (id Identity) SameEngine(ctx context.Context, p *hashlife.Pattern) (bool, error) {
	if id.engine == nil || id.Engines != 1 || id.engine.Rule() != algebra.Unbounded(algebra.OneSpecies(p)).Rule().Unmarked() {
		return false, nil
	}
	return algebra.Do(ctx, func(ops *algebra.Ops) (bool, error) {
		g := prove.Search(ops, p, prove.Options{}).Growth
		if g == nil {
			return false, nil
		}
		d := g.Describe(ops)
		other := Identity{Period: d.Period, DX: d.Shift.X, DY: d.Shift.Y}
		return id.Speed() == other.Speed() && id.engine.SameEngine(ops, d), nil
	})
}
