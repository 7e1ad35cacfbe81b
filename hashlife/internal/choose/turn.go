package choose

import (
	"math/big"

	"github.com/life/life/hashlife/internal/step"
	"github.com/life/life/hashlife/internal/world"
)

const (
	// A rival may lose this part of the run's time to Hashlife before it has to give way. A young
	// run counts as having taken up to youth more, if it is going to, so that a rival can warm up.
	trialShare         = 1.0 / 64
	youth      seconds = 0.5

	// Hashlife's tries take a part of a rival's time, which shrinks as that keeps winning.
	firstTryShare, leastTryShare = 1.0 / 32, 1.0 / 128
	// They take more when the pattern has changed, as when a soup has burnt down.
	changedTryShare = 0.25
	// A run is far from its end while the rest would take farAhead times the run so far. Only a leap can end it
	// soon, so the tries take most of the time. In chaos they take less, since it has to burn out before a leap.
	farAhead                      = 128
	farTryShare, farChaosTryShare = 3, 0.5

	// longestStep keeps a run reporting its progress.
	longestStep seconds = 1
)

// A candidate is a stepper that can take a run from Hashlife.
type candidate interface {
	world.Stepper
	// Suits reports whether it can step w at all.
	Suits(w world.World) bool
	// Promising reports whether Hashlife's work on w is of a kind that it may do faster.
	Promising(survey *step.Survey, w world.World, left *big.Int) bool
}

// A rival is a candidate and its record in one run.
type rival struct {
	candidate
	kind Kind
	// hidesLeaps is set if it suits patterns that Hashlife might leap over, given the time to learn them.
	hidesLeaps bool
	// repeats, if set, reports whether it has seen that the pattern is now one for Hashlife.
	repeats func() bool

	wins, losses int     // in a row
	gained       seconds // in all its turns
	cost         seconds // of a generation, at the end of its last turn
	lowestCost   seconds // of those, or at the start of its first
	// It gets no turn before earliest. Until retry, it gets one only if its cost beats Hashlife's.
	earliest, retry seconds
}

// leaps reports whether the rival goes in passes, as Hashlife does. No clock can judge those, so it must give up by itself.
func (r *rival) leaps() bool { return r.Style() == world.Leaping }

// A turn is a rival's.
type turn struct {
	*rival
	from           *big.Int // its first generation
	began, stepEnd seconds
	toBeat, try    seconds // what a generation cost Hashlife, and its whole last turn
	done, left     float64 // generations

	slack, judged seconds // what the rival may still lose to Hashlife, and when that was so
	// Its cost is measured each time that the turn has doubled in length.
	measured     seconds
	measuredDone float64

	over, far, repeating bool
}

func newTurn(r *rival, from *big.Int, now, toBeat, try seconds, left float64) *turn {
	return &turn{rival: r, from: from, began: now, toBeat: toBeat, try: try, slack: trialShare * (now + min(left*toBeat, youth))}
}

func (t *turn) startStep(now seconds, left float64) { t.left, t.stepEnd = left, now+longestStep }

// gain returns the time that the turn has saved.
func (t *turn) gain(now seconds) seconds { return t.done*t.toBeat - (now - t.began) }

// judge books more generations, and finds out whether the turn is over.
func (t *turn) judge(now seconds, generations float64) {
	t.done, t.left = t.done+generations, t.left-generations
	if t.judged > 0 { // moving the pattern over is free, since it is done only once
		// Slack is capped, so that a rival which falls behind keeps half of what it has gained.
		most := max(t.slack, trialShare*now, (t.gained+t.gain(now))/2)
		t.slack = min(t.slack+generations*t.toBeat-(now-t.judged), most)
	}
	t.judged = now
	spent := now - t.began
	if spent > 2*t.measured && t.done > t.measuredDone {
		t.cost = (spent - t.measured) / (t.done - t.measuredDone)
		t.measured, t.measuredDone = spent, t.done
		if t.wins == 0 && spent < t.try {
			t.lowestCost = t.cost
		}
	}
	rest := t.left * t.cost
	t.repeating = t.repeats != nil && t.repeats() && rest > now // with less to go, learning it might not pay
	t.far = t.repeating || rest > farAhead*max(now, youth/2)
	triesAgain := spent*t.tryShare() > t.try && rest > 2*t.try
	t.over = t.over || t.slack < 0 || triesAgain
}

func (t *turn) tryShare() float64 {
	switch {
	case t.repeating || t.far && t.hidesLeaps:
		return farTryShare
	case t.far:
		return farChaosTryShare
	case t.cost < t.lowestCost/3 && !t.hidesLeaps:
		return changedTryShare
	}
	return max(firstTryShare/float64(1+t.wins), leastTryShare)
}

// end sets when the rival may have its next turn.
func (t *turn) end(now seconds) {
	gain := t.gain(now)
	t.lowestCost, t.gained = min(t.lowestCost, t.cost), t.gained+gain
	if gain < 0 {
		t.lose(now, -gain)
		return
	}
	share := leastTryShare
	if t.far {
		share = t.tryShare()
	}
	t.wins, t.losses, t.earliest, t.retry = t.wins+1, 0, now+share*(now-t.began), 0
}

// giveUp is end for a rival that has found that it does not suit the pattern.
func (t *turn) giveUp(now, lastStep seconds) {
	t.cost, t.gained = never, 0
	t.lose(now, lastStep)
}

// lose makes the rival wait for many times what it has wasted, and the longer the more often it has lost.
func (t *turn) lose(now, wasted seconds) {
	t.wins, t.losses = 0, t.losses+1
	t.retry = now + wasted/firstTryShare/2
	if t.gained <= 0 {
		t.retry = max(t.retry, now+now*min(float64(t.losses*t.losses)/3, 3))
	}
}
