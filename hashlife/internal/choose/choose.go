// Package choose moves a run on the plane between the ways to step it.
//
// Hashlife goes first, since it can win by any factor. Its rivals watch its work for
// their own kind of pattern, and one that sees it gets the run. It keeps that for as long
// as a generation costs it less than it cost Hashlife. Patterns change, so whichever
// has lost is tried again later, for a small share of the time.
package choose

import (
	"context"
	"errors"
	"math"
	"math/big"
	"time"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/step"
	"github.com/life/life/hashlife/internal/store"
	"github.com/life/life/hashlife/internal/world"
)

// seconds are counted only during the steps of a run.
type seconds = float64

// shortestSlice is 2^6 generations. A run of fewer is Hashlife's.
const shortestSlice = 6

// A Stepper is one run.
type Stepper struct {
	*Chooser
	rivals []*rival
	turn   *turn // nil while Hashlife has the run

	now   seconds
	clock time.Time // when that was
	end   stamp     // of the last step

	cost, earlierCost seconds // of a generation, in Hashlife's last two slices
	lastSlice         *big.Int
	resumes           bool // whether Hashlife's next slice is to be like the last
	hashlifeTurn
}

type hashlifeTurn struct {
	survey   step.Survey
	spent    seconds
	slices   int     // that it has finished
	unbooked seconds // in passes that were ended, whose results the next one finds
}

// Style is that of the stepper whose turn it is.
func (s *Stepper) Style() world.StepStyle {
	if s.turn != nil {
		return s.turn.Style()
	}
	return s.hashlife.Style()
}

// Close frees what the steppers kept, but leaves the turn with its owner in case the run goes on.
func (s *Stepper) Close() {
	if s.turn != nil {
		s.turn.Close()
	}
	s.hashlife.Close()
	s.last.Store(s)
}

func (s *Stepper) readClock() seconds {
	passed := time.Since(s.clock)
	s.clock, s.now = s.clock.Add(passed), s.now+passed.Seconds()
	return s.now
}

// Step takes a step by the stepper whose turn it is, and may then pass the turn on.
func (s *Stepper) Step(ctx context.Context, w world.World, slice, left *big.Int) (next world.Outcome, err error) {
	s.clock = time.Now()
	if s.turn == nil {
		next, err = s.stepHashlife(ctx, w, slice, left)
	} else {
		next, err = s.stepRival(ctx, w, slice, left)
	}
	if err == nil {
		s.end = stampOf(next.World)
	}
	return next, err
}

var errChallenged = errors.New("a rival is to have the run")

func (s *Stepper) stepHashlife(ctx context.Context, w world.World, slice, left *big.Int) (world.Outcome, error) {
	for _, r := range s.rivals {
		if r.kind == s.forced && r.losses == 0 && r.Suits(w) {
			return s.giveTurn(ctx, r, w, slice, left)
		}
	}
	s.Used.Add(Hashlife)
	if s.resumes && num.Less(s.lastSlice, slice) {
		s.resumes = false
		return world.Outcome{Longest: geom.LevelFor(s.lastSlice)}, world.ErrOverran
	}
	// A pass is ended for a rival, unless it is there to show what a generation costs.
	began, showsCost := s.now, s.unbooked > 0 || s.slices == 0 && num.Equal(slice, s.lastSlice) || slice.BitLen() <= shortestSlice+1
	var challenger *rival
	next, err := s.hashlife.Try(ctx, w, slice, func(sample *step.Sample) error {
		s.survey.Add(sample)
		challenger = s.look(w, left)
		if challenger != nil && (!showsCost || challenger.leaps()) {
			return errChallenged
		}
		return nil
	})
	took := s.readClock() - began
	s.spent, s.unbooked = s.spent+took, s.unbooked+took
	if errors.Is(err, errChallenged) {
		knowsCost := s.slices > 1 && !num.Less(num.Scale(s.lastSlice, 2), slice)
		if knowsCost || challenger.leaps() {
			return s.giveTurn(ctx, challenger, w, slice, left)
		}
		return next, world.ErrOverran // so that it goes on in slices
	} else if err != nil {
		return next, err
	}
	s.earlierCost, s.cost = s.cost, s.unbooked/float(slice)
	s.slices, s.lastSlice, s.unbooked = s.slices+1, slice, 0
	if challenger != nil && s.mayChallenge(challenger) && challenger.Suits(next.World) {
		return s.giveTurn(ctx, challenger, next.World, slice, num.Sub(left, slice))
	}
	return next, nil
}

// look shows each rival Hashlife's work, and returns the first that is to have the run, or nil.
func (s *Stepper) look(w world.World, left *big.Int) (challenger *rival) {
	for _, r := range s.rivals {
		if s.forced == Auto && r.Suits(w) && r.Promising(&s.survey, w, left) && challenger == nil && s.mayChallenge(r) {
			challenger = r
		}
	}
	return challenger
}

func (s *Stepper) mayChallenge(r *rival) bool {
	// While Hashlife leaps, twice the generations take little more time.
	const leaping = 0.6
	switch now := s.readClock(); {
	case now < r.earliest:
		return false
	case s.slices == 0 && !r.leaps(): // its cost is yet to be seen
		return true
	case r.hidesLeaps && s.cost < leaping*s.earlierCost:
		return false
	default:
		return now >= r.retry || s.cost > r.cost
	}
}

func (s *Stepper) giveTurn(ctx context.Context, r *rival, w world.World, slice, left *big.Int) (world.Outcome, error) {
	s.turn = newTurn(r, w.Generation, s.now, s.cost, s.spent, float(left))
	if r.leaps() {
		return s.stepRival(ctx, w, slice, left)
	}
	return world.Outcome{World: w}, nil // the next step is paced for the rival
}

func (s *Stepper) stepRival(ctx context.Context, w world.World, slice, left *big.Int) (world.Outcome, error) {
	t, began := s.turn, s.now
	s.Used.Add(t.kind)
	t.startStep(began, float(left))
	next, err := t.Step(ctx, w, slice, left)
	now, isFirstStep := s.readClock(), began == t.began
	switch {
	case errors.Is(err, world.ErrGivesUp) || store.IsFull(err):
		t.giveUp(now, now-began)
		next = world.Outcome{World: w}
	case err != nil || !t.over:
		return next, err
	default:
		t.end(now)
		if isFirstStep && t.gain(now) < -(now-began)/2 { // Hashlife's unfinished work is worth more, and of use only from w
			next.World = w
		}
	}
	t.Close()
	s.turn = nil
	if num.Equal(next.Generation, t.from) {
		if t.leaps() {
			return s.stepHashlife(ctx, w, slice, left)
		}
		return next, nil
	}
	s.hashlifeTurn, s.resumes = hashlifeTurn{}, t.hidesLeaps && s.lastSlice != nil
	if t.leaps() {
		return s.stepHashlife(ctx, w, slice, left)
	} else if s.resumes {
		next.World = s.realign(ctx, next.World, t.from, num.Add(w.Generation, left))
	}
	return next, nil
}

// realign takes w on to a whole number of Hashlife's slices after from, unless the end comes first.
// What Hashlife has learned of long spans holds only at those generations.
func (s *Stepper) realign(ctx context.Context, w world.World, from, end *big.Int) world.World {
	began := s.now
	defer func() { s.spent += s.readClock() - began }()
	for !w.Cells.Empty() {
		n := geom.Level(num.Sub(w.Generation, from).TrailingZeroBits()).Side()
		if !num.Less(n, s.lastSlice) || num.Less(end, num.Add(w.Generation, n)) {
			break
		}
		next, err := s.hashlife.Step(ctx, w, n, n)
		if err != nil { // which the next step will meet too
			break
		}
		w = next.World
	}
	return w
}

// monitor is the [world.Monitor] of the rivals.
func (s *Stepper) monitor(generations float64) (goOn bool) {
	now := s.readClock()
	if s.forced == Auto {
		s.turn.judge(now, generations)
	}
	return !s.turn.over && now < s.turn.stepEnd
}

func float(n *big.Int) float64 {
	f, _ := n.Float64()
	return f
}

var never = math.Inf(1)
