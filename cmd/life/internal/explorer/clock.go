package explorer

import (
	"context"
	"math/big"
	"time"

	"github.com/life/life/hashlife"
)

type motion uint8

const (
	halted  motion = iota // stopped by the explorer: a new pattern or a restart runs again
	running               // one step follows another
	paused                // stopped by the user: only the user resumes
)

// clock is the passing of time.
type clock struct {
	motion     motion
	goal       *big.Int // a generation to travel to while not running, or nil
	pauseEvery *big.Int
	timeline   timeline
	step       *job      // the step being computed, or nil
	lastStep   time.Time // when the last one began
}

// A leg is one step: from a moment to a later generation.
type leg struct {
	world    world
	timeline timeline
	from     moment
	to       *big.Int
}

// keepTime starts the next step if one is wanted. A run waits while an overlay is open.
func (a *app) keepTime() {
	c := &a.clock
	if c.step != nil || a.task != nil {
		return
	}
	switch {
	case c.goal != nil:
		from := c.timeline.latest(c.goal, a.world.first, func(moment) bool { return true })
		if now := a.world.now.Generation(); now.Cmp(c.goal) <= 0 && now.Cmp(from.Generation()) > 0 {
			from = a.world.now
		}
		a.startStep(leg{a.world, c.timeline, from, c.goal}, 0)
	case c.motion == running && a.overlay == nil:
		to := sum(a.world.now.Generation(), a.stride())
		a.startStep(leg{a.world, c.timeline, a.world.now, to}, max(0, time.Until(c.lastStep.Add(a.settings.delay))))
	}
}

// stride is the step size, cut short if it would pass a pause that was asked for.
func (a *app) stride() *big.Int {
	if left := a.untilPause(); left != nil && left.Cmp(a.settings.step) < 0 {
		return left
	}
	return a.settings.step
}

// untilPause returns the generations until the next regular pause, or nil if there are none.
func (a *app) untilPause() *big.Int {
	every := a.clock.pauseEvery
	if every == nil {
		return nil
	}
	elapsed := difference(a.world.now.Generation(), a.world.drawn.Generation())
	return difference(every, elapsed.Mod(elapsed, every))
}

func (a *app) startStep(l leg, wait time.Duration) {
	j, travelling := a.newJob(wait), a.clock.goal != nil
	a.clock.step = j
	var progress func(moment)
	if travelling {
		progress = func(m moment) {
			a.post(func() {
				if !j.ended() {
					a.show(m)
				}
			})
		}
	}
	a.spawn(func() func() {
		j.sleep(wait)
		began := time.Now()
		reached, f, err := l.run(j.ctx, progress)
		return func() {
			if j.ended() {
				return
			}
			a.stopStep()
			a.clock.lastStep = began
			if err == nil {
				a.arrive(reached, f)
			} else if !a.madeRoomAfter(err) {
				a.halt()
				a.fail(err)
			}
		}
	})
}

// run computes the leg, and the world's fate if that has just become clear.
func (l leg) run(ctx context.Context, progress func(moment)) (moment, fate, error) {
	before := l.from.Universe().Stats()
	p, err := l.advance(ctx, progress)
	if err != nil {
		return moment{}, fate{}, err
	}
	l.timeline.yieldMemory(before, p.Universe().Stats())
	reached := measure(p)
	if l.world.fate.kind != undecided {
		return reached, fate{}, nil
	}
	f, err := judge(ctx, l.timeline, l.world.first, reached)
	return reached, f, err
}

func (l leg) advance(ctx context.Context, progress func(moment)) (*hashlife.Pattern, error) {
	n := difference(l.to, l.from.Generation())
	if progress == nil {
		return l.from.Advance(ctx, n)
	}
	shown := time.Now()
	return l.from.AdvanceInSlices(ctx, n, func(p *hashlife.Pattern) {
		if time.Since(shown) > patience {
			progress(measure(p))
			shown = time.Now()
		}
	})
}

// show makes a moment the present.
func (a *app) show(m moment) {
	a.world.now = m
	a.clock.timeline.keep(m)
	if f := a.world.fate; f.kind != undecided && m.Generation().Cmp(f.since) < 0 {
		a.world.fate = fate{}
	}
}

// arrive ends a step at m, where the fate f may have come to light.
func (a *app) arrive(m moment, f fate) {
	c := &a.clock
	if f.final() && c.motion == running {
		m.Pattern = m.WithGeneration(f.since)
	}
	a.show(m)
	if c.goal != nil && c.goal.Cmp(m.Generation()) == 0 {
		c.goal = nil
	}
	if f.kind != undecided {
		a.world.fate = f
	}
	switch {
	case c.motion != running:
	case f.final():
		a.halt()
	case c.pauseEvery != nil && a.untilPause().Cmp(c.pauseEvery) == 0:
		a.halt()
		a.say("Paused at generation " + number(m.Generation()) + ". Space continues, R restarts.")
	}
}

// stopStep abandons the step in hand. The engine may take a while to notice; nothing waits for it.
func (a *app) stopStep() {
	if a.clock.step != nil {
		a.clock.step.end()
		a.clock.step = nil
	}
}

// halt stops time, and leaves a pause by the user as it is.
func (a *app) halt() {
	a.stopStep()
	a.clock.goal = nil
	if a.clock.motion == running {
		a.clock.motion = halted
	}
}

// release runs a world that has just begun, unless the user is editing or has paused.
func (a *app) release() {
	if a.clock.motion == halted && !a.editor.open {
		a.clock.motion = running
	}
	a.clock.lastStep = time.Now()
}
