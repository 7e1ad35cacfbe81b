package explorer

import (
	"slices"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"
)

const (
	left  = tcell.ButtonPrimary
	right = tcell.ButtonSecondary
)

func TestEditorPausesAndIsLeft(t *testing.T) {
	t.Parallel()
	u := explore(t, setup{source: "gosper"})
	for _, leave := range []string{"Esc", "Backspace"} {
		u.press("e").sees("EDITOR", "scale 2:1", " 0 fps")
		u.press(leave).sees("PAUSED")
	}
	u.press("e Space").sees("RUNNING")
}

func TestMouseDrawsAndErasesWithoutGaps(t *testing.T) {
	t.Parallel()
	u := drawingBoard(t)
	u.drag(left, 41, 11).hasCells("0,0")
	u.drag(left, 40, 11).hasCells("0,0")
	u.drag(left, 30, 8, 36, 11, 36, 13).hasCells("-5,-3 -4,-2 -3,-1 -2,0 0,0 -2,1 -2,2")
	u.drag(right, 30, 11, 79, 11).hasCells("-5,-3 -4,-2 -3,-1 -2,1 -2,2")
	u.press("u u").hasCells("0,0") // a drag is one change
	u.drag(left, 0, 1, 79, 1).sees("population 41 ")
	u.drag(left, 10, 23).drag(tcell.ButtonMiddle, 40, 11, 44, 13).seesAt("█", 4, 3)
	u.sees("population 41 ")
}

func TestDrawingFarFromTheOrigin(t *testing.T) {
	t.Parallel()
	u := pausedOn(t, "glider")
	u.answer("g", "1e30").sees("Out of sight")
	u.press("f").sees("█")
	u.press("e").drag(left, 0, 1, 8, 1).seesAt("████████", 0, 1)
	u.sees("population 10 ")
}

func TestKeyboardDraws(t *testing.T) {
	t.Parallel()
	u := drawingBoard(t)
	u.press("Enter Down Enter Enter").hasCells("0,0")
	u.press("d Right Right Down d Down").hasCells("0,0 0,1 1,1 2,1 2,2")
	u.press("Up x Up x Left").hasCells("0,0 0,1 1,1")
	u.press("u u").hasCells("0,0")
	u.press("U Ctrl+Y Ctrl+Z").hasCells("0,0 0,1 1,1 2,1 2,2")
	u.press("Shift+Right").seesAt("█", 36, 11)
	u.press(strings.Repeat("Up ", 30)).seesAt("[]", 38, 1) // the view scrolls with the cursor
	u.press("Down Down +").seesAt("[", 36, 3)              // and zooms about it
}

func TestClearUndoAndRestart(t *testing.T) {
	t.Parallel()
	u := pausedOn(t, "blinker")
	u.press("n").sees("generation 1 ")
	u.press("Del").sees("population 0 ")
	u.press("u").sees("Blinker", "generation 1 ", "population 3 ")
	u.press("e Right Right Right Enter Esc n n").sees("generation 3 ", "population 3 ")
	u.press("R").hasCells("1,-1 1,0 4,0 1,1")
	u.press("e Del").sees("EDITOR", "population 0 ")
	u.press("U").sees("Nothing to redo")
}

func TestStamps(t *testing.T) {
	t.Parallel()
	u := drawingBoard(t)
	u.answer("p", "glider").sees("▓", "population 0 ")
	for keys, want := range map[string]string{
		"":  "0,-1 1,0 -1,1 0,1 1,1",
		"t": "-1,-1 -1,0 1,0 -1,1 0,1",
		"m": "0,-1 -1,0 -1,1 0,1 1,1",
		"M": "-1,-1 0,-1 1,-1 1,0 0,1",
	} {
		u.press("Del").answer("p", "glider").press(keys + " Enter").hasCells(want)
	}
	u.press("Del").answer("p", "blinker").drag(tcell.ButtonNone, 20, 5).seesAt("▓", 18, 5)
	u.drag(left, 20, 5).drag(left, 40, 11).hasCells("-11,-6 -10,-6 -9,-6 -1,0 0,0 1,0")
	u.press("Esc").misses("▓")
	u.press("Del Esc c e 2").answer("p", "block").press("Enter").sees("population 4 = 0 + 4 ")
}

func TestSelectCopyPasteDelete(t *testing.T) {
	t.Parallel()
	u := drawingBoard(t)
	u.press("c").sees("Select some cells")
	u.press("v").sees("Nothing has been copied")
	u.press("d Right Right Right d s Left Left").sees("Selected 3x1")
	u.press("c").sees("Copied 3 cells")
	u.terminal.locked(func() {
		if !strings.HasSuffix(strings.TrimSpace(u.terminal.copied), "3o!") {
			t.Errorf("the terminal was given %q", u.terminal.copied)
		}
	})
	u.press("v Down Down Enter Esc").hasCells("0,0 1,0 2,0 3,0 0,2 1,2 2,2")
	u.press("s").drag(left, 44, 15, 42, 9).sees("Selected 2x7")
	u.press("x").hasCells("0,0 3,0 0,2")
	u.press("a X").sees("population 0 ")
	u.press("v Enter").hasCells("1,1 4,1 1,3")
}

func TestPasteFromTheTerminal(t *testing.T) {
	t.Parallel()
	u := explore(t, setup{})
	u.paste("#N quit soon\nx = 3, y = 2, rule = B3/S23\n3o$\nbo!\n").sees("EDITOR", "▓")
	u.press("Enter").hasCells("-1,-1 0,-1 1,-1 0,0")
	u.paste("quite some other text").sees("Error:", "pasted text", "population 4 ")
	u.press("Del").paste("2o!").press("Enter").hasCells("-1,0 0,0")
}

func TestPasteKeepsItsRuleOrSaysSo(t *testing.T) {
	t.Parallel()
	const highLife = "x = 3, y = 1, rule = B36/S23\n3o!"
	u := drawingBoard(t)
	u.paste(highLife).sees("rule B36/S23 ", "The rule is now B36/S23", "▓")
	u.paste("2o!").sees("rule B36/S23 ", "is for B3/S23")
	u.press("Enter").paste("x = 1, y = 1, rule = B2/S\no!").sees("rule B36/S23 ", "is for B2/S,", "population 2 ")
	u.press("Esc Esc m").paste("x = 2, y = 1, rule = Immigration:T20,10\nAB!").press("Enter").sees("rule Immigration:T20,10 ", "population 2 = 1 + 1 ")
	u.paste("x = 1, y = 1, rule = B3/S23\no!").sees("Enter/click place")

	u = explore(t, setup{rule: "B2/S"})
	u.paste(highLife).sees("rule B2/S ", "is for B36/S23")
}

func TestAPasteAtTheMenuIsFittedAndRuns(t *testing.T) {
	t.Parallel()
	u := pausedOn(t, "glider")
	u.press("m").paste("no pattern").sees("Error:")
	u.paste("x = 303, y = 1\n3o297b3o!").sees("EDITOR", "scale 1:4", "Enter/click place")
	u.press("Space").sees("RUNNING", "population 6 ")
}

func TestDrawYourOwnStartsBlank(t *testing.T) {
	t.Parallel()
	u := pausedOn(t, "gosper")
	u.press("m e").sees("EDITOR", "Untitled ", "population 0 ")
	u.press("u").sees("Gosper", "population 36 ")
}

func TestAnEditedPatternIsNoLongerTheOriginal(t *testing.T) {
	t.Parallel()
	u := pausedOn(t, "glider")
	u.press("e Enter").sees("Untitled*")
	u.misses("Guy")
	u.cells()
	if d := u.read("0.mc"); d.Name != "" || d.Author != "" || len(d.Comments) > 0 {
		t.Errorf("saved as %q by %q: %q", d.Name, d.Author, d.Comments)
	}
	u.press("u").sees("Glider  Richard Guy")

	u = pausedOn(t, "#N Row\n#O Me\n#C my notes\nx = 3, y = 1\n3o!")
	u.press("e Enter Right Enter").cells()
	if d := u.read("0.mc"); d.Name != "" || d.Author != "" || !slices.Equal(d.Comments, []string{"Edited from Row, by Me", "my notes"}) {
		t.Errorf("saved as %q by %q: %q", d.Name, d.Author, d.Comments)
	}
}

func TestNothingToUndoAtTheStart(t *testing.T) {
	t.Parallel()
	pausedOn(t, "glider").press("u").sees("Nothing to undo", "population 5 ")
	explore(t, setup{}).press("s u").sees("Nothing to undo", "Random soup")
}
