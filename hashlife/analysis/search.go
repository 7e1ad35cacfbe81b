package analysis

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"

	"github.com/life/life/hashlife"
)

// DefaultLimit is the limit, in generations, of the zero [Options].
const DefaultLimit = 1_000_000

// Options tune [Identify] and [Census]. The zero value is ready to use.
type Options struct {
	// Limit is the last generation, counted from the pattern's own, by which the
	// pattern must have settled. To confirm that it has, later generations are
	// looked at too. If Limit is nil it is DefaultLimit, and a pattern that grows
	// ever faster, such as a breeder, is given up well before that.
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
	p, r, surges := s.origin, firstRound(), 0
	for s.ok() {
		last := !below(s.age(p), s.limit) && (r.longest() || !below(big.NewInt(r.span()), s.limit))
		seen := s.watch(p, r)
		if seen.cycle != nil {
			return fate{parts: []cycle{*seen.cycle}}
		}
		next, f := s.follow(seen, r)
		if f != nil {
			return *f
		}
		if surges++; !s.surging(p, next) {
			surges = 0
		}
		if p = next; surges >= 2 {
			var gaveUp bool
			if p, gaveUp = s.outlast(p); gaveUp {
				return fate{doubt: fmt.Sprintf("its population grows ever faster, as a breeder's or an explosion's does: %v cells at generation %v", p.Population(), s.age(p))}
			}
		} else if last {
			break
		} else if r.longest() {
			p = s.jump(p, lesser(s.age(p), greater(sub(s.limit, s.age(p)), new(big.Int))))
		}
		r = r.next()
	}
	return fate{doubt: s.notByLimit()}
}

func (s *search) notByLimit() string {
	return fmt.Sprintf("it was not seen to settle by generation %v", s.limit)
}

// follow tries to prove that the trend of a round lasts for ever. If it does
// not, follow returns the pattern from which to search on.
func (s *search) follow(seen sighting, r round) (pattern, *fate) {
	p := seen.last
	t, steady := findTrend(seen.populations, r.stride)
	if !steady || finite(p.Rule().Grid()) {
		return p, nil
	}
	if s.upheaval == nil || !below(s.age(p), s.upheaval) {
		f, end := s.prove(p, t)
		if end == nil {
			return p, f
		}
		if s.upheaval = s.age(end); !below(s.limit, s.upheaval) {
			return end, nil
		}
	}
	// A level population that changes now and then may yet be a slow oscillator.
	if below(s.limit, s.upheaval) && (t.gain.Sign() != 0 || r.span() >= DefaultLimit) {
		return p, &fate{doubt: fmt.Sprintf("it is regular for a while, but changes course near generation %v, past the limit of %v", s.upheaval, s.limit)}
	}
	return p, nil
}

// prove returns the fate that trend t leads to, or else the last pattern that
// follows t, or neither if t goes on for no reason that can be proved.
func (s *search) prove(p pattern, t trend) (f *fate, end pattern) {
	if t.gain.Sign() < 0 {
		end, _ = s.gallop(p, t, add(p.Population(), big.NewInt(1)))
		return nil, end
	}
	// The population does not show every period: a glider's never changes.
	const hiddenFactors = 840
	grid := p.Rule().Grid()
	for _, factor := range []int64{1, hiddenFactors * max(1, grid.Width, grid.Height)} {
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

// surging reports whether the population grew much faster than time from p to q.
func (s *search) surging(p, q pattern) bool {
	if s.age(p).Sign() <= 0 || p.Empty() || finite(p.Rule().Grid()) {
		return false
	}
	return ratio(q.Population(), p.Population()) > math.Pow(ratio(s.age(q), s.age(p)), 1.5)
}

// outlast doubles the age of p for as long as it surges, since watching it
// closely meanwhile would cost much and show nothing.
func (s *search) outlast(p pattern) (last pattern, gaveUp bool) {
	const hopeless = 100_000 // cells
	for s.ok() {
		left := sub(s.limit, s.age(p))
		if left.Sign() <= 0 || !s.patient && below(big.NewInt(hopeless), p.Population()) {
			return p, true
		}
		next := s.jump(p, lesser(s.age(p), left))
		s.reached(next)
		if !s.surging(p, next) {
			return next, false
		}
		p = next
	}
	return p, false
}
