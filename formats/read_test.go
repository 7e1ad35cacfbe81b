package formats_test

import (
	"context"
	"errors"
	"io"
	"math/big"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

func TestUnusualFiles(t *testing.T) {
	const life, highLife = "B3/S23", "B36/S23"
	u := newUniverse(t)
	for _, test := range []struct{ file, rule, cells, warning string }{
		{"X = 4, Y = 3, RULE = b36/s23\n2obo$2bo$o!", highLife, sample, ""},
		{"y = 3 x = 4\n2obo$2bo$o!", life, sample, ""},
		{"x = 4; y = 3; rule = B36/S23\n2obo$2bo$o!", highLife, sample, ""},
		{"x = 4, y = 3,\nrule = B36/S23\n2obo$2bo$o!", highLife, sample, ""},
		{"x = 4, y = 3, rule = B36 S23 2o bo$2 bo$o!", highLife, sample, ""},
		{"x = 4, y = 3, rule = B36/S23:T0,0, fps = 2 02obo$2bo$o!", highLife, sample, ""},
		{"oobo$\nbbo\n$o! a nice one", life, sample, ""},
		{"x = 0, y = 0\n16777215bo16777216bo167772150bo!", life, "16777215,0 33554432,0 201326583,0", ""},
		{"x = 4, y = 3 2obo$2bo$o!", life, sample, ""},
		{"#r 23/3\nx = 4, y = 3, rule = B36/S23\n2obo$2bo$o!", highLife, sample, ""},
		{"#RB36/S23\n#Really\n#R is for rake\n#P is for puffer\n2obo$2bo$o!", highLife, sample, ""},
		{"########\n# Sample\n########\nx = 4, y = 3\n2obo$2bo$o!", life, sample, ""},
		{"#CXRLE Pos = 0, 0 Gen=0,000 Zoom=2\n#P 5 5\n2obo$2bo$o!", life, sample, ""},
		{"Code: Select allx = 4, y = 3, rule = B36/S23\n2obo$2bo$o!", highLife, sample, "1: skipped"},
		{"...\n1 2\nxs4_33\nx = 5 is the place\nx = 4, y = 3\n2obo$2bo$o!", life, sample, "1: skipped"},
		{"#Life 1.05\nx = 4, y = 3\n2obo$2bo$o!", life, sample, ""},
		{"2obo$2bo$o!\nx = 1, y = 1\no!", life, sample, "2: a second pattern"},
		{"x = 4, y = 3\n2obo$2bo$o\nx = 1, y = 1\no!", life, sample, "3: a second pattern"},
		{"x = 0, y = 0, rule = B3/S23:T6,4\no!", "B3/S23:T6,4", "-3,-2", ""},
		{"x = 9, y = 2, rule = B3/S23:T0,4\no!", "B3/S23:T0,4", "-4,-1", ""},
		{"x = 1, y = 1, rule = LifeSuper\n2p\nA!", "LifeSuper", "0,0 1,0", ""},
		{"x = 4, y = 1\n2obo!2bo$o!", life, "0,0 1,0 3,0", "2: a second pattern"},
		{"x = 1, y = 1\no!\x00\x00", life, "0,0", "ends in NUL bytes"},
		{"! rule = 23/36\nO", highLife, "0,0", ""},
		{"!Rule: Day & Night\n!Rule: B36/S23\nO", "B3678/S34678", "0,0", ""},
		{"!Rule: be kind\n! Rule: none\nO", life, "0,0", ""},
		{"!Rule: B3/S23:P4,1\nOOO", "B3/S23:P4,1", "-1,0 0,0 1,0", ""},
		{"[M2]\n#G 0\n#FRAMES 3 0 2^0\n*$\n#FRAME 0 1", life, "-4,-3", "1 of its 3 frames"},
		{"9223372036854775807b9223372036854775807bo9223372036854775807$9223372036854775807$bo$o!", life,
			"18446744073709551614,0 1,18446744073709551614 0,18446744073709551615", ""},

		{"O O . O\n. . O .\nO . . .", life, sample, ""},
		{"O,O,.,O\n.,.,O,.\nO,.,.,.", life, sample, ""},
		{"X;X;;X\n;;X;\nX;;;", life, sample, ""},
		{"x\tx\t\tx\n\t\tx\nx", life, sample, ""},
		{"\tO\tO\t.\tO\n\t.\t.\tO\n\tO", life, sample, ""},
		{`"O","O","","O"` + "\n" + `"","","O",""` + "\n" + `"O"`, life, sample, ""},
		{"| O | O |   | O |\n|   |   | O |   |\n| O |", life, sample, ""},
		{"1,1,0,1\n0,0,1,0\n1,0,0,0", life, sample, ""},
		{"1 1 0 1\n0 0 1 0\n1 0 0 0", life, sample, ""},
		{"1101\n\n0010\n1000", life, sample, ""},
		{"XX-X\n--X-\nX---", life, sample, ""},
		{"##_#\n__#_\n#___", life, sample, ""},
		{"■■□■\n□□■□\n■□□□", life, sample, ""},
		{"  OO O\n    O\n  O", life, sample, "spaces are read as dead"},
		{"OO.O\n    ..O.\n    O...", life, sample, ""},
		{"# Sample\n##.#\n..#.\n#...", life, sample, ""},
		{"#####\n# Sample\n#\nOO.O\n..O.\nO...", life, sample, ""},
		{"##\n##", life, "0,0 1,0 0,1 1,1", ""},
		{"O\n\nO\n\nO", life, "0,0 0,2 0,4", "double-spaced"},
		{"!Name: A\nOO.O\n..O\nO\n\n!Name: B\nOO", life, sample, "6: a second pattern"},
		{"```\nOO.O\n..O\nO\n```\nand\n```\nOO\n```", life, sample, "8: a second pattern"},
		{"!Rule B36/S23, generation 0\nO", life, "0,0", "1: a comment names the rule B36/S23"},
		{"!Rule: 23/3\n!Rules are for others\nO", life, "0,0", ""},
		{"!Rule B36/S23, generation 7, population 1\n!View 5,5,1,1\nO", highLife, "0,0", ""},
		{"!Rule B3/S23:T4,2, generation 0, population 2\n!View -2,-1,4,2\nO...\n...O", "B3/S23:T4,2", "-2,-1 1,0", ""},
		{"!Rule B3/S23, generation 0, population 1\nO\n\n!Rule B3/S23, generation 1, population 2\nOO", life, "0,0", "4: a second pattern"},
		{"! Rule B36/S23, generation 7, population 1\nO", life, "0,0", "1: a comment names the rule"},
		{"!Bars\nO\n\nO\n\nO", life, "0,0 0,2 0,4", ""},
		{"!Name: Bars\n\n!Three\n\nO\n\nO\n\nO", life, "0,0 0,2 0,4", "double-spaced"},
		{"@RULE Wobble\n@TABLE\n\nx = 4, y = 3\n2obo$2bo$o!", life, sample, "1: ignored the embedded rule"},

		{"#Life 1.06\n#P 0 0\n**.*\n..*\n*", life, sample, ""},
		{"#life 1.05\n#p 0 0\n**.*\n#p 0 1\n..*\n\n*\n#r 23/36", highLife, sample, ""},
		{"#Life 1.05\n#P 100000000000000000000 -1\n.*", life, "100000000000000000001,-1", ""},
		{"#Life 1.05\n-3 4", life, "-3,4", ""},
		{"#Life 1.06", life, "", ""},
		{"#Life 1.06\n#R 23/36\n1,2\n(3, 4)\n5;6\n7.0 8.0\n-100000000000000000000 9", highLife, "1,2 3,4 5,6 7,8 -100000000000000000000,9", ""},
		{"x,y\n1,2", life, "1,2", "1: skipped"},
		{"1 0\n0 1", life, "1,0 0,1", "read as coordinates"},
		{"#Life 1.06\n1 2\n#Life 1.06\n3 4", life, "1,2", "3: a second pattern"},

		{"[M2]\n*$", life, "-4,-3", ""},
		{"[m2]\n#R Immigration\n1 0 2 0 1", "Immigration", "0,0 0,1", ""},
		{"[M2]\n#G 14\n#FRAMES 3 10 2^2\n*$\n#FRAME 0 1\n.*$\n#FRAME 1 2\n..*$\n#FRAME 2 3", life, "-3,-3", ""},
		{"[M2]\n#G 9\n#FRAMES 2 0 2^2\n*$\n#FRAME 0 1\n#FRAME 1 1\n..*$", life, "-2,-3", ""},
		{"[M2]\n#G 1\n#FRAMES 2 0 2^0\n*$\n#FRAME 0 1\n#FRAME 1 0", life, "", ""},
		{"[M2]\n#FRAME of a film\n*$", life, "-4,-3", ""},

		{"XS4_33", life, "0,0 1,0 0,1 1,1", ""},
		{"`xp2_7`", life, "0,0 0,1 0,2", ""},
		{"https://catagolue.hatsya.com/object/xp2_7/b36s23", highLife, "0,0 0,1 0,2", ""},
		{"xp2_7\nxs4_33\nxs4_33", life, "0,0 0,1 0,2", "2: a second pattern"},
	} {
		doc, err := formats.Read(u, strings.NewReader(test.file))
		if err != nil {
			t.Errorf("%q: %v", test.file, err)
			continue
		}
		if r, cells := doc.Pattern.Rule().String(), cellsOf(doc.Pattern); r != test.rule || cells != test.cells {
			t.Errorf("%q: read as %s with cells %s", test.file, r, cells)
		}
		if !warnsOf(doc.Warnings, test.warning) {
			t.Errorf("%q: warnings are %v; want %q", test.file, doc.Warnings, test.warning)
		}
	}
}

// warnsOf reports whether a warning has the words; no words stand for no warning.
func warnsOf(warnings []formats.Warning, words string) bool {
	return words == "" && len(warnings) == 0 ||
		words != "" && slices.ContainsFunc(warnings, func(w formats.Warning) bool { return strings.Contains(w.String(), words) })
}

type errorKind uint8

const (
	untyped errorKind = iota
	malformed
	unsupported
	overLimit
)

func kindOf(err error) errorKind {
	switch err.(type) {
	case *formats.SyntaxError:
		return malformed
	case *formats.UnsupportedError:
		return unsupported
	case *formats.LimitError:
		return overLimit
	}
	return untyped
}

func TestBadFiles(t *testing.T) {
	const header = "x = 1, y = 1\n"
	beyond := "1" + strings.Repeat("0", 9_999) + "1"
	damaged := []byte(gzipped(header + "o!\nx = 1, y = 1\no!"))
	damaged[len(damaged)-5] ^= 1
	u := newUniverse(t)
	for _, test := range []struct {
		file    string
		kind    errorKind
		message string
	}{
		{" \n\n", malformed, "f: the input is empty"},
		{"x = 3, y = 3\nbo$2bo$", malformed, "f:2: the cells end without a ! after 2 of their 3 rows"},
		{"x = 3, y = 3\nbo$\nx = 1, y = 1\no!", malformed, "f:2: the cells end without a ! after 1 of their 3 rows"},
		{"x = 3, y = 3\nboboo!", malformed, "f:2: the header says 3 rows"},
		{"x = 4, y = 3\n2obo!2bo$o!", malformed, "f:2: more cells follow a !"},
		{"!Name: Nothing", malformed, "with no rows"},
		{"OO\nO.\n\x00\x00", malformed, "ends in NUL bytes"},
		{"!Rule: Wobble\nO", unsupported, `f:1: unknown rule "Wobble"`},
		{"[M2]\n*$\n**$\n4 0 0 0 1", malformed, "node 2 is not part"},
		{"[M2]\n#G 2\n#FRAMES 3 0 2^0\n*$\n#FRAME 0 1", malformed, "1 of its 3 frames"},
		{"xp2_7/b2s", malformed, "do not recur"},
		{"404: Not Found", malformed, `f:1: not a pattern in any known format: "404: Not Found"`},
		{"\n<HTML><pre>\n" + header + "o!", malformed, "f:2: the file is HTML"},
		{"#C only\n#\n", malformed, "f:2: the file ends after its comments"},
		{"\x00\x00\x00\x00\x00", malformed, "f:1: the file is binary"},
		{"PK\x03\x04", unsupported, "f: the file is a zip archive"},
		{"#Life 1.05\n#P\n*\n#I glider 4 4", unsupported, "f:4: XLife"},
		{string(damaged), malformed, "the gzip data is damaged"},
		{"x = 3, y = 3bo$2bo$3o!", malformed, "f:1: the header's y"},
		{"x = 1, y = 1, rule = 3D4,5/5\no!", unsupported, "3D4,5/5"},
		{"x = 1, y = 1, rule = B3/S23:T10,-4\no!", malformed, "f:1: bad rule"},
		{"2obo$2b?$\no$o!", malformed, "f:1: unexpected character '?'"},
		{header + "o0bo!", malformed, "f:2: a count of 0"},
		{header + "AB.B!", malformed, "f:2: the letter B"},
		{header + "o\x1b[2J!", malformed, `f:2: unexpected character '\x1b'`},
		{header + "o\n#P 4 4\no!", malformed, "f:3: a position in the middle"},
		{"x = 1, y = 1, rule = Immigration\nAC!", malformed, "f:2: the letter C is state 3"},
		{"x = 1, y = 1, rule = LifeSuper\npB!", malformed, "f:2: the letter pB is state 26"},
		{"x = 1, y = 1, rule = LifeSuper\np!", malformed, "f:2: the state letter p"},
		{"#CXRLE Pos=1\n" + header + "o!", malformed, "f:1: #CXRLE takes"},
		{"#CXRLE Gen=1e6\n" + header + "o!", malformed, `f:1: the generation "1e6"`},
		{"#CXRLE Gen=-1\n" + header + "o!", malformed, "f:1: the generation is negative"},
		{"#P 1\n*", malformed, "f:1: a position needs two"},
		{"O?.O\n..O.", malformed, "f:1: unexpected character '?'"},
		{"NaN,1,0\n0,0,1", malformed, "f:1:"},
		{"#DIV/0!,1,0\n0,0,1", malformed, "f:1: a spreadsheet's error"},
		{".O.\n..O\nOOO!", malformed, "f:3: unexpected character '!'"},
		{"OOO ! top\n.O.", malformed, "f:1: unexpected character '!'"},
		{"1 2\n3 4 ! last", malformed, "f:2:"},
		{"100\n", malformed, "f:1: a lone line of digits"},
		{"OO.O\n..O?", malformed, "f:2: unexpected character '?'"},
		{".O.\n.0.", malformed, "f:2: unexpected character '0'"},
		{"OO. O\n..O", malformed, "f:1: unexpected character ' '"},
		{"O O\nO O", malformed, "f:1: the spaces in these rows"},
		{".O.\n O\nOOO", malformed, "f:2: the row is indented"},
		{"#..#\n.OO.", malformed, "f:1: \"#..#\" may be a row or a comment"},
		{"# Glider\n#\n.#.\n..#\n###", malformed, "f:2: \"#\" may be a row"},
		{"! comment\n2O.O\n2.O\nO", malformed, "f:2:"},
		{"#Life 1.06\n1 2\nnot a cell\n3 4", malformed, "f:3:"},
		{"#Life 1.06\n1\n0", malformed, "f:2:"},
		{"#Life 1.06\n1 2 3", malformed, "f:2:"},
		{"#Life 1.06\n1.5 2", malformed, "f:2:"},
		{"#Life 1.06\n1 2\n1,,2", malformed, "f:3:"},
		{"[M2]\n*********$", malformed, "f:2: the leaf is larger"},
		{"[M2]\n$$$$$$$$*$", malformed, "f:2: the leaf is larger"},
		{"[M2]\n1 0 2 0 0", malformed, "f:2: the rule B3/S23 does not have a state 2"},
		{"[M2]\n*$\n*$.*", malformed, "f:3: the leaf's last row"},
		{"[M2]\n#FRAMES 1 0 2^0\n*$\n#FRAME 0 2", malformed, "f:4: node 2 is used before"},
		{"[M2]\n#FRAMES 1 0 2^0\n*$\n#FRAME 0", malformed, "f:4: a frame of a timeline"},
		{"!Rule B3/S23, generation 0, population 9\n!Scale 1:2, each character is 2 x 2 cells\nOo", unsupported, "f:2: the picture is zoomed out"},
		{"@RULE Wobble\n\n@TABLE\nn_states:2\n0,1,1,1,0,1", unsupported, "f:1: the file defines a rule"},
		{"# A tree\nnum_states=2\n1 0 1", unsupported, "f:2: the file defines a rule"},
		{"x = 1, y = 1, rule = B3/S23Investigator\nA!", unsupported, "Investigator rules"},
		{"[M2]\n0 0 0 0 0", malformed, "f:2:"},
		{"[M2]\n#R JvN29\n1 0 0 0 1", unsupported, `f:2: unsupported rule "JvN29"`},
		{"xs4_3?", malformed, "f:1: apgcode"},
		{"xp2_7y", malformed, "cut short"},
		{"xq4_15\n3", malformed, "f:2:"},
		{header + "9223372036854775808o!", overLimit, "f:2: the count is too large"},
		{"[M2]\n" + strings.Repeat(" ", 2<<20+9), overLimit, "f:2: the line is over the limit of 2 MiB"},
		{"[M2]\n40001 0 0 0 0", overLimit, "f:2: level 40001 is over the limit of 40,000"},
		{"[M2]\n#G " + beyond, overLimit, "f:2: the generation is over the limit of 10^10000"},
		{"#Life 1.06\n0 -" + beyond, overLimit, "f:2: the coordinate is over the limit of 10^10000"},
		{"#C " + strings.Repeat("a", 1<<20+1) + "\n" + header + "o!", overLimit, "f:1: a comment line is over the limit of 1 MiB"},
	} {
		_, err := formats.Decoder{Name: "f"}.Read(t.Context(), u, strings.NewReader(test.file))
		if err == nil || kindOf(err) != test.kind || !strings.Contains(err.Error(), test.message) {
			t.Errorf("%.80q: error is %T %v; want %q", test.file, err, err, test.message)
		}
	}
}

// endless repeats its text for ever.
type endless struct {
	text   string
	offset int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.offset:])
	e.offset = (e.offset + n) % len(e.text)
	return n, nil
}

func TestEndlessInputIsRefused(t *testing.T) {
	skipIfShort(t)
	comment := "#C " + strings.Repeat("a", 5000) + "\n"
	for _, test := range []struct{ start, repeated, message string }{
		{"#C ", "aaaa", "1 MiB"},
		{"!", "aaaa", "1 MiB"},
		{"o$o! ", "aaaa", "1 MiB"},
		{"", comment, "16 MiB"},
		{"[M2]\n", comment, "16 MiB"},
		{"o$o!\n", comment, "16 MiB"},
		{"#Life 1.06\n", "1111", "2 MiB"},
		{"", "\x00\x00\x00\x00", "binary"},
	} {
		r := io.MultiReader(strings.NewReader(test.start), &endless{text: strings.Repeat(test.repeated, 1000)})
		_, err := formats.Read(newUniverse(t), r)
		wantError(t, err, test.message)
	}
}

func TestReadingStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := (formats.Decoder{}).Read(ctx, newUniverse(t), &endless{text: "o$"}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
	failure := errors.New("disk on fire")
	for _, start := range []string{"", strings.Repeat("O\n", 2000), gzipped("o$o!")[:12]} {
		_, err := formats.Read(newUniverse(t), io.MultiReader(strings.NewReader(start), iotest.ErrReader(failure)))
		if !errors.Is(err, failure) || kindOf(err) != untyped {
			t.Errorf("failing reader: %v", err)
		}
	}
}

func TestLongRunCostsItsNodes(t *testing.T) {
	p := read(t, newUniverse(t), "x = 0, y = 0\n9223372036854775807o2000000000o!").Pattern
	if got, want := p.Population().String(), "9223372038854775807"; got != want {
		t.Errorf("population is %s, want %s", got, want)
	}
}

func TestRuleOverride(t *testing.T) {
	u := newUniverse(t)
	for _, test := range []struct {
		file, rule, cells string
		second            int64
		warning           string
	}{
		{"x = 4, y = 3, rule = Wobble\n2obo$2bo$o!", "B36/S23", sample, 0, ""},
		{"x = 4, y = 3, rule = Immigration\nAB.B$2.A$B!", "B3/S23", sample, 0, ""},
		{"x = 4, y = 3\nAB.B$2.A$B!", "Immigration", sample, 3, ""},
		{"x = 4, y = 3, rule = LifeHistory\n2ABA$.BA$C!", "Immigration", sample, 0, ""},
		{"x = 4, y = 3, rule = B03/S23History\n2ABA$.BA$C!", "B03/S23", sample, 0, ""},
		{"x = 4, y = 3\n2obo$2bo$o!", "B3/S23:P6,6", "-2,-1 -1,-1 1,-1 0,0 -2,1", 0, ""},
		{"x = 4, y = 3\n2obo$2bo$o!", "B3/S23:P8,8", sample, 0, ""},
		{"OO.O\n..O\nO", "B3/S23:T4,0", "-2,0 -1,0 1,0 0,1 -2,2", 0, ""},
		{"#CXRLE Pos=0,0\nx = 4, y = 3\n2obo$2bo$o!", "B3/S23:T6,6", "-3,0 0,0 1,0 2,1 0,2", 0, ""},
		{"xq4_153", "B2/S", "0,0 1,0 2,0 2,1 1,2", 0, "do not recur"},
		{"#CXRLE Pos=0,0\nx = 4, y = 3, rule = B3/S23:P2,2\n2obo$2bo$o!", "B3/S23", sample, 0, ""},
	} {
		r, err := rule.Parse(test.rule)
		if err != nil {
			t.Fatal(err)
		}
		doc, err := formats.Decoder{Rule: &r}.Read(t.Context(), u, strings.NewReader(test.file))
		if err != nil {
			t.Fatal(err)
		}
		p := doc.Pattern
		if p.Rule() != r || cellsOf(p) != test.cells || p.PopulationOf(hashlife.Second).Cmp(big.NewInt(test.second)) != 0 || !warnsOf(doc.Warnings, test.warning) {
			t.Errorf("%q under %s: %s, cells %s, warnings %v", test.file, r, p.Rule(), cellsOf(p), doc.Warnings)
		}
	}
}

func TestAnotherGridNeverDropsCells(t *testing.T) {
	u := newUniverse(t)
	for file, grid := range map[string]string{"2obo$2bo$o!": ":T3,9", "OO.O": ":P3,9", "#CXRLE Pos=0,0\nx = 4, y = 1\n2obo!": ":P6,6", "0 0\n3 2": ":K6*,6"} {
		_, err := formats.Decoder{RuleText: "Life" + grid}.Read(t.Context(), u, strings.NewReader(file))
		if !errors.Is(err, hashlife.ErrOffGrid) {
			t.Errorf("%q on %s: %v", file, grid, err)
		}
	}
}

func TestWhatIsLeftOutIsNamed(t *testing.T) {
	u := newUniverse(t)
	for file, want := range map[string]string{
		"#C Words\n3o!\nMore words":                "",
		"3o!\n2o$2o!":                              "a second pattern",
		"Look at this one\nx = 3, y = 1\n3o!":      "the text around its pattern",
		"```\nOO.\n.O.\n```\nThank you all":        "the text around its pattern",
		"[M2]\n#FRAMES 1 0 2^0\n*$\n#FRAME 0 1":    "the frames of a timeline",
		"x = 3, y = 1, rule = Life:P2,2\n3o!":      "the cells outside its grid",
		"x = 1, y = 1, rule = Life\no!\n" + fading: "an embedded rule",
	} {
		if got := read(t, u, file).LeftOut; got != want {
			t.Errorf("%q leaves out %q, want %q", file, got, want)
		}
	}
}

func TestNotes(t *testing.T) {
	u := newUniverse(t)
	for file, want := range map[string][]string{
		"#N A\n#O B\n#N C\n#C  D\n#cE\n#Fine\n#\no$o! G\nH\n#C I":             {"A", "B", "C", " D", "cE", "Fine", "", "G", "H", "I"},
		"!Name: A\n! author:B\n!\n!C \x1b\u00a0\"D\",\nO":                     {"A", "B", "", "C \x1b\u00a0\"D\","},
		"#Life 1.05\n#D Name: A\n#D C\n#N\n*":                                 {"A", "", "C"},
		"\"#C say \"\"hi\"\", Caf\xe9\",,\no$o!":                              {"", "", "say \"hi\", Caf\uFFFD"},
		"#C A\nx = 1, y = 1\no!\n#N Second\n#C of the second\nx = 1, y = 1\n": {"", "", "A"},
	} {
		doc := read(t, u, file)
		if got := append([]string{doc.Name, doc.Author}, doc.Comments...); !slices.Equal(got, want) {
			t.Errorf("%q: name, author and comments are %q", file, got)
		}
	}
}

func TestFormatNames(t *testing.T) {
	for f := formats.RLE; f <= formats.Apgcode; f++ {
		if again, err := formats.ParseFormat(f.String()); err != nil || again != f {
			t.Errorf("%s is parsed as %s, %v", f, again, err)
		}
	}
	for _, f := range []formats.Format{formats.RLE, formats.Cells, formats.Life106, formats.Macrocell} {
		if again, ok := formats.FormatOf("a" + f.Extension()); !ok || again != f {
			t.Errorf("%s has the extension %s", f, f.Extension())
		}
	}
	if _, err := formats.ParseFormat("png"); err == nil {
		t.Error("png is a format")
	}
	for path, want := range map[string]formats.Format{"a.b/c.RLE.gz": formats.RLE, "a.cells": formats.Cells, "a.life": formats.Life106, "a.mc.GZ": formats.Macrocell} {
		if got, ok := formats.FormatOf(path); !ok || got != want {
			t.Errorf("%s has format %s, %v", path, got, ok)
		}
	}
	if _, ok := formats.FormatOf("a.rle/b.gz"); ok {
		t.Error("b.gz has a format")
	}
}
