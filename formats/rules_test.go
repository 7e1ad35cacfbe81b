package formats_test

import (
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

const fading = "@RULE Fade\nIts author's words.\n\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:permute\n1,0,0,0,0,2\n"

// itemsOf returns the rule and the cells, as RLE has them.
func itemsOf(t *testing.T, p *hashlife.Pattern) string {
	text, _ := write(t, &formats.Document{Pattern: p}, formats.RLE)
	_, text, _ = strings.Cut(text, "rule = ")
	return strings.ReplaceAll(strings.Replace(text, "\n", " ", 1), "\n", "")
}

// Golly 5 made the ends, since bgolly 3.3 has no Super.
func TestMarkedRulesStepAsInGolly(t *testing.T) {
	table, err := os.ReadFile("testdata/marked-steps.tsv")
	if err != nil {
		t.Fatal(err)
	}
	u := newUniverse(t)
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		column := strings.Split(row, "\t")
		doc, err := formats.Decoder{History: true}.Read(t.Context(), u, strings.NewReader("x = 0, y = 0, rule = "+column[0]+"\n"+column[1]))
		if err != nil {
			t.Fatal(err)
		}
		n, _ := new(big.Int).SetString(column[2], 10)
		later, err := doc.Pattern.Advance(t.Context(), n)
		if got, want := itemsOf(t, later), column[0]+" "+column[3]; err != nil || got != want {
			t.Errorf("after %v:\ngot  %s\nwant %s", n, got, want)
		}
	}
}

func TestRulesAndStatesOfFiles(t *testing.T) {
	const head = "x = 0, y = 0, rule = "
	farOn := strings.Repeat("\n", 2<<20) // than a reader looks ahead
	history, u := formats.Decoder{History: true}, newUniverse(t)
	for _, c := range []struct {
		decoder       formats.Decoder
		file          string
		want, message string // a warning, or without want an error
	}{
		{file: head + "g256b2s3\nXpA2yO!", want: "3/2/256 XpA2yO!"},
		{file: head + "LifeHistory\nABCDE!", want: "LifeHistory ABCDE!"},
		{file: head + "LifeHistory\nABCDEF!", want: "LifeHistory ABCDEF!"},
		{file: "[M2]\n#R LifeSuper\n1 6 2 0 25", want: "LifeSuper FB$.pA!"},
		{file: head + "LifeHistory\nF$\nG!", message: "line 3: the letter G is state 7, which the rule LifeHistory does not have"},
		{file: head + "B03/S23History\nAB!", message: "History rules are not supported"},
		{history, head + "LifeHistory:T9,9\nAB!", "LifeHistory:T9,9 AB!", ""},
		{history, head + "B36/S23\nobo!", "B36/S23History A.A!", ""},
		{history, head + "/2/3\nAB!", "/2/3 AB!", "no History form"},
		{formats.Decoder{RuleText: "B36/S23"}, head + "LifeHistory\nAFA!", "B36/S23 obo!", "walls are dropped"},
		{formats.Decoder{RuleText: "B36/S23", History: true}, head + "LifeHistory\nAFA!", "B36/S23History AFA!", ""},
		{formats.Decoder{RuleText: "StarWars"}, head + "/2/3\nAB!", "345/2/4 AB!", ""},
		{formats.Decoder{RuleText: "Life"}, head + "/2/3\nAB!", "", "state 2, which the rule B3/S23 does not have"},
		{formats.Decoder{RuleText: "Fade:P8"}, head + "Fade\nAB!\n" + fading, "Fade:P8,8 AB!", ""},
		{file: head + "WireWorld\nABC\nD!", message: "line 3: the letter D is state 4"},
		{file: head + "Fade\nAB!\n" + fading + "x = 1, y = 1\no!", want: "Fade AB!", message: "second pattern"},
		{file: "```\n" + head + "Fade\nAB!\n" + fading + "```\nThanks", want: "Fade AB!"},
		{file: head + "Seeds\nAB!\n" + strings.Replace(fading, "Fade", "Seeds", 1), want: "Seeds AB!"},
		{file: head + "wireworld\nAD!\n" + strings.NewReplacer("Fade", "WireWorld", ":3", ":5").Replace(fading), want: "WireWorld AD!"},
		{file: head + "Seeds\n2B!\n" + strings.Replace(fading, "Fade", "Seeds", 1), want: "Seeds 2B!"},
		{file: head + "Seeds\n2B!" + farOn + strings.Replace(fading, "Fade", "Seeds", 1), message: "line 2: the cells were read by the two-state rule"},
		{file: head + "Fade\nAB!" + farOn + fading, want: "Fade AB!"},
		{file: "Try:\n" + fading + "\nWith this, a seed:\n#CXRLE Pos=1,1\n" + head + "Fade\nAB!", want: "Fade AB!", message: "line 1: skipped the text before"},
		{file: fading + strings.Repeat("0,1,0,0,0,1\n", 300) + "# 1 2\n#P 3\n1,1,0,0,0,1\n" + head + "Fade\nAB!", want: "Fade AB!"},
		{file: head + "Fade\nAB!\n" + head + "Life\no!\n" + fading, want: "Fade AB!", message: "line 3: a second pattern"},
		{file: head + "Fade\nAB!\n" + fading + "\nThanks, Bob", want: "Fade AB!", message: "line 12: skipped the text after the rule"},
		{file: head + "Fade\nAB!\n" + fading + "Thanks, Bob\n1,1,0,0,0,1", message: "line 11: a vonNeumann transition"},
		{file: "[M2]\n#R Fade\n1 1 2 0 0\n" + fading, want: "Fade AB!"},
		{file: "\n" + fading + "1,1,0,0,0,1;\n" + head + "Fade\nAB!", want: "Fade AB!", message: `line 10: "1;" is read as 1`},
		{file: head + "Fade\nABC!\n" + fading, message: "line 2: the letter C is state 3, which the rule Fade does not have"},
		{file: head + "Fade\nAB!\n\n" + fading + "1,2,3", message: "line 12: a vonNeumann transition has 6 entries"},
		{file: head + "Life\no!\n" + fading, want: "B3/S23 o!", message: `ignored the embedded rule "Fade"`},
		{file: head + "Other\nAB!\n" + fading, message: `line 1: unknown rule "Other"`},
		{file: "!Rule /2/30, generation 7, population 3\n!View 0,0,2,3\nOX\n..\n.Z", want: "/2/30 OX2$.pB!"},
		{file: "!Rule LifeHistory, generation 0, population 1\nABBA\nFEED", want: "LifeHistory A2BA$F2ED!"},
		{file: "!Rule /2/30, generation 0, population 2\nA?", message: "above 26"},
		{file: "!Rule /2/3, generation 0, population 2\nO.", message: "line 2: the rule /2/3 does not have a state 15"},
		{file: "xs4_33/g3b2s", message: "an apgcode has two states"},
	} {
		doc, err := c.decoder.Read(t.Context(), u, strings.NewReader(c.file))
		if c.want == "" {
			wantError(t, err, c.message)
		} else if err != nil {
			t.Errorf("%q: %v", c.file, err)
		} else if got := itemsOf(t, doc.Pattern); got != c.want || (c.message != "") != (len(doc.Warnings) > 0) || c.message != "" && !warnsOf(doc.Warnings, c.message) {
			t.Errorf("%q is %s with %v; want %s with %q", c.file, got, doc.Warnings, c.want, c.message)
		}
	}
}

func TestAnEmbeddedRuleTravelsWithItsPattern(t *testing.T) {
	const fading = fading + "@NOTES\n\nMore of the author's words.\n# and a remark\n"
	doc := read(t, newUniverse(t), "#C words\nx = 0, y = 0, rule = Fade\nAB$2.B!\n"+fading)
	for _, f := range []formats.Format{formats.RLE, formats.Macrocell} {
		if fault := roundTrip(t, doc, f); fault != "" || doc.Pattern.Rule().File() != fading {
			t.Errorf("%s: %s, with the rule %q", f, fault, doc.Pattern.Rule().File())
		}
	}
}

func TestAnEmbeddedRuleCannotControlATerminal(t *testing.T) {
	doc := read(t, newUniverse(t), "x = 0, y = 0, rule = Fade\nAB!\n"+strings.Replace(fading, "words", "\x1b]0;title\a\u009b\u202e", 1))
	for _, f := range []formats.Format{formats.RLE, formats.Macrocell} {
		if text, _ := write(t, doc, f); strings.ContainsAny(text, "\x1b\a\u009b\u202e") || !strings.Contains(text, "n_states:3") {
			t.Errorf("%s is %q", f, text)
		}
	}
}

func TestARuleIsSoughtBesideTheFileOnlyWithALibrary(t *testing.T) {
	dir, u := t.TempDir(), newUniverse(t)
	for name, text := range map[string]string{"Fade.rule": fading, "a.rle": "x = 0, y = 0, rule = Fade\nAB!"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	_, err := formats.ReadFile(u, filepath.Join(dir, "a.rle"))
	wantError(t, err, "unknown rule")
	doc, err := formats.Decoder{Library: &rule.Library{}}.ReadFile(t.Context(), u, filepath.Join(dir, "a.rle"))
	if err != nil || itemsOf(t, doc.Pattern) != "Fade AB!" || doc.EmbedRule {
		t.Errorf("got %v, %v", doc, err)
	}
}

func TestFlatFormatsNameTheStatesThatTheyLose(t *testing.T) {
	u := newUniverse(t)
	for ruleText, want := range map[string]string{"LifeHistory": "0,0 2,0; the marks and walls", "/2/7": "0,0 1,0 2,0 3,0; the states above 1"} {
		doc := read(t, u, fmt.Sprintf("x = 0, y = 0, rule = %s\nABCF!", ruleText))
		cells, lost, _ := strings.Cut(want, "; ")
		for _, f := range []formats.Format{formats.Cells, formats.Life105, formats.Life106} {
			if text, warnings := write(t, doc, f); cellsOf(read(t, u, text).Pattern) != cells || !warnsOf(warnings, lost) {
				t.Errorf("%s as %s is %q, with %v", ruleText, f, text, warnings)
			}
		}
		_, err := formats.Write(new(strings.Builder), doc, formats.Apgcode)
		wantError(t, err, "an apgcode cannot hold")
	}
}
