// Package sweep is Hashlife with a ceiling, for computers and counters: a few signals in still circuitry.
//
// Each signal's surroundings recur, but the combination of all signals never does, so above
// some level Hashlife stores only squares that it will not see again. The sweep stores
// none there. It keeps the world as a grid of nodes of one level, and a step replaces each
// quad of them by its result. Results lie half a node off, so two grids alternate.
//
// A quad is looked at only if one of its nodes differs from two steps before. Whatever stands
// still, or has a period that divides a node's width, costs nothing, and stays in the tree.
package sweep

import (
	"context"
	"errors"
	"math/big"
	"runtime"

	"github.com/life/life/hashlife/internal/budget"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/longrange"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/step"
	"github.com/life/life/hashlife/internal/store"
	"github.com/life/life/hashlife/internal/world"
)

const (
	// With these limits the place of a node fits a word.
	mostRounds, mostLevelsAbove = 1 << 40, 54

	mostChunkBytes = 16 << 20

	// workPerCheck is about 20 microseconds' worth.
	workPerCheck = 4096
)

// A Stepper is one run.
type Stepper struct {
	engine  *step.Engine
	monitor world.Monitor
	tuner   tuner
	cache   cache
	law     world.Law // of the cache

	// watched counts Hashlife's squares in its last turn. Without any, the sweep was forced, and never gives up.
	watched int
}

// New returns a stepper that takes no memory until it is used.
func New(engine *step.Engine, monitor world.Monitor) *Stepper {
	return &Stepper{engine: engine, monitor: monitor, tuner: tuner{level: store.LeafLevel}}
}

// Suits is true unless the rule has so long a range that four leaves do not decide a generation.
func (s *Stepper) Suits(w world.World) bool { return longrange.Level(w.Rule) == store.LeafLevel+1 }

// Promising reports whether squares recur up to some level, and above that hardly at all.
func (s *Stepper) Promising(survey *step.Survey, _ world.World, _ *big.Int) bool {
	level, found := ceiling(survey)
	if !found {
		return false
	}
	s.watched = survey.Squares
	if s.tuner.isHopeless() || s.tuner.easy < s.watched { // or else it knows better
		s.tuner = tuner{level: max(level-1, store.LeafLevel)}
	}
	return true
}

// Style is Steady.
func (s *Stepper) Style() world.StepStyle { return world.Steady }

// Close keeps the cache and the level, for a run that goes on.
func (s *Stepper) Close() {}

var errTooAwake = errors.New("too many nodes are awake")

// Step runs whole rounds at one level, and leaves a count of less than a round to Hashlife.
func (s *Stepper) Step(ctx context.Context, w world.World, _, left *big.Int) (world.Outcome, error) {
	if s.watched > 0 && s.tuner.isHopeless() {
		return world.Outcome{}, world.ErrGivesUp
	}
	finer := world.Finer(w.Rule)
	if least := w.Cells.Level() + finer - mostLevelsAbove; s.tuner.level < least {
		s.tuner.moveTo(least, false)
	}
	for {
		round := (s.tuner.level - finer).Side()
		rounds := num.FloorDiv(left, round)
		if rounds.Sign() == 0 {
			next, err := s.engine.Step(ctx, w, left, left)
			generations, _ := left.Float64()
			s.monitor(generations)
			return next, err
		}
		next, err := s.run(ctx, w, round, rounds)
		if !errors.Is(err, errTooAwake) {
			return world.Outcome{World: next}, err
		}
		if s.watched > 0 {
			return world.Outcome{}, world.ErrGivesUp
		}
		s.tuner.moveTo(s.tuner.level+1, false)
	}
}

// run takes w through at least one round, and at most so many.
func (s *Stepper) run(ctx context.Context, w world.World, round, rounds *big.Int) (world.World, error) {
	if s.cache.entries == nil || s.law != w.Law() {
		s.cache, s.law = newCache(firstCacheBits), w.Law()
	}
	most, done := num.AtMost(rounds, mostRounds), new(big.Int)
	const margin = 4 * side // nodes, since chunks reach beyond the cells
	cells, err := w.Evolve(ctx, num.Scale(round, most+margin), func(root store.ID, rootLevel geom.Level) (centre *store.Root, err error) {
		f := &field{store: s.engine.Store(), cache: &s.cache, level: s.tuner.level, root: root, rootLevel: rootLevel, chunks: map[geom.Cell]*chunk{}}
		_, err = s.engine.Run(ctx, nil, w.Law(), rootLevel, f.level.Side(), func(h step.Worker) {
			held := f.store.NewHoldingRoot(f)
			defer runtime.KeepAlive(held)
			defer f.close()
			f.Worker = h
			f.findAwake(s.mostAwake())
			done.SetInt64(s.sweep(f, round, most))
			if len(f.awake[aligned]) == 0 { // every later round is the same
				done = rounds
			}
			centre = f.centre()
		})
		if centre != nil { // even if ctx has ended since
			return centre, nil
		}
		return nil, err
	})
	return w.Later(cells, num.Mul(round, done)), err
}

// mostAwake leaves room for the chunks to spread. Beyond a few thousand nodes, Hashlife is faster.
func (s *Stepper) mostAwake() int {
	if s.watched > 0 {
		return min(s.mostChunks()/2, 1<<10)
	}
	return s.mostChunks() / 2
}

func (s *Stepper) mostChunks() int {
	return int(max(min(budget.Sweep.Of(s.engine.Store().Budget()), mostChunkBytes)/chunkBytes, 64))
}

// sweep runs rounds until the tuner, the monitor or the room for chunks calls for a new field.
func (s *Stepper) sweep(f *field, round *big.Int, most int64) (done int64) {
	generations, _ := round.Float64()
	for goOn := true; goOn && !f.Failed(); {
		f.tally = tally{}
		for done < most && len(f.awake[aligned]) > 0 && f.work() < workPerCheck && !f.Failed() {
			f.round()
			done++
		}
		f.Writer().Yield()
		f.cache.growIfCrowded(budget.Sweep.Of(f.store.Budget()))
		f.reserve()
		sameLevel := s.tuner.count(f.tally)
		goOn = s.monitor(float64(f.rounds)*generations) && sameLevel && done < most && len(f.awake[aligned]) > 0 && len(f.chunks) < s.mostChunks()
	}
	return done
}
