package crosscheck

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/life/life/cmd/internal/golly"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
)

// Golly saves these rules only as cropped RLE, so places are compared by the tests against plain counting.
func TestLargerThanLifeFilesRunAsInGolly(t *testing.T) {
	tr := newSweepTrial(t, hashlife.Options{})
	files, _ := filepath.Glob(filepath.Join(golly.Patterns(t), "Larger-than-Life", "*.rle"))
	if len(files) == 0 {
		t.Fatal("Golly has no such files")
	}
	for _, file := range files {
		if info, err := os.Stat(file); err != nil || testing.Short() && info.Size() > 2000 {
			continue
		}
		golly.Advance(t, "Larger than Life", file, "100", tr.path("want.rle"))
		want, err := formats.ReadFile(tr.universe, tr.path("want.rle"))
		tr.must(err)
		start, err := formats.ReadFile(tr.universe, file)
		tr.must(err)
		got, err := start.Pattern.Step(100 - start.Pattern.Generation().Int64())
		tr.must(err)
		gotBox, _ := got.Bounds()
		wantBox, _ := want.Pattern.Bounds()
		if !got.Shift(wantBox.Corner().Sub(gotBox.Corner())).Equal(want.Pattern) || got.Rule() != want.Pattern.Rule() {
			t.Errorf("%s: other cells", file)
		}
	}
}
