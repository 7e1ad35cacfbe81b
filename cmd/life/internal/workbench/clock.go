package workbench

import (
	"cmp"
	"context"
	"math/big"
	"slices"
	"time"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats/picture"
	"github.com/life/life/hashlife"
)

// DefaultDelay is the time between steps until the user changes it.
const DefaultDelay = 50 * ms

const ms = time.Millisecond

// Motion says whether time passes.
type Motion uint8

const (
	Halted  Motion = iota // stopped by the bench: a new pattern or a restart runs again
	Running               // one step follows another
	Paused                // stopped by the user: only the user resumes
)

// A Clock is the passing of time.
type Clock struct {
	Motion Motion
	Goal   *big.Int // a generation to travel to while not running, or nil
	Delay  time.Duration
	Step   *big.Int // in generations

	bench      *Bench
	pauseEvery *big.Int
	timeline   timeline
	graph      graph
	job        *Job      // the step being computed, or nil
	lastStep   time.Time // when the last one began
}

// Tick starts the next step if one is wanted. The loop calls it before it sleeps,
// with hold if a run is to wait, as behind a dialogue.
func (c *Clock) Tick(hold bool) {
	switch w := c.bench.World; {
	case c.job != nil || c.bench.Task != nil:
	case c.Goal != nil:
		from := c.timeline.latest(c.Goal, w.first, func(Moment) bool { return true })
		if now := w.Now.Generation(); now.Cmp(c.Goal) <= 0 && now.Cmp(from.Generation()) > 0 {
			from = w.Now
		}
		c.start(from, c.waypoint(from.Generation()), 0)
	case c.Motion == Running && !hold:
		stride := c.Step
		if left := c.untilPause(); left != nil && left.Cmp(stride) < 0 {
			stride = left
		}
		to := new(big.Int).Add(w.Now.Generation(), stride)
		c.start(w.Now, to, max(0, time.Until(c.lastStep.Add(c.Delay))))
	}
}

// waypoint returns where to go next on the way to the goal. Ages and trails
// need the last steps before it, so those are then taken one by one.
func (c *Clock) waypoint(from *big.Int) *big.Int {
	gap := new(big.Int).Sub(c.Goal, from)
	if !c.bench.Aids.needPast() || gap.Sign() <= 0 {
		return c.Goal
	}
	steps := gap.Quo(gap.Sub(gap, one()), c.Step)
	if most := big.NewInt(picture.MaxAge); steps.Cmp(most) > 0 {
		steps = most
	}
	return steps.Sub(c.Goal, steps.Mul(steps, c.Step))
}

// untilPause returns the generations until the next regular pause, or nil if there are none.
func (c *Clock) untilPause() *big.Int {
	every := c.pauseInterval()
	if every == nil {
		return nil
	}
	n := new(big.Int).Sub(c.bench.World.Now.Generation(), c.bench.World.drawn.Generation())
	return n.Sub(every, n.Mod(n, every))
}

func (c *Clock) start(from Moment, to *big.Int, wait time.Duration) {
	b, w, kept, travelling := c.bench, c.bench.World, c.timeline, c.Goal != nil
	c.job = b.Start(wait, func(ctx context.Context) func() {
		began := time.Now()
		var progress func(*hashlife.Pattern)
		if travelling {
			progress = c.showProgress(ctx)
		}
		reached, outcome, err := kept.step(ctx, w, from, to, progress)
		return func() {
			c.job, c.lastStep = nil, began
			if err == nil {
				c.arrive(reached, outcome)
			} else if !b.madeRoomAfter(err) {
				c.halt()
				b.fail(noAdvice, err.Error())
			}
		}
	})
}

// showProgress returns a function that now and then shows how far the step has come.
func (c *Clock) showProgress(ctx context.Context) func(*hashlife.Pattern) {
	shown := time.Now()
	return func(p *hashlife.Pattern) {
		if time.Since(shown) > slowAfter {
			m := Measure(p)
			c.bench.post(func() {
				if ctx.Err() == nil {
					c.show(m)
				}
			})
			shown = time.Now()
		}
	}
}

// show makes a moment the present.
func (c *Clock) show(m Moment) {
	w := &c.bench.World
	w.Now = m
	c.timeline.keep(m)
	c.graph = c.graph.with(m, c.Step)
	if w.Outcome.decided() && m.Generation().Cmp(w.Outcome.since) < 0 {
		w.Outcome = Outcome{}
	}
}

// arrive ends a step at m, where the outcome f may have come to light.
func (c *Clock) arrive(m Moment, f Outcome) {
	if f.final() && c.Motion == Running {
		m.Pattern = m.WithGeneration(f.since)
	}
	c.show(m)
	if c.Goal != nil && c.Goal.Cmp(m.Generation()) == 0 {
		c.Goal = nil
	}
	w := &c.bench.World
	if f.decided() {
		w.Outcome = f
	}
	// An outcome that came to light while stepping stops the next run.
	switch o := &w.Outcome; {
	case c.Motion != Running:
	case o.decided() && !o.heeded && (o.final() || w.classroom):
		o.heeded = true
		c.halt()
		if !o.final() {
			c.bench.say(stable, "Stable from generation "+units.Number(o.since)+": it repeats every "+units.Number(o.period)+" generations.")
		}
	case c.pauseInterval() != nil && c.untilPause().Cmp(c.pauseInterval()) == 0:
		c.halt()
		c.bench.say(regularPause, "Paused at generation "+units.Number(m.Generation())+".")
	}
}

func (c *Clock) stopStep() {
	c.job.Stop()
	c.job = nil
}

// halt stops time, and leaves a pause by the user as it is.
func (c *Clock) halt() {
	c.stopStep()
	c.Goal = nil
	if c.Motion == Running {
		c.Motion = Halted
	}
}

// release runs a world that has just begun, unless the user is editing or has paused.
func (c *Clock) release() {
	if c.Motion == Halted && !c.bench.Editor.Open {
		c.Motion = Running
	}
	c.lastStep = time.Now()
}

// Busy reports whether a step is taking long enough to notice.
func (c *Clock) Busy() bool { return c.job.Slow() }

// TogglePause stops a run or a long step, or else leaves the editor and runs.
// A stamp that hovers over an empty world is placed first.
func (c *Clock) TogglePause() {
	switch b := c.bench; {
	case c.Motion == Running || c.Busy():
		c.halt()
		c.Motion = Paused
	case b.World.Now.Empty() && b.Editor.Stamp != nil:
		b.Editor.edit(false, b.Editor.stamping(), b.Editor.Leave, c.TogglePause)
	case b.World.Now.extinct():
		b.say(nothingAlive, "Nothing is alive.")
	default:
		b.Editor.Leave()
		c.halt()
		c.Motion, c.lastStep = Running, time.Time{}
	}
}

// StopLongStep pauses, if a step is taking long enough to notice.
func (c *Clock) StopLongStep() {
	if c.Busy() {
		c.TogglePause()
	}
}

// heading returns the generation that time is at, or on its way to.
func (c *Clock) heading() *big.Int { return cmp.Or(c.Goal, c.bench.World.Now.Generation()) }

// StepForward lets a step under way finish, so that holding its key makes headway.
func (c *Clock) StepForward() {
	goal := new(big.Int).Add(c.heading(), c.Step)
	if c.Motion == Running {
		c.halt()
	}
	c.Goal = goal
}

// StepBack goes back a step, or to the beginning if that is nearer.
func (c *Clock) StepBack() {
	first, goal := c.bench.World.first.Generation(), new(big.Int).Sub(c.heading(), c.Step)
	if goal.Cmp(first) < 0 && c.heading().Cmp(first) > 0 {
		goal = first
	}
	c.halt()
	c.TravelTo(goal)
}

// TravelTo stops time at a generation, earlier or later.
func (c *Clock) TravelTo(generation *big.Int) {
	if first := c.bench.World.first.Generation(); generation.Cmp(first) < 0 {
		c.bench.fail(noAdvice, "this world begins at generation "+units.Number(first))
		return
	}
	c.halt()
	c.Goal = generation
}

// Delays are those that Slower and Faster step through.
var Delays = []time.Duration{0, 10 * ms, 20 * ms, 50 * ms, 100 * ms, 200 * ms, 500 * ms, 1000 * ms, 2000 * ms}

// Slower lengthens the delay.
func (c *Clock) Slower() {
	if i, _ := slices.BinarySearch(Delays, c.Delay+1); i < len(Delays) {
		c.SetDelay(Delays[i])
	}
}

// Faster shortens the delay.
func (c *Clock) Faster() {
	if i, _ := slices.BinarySearch(Delays, c.Delay); i > 0 {
		c.SetDelay(Delays[i-1])
		return
	}
	c.bench.say(noDelayLeft, "There is no delay left.")
}

// SetDelay sets the time between steps.
func (c *Clock) SetDelay(d time.Duration) {
	c.Delay = d
	if c.Motion == Running && !c.Busy() {
		c.stopStep()
	}
}

// HalveStep halves the step size, down to 1.
func (c *Clock) HalveStep() { c.SetStep(new(big.Int).Rsh(c.Step, 1)) }

// DoubleStep doubles the step size.
func (c *Clock) DoubleStep() { c.SetStep(new(big.Int).Lsh(c.Step, 1)) }

// SetStep sets a step size above 0, and drops a running step that was planned with another.
func (c *Clock) SetStep(n *big.Int) {
	if n.Sign() > 0 {
		c.Step = n
		if c.Motion == Running {
			c.stopStep()
		}
	}
}
