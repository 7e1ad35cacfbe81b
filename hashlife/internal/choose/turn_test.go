package choose

import "testing"

// play judges a turn that begins a second into a run, of a rival whose generations cost what
// costAt says, against 1 µs for Hashlife's. It returns when the turn is over, or the run.
func play(r *rival, left float64, costAt func(now seconds) seconds) (t *turn, now seconds) {
	const stride = 1000
	now = 1
	t = newTurn(r, nil, now, 1e-6, 0.1, left)
	for t.startStep(now, left); !t.over && t.left > 0; {
		now += stride * costAt(now)
		t.judge(now, stride)
	}
	t.end(now)
	return t, now
}

func steady(cost seconds) func(seconds) seconds { return func(seconds) seconds { return cost } }

func TestASlowerRivalLosesLittleAndWaitsEverLonger(t *testing.T) {
	r, lastRetry := new(rival), seconds(0)
	for range 3 {
		turn, now := play(r, 1e7, steady(2e-6))
		if lost := -turn.gain(now); lost <= 0 || lost > 0.03 || r.retry < now+10*lost || r.retry <= lastRetry {
			t.Errorf("it lost %.3f s by %.3f s, and may try again at %.3f s", lost, now, r.retry)
		}
		lastRetry = r.retry
	}
}

func TestAFasterRivalHasNearlyAllOfTheTime(t *testing.T) {
	r := new(rival)
	turn, now := play(r, 1e8, steady(2e-7))
	if !turn.over || now-turn.began < 30*turn.try || r.earliest > now+turn.try || r.retry != 0 {
		t.Errorf("its turn lasted until %.3f s, and it may have another from %.3f s", now, max(r.earliest, r.retry))
	}
}

func TestHashlifeGetsMostOfARunThatOnlyALeapCanEnd(t *testing.T) {
	r := &rival{hidesLeaps: true}
	turn, now := play(r, 1e18, steady(2e-7))
	if spent := now - turn.began; spent > turn.try || r.earliest-now < 2*spent {
		t.Errorf("the rival had %.3f s, and then Hashlife has %.3f s", spent, r.earliest-now)
	}
}

func TestARivalThatFallsBehindKeepsHalfOfItsGain(t *testing.T) {
	turn, now := play(new(rival), 1e8, func(now seconds) seconds {
		if now < 2 {
			return 5e-7
		}
		return 4e-6
	})
	if gain := turn.gain(now); gain < 0.45 || gain > 0.9 {
		t.Errorf("of a second gained, %.3f s are left", gain)
	}
}
