package workbench

import (
	"fmt"
	"image"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats/picture"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

func (d *testBench) under(text string) *testBench {
	return d.do(func() { must(d.t, d.Rules.Set(text)) })
}

func (d *testBench) at(generation int64) *testBench {
	return d.do(func() { d.Clock.TravelTo(big.NewInt(generation)) })
}

func TestLessonsCountWhatTheRuleCounts(t *testing.T) {
	const width, height = 12, 10
	around := func(keep func(dx, dy int) bool) (offsets []image.Point) {
		for i := range 9 {
			if dx, dy := i%3-1, i/3-1; i != 4 && keep(dx, dy) {
				offsets = append(offsets, image.Pt(dx, dy))
			}
		}
		return offsets
	}
	moore, board := around(func(int, int) bool { return true }), image.Rect(-width/2, -height/2, width/2, height/2)
	stay, torus := func(p image.Point) image.Point { return p }, func(p image.Point) image.Point { return p.Mod(board) }
	klein := func(p image.Point) image.Point {
		if p.Y < board.Min.Y || p.Y >= board.Max.Y {
			p.X = -1 - p.X
		}
		return p.Mod(board)
	}
	nonzero, first, odd := func(s hashlife.State) bool { return s != 0 }, func(s hashlife.State) bool { return s == 1 }, func(s hashlife.State) bool { return s%2 == 1 }
	random, capturer, u := rand.New(rand.NewPCG(5, 6)), new(Capturer), newTestBench(t, Options{}).Universe
	for text, c := range map[string]struct {
		offsets []image.Point
		wrap    func(image.Point) image.Point
		live    func(hashlife.State) bool
	}{
		"B3/S23":              {moore, stay, nonzero},
		"B2-a/S12:P12,10":     {moore, stay, nonzero},
		"B3/S23V:T12,10":      {around(func(dx, dy int) bool { return dx*dy == 0 }), torus, nonzero},
		"B2/S34H":             {around(func(dx, dy int) bool { return dx*dy >= 0 }), stay, nonzero},
		"Immigration:K12*,10": {moore, klein, nonzero},
		"StarWars":            {moore, stay, first},
		"WireWorld:T12,10":    {moore, torus, first},
		"LifeHistory":         {moore, stay, odd},
	} {
		r, err := rule.Parse(text)
		must(t, err)
		cells, builder := map[image.Point]hashlife.State{}, u.NewBuilder(r)
		for i := range width * height {
			at := board.Min.Add(image.Pt(i%width, i/width))
			cells[at] = hashlife.State(random.IntN(r.States()))
			must(t, builder.Add(hashlife.Run{X: int64(at.X), Y: int64(at.Y), Length: 1, State: cells[at]}))
		}
		p, err := builder.Pattern()
		must(t, err)
		next, err := p.Advance(t.Context(), one())
		must(t, err)
		// The window has a corner of the board, but not the edges that are joined to it.
		_, lesson := capturer.Capture(Subject{Pattern: p, Taught: true}, hashlife.Window{Corner: hashlife.Pt(-6, -5), Width: 7, Height: 6})
		for i := range 7 * 6 {
			at, want := board.Min.Add(image.Pt(i%7, i/7)), picture.Mark{}
			for _, offset := range c.offsets {
				if c.live(cells[c.wrap(at.Add(offset))]) {
					want.Neighbours++
				}
			}
			want.Change = map[[2]bool]picture.Change{{false, true}: picture.Born, {true, false}: picture.Dies}[[2]bool{c.live(cells[at]), c.live(next.At(hashlife.Pt(int64(at.X), int64(at.Y))))}]
			if got := lesson.At(i%7, i/7); got != want {
				t.Fatalf("%s: cell %v is marked %v, want %v", text, at, got, want)
			}
		}
	}
}

func TestAJumpHasAPastForAges(t *testing.T) {
	d := open(t, "blinker")
	d.Aids.Ages = true
	frame, _ := new(Capturer).Capture(d.at(1e12).Subject(false), hashlife.Window{Width: 3, Height: 1})
	if end, middle := frame.At(0, 0).Age, frame.At(1, 0).Age; end != 0 || middle != picture.MaxAge {
		t.Errorf("an end is %d steps old, and the middle %d", end, middle)
	}
}

func TestFollowingLetsShipsGo(t *testing.T) {
	for _, c := range []struct {
		name       string
		generation int64
		want       string
	}{
		{"r-pentomino", 1e9, "109x51"}, // its ash, as published
		{"gosper", 3e17, "36x9"},
		{"glider", 1000, "3x3"}, // there is nothing else to follow
	} {
		d := open(t, c.name).at(c.generation)
		d.Aids.FollowCore = true
		for d.Focus(); d.focus.job != nil; {
			(<-d.Posted)()
		}
		if box := d.Focus(); fmt.Sprint(box.Width, "x", box.Height) != c.want {
			t.Errorf("%s is followed in %v, want %s", c.name, box, c.want)
		}
		if d.Aids.FollowCore = false; d.Focus() != d.World.Now.Box {
			t.Errorf("%s is not followed whole", c.name)
		}
	}
}

func (d *testBench) reports(ask func(), want string) {
	d.t.Helper()
	for ask(); d.Report.Pending; {
		(<-d.Posted)()
	}
	if got := fmt.Sprint(d.Report.Summary, d.Report.Facts); !strings.HasPrefix(got, want) {
		d.t.Errorf("the report is %q, want %q", got, want)
	}
}

func TestReports(t *testing.T) {
	d := open(t, "diehard").at(30)
	d.reports(d.Identify, "It is empty from generation 130 on.")
	d = open(t, "r-pentomino").at(100)
	d.reports(d.Identify, "It settles into objects that move apart, at generation 1,103.")
	d.reports(d.Census, "It settles at generation 1,103, with 116 cells in 25 objects.[{8 Block, still life} {6 Glider, p4 spaceship}")
	d = open(t, "gosper")
	d.reports(d.Identify, "It is a gun.[{name Gosper glider gun} {period 30} {growth 5 cells a period}]")
	d.Editor.Anchor, d.Editor.Cursor = new(hashlife.Pt(0, 0)), hashlife.Pt(3, 8)
	d.reports(d.Identify, "It is a still life.[{name Block}")
	if d.do(d.Clear); d.Report != nil {
		t.Error("the report outlived its world")
	}
}

func TestTheGraphEndsAtThePresent(t *testing.T) {
	d := open(t, "r-pentomino")
	has := func(want string) {
		t.Helper()
		if g := d.Graph(); fmt.Sprint(g.XLabel, g.Lines[0].Y) != want {
			t.Errorf("the graph is %v, want %s", g, want)
		}
	}
	d.do(d.Clock.StepForward, d.Clock.StepForward, d.Clock.StepForward, d.Clock.StepBack)
	has("generation[5 6 7]")
	d.at(1103)
	has("generations after 1,103[116]")
}

func TestTheClassroomAsksAndStops(t *testing.T) {
	for i, want := range []string{"B3/S23:P100,50", "B3/S23V:P100,50", "Immigration:P100,50"} {
		if testing.Short() && i != 1 { // the others take a thousand generations to settle
			continue
		}
		d := newTestBench(t, Options{Paused: true})
		d.do(func() { d.Soups.EnterClassroom(Classrooms()[i]) }, d.Restart)
		if w := d.World; w.Rule().String() != want || w.Now.Box.String() != "-50,-25,100,50" || !w.classroom {
			t.Fatalf("the board is %v under %v", w.Now.Box, w.Rule())
		}
		for asked := int64(100); !d.do(d.Clock.TogglePause).World.Outcome.decided(); asked += 100 {
			d.lastTold(Calm, regularPause, "generation "+units.Number(big.NewInt(asked))+".")
		}
		if !d.World.Outcome.final() {
			d.lastTold(Calm, stable, "repeats every")
		}
		d.Clock.Motion = Paused
		if d.do(func() { d.Load(Classics()[2]) }); d.World.Rule() != (rule.Rule{}) || d.Clock.pauseInterval() != nil {
			t.Errorf("the glider has the classroom's rule %v, or its pauses", d.World.Rule())
		}
	}
}
