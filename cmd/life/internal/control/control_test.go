package control

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/cmd/life/internal/workbench"
	"github.com/life/life/hashlife"
)

// A testScreen is a front end that draws nothing. Its loop runs in a synctest bubble.
type testScreen struct {
	*Controller
	t       *testing.T
	told    string
	rescued int
	result  chan error
}

func (s *testScreen) Tell(n workbench.Notice) { s.told = n.Text }
func (s *testScreen) Room() units.Size        { return units.Size{Width: 41, Height: 41} }
func (s *testScreen) Share(string)            {}
func (s *testScreen) Stage() Stage            { return Stage{Width: 164, Height: 164} }
func (s *testScreen) HoldsTime() bool         { return false }
func (s *testScreen) Draw()                   {}

func withScreen(t *testing.T, test func(*testScreen)) {
	synctest.Test(t, func(t *testing.T) {
		u, err := hashlife.New(hashlife.Options{Threads: 1})
		if err != nil {
			t.Fatal(err)
		}
		s := &testScreen{t: t, result: make(chan error, 1)}
		o := workbench.Options{Universe: u, Paused: true, StateFolder: t.TempDir(), Rescued: func(paths []string, _ error) { s.rescued = len(paths) }}
		s.Controller = New(t.Context(), s, Traits{Zooms: Zooms{Clickable: 1, Editable: 1, Close: 2, Fitting: 3}, FrameRate: 60}, Options{Options: o})
		var running sync.WaitGroup
		t.Cleanup(running.Wait) // it may rescue a drawing, before the folder goes
		running.Go(func() {
			err := s.Run(t.Context())
			s.End()
			s.result <- err
		})
		test(s)
	})
}

// input queues calls all at once, and waits until they have had their effect and a frame is drawn.
func (s *testScreen) input(calls ...func()) *testScreen {
	s.Call(func() {
		for _, call := range calls {
			s.Queue(call)
		}
		s.Stale = true
	})
	time.Sleep(time.Second)
	synctest.Wait()
	return s
}

// do takes verbs separated by spaces, each with any text after a colon.
func (s *testScreen) do(verbs string) *testScreen {
	var calls []func()
	for word := range strings.FieldsSeq(verbs) {
		verb, text, _ := strings.Cut(word, ":")
		calls = append(calls, func() { s.Fail(s.Do(Verb(verb), text)) })
	}
	return s.input(calls...)
}

// pixel returns the one that is so many cells from the middle of the stage, at the editor's zoom.
func pixel(cells float64) float64 { return 82 + 4*cells }

func (s *testScreen) press(x, y float64) func() {
	return func() { s.Press(pixel(x), pixel(y), true, workbench.Pen) }
}

func (s *testScreen) point(x, y float64) func() { return func() { s.Point(pixel(x), pixel(y)) } }

func (s *testScreen) has(want string) *testScreen {
	s.t.Helper()
	var cells []string
	for run := range s.Bench.World.Now.Runs() {
		for x := range run.Length {
			cells = append(cells, fmt.Sprintf("%d,%d", run.X+x, run.Y))
		}
	}
	if got := strings.Join(cells, " "); got != want {
		s.t.Fatalf("the cells are %q, want %q; the last notice was %q", got, want, s.told)
	}
	return s
}

func TestAStrokeIsOneUnbrokenEdit(t *testing.T) {
	withScreen(t, func(s *testScreen) {
		s.do("blank").input(s.press(0, 0), s.point(2, 0), s.point(2, 2), s.Release, s.point(9, 9)).has("0,0 1,0 2,0 2,1 2,2")
		s.do("undo").has("")
	})
}

func TestAStrokeDoesNotSpanAMoveOfTheCamera(t *testing.T) {
	withScreen(t, func(s *testScreen) {
		pan := func() { s.Steer(s.Pose.Panned(4*5, 0)) }
		s.do("blank").input(s.press(0, 0), pan, s.point(0, 0), s.point(2, 0)).has("0,0 5,0 6,0 7,0")
	})
}

func TestAClickFromFarAwayOnlyZoomsIn(t *testing.T) {
	withScreen(t, func(s *testScreen) {
		s.do("blank").input(func() { s.Steer(s.Pose.At(math.MinInt8)) }, s.press(0, 0), s.point(1, 0)).has("")
		s.input(s.press(0, 0)).has("0,0")
	})
}

func TestFollowingLastsUntilTheUserSteers(t *testing.T) {
	withScreen(t, func(s *testScreen) {
		var lost []bool
		for _, verbs := range []string{"load:glider go-to:400", "follow", "go-to:800", "home"} {
			lost = append(lost, s.do(verbs).OutOfSight())
		}
		if want := []bool{true, false, false, true}; !slices.Equal(lost, want) {
			t.Errorf("the glider was out of sight: %v, want %v", lost, want)
		}
	})
}

func TestEscapeBacksOutOneThingAtATime(t *testing.T) {
	withScreen(t, func(s *testScreen) {
		s.do("load:block select-all identify")
		for _, want := range []string{"true true true", "false true true", "false false true", "false false false"} {
			if got := fmt.Sprint(s.Bench.Report != nil, s.editor.Anchor != nil, s.editor.Open); got != want {
				t.Fatalf("report, selection and editor are %s, want %s", got, want)
			}
			s.do("escape")
		}
	})
}

func TestOnlyQuittingGivesADrawingUp(t *testing.T) {
	withScreen(t, func(s *testScreen) {
		s.do("blank apply quit")
		if err := <-s.result; err != nil || s.rescued != 0 {
			t.Errorf("quitting gave %v, and rescued %d drawings", err, s.rescued)
		}
	})
	withScreen(t, func(s *testScreen) {
		s.do("blank").Call(func() { // the edit is still under way when the loop stops
			s.Queue(s.press(0, 0))
			s.Stop(context.Canceled)
		})
		if err := <-s.result; !errors.Is(err, context.Canceled) || s.rescued != 1 {
			t.Errorf("stopping gave %v, and rescued %d drawings", err, s.rescued)
		}
	})
}

func TestDeleteTakesOnlyASelection(t *testing.T) {
	withScreen(t, func(s *testScreen) {
		s.do("blank").input(s.press(0, 0), s.point(3, 0)).do("select").input(s.press(1, 0), s.point(2, 0), s.Release)
		s.input(func() { s.Press(pixel(0), pixel(0), false, workbench.Pen) }).has("0,0 1,0 2,0 3,0") // a right click
		s.do("delete").has("0,0 3,0").do("delete").has("")
	})
}

func TestAClickThatChangesNothingIsNoEdit(t *testing.T) {
	withScreen(t, func(s *testScreen) {
		erase := func() { s.Press(pixel(9), pixel(9), false, workbench.Pen) }
		s.do("blank").input(s.press(0, 0), s.press(5, 0)).do("undo").input(erase, s.point(8, 8), s.press(0, 0))
		s.do("redo").has("0,0 5,0")
		// A stroke that begins so is still one of its own.
		s.input(s.press(5, 0), s.point(6, 0), s.point(7, 0)).has("0,0 5,0 6,0 7,0").do("undo").has("0,0 5,0")
	})
}

func TestAnEmptyViewInsideThePatternIsOutOfSight(t *testing.T) {
	withScreen(t, func(s *testScreen) {
		var lost []bool
		s.do("load:gosper go-to:4000")
		for _, middle := range []hashlife.Point{hashlife.Pt(500, 500), hashlife.Pt(800, 200)} {
			s.input(func() { s.Steer(CentredOn(middle.Box(oneCell), 2)); s.OutOfSight() })
			s.input(func() { lost = append(lost, s.OutOfSight()) })
		}
		if !slices.Equal(lost, []bool{false, true}) {
			t.Errorf("on the stream and beside it, the cells are out of sight: %v", lost)
		}
	})
}

func TestReportsCountFromTheWorldsBeginning(t *testing.T) {
	withScreen(t, func(s *testScreen) {
		for _, verb := range []string{"identify", "census"} {
			if got := s.do("load:r-pentomino go-to:1000").do(verb).Bench.Report.Summary; !strings.Contains(got, "generation 1,103") {
				t.Errorf("%s says %q", verb, got)
			}
		}
		facts := s.do("load:gosper go-to:3e30+1").do("figures").Bench.Report.Facts
		if got := fmt.Sprint(facts); got != "[{generation 3000000000000000000000000000001} {population 500000000000000000000000000039}]" {
			t.Errorf("the exact figures are %s", got)
		}
	})
}

func TestParseColour(t *testing.T) {
	for _, text := range []string{"255, 10, 0", "255,010,0", "255 10  0"} {
		if c, err := parseColour(text); err != nil || fmt.Sprint(c) != "{255 10 0 255}" {
			t.Errorf("%q is %v, %v", text, c, err)
		}
	}
	for _, text := range []string{"", "1, 2", "1, 2, 3, 4", "256, 0, 0", "-1, 0, 0", "+1, 0, 0", "1, 2, 3x", "0x1, 2, 3", "1_0, 2, 3"} {
		if c, err := parseColour(text); err == nil {
			t.Errorf("%q is %v", text, c)
		}
	}
}
