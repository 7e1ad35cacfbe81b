package tile

import (
	"context"
	"math"
	"math/big"
	"math/bits"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/step"
	"github.com/life/life/hashlife/internal/store"
	"github.com/life/life/hashlife/internal/tree"
	"github.com/life/life/hashlife/internal/world"
)

const (
	// In a soup, four fifths of Hashlife's new squares go to the kernel. Where a pattern
	// has any order, most are known parts put together in new ways.
	chaoticShare = 2.0 / 3

	// Until Hashlife has learned a machine, that looks like chaos. So it works through so many squares
	// before tiles are thought of, unless the pattern has looked like a soup. Then a millisecond's
	// worth will do, and more in a longer run, which can afford it.
	machineSquares, soupSquares, generationsPerSquare = 1 << 17, 1 << 11, 1 << 10

	// Moving a leaf to tiles and back costs about as much as Hashlife's working out so many squares.
	squaresPerMove = 2
)

// A Stepper is one run on tiles. It keeps its field from step to step.
type Stepper struct {
	engine  *step.Engine
	monitor world.Monitor
	field   *Field

	soup       bool     // whether the pattern has looked like one
	lookedAt   *big.Int // the generation of the last look
	mostLeaves int      // that are worth moving
}

// NewStepper returns a stepper that takes a pattern of any size, until it has watched Hashlife.
func NewStepper(engine *step.Engine, monitor world.Monitor) *Stepper {
	return &Stepper{engine: engine, monitor: monitor, mostLeaves: math.MaxInt}
}

// Suits reports whether w's rule is a table, and coordinates that fit a word.
func (s *Stepper) Suits(w world.World) bool {
	return w.Rule.States() == 2 && !w.Rule.IsLongRange() && w.Cells.Level() <= 60
}

// Promising reports whether Hashlife is mostly stepping cells, and has been for long enough.
func (s *Stepper) Promising(survey *step.Survey, w world.World, left *big.Int) bool {
	if survey.Share(store.LeafLevel+1) < chaoticShare {
		return false
	}
	if !s.soup && s.lookedAt != w.Generation {
		s.soup, s.lookedAt = looksLikeSoup(w.Cells), w.Generation
	}
	enough := machineSquares
	if s.soup {
		enough = soupSquares + int(num.AtMost(left, machineSquares*generationsPerSquare)/generationsPerSquare)
	}
	s.mostLeaves = survey.Squares / squaresPerMove
	return survey.Squares >= enough
}

// Step runs the tiles for as long as the monitor lets it.
func (s *Stepper) Step(ctx context.Context, w world.World, _, left *big.Int) (_ world.Outcome, err error) {
	if s.field == nil {
		if s.mostLeaves < math.MaxInt && w.Cells.HasMoreLeaves(s.mostLeaves) {
			return world.Outcome{}, world.ErrGivesUp
		}
		if s.field, err = Load(ctx, w, s.engine.Program(w.Law()), s.engine.Threads()); err != nil {
			return world.Outcome{}, err
		}
	}
	_, runErr := s.field.Run(ctx, num.AtMost(left, 1<<60), s.monitor)
	next, err := s.field.World(ctx)
	if err != nil || runErr != nil {
		s.Close()
		if err == nil && num.Equal(next.Generation, w.Generation) {
			err = runErr
		}
		return world.Outcome{World: next}, err // if memory ran out, so will it in the next load
	}
	if s.field.Awake() == 0 { // every later step is the same
		rest := num.Sub(left, num.Sub(next.Generation, w.Generation))
		next = next.Later(next.Cells, num.Sub(rest, num.Mod(rest, big.NewInt(Stride))))
		s.Close()
	}
	return world.Outcome{World: next}, nil
}

// Repeats reports whether most of the work has lately been on oscillators.
func (s *Stepper) Repeats() bool { return s.field != nil && s.field.repeats }

// Style is Steady.
func (s *Stepper) Style() world.StepStyle { return world.Steady }

// Close frees the tiles.
func (s *Stepper) Close() {
	if s.field != nil {
		s.field.Close()
		s.field = nil
	}
}

// looksLikeSoup reports whether a sample of t is large, and far busier than ash or machinery.
// It counts the cells that differ from those two rows on, so that stripes and other agars count for little.
func looksLikeSoup(t tree.Tree) bool {
	const fewestLeaves, mostLeaves, unevenPerLeaf = 64, 512, 116
	leaves, uneven := 0, 0
	t.Leaves(func(_ geom.Cell, _ int, leaf *store.Leaf) bool {
		for y, row := range leaf[2:] {
			uneven += bits.OnesCount32(row ^ leaf[y])
		}
		leaves++
		return leaves < mostLeaves && (leaves < fewestLeaves || 4*uneven > leaves*unevenPerLeaf)
	})
	return leaves >= fewestLeaves && uneven >= leaves*unevenPerLeaf
}
