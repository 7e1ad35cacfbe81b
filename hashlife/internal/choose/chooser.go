package choose

import (
	"context"
	"math/big"
	"sync/atomic"

	"github.com/life/life/hashlife/internal/direct"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/step"
	"github.com/life/life/hashlife/internal/streamlife"
	"github.com/life/life/hashlife/internal/sweep"
	"github.com/life/life/hashlife/internal/tile"
	"github.com/life/life/hashlife/internal/tree"
	"github.com/life/life/hashlife/internal/world"
)

// A Chooser makes the steppers for the runs of one engine. It is safe for concurrent use.
type Chooser struct {
	Used Kinds

	hashlife *step.Engine
	streams  *streamlife.Engine
	direct   *direct.Stepper
	forced   Kind
	last     atomic.Pointer[Stepper] // of a run that has ended
}

// New returns a Chooser that uses the forced kind wherever that suits, unless it is Auto.
func New(hashlife *step.Engine, forced Kind) *Chooser {
	return &Chooser{hashlife: hashlife, streams: streamlife.New(hashlife), direct: direct.New(hashlife), forced: forced}
}

// Shortcut returns w after n generations, if that is so small a job that there is nothing to choose. It counts as Hashlife's.
func (c *Chooser) Shortcut(ctx context.Context, w world.World, n *big.Int) (_ world.World, done bool, err error) {
	if c.forced != Auto {
		return w, false, nil
	}
	w, done, err = c.direct.Advance(ctx, w, n)
	if done {
		c.Used.Add(Hashlife)
	}
	return w, done, err
}

// Stepper returns one for n generations from w. If w is where the last run
// ended, that run goes on, so that many short runs are judged as one long one.
func (c *Chooser) Stepper(w world.World, n *big.Int) world.Stepper {
	if c.forced == Hashlife || c.forced == Grid || c.forced == Auto && n.BitLen() <= shortestSlice {
		c.Used.Add(Hashlife)
		return c.hashlife
	}
	if last := c.last.Swap(nil); last != nil && last.end.is(w) {
		return last
	}
	s := &Stepper{Chooser: c, cost: never}
	tiles := tile.NewStepper(c.hashlife, s.monitor)
	s.rivals = []*rival{
		{kind: Streams, candidate: c.streams.NewStepper()},
		{kind: Tiles, candidate: tiles, repeats: tiles.Repeats},
		{kind: Sweep, candidate: sweep.New(c.hashlife, s.monitor), hidesLeaps: true},
	}
	return s
}

// A stamp tells a world from others without keeping its cells. A mistake would only cost time.
type stamp struct {
	cells      tree.Stamp
	law        world.Law
	generation *big.Int
}

func stampOf(w world.World) stamp { return stamp{w.Cells.Stamp(), w.Law(), w.Generation} }

func (s stamp) is(w world.World) bool {
	return s.cells == w.Cells.Stamp() && s.law == w.Law() && num.Equal(s.generation, w.Generation)
}
