package sweep

import (
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/store"
)

// Work is counted in lookups, which unlike a clock give the same answer on a busy machine.
const (
	// missCost is what it takes to work out a quad that is not in the cache.
	missCost = 25

	// A level up there are at most half the lookups, but several times as many of them miss. The fastest
	// level is about the highest at which under tolerable of them do. The one above is tried if under few do.
	few, tolerable, many = 0.08, 0.14, 0.2

	// A level is measured over this part of the work so far. The longest measurement is enough to fill the cache.
	measuredShare, shortestMeasurement, longestMeasurement = 12, 1 << 17, 1 << 22

	// Misses come in bursts, so a level is left only after at least this much work with many.
	shortestCrowding = 1 << 20
	// Where going down so often does not help, hardly anything recurs.
	mostDescents = 2
)

// A tally is the work of some rounds.
type tally struct{ rounds, lookups, missed int }

func (t tally) plus(u tally) tally {
	return tally{t.rounds + u.rounds, t.lookups + u.lookups, t.missed + u.missed}
}

func (t tally) work() int       { return t.lookups + missCost*t.missed }
func (t tally) misses() float64 { return float64(t.missed) / float64(t.lookups) }
func (t tally) cost() float64   { return float64(t.work()) / float64(t.rounds) }

// A tuner chooses the level.
type tuner struct {
	level   geom.Level
	onTrial bool
	below   float64 // the cost of a round a level down, if this one is on trial

	total, nextTrial int // all the work so far, and when to try the level above
	length, done     int // of this measurement
	measured         tally

	easy, crowded int // all the work with few misses, and that with many since the last of it
	descents      int // since then
}

// moveTo starts to measure a level.
func (t *tuner) moveTo(level geom.Level, onTrial bool) {
	t.level, t.onTrial, t.done, t.measured = level, onTrial, 0, tally{}
}

func (t *tuner) tryAbove() {
	t.below = t.measured.cost()
	t.moveTo(t.level+1, true)
}

func (t *tuner) isHopeless() bool { return t.descents >= mostDescents }

// count books some rounds, and reports whether the next are to be at the same level.
func (t *tuner) count(some tally) bool {
	t.total, t.done = t.total+some.work(), t.done+some.work()
	length := max(t.length, shortestMeasurement)
	if 2*t.done > length { // the first half warms the cache
		t.measured = t.measured.plus(some)
	}
	if t.done < length {
		return true
	}
	before, misses := t.level, t.measured.misses()
	if t.onTrial {
		t.endTrial(misses)
	} else {
		t.endMeasurement(misses)
	}
	return t.level == before && !t.isHopeless()
}

func (t *tuner) endTrial(misses float64) {
	const clearly = 0.9
	switch {
	case misses > tolerable || t.measured.cost() > clearly*2*t.below: // a round here is twice as long
		t.moveTo(t.level-1, false)
	case misses < few:
		t.tryAbove()
	default:
		t.moveTo(t.level, false)
	}
	t.nextTrial = t.total * 5 / 2
}

func (t *tuner) endMeasurement(misses float64) {
	t.length = min(t.total/measuredShare, longestMeasurement)
	if misses < many {
		t.easy, t.crowded, t.descents = t.easy+t.done, 0, 0
	} else {
		t.crowded += t.done
	}
	switch {
	case t.crowded > max(shortestCrowding, t.easy/8):
		t.crowded, t.descents = 0, t.descents+1
		t.moveTo(max(t.level-1, store.LeafLevel), false)
	case misses < few && t.total >= t.nextTrial:
		t.tryAbove()
	default:
		t.moveTo(t.level, false)
	}
}
