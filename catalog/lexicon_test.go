package catalog

import (
	"math/big"
	"strings"
	"testing"

	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/rule"
)

func nameOf(t *testing.T, p *hashlife.Pattern) string {
	t.Helper()
	e, _, err := Recognize(t.Context(), p, ok(analysis.Identify(t.Context(), p, analysis.Options{Limit: big.NewInt(2000)})))
	if err != nil {
		t.Fatal(err)
	}
	return e.Name
}

func TestLexiconObjectsAreNamedInAnyPhaseAndOrientation(t *testing.T) {
	u, n := ok(hashlife.New(hashlife.Options{Threads: 1})), int64(0)
	for line := range strings.Lines(lexicon) {
		code, _, _ := strings.Cut(line, "\t")
		e, _ := ByApgcode(life, code)
		if e.apgcode == "" { // the catalog has it, or the line is a remark
			continue
		}
		n++
		p := ok(ok(ok(e.Load(u)).Pattern.Step(int64(len(code)))).Orient(hashlife.Orientation(len(code) % 8)))
		if got := nameOf(t, p); got != e.Name {
			t.Errorf("%s is taken for %q", e.Name, got)
		}
	}
	if n <= 250 {
		t.Errorf("only %d objects are beyond the catalog", n)
	}
}

// The codes are Catagolue's.
func TestByApgcode(t *testing.T) {
	for _, c := range [][3]string{
		{"B3/S23", "xp3_695qc8zx33", "jam"},
		{"B3/S23", "xs14_69bqic", "paperclip"},
		{"B3/S23", "xs11_g0s453z11", "elevener"},
		{"B3/S23:T20,20", "xq4_153", "glider"},
		{"B36/S23", "xq4_153", "glider"},
		{"B36/S23", "xs11_g0s453z11", "elevener"},
		{"B36/S23", "xs6_356", ""}, // a cell is born in the middle of a ship
		{"B34/S23", "xq4_153", ""}, // and these cells do something else
		{"B3/S2a3", "xs4_33", "block"},
		{"B36/S23", "yl144_1_16_afb5f3db909e60548f086e22ee3353ac", ""},
		{"B6/S0123456H", "xs5_352", "boat"}, // which is turned otherwise than in Life's code
	} {
		if e, found := ByApgcode(ok(rule.Parse(c[0])), c[1]); e.Name != c[2] || found != (c[2] != "") {
			t.Errorf("%q: got %q", c, e.Name)
		}
	}
}

func TestWhatDoesNotRepeatIsNamedByItsCells(t *testing.T) {
	u := ok(hashlife.New(hashlife.Options{Threads: 1}))
	for _, name := range []string{"r-pentomino", "diehard", "acorn", "snark", "sawtooth-177", "replicator"} {
		e, _ := Lookup(name)
		if got := nameOf(t, ok(ok(e.Load(u)).Pattern.Orient(hashlife.Rotate90))); got != name {
			t.Errorf("%s is taken for %q", name, got)
		}
	}
	for text, want := range map[string]string{"B36/S23\nb2o$2o$bo!": "", "LifeHistory\nB2A$2AB$.A!": "r-pentomino", "23/3/4\n2A$2A!": "block", "23/3/4\n2A$2A99999999$2A$2A!": ""} {
		if got := nameOf(t, ok(formats.Parse(u, "x = 0, y = 0, rule = "+text))); got != want {
			t.Errorf("%q is taken for %q", text, got)
		}
	}
}
