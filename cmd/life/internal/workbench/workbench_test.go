package workbench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// A testBench is a Bench with a view that shows nothing and remembers what it is told.
type testBench struct {
	*Bench
	t       *testing.T
	notices []Notice
	shown   int // worlds
	shared  string
	asked   string // before the last save
}

func (d *testBench) Tell(n Notice)     { d.notices = append(d.notices, n) }
func (d *testBench) Room() units.Size  { return units.Size{Width: 40, Height: 20} }
func (d *testBench) ShowWorld(int)     { d.shown++ }
func (d *testBench) ShowBoard()        {}
func (d *testBench) ShowStamp()        {}
func (d *testBench) Share(text string) { d.shared = text }

func newTestBench(t *testing.T, o Options) *testBench {
	var err error
	o.Universe, err = hashlife.New(hashlife.Options{Threads: 1})
	must(t, err)
	d := &testBench{t: t}
	d.Bench = New(t.Context(), d, o)
	t.Cleanup(d.cancel)
	return d
}

// open returns a paused testBench with a pattern of the catalog.
func open(t *testing.T, name string) *testBench {
	d := newTestBench(t, Options{Paused: true})
	d.Open(name)
	return d.do()
}

// do is a view's loop. It carries out actions, each once the bench has come to rest.
func (d *testBench) do(actions ...func()) *testBench {
	for d.Clock.Tick(false); d.Task != nil || d.Clock.job != nil; d.Clock.Tick(false) {
		(<-d.Posted)()
	}
	if len(actions) == 0 {
		return d
	}
	actions[0]()
	return d.do(actions[1:]...)
}

// draw flips the cells at pairs of coordinates.
func (d *testBench) draw(xy ...int64) *testBench {
	for at := range slices.Chunk(xy, 2) {
		d.Editor.Cursor = hashlife.Pt(at[0], at[1])
		d.do(d.Editor.Apply)
	}
	return d
}

// save saves the present, or the start, whatever that loses.
func (d *testBench) save(path string, start bool) *testBench {
	format, _ := formats.FormatOf(path)
	d.asked = ""
	return d.do(func() { d.Save(path, format, start, func(loss string, yes func()) { d.asked = loss; yes() }) })
}

// has checks the generation, and the cells in row order, with * after the second species.
func (d *testBench) has(want string) {
	d.t.Helper()
	got := d.World.Now.Generation().String() + ":"
	for run := range d.World.Now.Runs() {
		for x := run.X; x < run.X+run.Length; x++ {
			got += fmt.Sprintf(" %d,%d%s", x, run.Y, strings.Repeat("*", int(run.State-hashlife.Alive)))
		}
	}
	if got != want {
		d.t.Fatalf("the world is %q, want %q", got, want)
	}
}

func (d *testBench) lastTold(tone Tone, advice Advice, text string) {
	d.t.Helper()
	if n := len(d.notices); n == 0 || d.notices[n-1].Tone != tone || !reflect.DeepEqual(d.notices[n-1].Advice, advice) || !strings.Contains(d.notices[n-1].Text, text) {
		d.t.Fatalf("the notices are %v, want %v last", d.notices, Notice{text, tone, advice})
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestImportsNoTerminalLibrary(t *testing.T) {
	output, err := exec.Command("go", "list", "-deps", ".").Output()
	must(t, err)
	if !strings.Contains(string(output), "life/hashlife\n") {
		t.Fatalf("these are not the imports:\n%s", output)
	}
	for path := range strings.FieldsSeq(string(output)) {
		if strings.Contains(path, "/gdamore/") || path == "golang.org/x/term" || strings.HasSuffix(path, "/explorer") {
			t.Errorf("the workbench depends on %s", path)
		}
	}
}

func TestClassicsAreInTheCatalog(t *testing.T) {
	for i, entry := range Classics() {
		if entry.Title == "" {
			t.Errorf("classic %d is missing", i+1)
		}
	}
}

func TestTimeGoesBothWays(t *testing.T) {
	d := open(t, "glider")
	d.Clock.SetStep(big.NewInt(400))
	d.do(d.Clock.StepForward).has("400: 101,100 102,101 100,102 101,102 102,102")
	d.do(func() { d.Clock.TravelTo(big.NewInt(4)) }).has("4: 2,1 3,2 1,3 2,3 3,3")
	d.do(d.Clock.StepBack).has("0: 1,0 2,1 0,2 1,2 2,2")
	d.do(d.Clock.StepBack).lastTold(Failure, noAdvice, "begins at generation 0")
}

func TestARunStopsByItself(t *testing.T) {
	d := newTestBench(t, Options{Step: big.NewInt(7), PauseEvery: big.NewInt(100)})
	d.do(func() { d.Open("diehard") }).lastTold(Calm, regularPause, "generation 100.")
	d.do(d.Clock.TogglePause).has("130:")
	if got := d.World.Outcome.String(); got != "Died out at generation 130" {
		t.Errorf("the outcome is %q", got)
	}
}

func TestEditsAreUndoneAndSaved(t *testing.T) {
	d := newTestBench(t, Options{Paused: true}).draw(0, 0)
	d.Editor.Cursor = hashlife.Pt(2, 0)
	d.do(func() { d.Editor.Stroke(hashlife.Pt(0, 0), Pen, true) }).has("0: 0,0 1,0 2,0")
	d.do(d.Undo).has("0:")
	d.do(d.Redo, d.Clock.StepForward).has("1: 1,-1 1,0 1,1")
	d.do(d.Restart).has("0: 0,0 1,0 2,0")
	path := filepath.Join(t.TempDir(), "row.rle")
	if !d.Unsaved() || d.save(path, false).Unsaved() {
		t.Error("the drawing must be unsaved until it is saved")
	}
	d.do(d.Clear, func() { d.Open(path) }).has("0: 0,0 1,0 2,0")
}

func TestCutTurnAndPaste(t *testing.T) {
	d := open(t, "blinker")
	e := &d.Editor
	d.do(e.SelectAll, func() { e.Copy(true) }).has("0:")
	d.do(e.Paste, func() { e.OrientStamp(hashlife.Rotate90) }, e.Apply).has("0: 2,-1 2,0 2,1")
	if !strings.HasSuffix(d.shared, "3o!\n") {
		t.Errorf("shared %q", d.shared)
	}
}

func TestSoupsFillTheViewOrTheBoard(t *testing.T) {
	d := newTestBench(t, Options{Paused: true, SpawnRate: 1}).do()
	if n := d.World.Now.Population.Int64(); n != 40*20 {
		t.Errorf("%d cells fill the view", n)
	}
	d.do(func() { d.Rules.SetBoardSize(units.Size{Width: 10, Height: 30}) }).lastTold(Warning, cellsDropped, "600 cells")
	if n := d.do(d.Soups.Roll).World.Now.Population.Int64(); n != 10*30 {
		t.Errorf("%d cells fill the board", n)
	}
}

func TestACancelledTaskChangesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := open(t, "blinker")
		d.Open("glider")
		synctest.Wait() // until its result is on offer
		d.CancelTask()
		(<-d.Posted)()
		if d.has("0: 0,0 1,0 2,0"); d.shown != 1 {
			t.Errorf("%d worlds were shown", d.shown)
		}
	})
}

func TestLackOfMemoryDropsOnlyWhatCanBeHadAgain(t *testing.T) {
	a := open(t, "glider")
	a.history.past = []World{{}, {edit: 1}}
	full := &hashlife.MemoryError{}
	if a.madeRoomAfter(io.EOF) || !a.madeRoomAfter(full) || len(a.history.past) != 2 {
		t.Fatal("the timeline must go first, and only for lack of memory")
	}
	if !a.madeRoomAfter(full) || a.madeRoomAfter(full) || len(a.history.past) != 1 || a.history.past[0].edit != 1 {
		t.Fatalf("the unsaved edit alone must be left, not %v", a.history.past)
	}
}

func TestMemoryHoldsOverALongRun(t *testing.T) {
	if testing.Short() {
		t.Skip("a long run")
	}
	t.Parallel()
	const budget = 8 << 20
	u, err := hashlife.New(hashlife.Options{Memory: budget, Threads: 1})
	must(t, err)
	r, err := rule.Parse("B2/S:T256,256")
	must(t, err)
	cells, err := u.Soup(t.Context(), r, hashlife.SoupOptions{Density: 0.3, Seed: "full"})
	must(t, err)
	soup, err := World{}.holding(t.Context(), cells, r)
	must(t, err)
	kept, now := newTimeline(), soup.Now
	// Every generation is new throughout, and a full timeline of them is more than the budget.
	for range timelineLength + 100 {
		next, _, err := kept.step(context.Background(), soup, now, new(big.Int).Add(now.Generation(), one()), nil)
		if err != nil && kept.forget() {
			continue
		}
		must(t, err)
		now = next
		kept.keep(now)
	}
	if stats := u.Stats(); stats.PeakMemory > budget || stats.Collections == 0 || kept.kept.Len() == timelineLength {
		t.Errorf("%d moments kept with %+v", kept.kept.Len(), stats)
	}
}

func TestEditsStopWithTheirTask(t *testing.T) {
	d := newTestBench(t, Options{Paused: true})
	d.do(func() { d.Soups.SetSize(units.Size{Width: 1000, Height: 1000}) })
	board, err := rule.Parse("B3/S23:P901,901")
	must(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	onBoard, err := d.World.under(ctx, board)
	must(t, err)
	cancel()
	smear := func(p *hashlife.Pattern) (*hashlife.Pattern, error) { return p.Union(p.Shift(hashlife.Pt(3, 5))) }
	if _, _, err := d.World.edited(ctx, smear); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled edit gave %v", err)
	}
	if _, err := d.World.under(ctx, board); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled change of board gave %v", err)
	}
	if _, _, err := onBoard.edited(t.Context(), smear); err != nil {
		t.Errorf("the end of an earlier task stopped an edit: %v", err)
	}
}

func TestNoCellIsLostToABoardThatCanHoldIt(t *testing.T) {
	d := newTestBench(t, Options{Paused: true}).draw(20, 0, 22, 0)
	must(t, d.Rules.Set("B3/S23:T6,6"))
	d.do().has("0: -1,0 1,0")
	d.do(func() { d.Editor.PasteText("3o!", false) })
	d.Editor.Cursor = hashlife.Pt(2, 2)
	d.do(d.Editor.Apply).has("0: -1,0 1,0 -3,2 1,2 2,2")
}

func TestMarksAreOpenedDrawnAndErased(t *testing.T) {
	d := open(t, "x = 3, y = 1, rule = LifeHistory\nABA!")
	d.has("0: 0,0 1,0* 2,0")
	d.Editor.Species = 4
	d.draw(0, 0).has("0: 0,0*** 1,0* 2,0")
	d.Editor.Cursor = hashlife.Pt(2, 0)
	d.do(func() { d.Editor.Stroke(hashlife.Pt(1, 0), Eraser, false) }).has("0: 0,0***")
}

func TestSavingKeepsASecondPatternOfTheOpenedFile(t *testing.T) {
	const two = "3o!\n2o$2o!\n"
	path := filepath.Join(t.TempDir(), "two.rle")
	must(t, os.WriteFile(path, []byte(two), 0o666))
	d := open(t, path).draw(5, 5)
	d.save(path, false).lastTold(Failure, noAdvice, "would lose a second pattern")
	if now, _ := os.ReadFile(path); string(now) != two || !d.Unsaved() {
		t.Errorf("the file holds %q", now)
	}
}
