package explorer

import (
	"math/big"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/life/life/hashlife"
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
	kept *lru.Cache[generationKey, keptMoment]
}

type generationKey string

type keptMoment struct {
	moment
	generation *big.Int
}

func newTimeline() timeline {
	kept, _ := lru.New[generationKey, keptMoment](timelineLength) // fails only for a size below 1
	return timeline{kept}
}

func (t timeline) keep(m moment) {
	generation := m.Generation()
	t.kept.Add(generationKey(generation.Bytes()), keptMoment{m, generation})
}

// latest returns the last moment up to a generation that passes a test, or else first.
func (t timeline) latest(upTo *big.Int, first moment, test func(moment) bool) moment {
	moments := slices.DeleteFunc(t.kept.Values(), func(m keptMoment) bool { return m.generation.Cmp(upTo) > 0 })
	slices.SortFunc(moments, func(a, b keptMoment) int { return b.generation.Cmp(a.generation) })
	for _, m := range moments {
		if test(m.moment) {
			return m.moment
		}
	}
	return first
}

// recurrence returns how many generations before m the same cells were last seen, or nil.
func (t timeline) recurrence(m moment) *big.Int {
	generation := m.Generation()
	for _, old := range slices.Backward(t.kept.Values()) {
		if old.generation.Cmp(generation) >= 0 || !old.sameCells(m) {
			continue
		}
		// Under a rule that flashes, the same cells mean the opposite at odd generations.
		if gap := new(big.Int).Sub(generation, old.generation); gap.Bit(0) == 0 || !m.Rule().Alternates() {
			return gap
		}
	}
	return nil
}

func (m moment) sameCells(other moment) bool {
	if m.population.Cmp(other.population) != 0 {
		return false
	}
	return m.lifeless() || m.box.X.Cmp(other.box.X) == 0 && m.box.Y.Cmp(other.box.Y) == 0 && m.Equal(other.Pattern)
}

// forget drops every moment, and reports whether there were any.
func (t timeline) forget() bool {
	had := t.kept.Len() > 0
	t.kept.Purge()
	return had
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
