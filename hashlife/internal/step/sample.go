package step

import (
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/store"
)

const (
	// squaresPerSample is about how many squares are worked out between calls of a [Watcher].
	squaresPerSample = 512
	// CountedLevels is how many levels are counted apart. Higher ones count as the last.
	CountedLevels = 48
)

// A Watcher is told, on the goroutine of a pass, what that has had to work out. Its error ends the pass.
type Watcher func(*Sample) error

// A Sample is the squares that one thread did not find in a memo, since the last Sample.
type Sample struct {
	Squares, Batches int
	ByLevel          [CountedLevels]int32
	// One of them, and its level:
	Square store.Quad
	Level  geom.Level
}

func (w *worker) record(j job) {
	s := &w.sample
	s.Batches++
	s.ByLevel[min(j.level, CountedLevels-1)] += int32(len(j.squares))
	s.Squares += len(j.squares)
	if s.Squares < squaresPerSample {
		return
	}
	s.Square, s.Level = j.squares[(s.Squares-squaresPerSample)%len(j.squares)], j.level
	w.pass.fail(w.watcher(s))
	*s = Sample{}
}

// A Survey adds up Samples, and so shows what kind of work Hashlife is doing.
type Survey struct {
	Sample  *Sample // the latest
	Squares int
	batches float32 // for each of the recent squares
	recent  [CountedLevels]float32
}

// Add counts a Sample.
func (s *Survey) Add(sample *Sample) {
	s.Sample, s.Squares = sample, s.Squares+sample.Squares
	weight := s.Weight(4 * squaresPerSample)
	s.batches += (float32(sample.Batches)/float32(sample.Squares) - s.batches) * weight
	for level, n := range &sample.ByLevel {
		s.recent[level] += (float32(n)/float32(sample.Squares) - s.recent[level]) * weight
	}
}

// Weight is how much the latest Sample counts in an average over about the last quarter of all squares, but at least so many.
func (s *Survey) Weight(fewest int) float32 {
	const most = 1 << 19
	return min(float32(s.Sample.Squares)/float32(min(max(s.Squares/4, fewest), most)), 1)
}

// Share returns the part of the recent squares that were of a level.
func (s *Survey) Share(level geom.Level) float32 { return s.recent[level] }

// BatchSize returns how many of the recent squares were worked out at a time.
func (s *Survey) BatchSize() float32 { return 1 / s.batches }
