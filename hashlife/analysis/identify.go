package analysis

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/apgcode"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/objects"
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
)

// String returns the kind in lower case, such as "still-life".
func (k Kind) String() string {
	names := [...]string{"unknown", "empty", "still-life", "oscillator", "spaceship", "gun", "puffer", "active"}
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

	// Period is the least period. For a gun or puffer it is that of the engine and
	// its output together, seen moving with the engine.
	Period int64
	DX, DY int64 // displacement per period

	// Engines is the number of velocities at which the engines of a gun or puffer
	// move. If there are several, Period is common to all and DX and DY are zero.
	Engines int
	Growth  *big.Int // population that a gun or puffer gains per period; nil if it varies by phase

	Mod      int64     // the fewest generations to recur in any orientation
	Apgcode  string    // empty if the pattern is too large, or needs the edges of its grid
	Activity *Activity // nil if the period is above MaxMeasuredPeriod
	Figures  *Figures  // nil if Activity is

	engine *engine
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
// Marks are ignored and walls respected. Under Generations or a rule file of more than
// two states, and while walls keep acting, only a pattern that repeats as a whole is known.
func Identify(ctx context.Context, p *hashlife.Pattern, o Options) (_ Identity, err error) {
	c := &calc{ctx: ctx}
	defer c.finish(&err)
	s := newSearch(c, p, o)
	id := s.identify(s.run())
	if id.Figures != nil { // the search has moved the pattern
		box := &id.Figures.Envelope
		corner := box.Corner().Sub(hashlife.Point(s.shift))
		box.X, box.Y = corner.X, corner.Y
	}
	return id, nil
}

func (s *search) identify(f fate) Identity {
	switch {
	case f.growth != nil:
		return s.identifyGrowth(f.growth)
	case f.parts == nil && marked(s.origin):
		return Identity{Reason: f.doubt + "; while it meets its walls, only a pattern that repeats as a whole is recognised"}
	case f.parts == nil && manyStates(s.origin):
		return Identity{Reason: f.doubt + "; under this rule only a pattern that repeats as a whole is recognised"}
	case f.parts == nil:
		return Identity{Reason: f.doubt}
	}
	first := s.settling(f.parts)
	y := cycle{first, f.parts[0].motion}
	switch {
	case s.pastLimit(s.age(first)):
		return Identity{Reason: s.notByLimit()}
	case len(f.parts) > 1:
		return Identity{Reason: fmt.Sprintf("from generation %v it is several objects moving apart, which a census counts", s.age(first))}
	case first.Empty():
		return Identity{Kind: Empty, Start: s.age(first)}
	}
	id := Identity{Kind: y.kind(), Start: s.age(first), Period: y.period, DX: y.shift.X, DY: y.shift.Y}
	if !s.withinLimit(id) {
		return Identity{Reason: s.notByLimit()}
	}
	s.measure(&id, y)
	return id
}

func (s *search) withinLimit(id Identity) bool {
	return !s.pastLimit(num.Add(id.Start, big.NewInt(id.Period)))
}

func (m motion) kind() Kind {
	switch {
	case m.moves():
		return Spaceship
	case m.period > 1:
		return Oscillator
	}
	return StillLife
}

func (s *search) identifyGrowth(g *growth) Identity {
	motions := s.knotMotions(g)
	id, whole := s.nameGrowth(g, motions), int64(1)
	for _, m := range motions {
		whole = num.LCM(whole, m.period)
	}
	if id.Start = s.age(s.growthStart(g, whole)); !s.withinLimit(id) {
		return Identity{Reason: s.notByLimit()}
	}
	id.Growth = s.steadyGain(g.regular, id.Period, g.gainPhases(motions, id.Period, whole))
	return id
}

// nameGrowth fills in what depends on the engines alone.
func (c *calc) nameGrowth(g *growth, motions []motion) Identity {
	engines := c.engines(g)
	id := Identity{Kind: Gun, Period: 1, Engines: len(engines)}
	for _, knot := range engines {
		m := motions[knot]
		if id.Period = num.LCM(id.Period, m.period); m.moves() {
			id.Kind = Puffer
		}
		if len(engines) == 1 {
			id.DX, id.DY, id.engine = m.shift.X, m.shift.Y, c.engineAt(g, knot)
		}
	}
	return id
}

// encode returns the apgcode of a cycle on the plane, or "" if it is too large.
func (c *calc) encode(y cycle) string {
	const mostCells = 2_000_000 // in all phases together; each is spelled in up to twelve orientations
	if num.Less(big.NewInt(mostCells), num.Scale(y.pattern.Population(), y.period)) {
		return ""
	}
	const longPeriod, mostPacked = 16, 1 << 14
	if !y.moves() && y.period >= longPeriod && y.pattern.Population().Int64() <= mostPacked {
		var cells []cell
		speller := objects.NewSpeller(y.pattern.Rule())
		_, period := c.runOnPatch(y.pattern, y.period, func(phase *objects.Patch) {
			cells = slices.AppendSeq(cells[:0], phase.Cells())
			speller.Consider(cells)
		})
		if text := speller.Text(); period != 0 && len(text) > 0 {
			return objects.Apgcode(text, int(period), len(cells), false)
		}
	}
	code, err := apgcode.Encode(c.ctx, y.pattern, int(y.period))
	if !errors.Is(err, apgcode.ErrTooLarge) {
		check(err)
	}
	return code
}
