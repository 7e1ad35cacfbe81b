package streamlife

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

	// Streams start with slack for a tenth of a second or two, and for a part of
	// Hashlife's turn: a large pattern takes long both to learn and to sort.
	firstSlack, turnPerSlack = 1 << 18, 4
	// stepFee is charged for each step, so that even remembered ones use up slack.
	stepFee = 128
)

// A Stepper is one run on streams. Their worth shows too late for a clock, so it counts
// what they save and what they cost, and gives up when its slack is gone.
type Stepper struct {
	engine *Engine

	crossed float32 // the share of Hashlife's recent squares
	levels  float32 // the same, with each counted as its level

	terms Terms
	most  int64 // slack that is carried from step to step
}

// NewStepper returns a stepper that never gives up, until it has watched Hashlife.
func (e *Engine) NewStepper() *Stepper {
	const endless = math.MaxInt64 / 2
	return &Stepper{engine: e, terms: Terms{Slack: endless}, most: endless}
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
	s.most = firstSlack + int64(survey.Squares)/turnPerSlack
	s.terms = Terms{Slack: s.most, Spacing: geom.Level(s.levels/s.crossed + 0.5)}
	return true
}

// Step jumps a slice in one pass.
func (s *Stepper) Step(ctx context.Context, w world.World, slice, _ *big.Int) (world.Outcome, error) {
	s.crossed, s.levels = 0, 0
	outcome, slack, err := s.engine.Try(ctx, w, slice, s.terms)
	s.terms.Slack = min(slack-stepFee, s.most)
	return outcome, err
}

// Style is that of Hashlife.
func (s *Stepper) Style() world.StepStyle { return world.Leaping }

// Close keeps the memos, which serve later runs.
func (s *Stepper) Close() {}
