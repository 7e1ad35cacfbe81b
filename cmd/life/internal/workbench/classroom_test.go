package workbench

import (
	"math/big"
	"testing"

	"github.com/life/life/cmd/life/internal/units"
)

func inClassroom(t *testing.T) *testBench {
	d := newTestBench(t, Options{Paused: true})
	return d.do(func() { d.Soups.EnterClassroom(Classrooms()[0]) })
}

func TestAClassroomSaysSinceWhenItIsStable(t *testing.T) {
	for _, step := range []int64{1, 4, 7} {
		d := inClassroom(t)
		d.Clock.SetStep(big.NewInt(step))
		d.do(d.Clear).draw(0, 0, 1, 0, 2, 0, 1, 1) // the T-tetromino is four blinkers from generation 9
		d.do(d.Clock.TogglePause).lastTold(Calm, stable, "Stable from generation 9: it repeats every 2 ")
	}
}

func TestAWorldSteppedIntoItsEndStopsWhenRun(t *testing.T) {
	d := inClassroom(t)
	d.do(d.Clear).draw(0, 0, 1, 0, 2, 0).do(d.Clock.StepForward, d.Clock.StepForward, d.Clock.StepForward)
	d.do(d.Clock.TogglePause).lastTold(Calm, stable, "from generation 0")
	d.do(d.Clock.TogglePause).lastTold(Calm, regularPause, "generation 100")

	d = newTestBench(t, Options{Paused: true, PauseEvery: big.NewInt(100)}).draw(0, 0, 1, 0, 0, 1)
	d.do(d.Clock.StepForward, d.Clock.StepForward, d.Clock.TogglePause).has("3: 0,0 1,0 0,1 1,1")
}

func TestASoupSizeKeepsTheClassroom(t *testing.T) {
	d := inClassroom(t).under("B36/S23:T30,20")
	d.Soups.Rate = 1
	d.do(func() { d.Soups.SetSize(units.Size{Width: 10, Height: 40}) }, d.Restart)
	if w := d.World; w.Rule().String() != "B36/S23:T30,20" || !w.classroom || w.Now.Population.Int64() != 10*20 {
		t.Errorf("%s has %v cells under %v", w.Title(), w.Now.Population, w.Rule())
	}
	d.do(d.Soups.Roll).lastTold(Calm, noAdvice, "left the classroom")
}
