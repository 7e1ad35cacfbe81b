package explorer

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/life/life/cmd/life/internal/units"
)

// DefaultDelay is the time between steps until the user changes it.
const DefaultDelay = 50 * time.Millisecond

// delays are the rungs that the slower and faster keys climb.
func delays() []time.Duration {
	const ms = time.Millisecond
	return []time.Duration{0, 10 * ms, 20 * ms, 50 * ms, 100 * ms, 200 * ms, 500 * ms, 1000 * ms, 2000 * ms}
}

func (a *app) togglePause() {
	if a.clock.motion == running || a.busy() {
		a.halt()
		a.clock.motion = paused
		return
	}
	if a.world.now.lifeless() && !a.world.rule().Alternates() {
		a.say("Nothing is alive. R restarts, s rolls a soup, 1-9 load a classic.")
		return
	}
	a.leaveEditor()
	a.halt()
	a.clock.motion, a.clock.lastStep = running, time.Time{}
}

// busy reports whether a step is taking long enough to notice.
func (a *app) busy() bool { return a.clock.step != nil && a.clock.step.slow }

func (a *app) stopLongStep() {
	if a.busy() {
		a.togglePause()
	}
}

// heading returns the generation that time is at, or on its way to.
func (a *app) heading() *big.Int {
	if a.clock.goal != nil {
		return a.clock.goal
	}
	return a.world.now.Generation()
}

// stepForward lets a step in hand finish, so that holding the key makes headway.
func (a *app) stepForward() {
	goal := sum(a.heading(), a.settings.step)
	if a.clock.motion == running {
		a.halt()
	}
	a.clock.goal = goal
}

func (a *app) stepBack() {
	first := a.world.first.Generation()
	if a.heading().Cmp(first) == 0 {
		a.halt()
		a.report(a.travelTo(difference(first, one())))
		return
	}
	goal := difference(a.heading(), a.settings.step)
	if goal.Cmp(first) < 0 {
		goal = first
	}
	a.report(a.travelTo(goal))
}

func (a *app) travelTo(generation *big.Int) error {
	if first := a.world.first.Generation(); generation.Cmp(first) < 0 {
		return fmt.Errorf("this world begins at generation %s", number(first))
	}
	a.halt()
	a.clock.goal = generation
	return nil
}

func (a *app) askGeneration() {
	a.ask(question{label: "Go to generation", hint: "such as 1000, 1e18 or 2^100"}, func(text string) error {
		generation, err := units.ParseCount(text)
		if err != nil {
			return err
		}
		return a.travelTo(generation)
	})
}

func (a *app) slower() {
	rungs := delays()
	if i, _ := slices.BinarySearch(rungs, a.settings.delay+1); i < len(rungs) {
		a.setDelay(rungs[i])
	}
}

func (a *app) faster() {
	rungs := delays()
	if i, _ := slices.BinarySearch(rungs, a.settings.delay); i > 0 {
		a.setDelay(rungs[i-1])
		return
	}
	a.say("There is no delay left. > takes larger steps.")
}

func (a *app) setDelay(d time.Duration) {
	a.settings.delay = d
	if !a.busy() {
		a.rethinkStep()
	}
}

// rethinkStep drops a running step that was planned with other settings.
func (a *app) rethinkStep() {
	if a.clock.motion == running {
		a.stopStep()
	}
}

func (a *app) setStep(n *big.Int) {
	a.settings.step = n
	a.rethinkStep()
}

func (a *app) doubleStep() { a.setStep(new(big.Int).Lsh(a.settings.step, 1)) }

func (a *app) halveStep() {
	if half := new(big.Int).Rsh(a.settings.step, 1); half.Sign() > 0 {
		a.setStep(half)
	}
}

func (a *app) askStep() {
	a.ask(question{label: "Generations per step", hint: "such as 30, 1e6 or 2^64"}, func(text string) error {
		n, err := units.ParseCount(text)
		if err != nil {
			return err
		}
		if n.Sign() == 0 {
			return errors.New("a step is at least 1 generation")
		}
		a.setStep(n)
		return nil
	})
}
