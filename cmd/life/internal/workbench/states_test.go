package workbench

import (
	"path/filepath"
	"testing"

	"github.com/life/life/hashlife"
)

// paint draws a row of states from 0,0 on.
func (d *testBench) paint(states ...string) *testBench {
	for x, state := range states {
		must(d.t, d.Editor.PickState(state))
		d.draw(int64(x), 0)
	}
	return d
}

func TestStatesAreDrawnCopiedAndKept(t *testing.T) {
	d := newTestBench(t, Options{Paused: true}).under("WireWorld").paint("2", "1", "3")
	e := &d.Editor
	d.do(d.Clock.StepForward).has("1: 0,0** 1,0* 2,0")
	d.do(d.Restart).draw(0, 0, 2, 0).has("0: 0,0** 1,0") // another state is painted over, and the same one erased
	d.do(e.SelectAll, func() { e.Copy(true) }, e.Paste, func() { e.OrientStamp(hashlife.FlipX) }, e.Apply).has("0: 0,0 1,0**")
	if e.NudgeState(1); e.Species != 1 || e.PickState("4") == nil {
		t.Errorf("after the last state comes %d", e.Species)
	}
	d.under("Life").lastTold(Warning, cellsDropped, "now in state 1")
	d.has("0: 0,0 1,0")
	d.under("WireWorld").has("0: 0,0 1,0**")
	d.under("BriansBrain").has("0: 0,0 1,0")
}

func TestSpeciesAndMarksAreNotStates(t *testing.T) {
	newTestBench(t, Options{Paused: true}).under("Immigration").paint("1", "2").under("LifeHistory").has("0: 0,0 1,0")
	newTestBench(t, Options{Paused: true}).under("LifeHistory").paint("1", "2", "3", "6").under("Immigration").has("0: 0,0 2,0")
}

func TestPastedStatesTakeTheirRuleAlong(t *testing.T) {
	d := newTestBench(t, Options{Paused: true})
	d.do(func() { d.Editor.PasteText("x = 3, y = 1, rule = WireWorld\nBAC!", true) }, d.Editor.Apply).has("0: -1,0* 0,0 1,0**")
	d = newTestBench(t, Options{Paused: true, History: true})
	d.do(func() { d.Editor.PasteText("x = 3, y = 1, rule = LifeHistory\nDAF!", false) }, d.Editor.Apply).has("0: -1,0*** 0,0 1,0*****")
}

func TestStatesAreRescuedAndSaved(t *testing.T) {
	const own = "x = 1, y = 1, rule = Own\nB!\n@RULE Own\n@TABLE\nn_states:4\nneighborhood:Moore\nsymmetries:none\n"
	for name, prepare := range map[string]func(*testBench){
		"StarWars":           func(d *testBench) { d.under("StarWars").paint("1", "2", "3") },
		"LifeHistory":        func(d *testBench) { d.under("LifeHistory:T9,9").paint("1", "2", "3") },
		"since then Life":    func(d *testBench) { d.under("WireWorld").paint("1", "2", "3").under("Life") },
		"since then History": func(d *testBench) { d.paint("1", "2", "1").under("LifeHistory") },
		"embedded": func(d *testBench) {
			d.do(func() { d.Editor.PasteText(own, true) }, d.Editor.PutDown).paint("1", "2", "3")
		},
	} {
		folder := t.TempDir()
		d := newTestBench(t, Options{Paused: true, StateFolder: folder})
		prepare(d)
		paths, err := d.rescue()
		must(t, err)
		back := newTestBench(t, Options{Paused: true, StateFolder: folder, History: d.World.Rule().Marked()})
		back.do(func() { back.Recover(paths[0]) })
		if w := back.World; w.Rule() != d.World.Rule() || !w.drawn.Equal(d.World.drawn) || !w.Now.Equal(d.World.Now.Pattern) || len(w.about.Comments) > 0 {
			t.Errorf("%s came back under %v, with other cells or with %q", name, w.Rule(), w.about.Comments)
		}
		path := filepath.Join(folder, "saved.rle")
		back.save(path, false).do(back.Clear, func() { back.Open(path) })
		if w := back.World; w.Rule() != d.World.Rule() || !w.Now.Equal(d.World.Now.Pattern) {
			t.Errorf("%s opened under %v, or with other cells: %v", name, w.Rule(), back.notices)
		}
	}
}

func TestSpeciesOutlastAnEditAfterAStep(t *testing.T) {
	d := newTestBench(t, Options{Paused: true}).paint("2", "2", "1")
	d.do(d.Clock.StepForward).draw(9, 9).under("Immigration").has("1: 1,-1* 1,0* 1,1* 9,9")
	d = newTestBench(t, Options{Paused: true}).under("HighLife").paint("2", "2", "1")
	d.do(d.Clock.StepForward).draw(9, 9).lastTold(Warning, cellsDropped, "species 2 became species 1")
}

func TestAStampOfOneSpeciesTakesTheChosenOne(t *testing.T) {
	d := newTestBench(t, Options{Paused: true}).under("Immigration")
	e := &d.Editor
	pick := func(state string) func() { return func() { must(t, e.PickState(state)) } }
	paste := func(text string) func() { return func() { e.PasteText(text, false) } }
	d.do(pick("2"), paste("3o!"), e.Apply).has("0: -1,0* 0,0* 1,0*")
	d.do(pick("1"), e.Apply).has("0: -1,0 0,0 1,0")
	d.do(paste("x = 3, y = 1, rule = Immigration\nABA!"), pick("2"), e.Apply).has("0: -1,0 0,0* 1,0")
	d.do(func() { e.PickUpEntry(Classics()[0]) }, e.Apply).has("0: -1,0* 0,0* 1,0*")
	// A copy keeps its species until another is picked.
	d.do(pick("1"), e.Apply, e.PutDown, pick("2"), e.SelectAll, func() { e.Copy(true) }, e.Paste, e.Apply).has("0: 0,0 1,0 2,0")
	d.do(e.PutDown, pick("1"), e.SelectAll, func() { e.Copy(true) }, pick("2"), e.Paste, e.Apply).has("0: 1,0* 2,0* 3,0*")
}

func TestAPasteAtTheMenuBringsItsRule(t *testing.T) {
	d := newTestBench(t, Options{Paused: true}).under("B36/S23:T20,20")
	d.do(func() { d.Editor.PasteText("x = 3, y = 1, rule = B3/S23\n3o!", true) })
	if got := d.World.Rule().String(); got != "B3/S23" {
		t.Errorf("the rule is %s", got)
	}
}
