package formats_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
)

// readStream gives each pattern as "name population box", or its error, and then its warnings.
func readStream(t *testing.T, text string) (got []string) {
	u, err := hashlife.New(hashlife.Options{Threads: 1})
	if err != nil {
		t.Fatal(err)
	}
	for stream := (formats.Decoder{Name: "f"}).NewStream(t.Context(), strings.NewReader(text)); ; {
		doc, err := stream.Read(u)
		if err == io.EOF {
			return got
		} else if err != nil {
			got = append(got, err.Error())
			continue
		}
		box, _ := doc.Pattern.Bounds()
		got = append(got, strings.TrimSpace(fmt.Sprint(doc.Name, " ", doc.Pattern.Population(), " ", box)))
		for _, warning := range doc.Warnings {
			got = append(got, warning.String())
		}
	}
}

func TestStreamGoesOnAfterAnEmbeddedRule(t *testing.T) {
	const first = "x = 2, y = 1, rule = Mine\n2A!\n@RULE Mine\nFor example:\n3o!\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n"
	for _, last := range []string{"", "@COLORS\n1 255 0 0\n", "@ICONS\nXPM\n\"A$o!\"\n"} {
		for next, want := range map[string]string{"bo$2bo$\n3o!": "5 0,0,3,3", "3o!": "3 0,0,3,1", "xs4_33": "4 0,0,2,2", "x = 1, y = 1\no!": "1 0,0,1,1"} {
			if got := readStream(t, first+last+next); !slices.Equal(got, []string{"2 0,0,2,1", want}) {
				t.Errorf("%q after %q gave %q", next, last, got)
			}
		}
	}
}

func TestARuleServesEveryPatternOfItsPost(t *testing.T) {
	// The patterns show which rule they got by whether it has their state.
	table := func(states int) string {
		return fmt.Sprintf("@RULE Mine\n@TABLE\nn_states:%d\nneighborhood:vonNeumann\nsymmetries:none\n# a remark\n0,1,0,0,0,1\n", states)
	}
	const b, c, life = "x = 1, y = 1, rule = Mine\nB!\n", "x = 2, y = 1, rule = Mine\n2C!\n", "x = 3, y = 1\n3o!\n"
	const one, two, three = "1 0,0,1,1", "2 0,0,2,1", "3 0,0,3,1"
	for text, want := range map[string][]string{
		table(3) + "A seed:\n" + b + life + "#N Again\n" + b:    {one, three, "Again " + one},
		b + life + b + "It is:\n" + table(3) + "\nThanks!":      {one, three, one},
		"[M2]\n#R Mine\n1 2 0 0 0\n" + life + table(3):          {"1 -1,0,1,1", three},
		b + table(3) + "#N C\n" + c + table(4) + c:              {one, "C " + two, two},
		table(3) + c + table(4) + c:                             {"f:9: the letter C is state 3, which the rule Mine does not have", two},
		table(3) + b + table(4):                                 {one, `f:10: the rule "Mine" is defined again here, differently; the one on line 1 is used`},
		life + table(3) + "1,2,3\n" + life + b:                  {three, three, "f:10: a vonNeumann transition has 6 entries, not 3"},
		table(3) + strings.Repeat("Words.\n", 1<<18) + life + b: {three, one},
	} {
		if got := readStream(t, text); !slices.Equal(got, want) {
			t.Errorf("%.300q gave\n%q, want\n%q", text, got, want)
		}
	}
}

func TestStreamFindsEachPattern(t *testing.T) {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	packer.Write([]byte("3o!\n2o$2o!\n"))
	packer.Close()
	for text, want := range map[string][]string{
		"3o!\nbo$2bo$3o!\nxs4_33\n2o\n$2o\n!\no!":                                                                             {"3 0,0,3,1", "5 0,0,3,3", "4 0,0,2,2", "4 0,0,2,2", "1 0,0,1,1"},
		"#N A\nx = 3, y = 1\n3o!\n#CXRLE Pos=4,5\n\n#N B\nx = 2, y = 1,\nrule = B3/S23\n2o!\n":                                {"A 3 0,0,3,1", "B 2 4,5,2,1"},
		"Hi! It cost $5...\n[code]x = 3, y = 1, rule = B3/S23\n3o!\n[/code]\nWow!\n***\n#N Not this\n```\n> 2o$2o!\n```\nBob": {"3 0,0,3,1", "4 0,0,2,2"},
		"!Name: A\n...\nO\n\nO\n!Name: B\nOO\n\nAnd this one:\n.O\nO.\n":                                                      {"A 2 0,1,1,3", "B 2 0,0,2,1", "2 0,0,2,2"},
		"#Life 1.05\n#P 1 1\n*\n#P 3 3\n*\n#Life 1.06\n7 8\n[M2]\n*$\n4 0 0 0 1\nx = 1, y = 1\no!":                            {"2 1,1,3,3", "1 7,8,1,1", "1 0,1,1,1", "1 0,0,1,1"},
		"o!\n\nbo$2b?o$\n3o!\n2o!":                               {"1 0,0,1,1", "f:3: unexpected character '?' in RLE data", "2 0,0,2,1"},
		"o!\nx = 2, y = 1\n2o\n#N B\nx=1,y=1\no!":                {"1 0,0,1,1", "2 0,0,2,1", "f:3: the cells do not end with !, so the file may be cut short", "B 1 0,0,1,1"},
		"x = 0, y = 0\n" + strings.Repeat("ob", 2<<20) + "!\no!": {"2097152 0,0,4194303,1", "1 0,0,1,1"},
		packed.String():                  {"3 0,0,3,1", "4 0,0,2,2"},
		packed.String()[:packed.Len()-4]: {"f: the gzip data is cut short (truncated)"},
		"10o!\n11o!":                     {"10 0,0,10,1", "11 0,0,11,1"},
		"x = 3, y = 3\nbo$2bo$\n3o!x = 2, y = 2\n2o$2o!#N C\nx = 3, y = 1\n3o!2o$o!\n": {"5 0,0,3,3", "4 0,0,2,2", "C 3 0,0,3,1", "3 0,0,2,2"},
		"[code]x = 2, y = 2\n2o$2o![/code] and [code]x = 3, y = 1\n3o![/code]":         {"4 0,0,2,2", "3 0,0,3,1", `f:2: skipped the text before the header: "[/code] and [code]"`},
		"xs4_33 xp2_7, xq4_153\nxs4_33\t1234\n3o! xp2_7":                               {"4 0,0,2,2", "3 0,0,1,3", "5 0,0,3,3", "4 0,0,2,2", "3 0,0,3,1", "3 0,0,1,3"},
		"xs4_33 b36s23\no!": {`f:1: not a pattern in any known format: "xs4_33 b36s23"`, "1 0,0,1,1"},
		"Only words.":       {"f: there is no pattern in the text"},
	} {
		if got := readStream(t, text); !slices.Equal(got, want) {
			t.Errorf("%.80q gave\n%q, want\n%q", text, got, want)
		}
	}
}

func TestAStreamFindsTheBareRLEThatReadDoes(t *testing.T) {
	u := newUniverse(t)
	decoder := formats.Decoder{RuleText: "345/2/30"}
	for _, text := range []string{"2.G$H!", "3X!", "pA.pB$2K!", "bo$2bo$3o!"} {
		want, err := decoder.Read(t.Context(), u, strings.NewReader(text))
		if err != nil {
			t.Fatal(err)
		}
		got, err := decoder.NewStream(t.Context(), strings.NewReader("Look at this one!\n\n"+text)).Read(u)
		if err != nil || !got.Pattern.Equal(want.Pattern) {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestARuleOutOfReachIsNeverMissedInSilence(t *testing.T) {
	const table = "\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n"
	const own, pattern, other = "@RULE HighLife" + table, "x = 1, y = 1, rule = HighLife\no!\n", "x = 1, y = 1\no!\n"
	longRule := "@RULE Long" + table + strings.Repeat("1,0,0,0,0,0,0,0,0,1\n", 40_000) + other
	for want, text := range map[string]string{
		"comes too long after": pattern + other + strings.Repeat(longRule, 3) + own,
		"lies behind too many": own + other + strings.Repeat(longRule, 4) + pattern,
	} {
		var faults []error
		u, stream := newUniverse(t), formats.Decoder{}.NewStream(t.Context(), strings.NewReader(text))
		for _, err := stream.Read(u); err != io.EOF; _, err = stream.Read(u) {
			if err != nil {
				faults = append(faults, err)
			}
		}
		if len(faults) != 1 || kindOf(faults[0]) != overLimit || !strings.Contains(faults[0].Error(), want) {
			t.Errorf("got %v, want %q", faults, want)
		}
	}
	doc := read(t, newUniverse(t), "#Life 1.06\n#R HighLife\n"+strings.Repeat("10 0\n", 300_000)+own)
	if !doc.Pattern.Rule().HasFile() || len(doc.Warnings) > 0 {
		t.Errorf("after many cells, the rule is %v, with the warnings %v", doc.Pattern.Rule(), doc.Warnings)
	}
}
