package stream

import (
	"context"
	"math"
	"math/big"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/step"
	"github.com/life/life/hashlife/internal/world"
	"github.com/life/life/hashlife/rule"
)

const (
	// Streams cost over twice what Hashlife does where they cannot help. So it takes
	// this share of crossed squares among at least so many.
	enoughCrossed, fewestSquares = 0.78, 1 << 14

	// Streams start with credit for a tenth of a second or two, and for a part of
	// Hashlife's turn: a large pattern takes long both to learn and to sort.
	firstCredit, turnPerCredit = 1 << 18, 4
	// stepFee is charged for each step, so that even remembered ones use up credit.
	stepFee = 128
)

// A Stepper is one run on streams. Their worth shows too late for a clock, so it counts
// what they save and what they cost, and gives up when its credit is gone.
type Stepper struct {
	engine *Engine

	crossed float32 // the share of Hashlife's recent squares
	levels  float32 // the same, with each counted as its level

	terms Terms
	most  int64 // credit that is carried from step to step
}

// NewStepper returns a stepper that never gives up, until it has watched Hashlife.
func (e *Engine) NewStepper() *Stepper {
	const endless = math.MaxInt64 / 2
	return &Stepper{engine: e, terms: Terms{Credit: endless}, most: endless}
}

// Suits reports whether the rule is Life.
func (s *Stepper) Suits(w world.World) bool { return w.Rule == rule.Rule{} }

// Promising reports whether Hashlife's new squares are mostly spaceships that pass each other.
func (s *Stepper) Promising(survey *step.Survey, _ world.World, _ *big.Int) bool {
	var crossed float32
	if looksCrossed(s.engine.store, survey.Sample.Level, survey.Sample.Square) {
		crossed = 1
	}
	weight := survey.Weight(fewestSquares)
	s.crossed += (crossed - s.crossed) * weight
	s.levels += (crossed*float32(survey.Sample.Level) - s.levels) * weight
	if s.crossed < enoughCrossed {
		return false
	}
	s.most = firstCredit + int64(survey.Squares)/turnPerCredit
	s.terms = Terms{Credit: s.most, Spacing: geom.Level(s.levels/s.crossed + 0.5)}
	return true
}

// Step jumps a slice in one pass.
func (s *Stepper) Step(ctx context.Context, w world.World, slice, _ *big.Int) (world.Outcome, error) {
	s.crossed, s.levels = 0, 0
	outcome, credit, err := s.engine.Try(ctx, w, slice, s.terms)
	s.terms.Credit = min(credit-stepFee, s.most)
	return outcome, err
}

// Gait is that of Hashlife.
func (s *Stepper) Gait() world.Gait { return world.Leaping }

// Close keeps the memos, which serve later runs.
func (s *Stepper) Close() {}
