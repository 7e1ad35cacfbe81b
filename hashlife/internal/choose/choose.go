// Package choose moves a run on the plane between the ways to step it, by what the run shows.
//
// Hashlife goes first, since it can win by any factor, while tiles win by about
// four. The two then take turns, each for as long as it is the faster. The loser
// gets another try once the winner has had many times what that try will cost.
// Under B3/S23, streams may take Hashlife's turn for it: see [Scout].
package choose

import (
	"context"
	"errors"
	"math"
	"math/big"
	"sync/atomic"
	"time"

	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/step"
	"github.com/life/life/hashlife/internal/store"
	"github.com/life/life/hashlife/internal/stream"
	"github.com/life/life/hashlife/internal/tile"
	"github.com/life/life/hashlife/internal/world"
)

// A Kind is a way to step.
type Kind uint8

const (
	Auto Kind = iota
	Hashlife
	Tiles
	Streams
	Grid
)

// Kinds is a set of Kinds, safe for concurrent use.
type Kinds struct{ bits atomic.Uint32 }

func (s *Kinds) Add(k Kind)      { s.bits.Or(1 << k) }
func (s *Kinds) Has(k Kind) bool { return s.bits.Load()>>k&1 != 0 }

const (
	// Until Hashlife has learned a machine, that looks like chaos. So it works through a tenth of a
	// second's worth in each turn before tiles are thought of, unless the pattern has looked like a soup.
	// Then a millisecond or two will do, and more in a longer run, which can afford it.
	machineLeaves, soupLeaves, generationsPerLeaf = 1 << 17, 1 << 11, 1 << 10

	// What a leaf costs to move to tiles and back, and for Hashlife to meet for the first time.
	moveCost, meetCost = 600 * time.Nanosecond, 2 * time.Microsecond

	// Tiles get so many times what Hashlife's next try will cost, and twice as much after each, up to
	// the most. The more of them are awake, the less hope there is, and the more they get at once. But while
	// they would need farAhead times the run so far, a try is a trifle beside what it may save, and they keep to the least.
	leastLead, mostLead, farAhead = 4, 32, 64
	shortestTry                   = 2 * time.Millisecond

	// shortestLeap is the pacer's shortest slice.
	shortestLeap = 64

	// longestStint keeps a run on tiles reporting its progress.
	longestStint = time.Second
	// A stint goes in spells, each long enough to time.
	shortestSpell = 200 * time.Microsecond
)

// A Stepper is one run.
type Stepper struct {
	engine *step.Engine
	scout  *Scout
	forced Kind
	used   *Kinds
	// meddle, if set, overrules whether to change over. Tests set it.
	meddle func() bool

	field *tile.Field // nil while Hashlife has the run

	soup  bool // whether the pattern has looked like one
	began time.Time
	spent time.Duration // in this turn

	// Of Hashlife's turn:
	due       time.Duration // the least that it lasts
	leaves    int           // stepped so far
	lastSlice *big.Int      // to be finished
	advanced  time.Duration // what the last step that was given up took, whose results later ones find
	dropped   bool          // whether the last step was given up

	// Of the tiles' turn:
	lastTurn time.Duration // Hashlife's, before it
	rival    float64       // its speed then, in generations a second
	spells   int
	lead     time.Duration
}

// New returns a stepper that adds to used the kinds that it has.
func New(engine *step.Engine, scout *Scout, forced Kind, used *Kinds) *Stepper {
	return &Stepper{engine: engine, scout: scout, forced: forced, used: used, lead: leastLead, began: time.Now()}
}

// Gait is that of the stepper whose turn it is.
func (s *Stepper) Gait() world.Gait {
	if s.field != nil {
		return world.Steady
	}
	return s.engine.Gait()
}

// Close frees what either stepper kept.
func (s *Stepper) Close() {
	s.dropTiles()
	s.engine.Close()
}

// Step takes a step by the stepper whose turn it is, and may then pass the turn on.
func (s *Stepper) Step(ctx context.Context, w world.World, slice, left *big.Int) (world.Outcome, error) {
	if s.field != nil {
		return s.stepTiles(ctx, w, left)
	}
	if s.forced == Tiles && tile.Suits(w) {
		if err := s.load(ctx, w); !store.IsFull(err) {
			return world.Outcome{World: w}, err
		}
		s.lose()
	}
	if stream.Suits(w.Rule) {
		return s.stepLife(ctx, w, slice, left)
	}
	return s.stepHashlife(ctx, w, slice, left, nil)
}

func (s *Stepper) stepHashlife(ctx context.Context, w world.World, slice, left *big.Int, watcher step.Watcher) (world.Outcome, error) {
	s.used.Add(Hashlife)
	free := s.forced == Auto && tile.Suits(w)
	enough := machineLeaves
	if s.soup = s.soup || free && num.Less(big.NewInt(shortestLeap), left) && looksLikeSoup(w.Cells); s.soup {
		enough = soupLeaves + int(num.AtMost(left, machineLeaves*generationsPerLeaf)/generationsPerLeaf)
	}
	// A leap shows no speed until it ends, so one into chaos is dropped for slices.
	mostLeaves := math.MaxInt
	if free && !s.dropped && num.Less(num.Max(num.Scale(s.lastSlice, 2), big.NewInt(shortestLeap)), slice) {
		mostLeaves = max(enough-s.leaves, enough/4)
		if s.soup && s.lastSlice == nil && s.lastTurn != 0 {
			mostLeaves = 0 // there has been chaos just now
		}
	}
	began := time.Now()
	next, effort, err := s.engine.Try(ctx, w, slice, mostLeaves, watcher)
	took := time.Since(began)
	s.spent, s.leaves, s.dropped = s.spent+took, s.leaves+effort.Leaves, errors.Is(err, step.ErrChaos)
	if s.dropped {
		s.advanced = took
		return world.Outcome{}, world.ErrOverran
	} else if err != nil || !free || num.Equal(slice, left) {
		return next, err
	}
	s.lastSlice = slice
	speed := perSecond(slice, took+s.advanced)
	change := effort.Chaotic() && s.leaves >= enough && s.spent >= s.due && !next.Cells.HasMoreLeaves(int(s.spent/moveCost/2))
	if s.meddle != nil {
		change = s.meddle()
	}
	if !change || !tile.Suits(next.World) {
		return next, nil
	}
	loading := time.Now()
	if err := s.load(ctx, next.World); err != nil {
		s.due = 4 * s.spent // there is no room for tiles, or the next step will hear of ctx
		return next, nil
	}
	s.lastTurn, s.spent, s.rival, s.spells = s.spent, time.Since(loading), speed, 0
	return next, nil
}

func (s *Stepper) load(ctx context.Context, w world.World) (err error) {
	s.field, err = tile.Load(ctx, w, s.engine.Program(w.Law()), s.engine.Threads())
	return err
}

func (s *Stepper) dropTiles() {
	if s.field != nil {
		s.field.Close()
		s.field = nil
	}
}

func perSecond(generations *big.Int, took time.Duration) float64 {
	n, _ := generations.Float64()
	return n / max(took, 1).Seconds()
}
