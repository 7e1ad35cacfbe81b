package crosscheck

import (
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/life/life/cmd/internal/golly"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife/rule"
)

// gollysFiles returns those of its collection that have an extension.
func (t trial) gollysFiles(extension string) (paths []string) {
	t.must(filepath.WalkDir(golly.Patterns(t), func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == extension {
			paths = append(paths, path)
		}
		return err
	}))
	if len(paths) == 0 {
		t.Fatalf("Golly has no %s file", extension)
	}
	return paths
}

func (t trial) checkMCell(path string) {
	start, err := formats.ReadFile(t.universe, path)
	t.must(err)
	got, err := start.Pattern.Step(100)
	t.must(err)
	algorithm, out := golly.RuleLoader, t.path("want.mc")
	switch got.Rule().Family() {
	case rule.Generations:
		algorithm = golly.Generations
	case rule.TwoState:
		algorithm = golly.HashLife
	case rule.LongRange: // which Golly saves only as cropped RLE
		algorithm, out = "Larger than Life", t.path("want.rle")
	}
	golly.Advance(t, algorithm, path, "100", out, "-s", gollysRules(t)+string(filepath.Separator))
	want, err := formats.ReadFile(t.universe, out)
	t.must(err)
	if got.Rule().IsLongRange() {
		gotBox, _ := got.Bounds()
		wantBox, _ := want.Pattern.Bounds()
		got = got.Shift(wantBox.Corner().Sub(gotBox.Corner()))
	}
	if !got.Equal(want.Pattern) || got.Rule() != want.Pattern.Rule() {
		t.Errorf("%s: %s, but bgolly has %s", path, describeCells(got), describeCells(want.Pattern))
	}
}

func TestMCellFilesRunAsInGolly(t *testing.T) {
	tr := newFileTrial(t)
	for _, path := range tr.gollysFiles(".mcl") {
		if !tr.skips() {
			tr.checkMCell(path)
		}
	}
}

func TestMCellTablesAndPlacesAreGollys(t *testing.T) {
	const history = "#GAME Rules table\n#RULE 1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2"
	tr := newFileTrial(t)
	for _, lines := range []string{
		"#GAME Rules table\n#RULE 1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1\n#L .2A$2A$.A",
		history + "\n#L 3A2B",
		history + ",0,4,4,3,3\n#L 2C$2C3$2E$2E3$DHF",
		"#RULE 23/3\n#BOARD 13x12\n#L 2$3.2A$3.2AB",
		"#RULE 23/3\n#BOARD 12x13\n#WRAP 1\n#L .A$2.A$3A",
	} {
		tr.must(os.WriteFile(tr.path("own.mcl"), []byte("#MCell 4.20\n"+lines+"\n"), 0o666))
		tr.checkMCell(tr.path("own.mcl"))
	}
}

// Zips are opened by the command, and bgolly has no part in this.
func TestGollysZipsOpen(t *testing.T) {
	tr := newFileTrial(t)
	life := tr.path("life.exe")
	if output, err := exec.CommandContext(t.Context(), "go", "build", "-o", life, "../../life").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	zips := tr.gollysFiles(".zip")
	output, _ := exec.CommandContext(t.Context(), life, append([]string{"info", "--json"}, zips...)...).Output()
	opened := 0
	for line := range strings.Lines(string(output)) {
		var result struct{ Source, Error, Population string }
		tr.must(json.Unmarshal([]byte(line), &result))
		switch {
		case result.Error == "" && result.Population != "0":
			opened++
		case !strings.Contains(result.Error, "von Neumann's") && !strings.Contains(result.Error, "scripts are never run"):
			t.Errorf("%s is empty or refused: %s", result.Source, result.Error)
		}
	}
	if opened < len(zips) {
		t.Errorf("only %d patterns in %d zips", opened, len(zips))
	}
}
