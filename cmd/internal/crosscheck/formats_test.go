package crosscheck

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/life/life/cmd/internal/golly"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

func newFileTrial(t *testing.T) trial {
	u, err := hashlife.New(hashlife.Options{})
	if err != nil {
		t.Fatal(err)
	}
	tr := trial{t, u, rand.New(rand.NewPCG(4, 4)), t.TempDir()}
	tr.must(os.WriteFile(tr.path("Immigration.rule"), []byte(immigrationTable), 0o666))
	return tr
}

// asGollyReads returns the cells that bgolly finds in a file, in their places.
func (t trial) asGollyReads(path string, a golly.Algorithm) *hashlife.Pattern {
	t.Helper()
	golly.Advance(t, a, path, "0", t.path("copy.mc"), "-s", t.folder+string(filepath.Separator))
	doc, err := formats.ReadFile(t.universe, t.path("copy.mc"))
	t.must(err)
	return doc.Pattern
}

func TestGollyOpensWhatWeWrite(t *testing.T) {
	tr := newFileTrial(t)
	rules := []string{"B3/S23", "B36/S125", "B2/S", "B2-a/S12", "B2/S34H", "Immigration", "Immigration:T90,70"}
	for _, grid := range gridSuffixes(tr.random, 70, 200) {
		rules = append(rules, "B36/S23"+grid)
	}
	for _, ruleText := range rules {
		for f := formats.RLE; f <= formats.Macrocell; f++ {
			if !tr.skips() {
				tr.checkGollyOpens(ruleText, f)
			}
		}
	}
}

func (t trial) checkGollyOpens(ruleText string, f formats.Format) {
	p := t.soup(ruleText, 1+t.random.Int64N(70), 1+t.random.Int64N(70))
	if p.Rule().Grid().Bounded() {
		var err error
		p, _, err = p.Shift(hashlife.Pt(t.random.Int64N(40)-20, t.random.Int64N(40)-20)).Clip()
		t.must(err)
	} else {
		p = t.anywhere(p)
	}
	// The comment is longer than Golly's line buffer, and looks like cells.
	doc := &formats.Document{Pattern: p, Name: "Soup", Author: "R 1/1", Comments: []string{"", strings.Repeat("o*O.$", 9000)}}
	path := t.path([]string{"ours", "ours.gz"}[t.random.IntN(2)])
	_, err := formats.Encoder{Format: f}.WriteFile(t.Context(), path, doc)
	t.must(err)

	// What the format cannot hold is lost to us as well.
	ours, err := formats.ReadFile(t.universe, path)
	t.must(err)
	want, algorithm := ours.Pattern, golly.HashLife
	if f == formats.Cells { // Golly does not read the rule there, nor therefore centre the cells on a grid
		box, _ := want.Bounds()
		want = want.WithRule(rule.Rule{}).Shift(hashlife.Point{}.Sub(box.Corner()))
	}
	if want.Rule().States() > 2 {
		algorithm = golly.RuleLoader
	}
	got := t.asGollyReads(path, algorithm)
	if !got.Equal(want) || got.Rule() != want.Rule() || got.Generation().Cmp(want.Generation()) != 0 {
		t.Errorf("%s as %s: bgolly reads %s, not %s", ruleText, f, describeCells(got), describeCells(want))
	}
}

func describeCells(p *hashlife.Pattern) string {
	box, _ := p.Bounds()
	return fmt.Sprintf("%d cells in %v under %s at generation %d", p.Population(), box, p.Rule(), p.Generation())
}

func TestCellsWithoutAPositionLieAsInGolly(t *testing.T) {
	tr := newFileTrial(t)
	for _, grid := range []string{"T12,10", "P7,9", "T0,5", "P6,0", "S8"} {
		for _, size := range []string{"x = 4, y = 3", "x = 5, y = 4", "x = 0, y = 3", "x = 40, y = 3", "x = 4, y = 30"} {
			path := tr.path("centred.rle")
			tr.must(os.WriteFile(path, fmt.Appendf(nil, "%s, rule = B3/S23:%s\n2obo$2bo$o!\n", size, grid), 0o666))
			doc, err := formats.ReadFile(tr.universe, path)
			tr.must(err)
			if want := tr.asGollyReads(path, golly.HashLife); !doc.Pattern.Equal(want) {
				t.Errorf("%s on %s: %s, but bgolly has %s", size, grid, describeCells(doc.Pattern), describeCells(want))
			}
		}
	}
}

func TestGollysCollectionLoads(t *testing.T) {
	tr, files := newFileTrial(t), 0
	for _, folder := range []string{"Life", "Life-Like", "HashLife", "Non-Totalistic"} {
		tr.must(filepath.WalkDir(filepath.Join(golly.Patterns(t), folder), func(path string, _ fs.DirEntry, err error) error {
			if _, ok := formats.FormatOf(path); ok {
				if files++; !tr.skips() {
					tr.checkCollected(path)
				}
			}
			return err
		}))
	}
	if files < 100 {
		t.Errorf("found only %d files", files)
	}
}

func (t trial) checkCollected(path string) {
	doc, err := formats.ReadFile(t.universe, path)
	if refusal, ok := errors.AsType[*rule.UnsupportedError](err); ok && strings.Contains(err.Error(), refusal.Text) {
		t.Log(err)
		return
	}
	t.must(err)
	algorithm, p := golly.HashLife, doc.Pattern
	if p.Rule().Alternates() {
		algorithm = golly.QuickLife
	} else if p.Rule().Marked() {
		algorithm = golly.RuleLoader
	}
	for _, w := range doc.Warnings {
		if !strings.Contains(w.Message, "second pattern") {
			t.Error(w)
		}
	}
	rules := filepath.Join(golly.Patterns(t), "..", "Rules") + string(filepath.Separator)
	output := strings.Fields(golly.Run(t, "-a", string(algorithm), "-s", rules, "-m", "0", path))
	p = p.WithRule(rule.Rule{}) // bgolly counts marks too
	if want := strings.ReplaceAll(output[len(output)-1], ",", ""); p.Population().String() != want {
		t.Errorf("%s has %d cells, but %s in bgolly", path, p.Population(), want)
	}
}
