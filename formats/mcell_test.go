package formats_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/life/life/formats"
)

func TestMCell(t *testing.T) {
	u := newUniverse(t)
	for _, c := range []struct {
		lines, replacement string
		want, message      string // a warning, or without want an error
	}{
		{lines: "#L .A$\n#L 2\tA", want: "B3/S23 bo$2o! at 0,0"},
		{lines: "#GAME Life\n#RULE 23/36 HighLife\n#RULE 1/1\n#BOARD 12x9\n#WRAP 1\n#L 2.3A", want: "B36/S23:T12,9 3o! at 1,0"},
		{lines: "#BOARD 6x6\n#L 2A$A", want: "B3/S23:P6,6 2o$o! at -1,-1"},
		{lines: "#GAME Generations\n#RULE 3/2/256\n#L XaA2jO", want: "3/2/256 XpA2yO! at 0,0"},
		{lines: "#GAME Larger than Life\n#RULE R5,C0,M1,S34..58,B34..45,NM\n#L A", want: "R5,C0,M1,S34..58,B34..45,NM o! at 0,0"},
		{lines: "#GAME Rules table\n#RULE 1,0,0,3\n#GOLLY WireWorld\n#L ABC", want: "WireWorld ABC! at 0,0"},
		{lines: "#GAME Rules table\n#RULE 1,0,0,3\n#L ABC", replacement: "WireWorld", want: "WireWorld ABC! at 0,0"},
		{lines: "#L AC", want: "B3/S23 2o! at 0,0", message: "line 2: states that the rule B3/S23 does not have are read as 1"},
		{lines: "#L A3\n#L A", want: "B3/S23 2o! at 0,0", message: "line 2: ignored a count"},
		{lines: "#L A\n#RULE 1/1", want: "B3/S23 o! at 0,0", message: "line 3: ignored #RULE"},
		{lines: "#Rule 1/1\n#L A", want: "B3/S23 o! at 0,0", message: "line 2: skipped a line"},
		{lines: "#BOARD 2x1\n#L 3A", want: "B3/S23:P2,1 2o! at -1,0", message: "dropped 1 cell"},
		{lines: "#GAME Rules table\n#RULE 1,0,0,3\n#L ABC", message: "line 3: MCell's tables of numbers"},
		{lines: "#GAME User DLL\n#RULE Lava\n#L A", message: `line 3: the rules of MCell's game "User DLL"`},
		{lines: "#RULE 9/9\n#L A", message: "line 2: bad rule"},
		{lines: "#BOARD 3000000000x1", message: "line 2: #BOARD takes"},
		{lines: "#WRAP yes", message: "line 2: #WRAP takes"},
		{lines: "#L 3o!", message: "line 2: unexpected character 'o'"},
		{lines: "#L Aa", message: "line 2: a state's prefix"},
		{lines: "#L 99999999999999999999A", message: "line 2: the count is too large"},
		{lines: "#L 999999999999999999A", message: "line 2: the cells reach past the limit"},
		{lines: "#L A$\n2.A$", message: "line 3: cells that do not follow #L"},
		{lines: "#RULE 23/3", message: "line 2: the file has no #L"},
	} {
		doc, err := formats.Decoder{RuleText: c.replacement}.Read(t.Context(), u, strings.NewReader("#MCell 4.20\n"+c.lines))
		if c.want == "" {
			wantError(t, err, c.message)
			continue
		} else if err != nil {
			t.Fatalf("%q: %v", c.lines, err)
		}
		box, _ := doc.Pattern.Bounds()
		if got := itemsOf(t, doc.Pattern) + " at " + box.Corner().String(); got != c.want || doc.Format != formats.MCell || !warnsOf(doc.Warnings, c.message) {
			t.Errorf("%q is %s with %v; want %s with %q", c.lines, got, doc.Warnings, c.want, c.message)
		}
	}
}

func TestMCellFilesJoinedEndToEnd(t *testing.T) {
	got := readStream(t, "#MCell 4.20\n#D One\n#L A$\n#L A\n#MCell 4.20\n#L 3A\n#N Last\nx = 1, y = 1\no!")
	if want := []string{"2 0,0,1,2", "3 0,0,3,1", "Last 1 0,0,1,1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
