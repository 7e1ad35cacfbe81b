package workbench

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
)

const (
	// timelineLength is how many moments are kept, and so the longest cycle, in steps, that is noticed.
	timelineLength = 1024
	// tightTimelineLength is how many are kept of them when memory runs short.
	tightTimelineLength = 32
)

// A timeline keeps recent moments of one world, to step back to and to compare
// with. Any of them can be computed again. It is safe for concurrent use.
type timeline struct {
	kept *lru.Cache[string, Moment] // by the bytes of the generation
}

func newTimeline() timeline {
	kept, _ := lru.New[string, Moment](timelineLength) // fails only for a size below 1
	return timeline{kept}
}

func (t timeline) keep(m Moment) { t.kept.Add(string(m.Generation().Bytes()), m) }

func (t timeline) at(generation *big.Int) (Moment, bool) {
	return t.kept.Peek(string(generation.Bytes()))
}

// latest returns the last moment up to a generation that passes a test, or else first.
func (t timeline) latest(upTo *big.Int, first Moment, test func(Moment) bool) Moment {
	last := first
	for _, m := range slices.Backward(t.kept.Values()) {
		if g := m.Generation(); g.Cmp(upTo) <= 0 && g.Cmp(last.Generation()) > 0 && test(m) {
			last = m
		}
	}
	return last
}

// recurrence returns how many generations before m it was last seen in place, or nil.
func (t timeline) recurrence(m Moment) *big.Int {
	for _, old := range slices.Backward(t.kept.Values()) {
		if m.repeatsInPlace(old) && old.Generation().Cmp(m.Generation()) < 0 {
			return new(big.Int).Sub(m.Generation(), old.Generation())
		}
	}
	return nil
}

// repeatsInPlace compares the figures first, which rules out most moments at no cost.
func (m Moment) repeatsInPlace(earlier Moment) bool {
	if m.Population.Cmp(earlier.Population) != 0 || !m.Box.Corner().Equal(earlier.Box.Corner()) {
		return false
	}
	_, repeats := m.Repeats(earlier.Pattern)
	return repeats
}

// forget drops every moment, and reports whether there were any.
func (t timeline) forget() bool {
	had := t.kept.Len() > 0
	t.kept.Purge()
	return had
}

// step advances a moment of a world to a later generation, and finds the world's outcome if that has just become clear.
func (t timeline) step(ctx context.Context, w World, from Moment, to *big.Int, progress func(*hashlife.Pattern)) (reached Moment, f Outcome, err error) {
	before, n := from.Universe().Stats(), new(big.Int).Sub(to, from.Generation())
	p, err := from.AdvanceInSlices(ctx, n, progress)
	if err != nil {
		return reached, f, err
	}
	t.yieldMemory(before, p.Universe().Stats())
	reached = Measure(p)
	if !w.Outcome.decided() {
		f, err = t.findOutcome(ctx, w, reached)
	}
	return reached, f, err
}

// yieldMemory shortens the timeline after the engine has had to collect near
// its budget: the nodes that kept moments pin are better spent on its memo.
func (t timeline) yieldMemory(before, after hashlife.Stats) {
	if after.Collections == before.Collections || after.PeakMemory < after.Budget/4*3 {
		return
	}
	for keep := max(t.kept.Len()/4, tightTimelineLength); t.kept.Len() > keep; {
		t.kept.RemoveOldest()
	}
}

// An Outcome is how a world ends up. The zero value is undecided.
type Outcome struct {
	since  *big.Int // the first generation it holds for; for an oscillation outside a classroom, when it was noticed
	period *big.Int
	empty  bool
	heeded bool // it has stopped a run, and the user may go on
}

func (f Outcome) decided() bool { return f.period != nil }

// final reports whether nothing will ever happen again.
func (f Outcome) final() bool { return f.decided() && f.period.Cmp(one()) == 0 }

func (f Outcome) String() string {
	switch {
	case !f.decided():
		return ""
	case !f.final():
		return "Oscillates with period " + units.Number(f.period)
	case f.empty:
		return "Died out at generation " + units.Number(f.since)
	}
	return "Stopped changing at generation " + units.Number(f.since)
}

// findOutcome looks for the outcome of a world that has reached now. Its answers are exact whatever the size of the steps.
func (t timeline) findOutcome(ctx context.Context, w World, now Moment) (Outcome, error) {
	gap := t.recurrence(now)
	if gap == nil && !now.extinct() {
		return Outcome{}, nil
	}
	before := t.latest(now.Generation(), w.first, func(m Moment) bool { return !now.repeatsInPlace(m) })
	period, since, err := analysis.Repetition(ctx, before.Pattern, now.Pattern, gap)
	if err == nil && since == nil && w.classroom { // elsewhere nobody is told, and it may cost as much as the run
		since, err = t.onset(ctx, w.first, now, period)
	}
	return Outcome{since: cmp.Or(since, now.Generation()), period: period, empty: now.Empty()}, err
}

// onset returns the first generation that recurs after a period, as now does.
func (t timeline) onset(ctx context.Context, first, now Moment, period *big.Int) (*big.Int, error) {
	least, most := first.Generation(), now.Generation()
	for least.Cmp(most) < 0 {
		middle := new(big.Int).Add(least, most)
		from := t.latest(middle.Rsh(middle, 1), first, func(Moment) bool { return true })
		p, err := from.Advance(ctx, new(big.Int).Sub(middle, from.Generation()))
		if err != nil {
			return nil, err
		}
		later, err := p.Advance(ctx, period)
		if err != nil {
			return nil, err
		}
		if later.Equal(p) {
			most = middle
		} else {
			least = middle.Add(middle, one())
		}
	}
	return most, nil
}
