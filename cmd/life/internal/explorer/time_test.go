package explorer

import (
	"math/big"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/life/life/cmd/life/internal/workbench"
)

func TestPauseStepAndRestart(t *testing.T) {
	t.Parallel()
	u := explore(t, setup{source: "glider"})
	u.matches(`RUNNING(?s:.*)generation [1-9]\d`)
	u.press("Space").sees("PAUSED", " 0 fps")
	u.press("R").sees("PAUSED", "generation 0 ")
	u.press("n n n n").sees("generation 4 ")
	u.hasCells("2,1 3,2 1,3 2,3 3,3")
	u.press("N N N").sees("generation 1 ")
	u.press("N").sees("generation 0 ")
	u.hasCells("1,0 2,1 0,2 1,2 2,2")
	u.press("N").sees("begins at generation 0")
	u.press("Space").sees("RUNNING")
}

func TestStepSizesAndTravel(t *testing.T) {
	t.Parallel()
	u := pausedOn(t, "gosper")
	u.press("> > > < n").sees("step 4 ", "generation 4 ")
	u.answer("g", "1,000").sees("generation 1,000 ", "population 213 ")
	u.answer("g", "30").sees("generation 30 ", "population 41 ")
	u.press("N").sees("generation 26 ") // never seen before
	u.answer("i", "3e100").press("n").sees("step 3e100 ", "generation ~3.000e100 ", "population ~5.000e99 ")
	u.press("N").sees("generation 26 ")
	u.press("N").sees("generation 0 ", "population 36 ")
	u.answer("g", "1.5").sees("Error:", "1.5")
	u.answer("i", "0").sees("at least 1")
}

// Time is virtual in these tests, so they count steps and frames exactly.
func TestDelaySpacesGenerations(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		u := explore(t, setup{source: "glider", Options: workbench.Options{Delay: 100 * time.Millisecond}})
		time.Sleep(1050 * time.Millisecond)
		u.press("Space").sees("PAUSED", "generation 10 ", "delay 100ms")
		u.press("[ [ ] Space")
		time.Sleep(900 * time.Millisecond)
		u.press("Space").sees("PAUSED", "generation 15 ", "delay 200ms")
	})
}

func TestPausedDrawsNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		u := explore(t, setup{Options: workbench.Options{Delay: workbench.DefaultDelay}})
		u.press("6").sees("generation 2 ")
		u.press("Space")
		time.Sleep(time.Second)
		before := u.terminal.snapshot().count
		time.Sleep(time.Hour)
		if frames := u.terminal.snapshot().count - before; frames != 0 {
			t.Errorf("drew %d frames in an hour of pause", frames)
		}
	})
}

func TestFates(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		source, rule string
		step         int64
		want         []string
	}{
		{"diehard", "", 1, []string{"PAUSED", "Died out at generation 130.", "generation 130  population 0 "}},
		{"diehard", "", 1e18, []string{"PAUSED", "Died out at generation 130.", "generation 130  population 0 "}},
		{"block", "", 1, []string{"PAUSED", "Stopped changing at generation 0."}},
		{"x=4,y=1\n4o!", "", 1, []string{"PAUSED", "Stopped changing at generation 2.", "generation 2  population 6 "}},
		{"x=4,y=1\n4o!", "", 1000, []string{"PAUSED", "Stopped changing at generation 2."}},
		{"blinker", "", 1, []string{"RUNNING", "period 2 "}},
		{"blinker", "", 1 << 40, []string{"RUNNING", "period 2 "}},
		{"plus", "", 1, []string{"RUNNING", "period 2 "}},
		{"pulsar", "", 1000, []string{"RUNNING", "period 3 "}},
		{"pentadecathlon", "", 1e18, []string{"RUNNING", "period 15 "}},
		{"glider", "B3/S23:T8,8", 7, []string{"RUNNING", "period 32 "}},
		{"x=1,y=1\no!", "B012345678/S", 1, []string{"RUNNING", "period 2 "}},
	} {
		t.Run(test.source, func(t *testing.T) {
			explore(t, setup{source: test.source, rule: test.rule, Options: workbench.Options{Step: big.NewInt(test.step)}}).sees(test.want...)
		})
	}
}

func TestShipsAndGunsHaveNoFate(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"glider", "gosper"} {
		u := explore(t, setup{source: name, Options: workbench.Options{PauseEvery: big.NewInt(100)}})
		if s := u.sees("Paused at generation 100."); strings.Contains(u.press("h").misses("Paused at").String(), "period") {
			t.Errorf("%s was said to oscillate:\n%v", name, s)
		}
	}
}

func TestFateIsFoundAgainAfterGoingBack(t *testing.T) {
	t.Parallel()
	u := pausedOn(t, "diehard")
	u.answer("g", "1e6").sees("generation 1,000,000 ", "Died out at generation 130.")
	u.answer("g", "129").sees("generation 129 ", "population 2 ")
	u.misses("Died out")
	u.press("Space").sees("PAUSED", "Died out at generation 130.")
	u.press("Space").sees("Nothing is alive")
}

func TestPauseEvery(t *testing.T) {
	t.Parallel()
	u := explore(t, setup{source: "glider", Options: workbench.Options{PauseEvery: big.NewInt(10), Step: big.NewInt(4)}})
	u.sees("PAUSED", "Paused at generation 10. Space continues, R restarts.")
	u.press("Space").sees("Paused at generation 20.")
	u.press("R").sees("Paused at generation 10.")
}

// Under Seeds this grows without any order, so that the step could never finish.
const endless = "x=4,y=3,rule=B2/S\n2obo$o2bo$b2o!"

func TestKeysAnswerDuringALongStep(t *testing.T) {
	t.Parallel()
	u := pausedOn(t, endless)
	u.answer("i", "1e9").press("Space").sees("WORKING", "generation 0 ")
	u.press("-").sees("WORKING", "scale 2:1")
	u.press("?").sees(" Keys ")
	u.press("Esc Space").sees("PAUSED", "generation 0 ")
	u.answer("g", "1e9").sees("Going to generation 1,000,000,000")
	u.press("Esc").sees("PAUSED")
	u.press("R Space").sees("WORKING")
	u.press("e Enter").sees("EDITOR", "generation 0 ", "*")
	u.press("u Space").sees("WORKING")
	u.press("q")
	must(t, u.exit())
}

func TestRunningOutOfMemoryLosesNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("fills the memory several times")
	}
	t.Parallel()
	u := explore(t, setup{source: "glider", memory: 2 << 20, Options: workbench.Options{Paused: true}})
	u.answer("S", "20000x20000").sees("Error:", "memory", "Glider", "population 5 ")
	u.answer("t", "B2/S").answer("S", "1500x1500").sees("Random soup")
	u.answer("i", "1e6").press("Space").sees("PAUSED", "Error:", "memory", "generation 0 ")
	u.press("3 r n").sees("generation 1 ", "population 5 ")
}
