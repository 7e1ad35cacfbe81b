package workbench

import (
	"testing"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats/picture"
	"github.com/life/life/hashlife"
)

const bugs = "R5,C0,M1,S34..58,B34..45,NM"

func TestALessonReachesAsFarAsItsRule(t *testing.T) {
	for _, text := range []string{bugs, bugs + ":T40,30", bugs + ":T10,10", "R2,C4,S3-9,B5-7:P40,30", "R2,C2,S10-16,B11-14,NL:T40,30"} {
		d := newTestBench(t, Options{Paused: true}).under(text)
		now := d.do(d.Soups.Roll).World.Now.Pattern
		next := d.do(d.Clock.StepForward).World.Now
		board := d.World.first.Box
		w := hashlife.Window{Corner: board.Corner(), Width: 9, Height: 9}
		_, lesson := new(Capturer).Capture(Subject{Pattern: now, Taught: true}, w)
		for i := range w.Width * w.Height {
			cell := w.Corner.Add(hashlife.Pt(int64(i%w.Width), int64(i/w.Width)))
			change := map[[2]bool]picture.Change{{false, true}: picture.Born, {true, false}: picture.Dies}[[2]bool{now.At(cell) == 1, next.At(cell) == 1}]
			if got := lesson.Marks[i]; got != (picture.Mark{Change: change}) || lesson.Counted {
				t.Fatalf("%s: cell %v is marked %v, want change %d and no count", text, cell, got, change)
			}
		}
	}
}

func TestWhatALongRangeForbidsIsSaid(t *testing.T) {
	d := newTestBench(t, Options{Paused: true}).under("B3/S23:K40*,30")
	d.do(d.Rules.ToggleBoard).under(bugs).do(d.Rules.ToggleBoard).lastTold(Calm, boardSet, "no twist")
	d.do(func() { d.Rules.SetBoardSize(units.Size{Width: 4, Height: 20}) }).lastTold(Calm, boardSet, "10x20 cells. Under this rule")
	d.do(d.Rules.ToggleNeighbourhood).lastTold(Failure, noAdvice, "long range")
}
