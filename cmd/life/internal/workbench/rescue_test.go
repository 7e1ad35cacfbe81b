package workbench

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/life/life/hashlife"
)

// recovered rescues a testBench's drawings, and returns a new testBench for each.
func recovered(d *testBench) []*testBench {
	paths, err := d.rescue()
	must(d.t, err)
	var benches []*testBench
	for _, path := range paths {
		next := newTestBench(d.t, Options{Paused: true})
		benches = append(benches, next.do(func() { next.Recover(path) }))
	}
	return benches
}

func TestRescueKeepsPlaceRuleAndBothSpecies(t *testing.T) {
	for _, name := range []string{"B3/S23", "B36/S23:T40,30", "B0123/S01:P41,31", bugs + ":T40,30", "Immigration"} {
		d := newTestBench(t, Options{Paused: true, StateFolder: t.TempDir()})
		must(t, d.Rules.Set(name))
		d.do().draw(-7, 9).Editor.Species = hashlife.Second
		back := recovered(d.draw(11, -3).do(d.Clock.StepForward))[0]
		if got := back.World.Rule(); got != d.World.Rule() || !back.Unsaved() || len(back.World.about.Comments) > 0 {
			t.Errorf("%s came back as %v, with %q", name, got, back.World.about.Comments)
		}
		must(t, back.Rules.Set("Immigration"))
		back.do().has("0: 11,-3* -7,9")
	}
}

func TestEveryUnsavedDrawingIsRescued(t *testing.T) {
	d := newTestBench(t, Options{Paused: true, StateFolder: t.TempDir()}).draw(0, 0, 1, 0)
	for range undoDepth + 1 {
		d.do(d.Blank)
	}
	d.draw(2, 2).save(filepath.Join(t.TempDir(), "a.rle"), false).do(d.Blank)
	benches := recovered(d.draw(3, 3).do(d.Clear))
	if len(benches) != 2 {
		t.Fatalf("rescued %d drawings, want the replaced one and the cleared one", len(benches))
	}
	benches[0].has("0: 0,0 1,0")
	benches[1].has("0: 3,3")
}

func TestRescueWithoutAStateFolder(t *testing.T) {
	spare := t.TempDir()
	t.Setenv("TMPDIR", spare)
	t.Setenv("TMP", spare)
	blocked := filepath.Join(spare, "a file")
	must(t, os.WriteFile(blocked, nil, 0o600))
	for _, folder := range []string{"", blocked} {
		recovered(newTestBench(t, Options{StateFolder: folder}).draw(5, 6))[0].has("0: 5,6")
	}
}

// Commit 08d1397 wrote these files, so they may not be regenerated or edited.
func TestReleasedRescuesAreRecoveredWhole(t *testing.T) {
	for file, want := range map[string]string{"rescued-08d1397-1.mc": "B36/S23:T40,30", "rescued-08d1397-2.mc": "LifeHistory"} {
		d := newTestBench(t, Options{Paused: true})
		d.do(func() { d.Recover(filepath.Join("testdata", file)) })
		if got := d.World.Rule(); got.String() != want {
			t.Errorf("%s came back under %v, want %s", file, got, want)
		} else if !got.Marked() {
			must(t, d.Rules.Set("Immigration"))
		}
		d.do().has("0: 0,0 2,0* 2,1*")
	}
}
