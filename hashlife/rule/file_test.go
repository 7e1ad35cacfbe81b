package rule

import (
	"errors"
	"fmt"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	tableHead = "@RULE R\n@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:none\n"
	treeHead  = "@RULE R\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=9\n"
	// In northTree each cell copies the one above it.
	northTree = treeHead + "1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 4\n4 5 5\n5 6 7\n"
)

func embedded(t *testing.T, text string) Rule {
	t.Helper()
	r, err := Library{Embedded: text}.Parse("R")
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// after returns the next state of the middle of nine digits, in three rows.
func after(r Rule, rows string) uint8 {
	var block [9]uint8
	for i, digit := range strings.ReplaceAll(rows, " ", "") {
		block[i] = uint8(digit - '0')
	}
	return r.Transition()(&block)
}

func TestTablesAndTrees(t *testing.T) {
	shaped := func(neighbourhood, symmetries string) string {
		return strings.NewReplacer("vonNeumann", neighbourhood, "none", symmetries).Replace(tableHead)
	}
	for text, want := range map[string]map[string]uint8{
		northTree:                             {"010 000 000": 1, "101 111 111": 0},
		tableHead + "012302\n012303\n":        {"313 002 333": 2, "010 012 030": 1},
		tableHead + "0 1, 2 3,0 2 # a remark": {"010 002 030": 2},
		tableHead + "var a={1,2}\nvar b={a}\n0,a,a,0,0,3\n0,a,b,0,0,1\nvar a={3}\n0,a,0,0,0,a": {"020 002 000": 3, "010 002 000": 1, "030 000 000": 3, "020 000 000": 0},
		// The first name varies fastest, so b=2, a=1 comes before b=1, a=2.
		shaped("vonNeumann", "permute") + "var a={2,1}\nvar b={2,1}\n0,a,a,b,b,a": {"010 102 020": 1},
		shaped("vonNeumann", "reflect_horizontal") + "012003":                     {"010 200 000": 3, "000 002 010": 0},
		shaped("Moore", "rotate4") + "0120000003":                                 {"000 001 002": 3, "001 002 000": 0},
		shaped("Moore", "rotate8reflect") + "0120000003":                          {"001 002 000": 3, "021 000 000": 3, "102 000 000": 0},
		shaped("hexagonal", "rotate3") + "01200003":                               {"000 000 021": 3, "000 001 002": 0, "203 100 300": 3},
		shaped("oneDimensional", "reflect") + "0123":                              {"333 201 333": 3, "010 000 020": 0},
	} {
		r := embedded(t, text)
		for rows, state := range want {
			if got := after(r, rows); got != state {
				t.Errorf("%s\nmakes %d of %s, want %d", text, got, rows, state)
			}
		}
	}
}

func TestAFileOfTwoStatesHasATable(t *testing.T) {
	if r := embedded(t, northTree); r.table(false) != mustParse(t, "MAPAAD//w").table(false) || r.States() != 2 {
		t.Errorf("the table is %x", r.table(false))
	}
}

func TestBlankLinesRemarksAndIndentationChangeNothing(t *testing.T) {
	const clean = tableHead + "010002\n@NAMES\n2 tail\n"
	path := filepath.Join(t.TempDir(), "R.rule")
	for _, text := range []string{
		"\n" + clean, "\ufeff \r\n\r\n" + clean, "# by me\n\n" + clean, "  " + clean, "\t" + strings.ReplaceAll(clean, "\n", "\n\t"),
	} {
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		r, err := Library{}.ReadFile(path)
		if err != nil || r.File() != clean || after(r, "010 000 000") != 2 || embedded(t, text) != r {
			t.Errorf("%q is read as %q: %v", text, r.File(), err)
		}
	}
	if r := embedded(t, strings.Replace(clean, "\n", "\n  @TREE would be faster.\n", 1)); after(r, "010 000 000") != 2 {
		t.Error("an indented line of the description is taken for a section")
	}
}

var brokenFiles = map[string]string{
	"@RULE R\nwords":                         "1: the rule has no @TABLE or @TREE",
	"\n# remark\n @RULE R\n @TABLE\n":        "4: the table must first give n_states",
	"\n@RULE R\nwords":                       "2: the rule has no @TABLE or @TREE",
	"@RULE R\n@TABLE\n":                      "2: the table must first give n_states",
	"@RULE R\n@TABLE\nn_states:257":          "3: n_states must be from 2 to 256",
	"@RULE R\n@TABLE\nneighborhood:moore":    `3: unknown neighborhood "moore"`,
	"@RULE R\n@TABLE\nsymmetries:none":       "3: neighborhood must come before",
	tableHead + "symmetries:rotate8":         `6: unknown symmetries "rotate8": vonNeumann takes rotate4,`,
	tableHead + "010001\nn_states:3":         "7: n_states cannot change",
	tableHead + "\n# remark\n0,1,0,0,1":      "8: a vonNeumann transition has 6 entries, not 5",
	tableHead + "0,1,0,0,0,4":                `6: a state must be from 0 to 3, not "4"`,
	tableHead + "0,a,0,0,0,1":                `6: "a" is not a state or a variable`,
	tableHead + "var a={}":                   "6: a variable needs a name and some states",
	tableHead + "0,{1,2},0,0,1":              "6: a set of states needs a name",
	tableHead + "var a={1,2}\n1,0,0,0,0,a":   `7: the new state "a" is a variable`,
	tableHead + "var a={1,2};":               `6: ";" is not a state`,
	tableHead + "var a=[1,2]":                `6: "[1" is not a state`,
	tableHead + "var a={1}\n0,1,0,0,0,a;":    `7: "a;" is not a state`,
	tableHead + "// a remark":                "6: a vonNeumann transition has 6 entries",
	tableHead + "symmetry:none":              `6: unknown setting "symmetry"`,
	tableHead + "010001\nneighborhood:Moore": "7: neighborhood cannot change",
	tableHead + "000003":                     "2: the rule turns empty space into state 3",
	treeHead + "1 0 2":                       "6: a state must be from 0 to 1",
	treeHead + "1 0":                         "6: a node is a depth and 2 entries, not 1",
	treeHead + "1 0 0\n3 0 0":                `7: "0" is not an earlier node of depth 2`,
	treeHead + "2 0 0":                       `6: "0" is not an earlier node of depth 1`,
	treeHead + "1 0 0":                       "6: the tree has 1 nodes, but num_nodes is 9",
	treeHead + "num_nodes=1\n1 0 0":          "7: the last node is the root",
	"@RULE R\n@TREE\nnum_neighbors=6":        "3: num_neighbors must be 4 or 8",
	"@RULE R\n@TREE\n1 0 0":                  "3: num_states, num_neighbors and num_nodes must come",
}

func TestBrokenFilesNameTheLineAndTheCause(t *testing.T) {
	for text, want := range brokenFiles {
		_, err := Library{Embedded: text}.Parse("R")
		if e, ok := errors.AsType[*FileError](err); !ok || !strings.HasPrefix(fmt.Sprint(e.Line, ": ", e.Problem), want) {
			t.Errorf("%q: %v; want %s", text, err, want)
		}
	}
}

// Under each of these tables a cell is born below a 1, and not below a 2.
var slips = map[string]string{
	"0,1,0,0,0,2,0":                   `6: ignored "0" after the new state, which is entry 6`,
	"0,1,0,0,0,2 // note: {birth}":    `6: ignored "// note: {birth}" after`,
	"010002 birth: yes":               `6: ignored "birth: yes" after`,
	"0100021":                         `6: ignored "1" after`,
	"0,1,0,0,0,2;\n1,1;,0,0,0,2;":     `6: "2;" is read as 2; one more line has`,
	"var a={1.2]\n0,a,0,0,0,2":        `6: "1.2]" is read as 1`,
	"n_states:4 states\n010002":       `6: "4 states" is read as 4`,
	"001002\nsymmetries:rotate4":      "7: the symmetries change here",
	"var a:b={1,3}\n0,a:b,0,0,0,2":    `6: the variable is called "a:b"`,
	"010002\nneighborhood:vonNeumann": "",
}

func TestSlipsAreReadAsInGollyWithAWarning(t *testing.T) {
	for lines, want := range slips {
		var warnings []string
		l := Library{Embedded: tableHead + lines, Warn: func(e *FileError) { warnings = append(warnings, fmt.Sprint(e.Line, ": ", e.Problem)) }}
		r, err := l.Parse("R")
		if err != nil || after(r, "010 000 000") != 2 || after(r, "020 000 000") != 0 {
			t.Errorf("%q is misread: %v", lines, err)
		}
		if len(warnings) != min(len(want), 1) || !strings.HasPrefix(strings.Join(warnings, ""), want) {
			t.Errorf("%q gave %q, want %q", lines, warnings, want)
		}
	}
}

func TestOlderFilesAndFoldersWithAVersion(t *testing.T) {
	root := t.TempDir()
	body := func(text string) string { return strings.SplitN(text, "\n", 3)[2] }
	for path, text := range map[string]string{
		"golly-4.3/R.table": "broken", "golly-5.0/R.table": "# by me\n" + body(tableHead), "golly-5.0/R.tree": "broken",
		"golly-4.3/North.tree": body(northTree), "golly-4.3/Bad.table": "\n" + body(tableHead) + "0,1", "golly-4.3/Empty.tree": "",
	} {
		path = filepath.Join(root, path)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	l := Library{FallbackDirs: []string{filepath.Join(root, "golly-*")}}
	for text, want := range map[string]string{
		"R": tableHead, filepath.Join(root, "golly-5.0", "R.table:T9"): tableHead, "North": strings.Replace(northTree, "RULE R", "RULE North", 1),
	} {
		if r, err := l.Open(text); err != nil || r.File() != want {
			t.Errorf("%s is %q: %v", text, r.File(), err)
		}
	}
	for name, want := range map[string]string{"Bad": "Bad.table:5: a vonNeumann transition", "Empty": "Empty.tree:1: the tree has no nodes"} {
		if _, err := l.Parse(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v; want %s", name, err, want)
		}
	}
}

func TestARuleThatFillsSpaceNeedsAFiniteGridAndLeave(t *testing.T) {
	const tide = tableHead + "000001"
	for _, c := range []struct {
		Library
		text, want string
	}{
		{Library{Embedded: tide, AllowFilling: true}, "R:T0,8", "needs a finite grid"},
		{Library{Embedded: tide}, "R:T8", "not analysed"},
		{Library{Embedded: strings.Replace(tableHead, ":4", ":256", 1) + "0,0,0,0,0,1", AllowFilling: true}, "R:T8", "at most 255 states"},
	} {
		if _, err := c.Parse(c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: %v; want %s", c.text, err, c.want)
		}
	}
}

func TestAnEnormousTableIsRefused(t *testing.T) {
	text := "@RULE R\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:permute\nvar a={1,2,3,4,5,6,7,8,9}\nvar b={a}\nvar c={a}\nvar d={a}\n1,a,a,b,b,c,c,d,d,2"
	if _, err := (Library{Embedded: text}).Parse("R"); err == nil || !strings.Contains(err.Error(), ":10: the table is too large") || !strings.Contains(err.Error(), "131072") {
		t.Error(err)
	}
}

func TestARuleKeepsToItsShareOfTheBudget(t *testing.T) {
	const head = "@RULE R\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:permute\n"
	var variables strings.Builder
	for i := range 30000 {
		fmt.Fprintf(&variables, "var v%d=1\n", i)
	}
	for kind, text := range map[string]string{
		"transitions": head + "1,1,2,3,4,5,6,7,8,2",
		"variables":   head + variables.String(),
		"text":        head + strings.Repeat("#\n", 1<<19),
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "R.rule"), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		for _, l := range []Library{{Embedded: text, Budget: 16 << 20}, {Dirs: []string{dir}, Budget: 16 << 20}} {
			if _, err := l.Parse("R"); err == nil || !strings.Contains(err.Error(), "too large for the memory") {
				t.Errorf("%s: %v", kind, err)
			}
		}
		if _, err := (Library{Embedded: text + "\n#", Budget: 512 << 20}).Parse("R"); err != nil {
			t.Errorf("%s, with room: %v", kind, err)
		}
	}
	if _, err := (Library{Embedded: head + "var a=" + strings.Repeat("1,", longestLine)}).Parse("R"); err == nil || !strings.Contains(err.Error(), ":6: a line may have") {
		t.Error(err)
	}
}

func TestColoursAndNames(t *testing.T) {
	r := embedded(t, tableHead+"@COLORS\n1 9 9 9\n0 0 10 0 0 21 # a gradient\n3 1 2 3 dark\n9 1 1 1\nwords\n@NAMES\n2 a \x1b[1m  tail\n7 none")
	for _, c := range []struct {
		rule  Rule
		state uint8
		want  uint32
	}{
		{r, 0, 0x303030}, {r, 1, 0x00000a}, {r, 2, 0x000010}, {r, 3, 0x010203}, {r, 4, 0x303030},
		{embedded(t, tableHead), 3, 0xffff00}, {mustParse(t, "345/2/4"), 2, 0xff8000}, {mustParse(t, "LifeHistory"), 2, 0x000080},
		{mustParse(t, "LifeSuper"), 25, 0xff007f}, {mustParse(t, "WireWorld"), 3, 0xff8000},
	} {
		if got := c.rule.Color(c.state); got != (color.RGBA{uint8(c.want >> 16), uint8(c.want >> 8), uint8(c.want), 255}) {
			t.Errorf("state %d of %v is %v, want %06x", c.state, c.rule, got, c.want)
		}
	}
	if r.StateName(2) != "a [1m tail" || r.StateName(1) != "" || r.StateName(7) != "" {
		t.Errorf("state 2 is called %q", r.StateName(2))
	}
}

func TestWhereRulesAreSought(t *testing.T) {
	root := t.TempDir()
	file := func(name string, states int) string {
		return strings.NewReplacer("@RULE R", "@RULE "+name, ":4", fmt.Sprint(":", states)).Replace(tableHead)
	}
	for path, text := range map[string]string{
		"a/Both": file("Both", 5), "b/Both": file("Both", 6), "b/Last": "\ufeff" + strings.ReplaceAll(file("Last", 7), "\n", "\r\n"),
		"a/WireWorld": file("WireWorld", 8), "b/B3_S23x": file("B3_S23x", 9), "Outside": file("Outside", 10),
		"a/Ant-1": "@RULE Ant-1\n@NAMES\n1 ant", "b/Ant-1": file("Ant-1", 11), "b/Ant-shared": "@RULE Ant-shared\n@COLORS\n1 1 2 3\n@NAMES\n1 bee",
		"a/Broken": file("Broken", 1),
	} {
		path = filepath.Join(root, path+".rule")
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	dirs := []string{filepath.Join(root, "a"), filepath.Join(root, "b")}
	for _, c := range []struct {
		name, embedded string
		states         int
	}{
		{"Both:T9", "", 5}, {"Last", file("Other", 3), 7}, {"WireWorld", "", 8}, {"B3/S23x", "", 9}, {"Ant-1", "", 11},
		{"Both", file("Both", 3), 3}, {"WireWorld", file("WireWorld", 3), 3}, {"Seeds", file("Seeds", 3), 3}, {"LifeHistory", file("LifeHistory", 3), 7},
	} {
		r, err := Library{Embedded: c.embedded, Dirs: dirs}.Parse(c.name)
		if err != nil || r.States() != c.states {
			t.Errorf("%s has %d states, want %d: %v", c.name, r.States(), c.states, err)
		}
		if again, _ := (Library{Embedded: r.File()}).Parse(r.String()); again != r {
			t.Errorf("the text of %v defines another rule", r)
		}
	}
	if ant, _ := (Library{Dirs: dirs}).Parse("Ant-1"); ant.StateName(1) != "ant" || ant.Color(1).B != 3 {
		t.Errorf("the ant is %q, in %v", ant.StateName(1), ant.Color(1))
	}
	for name, want := range map[string]string{
		"Missing": `there is no "Missing.rule" in ` + strings.Join(dirs, ", "), "../Outside": "bad rule", `..\Outside`: "bad rule",
		"Broken": filepath.Join(dirs[0], "Broken.rule") + ":3: n_states", "JvN29": "von Neumann's",
	} {
		if _, err := (Library{Dirs: dirs}).Parse(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v; want %s", name, err, want)
		}
	}
	if r, err := (Library{}).ReadFile(filepath.Join(root, "Outside.rule")); err != nil || r.States() != 10 || r.String() != "Outside" {
		t.Errorf("by its path the rule is %v: %v", r, err)
	}
}

func FuzzRuleFile(f *testing.F) {
	f.Add(northTree)
	f.Add(strings.Replace(wireWorld, "WireWorld", "R", 1))
	for text := range brokenFiles {
		f.Add(text)
	}
	for lines := range slips {
		f.Add(tableHead + lines)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, err := Library{Embedded: text}.Parse("R")
		if err != nil {
			if strings.ContainsFunc(err.Error(), func(c rune) bool { return c < ' ' }) {
				t.Errorf("control character in %q", err)
			}
			return
		}
		if again := embedded(t, r.File()); again != r {
			t.Errorf("%q is written as %q", text, r.File())
		}
		var block [9]uint8
		for i := range len(text) {
			if block[i%9] = uint8(int(text[i]) % r.States()); int(r.Transition()(&block)) >= r.States() {
				t.Fatalf("%v leads to a state that the rule lacks", block)
			}
		}
	})
}

func TestARuleFileMayBeUTF16(t *testing.T) {
	wide, path := []byte{0xff, 0xfe}, filepath.Join(t.TempDir(), "North.rule")
	for _, c := range []byte(northTree) {
		wide = append(wide, c, 0)
	}
	if err := os.WriteFile(path, wide, 0o600); err != nil {
		t.Fatal(err)
	}
	if r, err := (Library{}).Open(path + ":T9,9"); err != nil || r.WithGrid(Grid{}) != embedded(t, northTree) || r.Grid().Width != 9 {
		t.Errorf("%v, %v", r, err)
	}
}
