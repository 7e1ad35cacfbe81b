package analysis

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/life/life/hashlife"
)

// DefaultLimit is the limit, in generations, of the zero [Options].
const DefaultLimit = 1_000_000

// Options tune [Identify] and [Census]. The zero value is ready to use.
type Options struct {
	// Limit is the last generation, counted from the pattern's own, by which the
	// pattern must have settled. To confirm that it has, later generations are
	// looked at too. If Limit is nil it is DefaultLimit, and a pattern that grows
	// ever faster, such as a breeder, in disorder or in ever wider swings, is given
	// up well before that.
	Limit *big.Int

	// Reached, if set, is called now and then, on the caller's goroutine, with a
	// generation that the search has reached.
	Reached func(*hashlife.Pattern)
}

// A fate is what a pattern was proved to do for ever. One field is set.
type fate struct {
	parts  []cycle // one cycle, which may be empty, or several that move apart
	growth *growth
	doubt  string // why nothing was proved
}

// A search looks for a pattern's fate in rounds that double in length. Hashes
// and populations only suggest what to try; the proofs compare cells.
type search struct {
	calc
	origin   pattern
	limit    *big.Int
	patient  bool // the caller chose the limit
	counting bool // the fate is for a census
	reached  func(*hashlife.Pattern)
	upheaval *big.Int // a trend is known to end at this generation
}

func newSearch(ctx context.Context, p pattern, o Options) (*search, error) {
	s := &search{calc: calc{ctx: ctx}, origin: nearOrigin(p), limit: o.Limit, patient: o.Limit != nil, reached: o.Reached}
	if !s.patient {
		s.limit = big.NewInt(DefaultLimit)
	}
	if s.limit.Sign() < 0 {
		return nil, errors.New("the limit is negative")
	}
	if s.reached == nil {
		s.reached = func(pattern) {}
	}
	return s, nil
}

// age returns the generation of p, counted from the origin's.
func (s *search) age(p pattern) *big.Int { return sub(p.Generation(), s.origin.Generation()) }

func (s *search) run() fate {
	var swells, surges streak
	var mess disorder
	var tide swings
	for p, r := s.origin, firstRound(); s.ok(); r = r.next() {
		late := !below(s.age(p), s.limit)
		seen := s.watch(p, r, swells >= 3)
		if seen.cycle != nil {
			return fate{parts: []cycle{*seen.cycle}}
		}
		next, f := s.follow(seen, r)
		swells.count(s.outgrows(p, next, swell))
		surges.count(s.outgrows(p, next, surge))
		last := late && s.thorough(r, swells > 0)
		if f == nil && next == seen.last {
			f = s.followEcho(seen, r)
		}
		if f == nil && swells == 0 && (last || r == overdueRound()) {
			f = s.proveCollection(next)
		}
		switch p = next; {
		case f != nil:
			return *f
		case surges >= 2:
			if p, f = s.outlast(p); f != nil {
				return *f
			}
		case !s.patient && mess.spreads(p, swells > 0):
			return s.giveUp(p, "it keeps making new debris, with no period in sight")
		case !s.patient && tide.widens(seen, r):
			return s.giveUp(p, "its population collapses and rises ever higher, as a replicator's or a sawtooth's does")
		case last:
			return fate{doubt: s.notByLimit()}
		case r.longest() && below(s.age(p), s.limit):
			p = s.doubleAge(p)
		}
	}
	return fate{}
}

// thorough reports whether r is long enough to be the last. Only a pattern that
// has stopped swelling can have a cycle as long as the limit.
func (s *search) thorough(r round, swelling bool) bool {
	const longTrend = 1 << 16
	return r.longest() || swelling && r.span() >= longTrend || !below(big.NewInt(r.span()), s.limit)
}

// A streak counts how many times in a row something was so.
type streak int

func (n *streak) count(so bool) {
	if *n++; !so {
		*n = 0
	}
}

// doubleAge advances p by its age, but not past the limit.
func (s *search) doubleAge(p pattern) pattern {
	return s.jump(p, lesser(s.age(p), sub(s.limit, s.age(p))))
}

func (s *search) notByLimit() string {
	return fmt.Sprintf("no end state was established within the limit of %v generations", s.limit)
}

// follow tries to prove that the trend of a round lasts for ever. If it does
// not, follow returns the pattern from which to search on.
func (s *search) follow(seen sighting, r round) (pattern, *fate) {
	p := seen.last
	t, steady := findTrend(seen.populations, r.stride)
	grid := p.Rule().Grid()
	if !steady || finite(grid) {
		return p, nil
	}
	if grid.Bounded() && t.gain.Sign() <= 0 {
		return p, s.provePiecewise(p, r)
	}
	const longestByWall = 1 << 12
	if s.upheaval == nil || !below(s.age(p), s.upheaval) {
		f, end := s.prove(p, t)
		if f == nil && end == nil && walled(grid) && !s.patient && r.span() >= longestByWall {
			f = &fate{doubt: fmt.Sprintf("it grows steadily at generation %v, but the edge of the grid is in the way of a proof", s.age(p))}
		}
		if end == nil {
			return p, f
		}
		if s.upheaval = s.age(end); !below(s.limit, s.upheaval) {
			return end, nil
		}
	}
	// A level population that changes now and then may yet be a slow oscillator,
	// such as a glider in a loop.
	mayLoop := t.gain.Sign() == 0 && r.span() < DefaultLimit && below(extent(p), s.limit)
	if below(s.limit, s.upheaval) && !mayLoop {
		return p, &fate{doubt: fmt.Sprintf("it is regular for a while, but changes course near generation %v, past the limit of %v", s.upheaval, s.limit)}
	}
	return p, nil
}

// followEcho tries to prove growth with a period that follow cannot see yet.
func (s *search) followEcho(seen sighting, r round) *fate {
	const (
		shortestStride = 120 // before that, another round costs little more
		longestStride  = 240 // after that, the small steps cost more than the round
	)
	if r.stride < shortestStride || r.stride > longestStride && !s.patient || seen.last.Rule().Grid().Bounded() {
		return nil
	}
	if _, plain := findTrend(seen.populations, r.stride); plain {
		return nil
	}
	t, found := s.findEcho(seen, r.stride)
	if !found || t.gain.Sign() <= 0 {
		return nil
	}
	f, _ := s.prove(seen.last, t)
	return f
}

// prove returns the fate that trend t leads to, or else the last pattern that
// follows t, or neither if t goes on for no reason that can be proved.
func (s *search) prove(p pattern, t trend) (f *fate, end pattern) {
	if t.gain.Sign() < 0 {
		end, _ = s.gallop(p, t, add(p.Population(), big.NewInt(1)))
		return nil, end
	}
	// The population does not show every period: a glider's never changes,
	// not even as it winds round a tube.
	hidden := int64(840)
	if grid := p.Rule().Grid(); grid.Bounded() {
		hidden = lcm(t.period, 4*max(grid.Width, grid.Height)) / t.period
	}
	for _, factor := range slices.Compact([]int64{1, hidden}) {
		if t.period > maxProofPeriod/factor {
			break
		}
		if t.gain.Sign() == 0 {
			f, end = s.proveScatter(p, t, factor)
		} else {
			f, end = s.proveGrowth(p, t, factor)
		}
		if f != nil || end != nil {
			return f, end
		}
	}
	return nil, nil
}

// Powers of time that a population may outgrow.
const (
	swell = 0.5
	surge = 1.5
)

// outgrows reports whether, from p to q, the population grew faster than the
// given power of time.
func (s *search) outgrows(p, q pattern, power float64) bool {
	if s.age(p).Sign() <= 0 || p.Empty() || finite(p.Rule().Grid()) {
		return false
	}
	return ratio(q.Population(), p.Population()) > math.Pow(ratio(s.age(q), s.age(p)), power)
}

// outlast doubles the age of p for as long as it surges, since watching it
// closely meanwhile would cost much and show nothing. It may give up.
func (s *search) outlast(p pattern) (pattern, *fate) {
	const hopeless = 100_000 // cells
	for below(s.age(p), s.limit) && (s.patient || below(p.Population(), big.NewInt(hopeless))) {
		next := s.doubleAge(p)
		if s.reached(next); !s.outgrows(p, next, surge) {
			return next, nil
		}
		p = next
	}
	f := s.giveUp(p, "its population grows ever faster, as a breeder's or an explosion's does")
	return p, &f
}

func (s *search) giveUp(p pattern, why string) fate {
	return fate{doubt: fmt.Sprintf("%s: %v cells at generation %v", why, p.Population(), s.age(p))}
}
