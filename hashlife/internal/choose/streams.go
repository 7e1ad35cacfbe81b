package choose

import (
	"context"
	"errors"
	"math"
	"math/big"
	"sync"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/step"
	"github.com/life/life/hashlife/internal/store"
	"github.com/life/life/hashlife/internal/stream"
	"github.com/life/life/hashlife/internal/world"
)

const (
	// Streams cost over twice what Hashlife does where they cannot help. So it takes
	// this share of crossed samples, in about the latest quarter of Hashlife's turn.
	enoughCrossed            = 0.78
	fewestRecent, mostRecent = 32, 1024

	// Streams start with credit for a tenth of a second or two, and for a part of
	// Hashlife's turn: a large pattern takes long both to learn and to sort.
	firstCredit, turnPerCredit = 1 << 18, 8
	// For each square that they lose, Hashlife gets so many before their next turn.
	squaresPerLoss = 16
	// stepFee is charged for each step, so that even remembered ones use up credit.
	stepFee = 128
)

// A Scout decides between Hashlife and streams for all the runs of one engine, so that many
// short runs are judged as one long one. It looks at a sample of Hashlife's new squares, and
// calls for streams once those are mostly spaceships passing each other. Streams then go on
// while they save more than they cost. It is safe for concurrent use.
type Scout struct {
	store   *store.Store
	streams *stream.Engine

	mu sync.Mutex
	turn
}

// A turn is Hashlife's and then that of the streams. Its work is counted in squares.
type turn struct {
	squares, due int64   // that Hashlife has worked out, and the fewest before it gives way
	crossed      float64 // the share of recent samples
	levels       float64 // the same, with each counted as its level

	terms  stream.Terms // with credit only while the streams have the run
	most   int64        // credit that they carry from step to step
	profit int64
}

// NewScout returns a scout for an engine.
func NewScout(engine *step.Engine) *Scout {
	return &Scout{store: engine.Store(), streams: stream.New(engine)}
}

var errCrossed = errors.New("the pattern has streams that pass each other")

// watch is a [step.Watcher] that ends Hashlife's pass when it is the turn of streams.
func (s *Scout) watch(level geom.Level, square store.Quad) error {
	var crossed float64
	if stream.LooksCrossed(s.store, level, square) {
		crossed = 1
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.squares += step.SquaresPerSample
	recent := float64(min(max(s.squares/step.SquaresPerSample/4, fewestRecent), mostRecent))
	s.crossed += (crossed - s.crossed) / recent
	s.levels += (crossed*float64(level) - s.levels) / recent
	if s.squares < s.due || s.crossed < enoughCrossed {
		return nil
	}
	s.most = firstCredit + s.squares/turnPerCredit
	s.terms = stream.Terms{Credit: s.most, Spacing: geom.Level(math.Round(s.levels / s.crossed))}
	return errCrossed
}

func (s *Scout) offer() stream.Terms {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.terms
}

// settle books a step of streams.
func (s *Scout) settle(before, after int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.terms.Credit, s.profit = min(after, s.most), s.profit+after-before
	if s.terms.Credit <= 0 {
		s.turn = turn{due: squaresPerLoss * max(-s.profit, 0)}
	}
}

// stepLife takes a step by Hashlife or by streams. Either keeps what it has worked out when it gives way.
func (s *Stepper) stepLife(ctx context.Context, w world.World, slice, left *big.Int) (world.Outcome, error) {
	if s.forced == Streams {
		s.used.Add(Streams)
		return s.scout.streams.Step(ctx, w, slice, left)
	}
	if s.forced != Auto || num.Less(slice, big.NewInt(shortestLeap)) {
		return s.stepHashlife(ctx, w, slice, left, nil)
	}
	for {
		terms := s.scout.offer()
		if terms.Credit <= 0 {
			if next, err := s.stepHashlife(ctx, w, slice, left, s.scout.watch); !errors.Is(err, errCrossed) {
				return next, err
			}
			continue
		}
		s.used.Add(Streams)
		next, rest, err := s.scout.streams.Try(ctx, w, slice, terms)
		if !errors.Is(err, stream.ErrNoGain) && !store.IsFull(err) {
			s.scout.settle(terms.Credit, rest-stepFee)
			return next, err
		}
		s.scout.settle(terms.Credit, 0)
	}
}
