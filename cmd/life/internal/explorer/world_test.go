package explorer

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"

	"github.com/life/life/cmd/life/internal/workbench"
	"github.com/life/life/formats"
)

func TestSoups(t *testing.T) {
	t.Parallel()
	u := explore(t, setup{Options: workbench.Options{SpawnRate: 0.2, Paused: true}})
	dense := func(area, rate float64) string {
		t.Helper()
		cells := u.cells()
		if share := float64(len(strings.Fields(cells))) / area; math.Abs(share-rate) > 0.07 {
			t.Errorf("%.2f of the cells are alive, want about %.2f", share, rate)
		}
		return cells
	}
	u.sees("Random soup  80x40, 20%", "scale 1:1")
	first := dense(80*40, 0.2)
	if u.press("R"); dense(80*40, 0.2) == first {
		t.Error("restart did not roll again")
	}
	u.press(") ) ) (").sees("80x40, 30%")
	u.answer("%", "80").answer("S", "100x30").sees("100x30, 80%")
	dense(100*30, 0.8)
	u.answer("S", "0x4").sees("not a size")
	u.answer("%", "200").sees("not a share")
	u.press("r b s").sees("100x50, 35%", "B3/S23:P100,50")
	dense(100*50, 0.35)
}

func TestSpawnRateLeavesPatternsAlone(t *testing.T) {
	t.Parallel()
	u := pausedOn(t, "blinker")
	u.press(") ) R").hasCells("0,0 1,0 2,0")
	drawn := u.press("s e Enter Esc").cells()
	u.press("( R").hasCells(drawn)
}

func TestRulesSwitchInPlace(t *testing.T) {
	t.Parallel()
	u := pausedOn(t, "blinker")
	u.press("n").sees("generation 1 ")
	u.press("v").sees("rule B3/S23V ", "generation 1 ", "population 3 ")
	u.press("n").sees("generation 2 ", "population 1 ")
	u.press("R").sees("rule B3/S23V ", "generation 0 ", "population 3 ")
	u.answer("t", "highlife").sees("rule B36/S23 ")
	u.press("v").sees("rule B3/S23V ")
	u.press("v").sees("rule B36/S23 ")
	u.press("c").sees("Life's rule only", "rule B36/S23 ")
	u.answer("t", "B9/S").sees("Error:", "rule B36/S23 ")
	u.answer("t", "B2-a/S12").press("v").sees("neighbour counts", "rule B2-a/S12 ")
	u.answer("t", "LifeHistory").sees("The rule is now LifeHistory.", "rule LifeHistory ")
}

func TestRuleFlagOutlastsLoading(t *testing.T) {
	t.Parallel()
	u := explore(t, setup{rule: "B36/S23", Options: workbench.Options{Paused: true}})
	u.press("3").sees("Glider", "rule B36/S23 ")
	u.answer("Ctrl+O", "pulsar").sees("Pulsar", "rule B36/S23 ")
}

func TestBoard(t *testing.T) {
	t.Parallel()
	u := pausedOn(t, "glider")
	u.press("b").sees("B3/S23:P100,50")
	u.answer("B", "8x6").sees("B3/S23:P8,6", strings.Repeat("░", 40))
	u.answer("B", "2x6").sees("4 cells fell off", "population 1 ")
	u.press("u").sees("P8,6", "population 5 ")
	u.press("e").drag(tcell.ButtonPrimary, 0, 1).sees("1 cell fell off", "population 5 ")
	u.press("Esc b").misses("░")
	u.press("b 1").sees("Blinker", "B3/S23:P8,6")
}

func TestConflictMode(t *testing.T) {
	t.Parallel()
	u := drawingBoard(t)
	u.press("Enter Right 2 Enter Right Enter Esc").sees("population 3 ")
	u.press("c").sees("rule Immigration ", "population 3 = 1 + 2 ")
	u.hasCells("0,0 1,0* 2,0*")
	s := u.sees("██████")
	if x, y := s.find("██████"); s.styles[y][x] == s.styles[y][x+2] {
		t.Error("the species look alike")
	}
	u.press("n").sees("generation 1 ", "population 3 = 0 + 3 ")
	u.press("v").sees("Life's rule only")
	u.press("c").sees("rule B3/S23 ", "generation 1 ")
	u.press("c").sees("generation 0 ", "population 3 = 1 + 2 ")
	u.press("s").matches(`Random soup(?s:.*)= \d\d\d \+ \d\d\d`)
}

func TestSaveInEveryFormat(t *testing.T) {
	t.Parallel()
	u := pausedOn(t, "glider")
	for _, test := range []struct {
		typed, keys, file string
		want              formats.Format
	}{
		{"a", "Enter", "a.rle", formats.RLE}, {"b.mc.gz", "Enter", "b.mc.gz", formats.Macrocell},
		{"c.cells", "Enter", "c.cells", formats.Cells}, {"d.lif", "Enter", "d.lif", formats.Life106},
		{"e.lif", "Tab Tab Tab Enter", "e.lif", formats.Life105}, {"f.txt", strings.Repeat("Tab ", 6) + "Enter y", "f.txt", formats.Apgcode},
	} {
		u.press("Ctrl+S Ctrl+U").write(u.path(test.typed)).press(test.keys).reads("Saved " + u.path(test.file))
		if document := u.read(test.file); document.Format != test.want || document.Pattern.Population().Int64() != 5 {
			t.Errorf("%s holds %v cells as %v", test.file, document.Pattern.Population(), document.Format)
		}
	}
	if name := u.read("a.rle").Name; name != "Glider" {
		t.Errorf("saved under the name %q", name)
	}
}

func TestSaveAsksBeforeOverwriting(t *testing.T) {
	t.Parallel()
	u := pausedOn(t, "glider")
	must(t, os.WriteFile(u.path("old.rle"), []byte(oneCell), 0o600))
	u.answer("Ctrl+S", u.path("old.rle")).sees("Overwrite", "(y/n)")
	u.press("n").misses("Overwrite")
	if cells := cellsOf(u.read("old.rle").Pattern); cells != "0,0" {
		t.Fatalf("the file now holds %s", cells)
	}
	u.answer("Ctrl+S", u.path("old.rle")).press("y").sees("Saved")
	u.hasCells(cellsOf(u.read("old.rle").Pattern))
}

func TestFailuresLoseNothing(t *testing.T) {
	t.Parallel()
	u := drawingBoard(t)
	must(t, os.WriteFile(u.path("bad.rle"), []byte("x = 3, y = 3\n3o$?%!"), 0o600))
	u.press("Enter").answer("Ctrl+O", u.path("bad.rle")).reads("Error: " + u.path("bad.rle:2"))
	u.answer("Ctrl+O", "glidr").reads("did you mean glider")
	u.answer("Ctrl+S", u.path("nowhere/a.rle")).sees("not saved")
	u.answer("Ctrl+S", u.path("a.png")).sees("Error:", ".cells")
	u.press("Ctrl+S").sees("Save as:", "a.png")
	u.press("Esc q").sees("Quit anyway?")
	u.press("n").hasCells("0,0")
}

func TestOpen(t *testing.T) {
	t.Parallel()
	u := pausedOn(t, "glider")
	must(t, os.WriteFile(u.path("mine.rle"), []byte("#CXRLE Pos=-7,1000 Gen=50\nx = 3, y = 1, rule = B36/S23\n3o!"), 0o600))
	u.press("Ctrl+O").write(u.path("mi")).press("Tab Enter").sees("mine.rle", "generation 50 ", "B36/S23", "████████████")
	u.answer("g", "49").sees("begins at generation 50")
	u.press("Ctrl+O").write("xpulsr").press("Left Left Right").write("a").press("Home Del End").write("x").press("Backspace Enter").sees("Pulsar", "population 48 ")
	u.press("Ctrl+O").paste("xq4_153\n").press("Enter").sees("population 5 ")
	u.press("u u").sees("mine.rle", "population 3 ")
}

func TestNoNoticeHidesThatTheWorldHasStopped(t *testing.T) {
	t.Parallel()
	u := explore(t, setup{source: "blinker"})
	u.press("v").sees("Von Neumann neighbourhood", "Died out at generation", "population 0 ")
}

func TestTabListsWhatMatches(t *testing.T) {
	t.Parallel()
	u := pausedOn(t, "glider")
	for i := range 200 {
		must(t, os.WriteFile(u.path(fmt.Sprintf("a%03d.rle", i)), nil, 0o600))
	}
	u.press("Ctrl+O").write(u.path("a")).press("Tab").sees("a000.rle  a001.rle", "and 131 more")
	u.write("19").press("Tab").sees("a190.rle", "a199.rle")
	u.write("9").misses("a190.rle")
}
