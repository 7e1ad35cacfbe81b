package workbench

import (
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats"
)

func TestADrawingIsSavedOnlyIfTheFileHoldsIt(t *testing.T) {
	for _, c := range []struct {
		rule, states, then, file string
		loss                     string // that is asked about; empty if the drawing is saved
	}{
		{"Life", "1 1", "", "a.cells", ""},
		{"HighLife", "1 1", "", "a.cells", ""},
		{"WireWorld", "1 3", "", "a.rle", ""},
		{"WireWorld", "1 1", "Life", "a.mc", ""},
		{"WireWorld", "1 3", "", "a.cells", "states"},
		{"Immigration", "1 2", "", "a.cells", "species"},
		{"Life", "1 2", "", "a.rle", "species 2"},
		{"WireWorld", "1 3", "Life", "a.rle", "lacks states"},
		{"LifeHistory", "1 2", "Life", "a.rle", "lacks states"},
		{"Life", "1 1 1", "B3/S23:P2,2", "a.rle", "leaves out 2 cells"},
	} {
		folder := t.TempDir()
		d := newTestBench(t, Options{Paused: true, StateFolder: folder}).under(c.rule).paint(strings.Fields(c.states)...)
		paths, err := d.rescue()
		must(t, err)
		d.do(func() { d.Recover(paths[0]) })
		if c.then != "" {
			d.under(c.then)
		}
		d.save(filepath.Join(folder, c.file), false)
		rescued, _ := filepath.Glob(paths[0])
		if lossy := c.loss != ""; d.Unsaved() != lossy || (len(rescued) > 0) != lossy || (d.asked != "") != lossy || !strings.Contains(d.asked, c.loss) {
			t.Errorf("%v: asked %q, unsaved %v, and the rescued files are %v", c, d.asked, d.Unsaved(), rescued)
		}
	}
}

func TestAnotherMomentIsNotTheDrawing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.rle")
	d := newTestBench(t, Options{Paused: true}).draw(0, 0, 1, 0, 2, 0)
	if !d.do(d.Clear).save(path, false).do(d.Undo).Unsaved() {
		t.Error("an empty file counts as the drawing")
	}
	d.do(d.Clock.StepForward).save(path, false).lastTold(Warning, noAdvice, "at generation 1. Your drawing is still not saved")
	if !d.Unsaved() || d.save(path, true).Unsaved() || !d.save(path, false).Unsaved() {
		t.Error("the drawing must be saved just while the file holds its start")
	}
}

func TestADownloadDoesNotReplaceOneOfItsName(t *testing.T) {
	d := newTestBench(t, Options{Paused: true})
	for x := range int64(2) {
		draft, err := d.do(d.Blank).draw(x, 0).World.Draft(t.Context(), formats.RLE, false)
		must(t, err)
		saved, err := d.Download(t.Context(), draft, io.Discard, "untitled.rle")
		must(t, err)
		saved()
	}
	if d.Unsaved() || d.UnsavedEarlier() {
		t.Error("a drawing that was downloaded is said not to be saved")
	}
}

func TestTheSystemsClipboardBringsBackTheLastCopy(t *testing.T) {
	d := newTestBench(t, Options{Paused: true, SpawnRate: 1})
	e := &d.Editor
	paste := func() { e.PasteText(strings.ReplaceAll(d.shared, "\n", "\r\n"), false) }
	d.do(d.Blank).paint("1", "2").do(e.SelectAll, func() { e.Copy(true) }, paste, e.Apply).under("Immigration").has("0: 0,0 1,0*")
	d.do(func() { d.Soups.SetSize(units.Size{Width: 200, Height: 101}) }, e.SelectAll, func() { e.Copy(true) }, paste, e.Apply)
	if n := d.World.Now.Population.Int64(); n != 200*101 || len(d.shared) > 200 {
		t.Errorf("%d cells came back by way of %d bytes", n, len(d.shared))
	}
}
