package analysis

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/life/life/hashlife"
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
// any other rule of more than two states is an error. If p does not settle
// by the limit, the error is an [*UnsettledError].
func Census(ctx context.Context, p *hashlife.Pattern, o Options) (Ash, error) {
	return takeCensus(ctx, p, o, false)
}

func takeCensus(ctx context.Context, p *hashlife.Pattern, o Options, withGrowth bool) (_ Ash, err error) {
	c := &calc{ctx: ctx}
	defer c.finish(&err)
	if !hasWalls(p) {
		c.liveCells(p) // refuses the rules whose objects cannot be counted
	}
	s := newSearch(c, p, o)
	if found, ok := s.quickCensus(); ok {
		return found, nil
	}
	s.counting = true
	f := s.run()
	if withGrowth && f.growth != nil && !bounded(p) {
		if total := s.survey(f.growth); total != nil {
			found := total.list()
			for i := range found {
				found[i].Cells = nil
			}
			return Ash{Objects: found}, nil
		}
	}
	return s.census(f)
}

func (s *search) census(f fate) (Ash, error) {
	switch {
	case f.growth != nil:
		id := s.nameGrowth(f.growth, s.knotMotions(f.growth))
		return Ash{}, &UnsettledError{id.Kind, fmt.Sprintf("it is a %v of period %d, and grows for ever", id.Kind, id.Period)}
	case f.parts == nil:
		return Ash{}, &UnsettledError{Reason: f.doubt}
	case marked(s.origin):
		return Ash{}, fmt.Errorf("the pattern becomes an oscillator of period %d that keeps meeting its walls, so it has no objects that stand alone", f.parts[0].period)
	}
	settled := s.settling(f.parts)
	if s.pastLimit(s.age(settled)) {
		return Ash{}, &UnsettledError{Reason: s.notByLimit()}
	}
	total := tally{}
	for _, part := range f.parts {
		phase := settled
		if len(f.parts) > 1 {
			phase = s.phaseAt(part, settled.Generation())
		}
		total.add(s.countObjects(cycle{phase, part.motion}), 1)
	}
	return Ash{s.age(settled), settled.Population(), total.list()}, nil
}

// list returns the objects, commonest first.
func (t tally) list() []Object {
	found := slices.AppendSeq([]Object{}, maps.Values(t))
	slices.SortFunc(found, func(a, b Object) int {
		return cmp.Or(b.Count.Cmp(a.Count), b.Cells.Cmp(a.Cells), cmp.Compare(a.Apgcode, b.Apgcode),
			cmp.Compare(a.Period, b.Period), cmp.Compare(a.Kind, b.Kind))
	})
	return found
}
