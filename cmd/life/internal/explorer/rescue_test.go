package explorer

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/gdamore/tcell/v2"

	"github.com/life/life/cmd/life/internal/workbench"
)

// pausedIn starts an explorer at the menu, with a state folder.
func pausedIn(t *testing.T, folder string) *user {
	t.Helper()
	return explore(t, setup{Options: workbench.Options{Paused: true, StateFolder: folder}})
}

// interrupt ends the explorer unasked, and checks how many drawings it rescued.
func (u *user) interrupt(drawings int) {
	u.Helper()
	if err := u.press("Ctrl+C").exit(); !errors.Is(err, context.Canceled) || len(u.rescued) != drawings {
		u.Fatalf("ended with %v and rescued %q, want %d drawings", err, u.rescued, drawings)
	}
}

func holdsFiles(t *testing.T, folder string, want int) {
	t.Helper()
	if files, _ := os.ReadDir(folder); len(files) != want {
		t.Fatalf("the state folder holds %v, want %d files", files, want)
	}
}

func TestADrawingSurvivesEveryEnd(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(*user){
		"Ctrl-C":                 func(u *user) { u.press("Ctrl+C") },
		"Ctrl-C at the question": func(u *user) { u.press("q Ctrl+C") },
		"signal":                 func(u *user) { u.cancel() },
		"hang-up":                func(u *user) { u.send(tcell.NewEventError(io.EOF)) },
		"panic": func(u *user) {
			u.terminal.locked(func() { u.terminal.sabotage = true })
			u.press("n")
		},
	} {
		t.Run(name, func(t *testing.T) {
			folder := filepath.Join(t.TempDir(), "state", "life")
			u := pausedIn(t, folder)
			u.press("e d Right Right d n").sees("generation 1 ", "population 3 ")
			if end(u); u.exit() == nil || len(u.rescued) != 1 {
				t.Fatalf("ended with %v and rescued %q", u.err, u.rescued)
			}
			u = pausedIn(t, folder)
			u.sees("> r  Recover your drawing", "██████")
			u.press("Enter").sees("Untitled*", "generation 0 ")
			holdsFiles(t, folder, 1)
			u.hasCells("0,0 1,0 2,0")
			holdsFiles(t, folder, 0)
		})
	}
}

func TestStrokesJustBeforeAnInterruptAreRescued(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		folder := t.TempDir()
		pausedIn(t, folder).press("e d" + strings.Repeat(" Right", 8)).interrupt(1)
		pausedIn(t, folder).press("r").sees("population 9 ")
	})
}

func TestOnlyUnsavedDrawingsAreRescued(t *testing.T) {
	t.Parallel()
	folder := filepath.Join(t.TempDir(), "life")
	for _, keys := range []string{"3 n", "s", "e Enter u"} {
		pausedIn(t, folder).press(keys).interrupt(0)
	}
	u := pausedIn(t, folder).press("e Enter")
	u.cells()
	u.interrupt(0)
	must(t, pausedIn(t, folder).press("e Enter q y").exit())
	holdsFiles(t, folder, 0)
}

func TestARescuedDrawingIsOfferedUntilGivenUp(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	first, second := pausedIn(t, folder), pausedIn(t, folder)
	first.press("e Enter").sees("population 1 ")
	second.press("e Enter Right Enter").sees("population 2 ")
	first.interrupt(1)
	second.interrupt(1)
	holdsFiles(t, folder, 2)

	u := explore(t, setup{source: "glider", Options: workbench.Options{Paused: true, StateFolder: folder}})
	u.sees("Glider", "m, then r, recovers it")
	u.press("m").reads("Behind it: 1 more.")
	must(t, u.press("r u q").exit())
	holdsFiles(t, folder, 2)

	u = pausedIn(t, folder)
	u.press("r").sees("Untitled*")
	u.interrupt(1)
	holdsFiles(t, folder, 2)
	must(t, pausedIn(t, folder).press("r q y").exit())
	holdsFiles(t, folder, 1)

	u = pausedIn(t, folder)
	u.press("x").sees("for good?")
	u.press("y").sees("> s  Random soup")
	holdsFiles(t, folder, 0)
}

func TestQuitAsksAboutAReplacedDrawing(t *testing.T) {
	t.Parallel()
	u := drawingBoard(t)
	u.press("Enter Esc 3 q").sees("Glider", "An earlier drawing is not saved", "Quit anyway?")
	u.press("n u").hasCells("0,0")
	must(t, u.press("U q").exit())
}

func TestSavingAfterARunOffersTheStart(t *testing.T) {
	t.Parallel()
	u := drawingBoard(t)
	u.press("d Right Right d n Ctrl+S").sees("> generation 1, 3 cells", "  as it was at the start")
	u.write(u.path("now.rle")).press("Enter").reads("now.rle at generation 1")
	u.press("Ctrl+S Up").write(u.path("start.rle")).press("Enter").reads("start.rle as it was at the start")
	if now, start := cellsOf(u.read("now.rle").Pattern), cellsOf(u.read("start.rle").Pattern); now != "1,-1 1,0 1,1" || start != "0,0 1,0 2,0" {
		t.Errorf("saved %s, and %s as the start", now, start)
	}

	u = drawingBoard(t)
	u.press("Enter Space").sees("Died out")
	u.press("Ctrl+S Down").sees("> generation 1, 0 cells")
	u.write(u.path("nothing.rle")).press("Enter").sees("Saved", "nothing.rle*")
	u.hasCells("0,0")
}

func TestSavingAsksBeforeItLosesASpecies(t *testing.T) {
	t.Parallel()
	u := drawingBoard(t)
	u.press("2 Enter").answer("Ctrl+S", u.path("a.rle")).reads("species 2 becomes species 1. Save anyway?")
	u.press("y").reads("Your drawing is still not saved")
	for _, keys := range []string{"Esc c", "c s e 1 Enter"} { // a soup's colours are nobody's work
		u.press(keys).cells()
	}
}

func TestExactFiguresAreShownInFull(t *testing.T) {
	t.Parallel()
	u := pausedOn(t, "gosper")
	u.answer("g", "3e50+1").sees("generation ~3.000e50  population") // and not just the goal, which shows on the way
	u.press("E").sees("3" + strings.Repeat("0", 49) + "1")
}
