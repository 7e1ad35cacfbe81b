package rule

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const lifeMap = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"

func mustParse(t *testing.T, text string) Rule {
	t.Helper()
	r, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

var spellings = map[string]string{
	"r5,c2,m1,s34..58,b34..45,nm:t20": "R5,C0,M1,S34..58,B34..45,NM:T20,20",
	"5,34,45,34,58:T":                 "R5,C0,M1,S34..58,B34..45,NM",
	"r5b34t45s34t58:T0,99":            "R5,C0,M1,S34..58,B34..45,NM:T10,99",
	"g4r2b7t9s6t11":                   "R2,C4,M1,S6..11,B7..9,NM",
	"r2b00000cs000006z":               "R2,C0,S0,2-3,B3-4",
	"r2bb0000bs000000":                "R2,C0,S,B1-2,4,21-22,24",
	"R2,C2,S5,2,3,B4,3,NM":            "R2,C0,S2-3,5,B3-4",
	"R2, C1, S, B4, NL:P3":            "R2,C0,S,B4,NL:P8,8",
	"R1,C3,S4-8,B4,nw1A1192211,021h":  "R1,C3,S4-8,B4,NW1a1192211,021H",
	"R1,C2,S1,B2,N@5Cl":               "R1,C0,S1,B2,N@5cL",
	"B3/S23":                          "B3/S23", "b3s23": "B3/S23", "23/3": "B3/S23", "S23/B3": "B3/S23", "s32b3": "B3/S23",
	" B3 / S23 ": "B3/S23", "B3_S23": "B3/S23", "B3/23": "B3/S23", "23/B3": "B3/S23", "3/S23": "B3/S23",
	"life": "B3/S23", "Day & Night": "B3678/S34678", "Seeds:T5": "B2/S:T5,5",
	"23/63": "B36/S23", "/2": "B2/S", "B234": "B234/S", "S1": "B/S1", "/": "B/S", "B03/S23": "B03/S23",
	"b2s34h": "B2/S34H", "013/2v": "B2/S013V", "B2cekin": "B2-a/S", "B4-qjrtwz": "B4aceikny/S",
	"B2aceikn/S1-ce": "B2/S", "B2A2c_S12": "B2ac/S12", "B1-c/S": "B1e/S",
	lifeMap + "==": lifeMap, "MAPAAD//w": "MAPAAD//w", "MAPAAD//x:t3": "MAPAAD//w:T3,3",
	"immigration:p100,50": "Immigration:P100,50",
	"B3/S23:t30":          "B3/S23:T30,30", "B3/S23:S30": "B3/S23:S30", "B3/S23:T0,0": "B3/S23", "B3/S23:P0,7": "B3/S23:P0,7",
	"B3/S23:K30,20": "B3/S23:K30,20*", "B3/S23:T30-35,20": "B3/S23:T30-5,20", "B3/S23:T30+0,20": "B3/S23:T30,20",
	"B3/S23:K30*-3,20": "B3/S23:K30*+1,20", "B3/S23:K30,21*+1": "B3/S23:K30,21*", "B3/S23:C4, 5": "B3/S23:C4,5",
	"DryLife": "B37/S23", "EightLife": "B3/S238", "Pedestrian Life": "B38/S23", "HoneyLife": "B38/S238",
	"tlife": "B3/S2-i34q", "LeapLife": "B2n3/S23-q", "LongLife": "B345/S5", "Persian Rug": "B234/S",
	"Serviettes": "B234/S", "Just Friends": "B2-a/S12", "AntiLife": "B0123478/S01234678",
	"B2-3/S": "B23/S", "B2-aceikn3/S": "B3/S", "B3/2a34": "B3/S2a34",
	// A count that comes twice: the rule by which bgolly 3.3 steps.
	"B2-a2-c/S": "B2-ac/S", "B2a2-a/S": "B/S", "B2-a2a/S": "B2/S", "B22-a/S": "B2-a/S", "B2-a2/S": "B2-a/S",
	"B22a/S": "B2/S", "B2a2/S": "B2a/S", "B2a2-c/S": "B2a/S", "B3/S2-i32-a": "B3/S2-ai3",
	"23/3/2": "B3/S23", "B36/S23/C2:T9": "B36/S23:T9,9", "g2b3s23": "B3/S23", "34/2/2H": "B2/S34H", "/2/2": "B2/S",
	"MAPAAD//w/2": "MAPAAD//w", lifeMap + "==/2": lifeMap,
	"345/2/4": "345/2/4", "B2/S345/C4": "345/2/4", "S345/B2/4": "345/2/4", "g4b2s345": "345/2/4", "G4/B2/S345": "345/2/4", "b2s345/g4": "345/2/4",
	"Star Wars": "345/2/4", "Brian's Brain": "/2/3", "12/34/3v:T9": "12/34/3V:T9,9", "12/34H/3": "12/34/3H", "g3b2s1h": "1/2/3H", "2-a_3ai_256": "2-a/3ai/256",
	"MAPAAD//w==/3": "MAPAAD//w/3", "23/3/12": "23/3/12", "23/3/22": "23/3/22", "MAPAAAAAAAAAAAAAAAAAAAAAA/2": "MAPAAAAAAAAAAAAAAAAAAAAAA",
	"b3s23history": "LifeHistory", "lifesuper:t9": "LifeSuper:T9,9", "HighLifeHistory": "B36/S23History", "LifeHHistory": "B3/S23HHistory",
	"MAPAAD//wSuper": "MAPAAD//wSuper", "B0123478/S01234678History": "B0123478/S01234678History", "w110": "W110", "W0": "W0", "wireworld:p9": "WireWorld:P9,9",
	"b2os2m34h": "B2o/S2m34H", "B2om3omp/S4-op3-mH": "B2-p3/S3-m4mH", "g3b2ps4oh": "4o/2p/3H", "B2o/S2mHSuper": "B2o/S2mHSuper",
	"Vote 4/5": "B4678/S35678", "3-4 Life": "B34/S34", "Bosco’s Rule:T99": "R5,C0,M1,S34..58,B34..45,NM:T99,99", "CoralHistory": "B3/S45678History",
	"B3/S23:T2000000000,1+1": "B3/S23:T2000000000,1",
}

func TestCanonicalSpelling(t *testing.T) {
	for text, want := range spellings {
		if r := mustParse(t, text); r.String() != want || r != mustParse(t, want) {
			t.Errorf("Parse(%q) = %v, want %s", text, r, want)
		}
	}
}

func TestHexagonalLetters(t *testing.T) {
	if mustParse(t, "B2o/S2m34H").written() != mustParse(t, "MAPFAMgVwhXAP4AP4B+gH4A6A").written() {
		t.Error("B2o/S2m34H differs from its MAP")
	}
	const northWest, north, northEast, west, east, south, southEast = 256, 128, 64, 32, 8, 2, 1
	ring := []int{north, east, southEast, south, west, northWest}
	rings := map[string]string{
		"2o": "110000", "2m": "101000", "2p": "100100", "3o": "111000", "3m": "110100", "3p": "101010", "4o": "111100", "4m": "111010", "4p": "110110",
	}
	for letter := range rings {
		table := mustParse(t, "B"+letter+"/SH").written()
		for other, cells := range rings {
			for turn := range ring {
				plain, mirrored := 0, northEast
				for i, c := range cells {
					plain, mirrored = plain|int(c-'0')*ring[(turn+i)%6], mirrored|int(c-'0')*ring[(6+turn-i)%6]
				}
				if want := other == letter; table.Next(plain) != want || table.Next(mirrored) != want {
					t.Errorf("B%s is wrong about %s, turned %d times", letter, other, turn)
				}
			}
		}
	}
}

func TestEveryListedName(t *testing.T) {
	list, err := os.ReadFile("testdata/rule-names.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range strings.Split(strings.TrimSpace(string(list)), "\n")[1:] {
		name, spelling, _ := strings.Cut(row, "\t")
		for _, text := range []string{name, strings.ToUpper(strings.ReplaceAll(name, " ", ""))} {
			if r, err := (Library{}).Parse(text); err != nil || r != mustParse(t, spelling) || r != mustParse(t, text) {
				t.Errorf("%s is %v, want %s: %v", text, r, spelling, err)
			}
		}
	}
}

func TestZeroRuleIsLife(t *testing.T) {
	if mustParse(t, "B3/S23") != (Rule{}) || mustParse(t, lifeMap).table(false) != (Rule{}).table(true) {
		t.Error("the zero Rule is not B3/S23")
	}
}

// In each of these a caret stands before the fault.
var faults = []string{
	"R^501,C0,S,B1", "R^51,C0,S,B1,NG", "R1,C^257,S,B1", "R1,C0,M1,S^0..3,B3..3,NM", "R1,C0,M0,S2..^9,B3..3", "R1,C0,S3-^2,B", "R1,C0,S2,B3,N^Q",
	"R2,C0,S,B1,N@^abc", "R1,C0,S,B1,NW111111111^,1", "R1,C0,S2,B3:^K9,9", "R1,C0,S2,B3:^T9+1,9", "R5,C0,M1,S34..58^", "r2b^0cs000006", "2,7,^3,6,10",
	"^", "^:T4", "B^9/S2", "B2^x/S", "B3^9/S23", "B3/S0^a", "B2-^/S", "B3/^B4", "^23", "B3/S23^/", "^X3/S23", "B^x/S23",
	"B^5/S2V", "B2^a/S2H", "B5^o/S2H", "B2^o/S2", "B2/S^7H", "B2^a/S2V", "B3^V/S2", "B3/S2^é", "B3^,S23", "MAP^AAAA", "MAPAA^!AAA", "b^9s2",
	"B3/S23:^", "B3/S23:^Q4", "B3/S23:T^", "B3/S23:T10,^-4", "B3/S23:T10 ^20", "B3/S23:T^2000000001", "B3/S23:T10^x10",
	"B3/S23:T4^*,4", "B3/S23:K4*,4^*", "B3/S23:K^0,4", "B3/S23:S4,^5", "B3/S23:P4^+1,4", "B3/S23:T4+1,4^+1",
	"B3/S23:T4^+1,0", "B3/S23:K4^+1,4*", "B3/S23:K4*,4^+1", "B3/S23:T4+^,4", "B^9/S2History",
	"23/3/^1", "23/3/^257", "B3/S23/C^3x", "g^1b3s23", "g4b^9s2", "^5/2/3V", "B3/^9", "W^111", "W^256",
}

func TestSyntaxErrorsPointAtTheFault(t *testing.T) {
	for _, marked := range faults {
		text := strings.Replace(marked, "^", "", 1)
		_, err := Parse(text)
		if e, ok := errors.AsType[*SyntaxError](err); !ok || e.Offset != strings.Index(marked, "^") {
			t.Errorf("Parse(%q): %v; want a fault at %s", text, err, marked)
		}
	}
}

func TestOtherFamiliesAreNamed(t *testing.T) {
	for family, texts := range map[string][]string{
		"three-dimensional":                {"3D4,5/5", "3D5..7/6F"},
		"Investigator":                     {"StateInvestigator", "B3/S23Investigator:T9"},
		"B0 Generations":                   {"23/03/3"},
		"flashing (B0) or Wolfram History": {"B03/S23History", "W30History"},
		"Margolus":                         {"M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15"},
		"triangular":                       {"B4/S345L"},
		"":                                 {"Wobble", "Banks-I", "Sand-Margolus-emulated", "WobbleHistory", "ImmigrationSuper"},
	} {
		for _, text := range texts {
			_, err := Parse(text)
			if e, ok := errors.AsType[*UnsupportedError](err); !ok || e.Family != family {
				t.Errorf("Parse(%q): %v; want family %q", text, err, family)
			}
		}
	}
}

func TestTheRuleBeneathMarks(t *testing.T) {
	for text, want := range map[string]string{
		"LifeHistory": "B3/S23", "lifesuper": "B3/S23", "B36/S23History:T12,10": "B36/S23:T12,10", "B2/S34HSuper": "B2/S34H",
		"LifeHHistory": "B3/S23H", "lifevsuper": "B3/S23V", "DryLifeHistory": "B37/S23",
	} {
		if r := mustParse(t, text); r.Unmarked().String() != want || !r.Marked() {
			t.Errorf("%q is %v, want %s with marks", text, r, want)
		}
	}
}

func TestANameKeepsTheCharactersThatMatter(t *testing.T) {
	for name, want := range map[string]string{
		"Conway": "B3/S23", "Conway--": "B3/S2-ei3", "conway++": "B3/S234c", "Conway's Life": "B3/S23", "day_and-night": "B3678/S34678",
		"Conway-": "", "Life--": "", "-Life": "", "Life_": "", "High--Life": "", "Seeds+": "", "Conway--History": "B3/S2-ei3History",
	} {
		if r, err := Parse(name); (err != nil) != (want == "") || err == nil && r.String() != want {
			t.Errorf("%q is %v, %v; want %q", name, r, err, want)
		}
	}
}

func TestWhichFoldersComeBeforeABuiltInName(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"Replicator", "Life", "LifeHistory", "B3S23", "Lava"} {
		table := "@RULE " + name + "\n@TABLE\nn_states:5\nneighborhood:vonNeumann\nsymmetries:none\n"
		if err := os.WriteFile(filepath.Join(dir, name+".rule"), []byte(table), 0o666); err != nil {
			t.Fatal(err)
		}
		first, _ := Library{Dirs: []string{dir}}.Parse(name)
		last, _ := Library{FallbackDirs: []string{dir}}.Parse(name)
		if fileWins := first.States() == 5; fileWins != (name == "Replicator" || name == "Lava") || last.HasFile() != (name == "Lava") {
			t.Errorf("%s has %d states from Dirs, and %d from FallbackDirs", name, first.States(), last.States())
		}
	}
}

func TestB0IsEmulated(t *testing.T) {
	for _, c := range []struct{ rule, even, odd string }{
		{"B03/S23", "B1245678/S0145678", "B56/S58"},
		{"B0123478/S01234678", "B3/S23", "B3/S23"},
		{"B01/S4V", "B1234/S012V", "B1234/S012V"},
	} {
		r := mustParse(t, c.rule)
		if r.table(false) != mustParse(t, c.even).written() || r.table(true) != mustParse(t, c.odd).written() {
			t.Errorf("%v does not step by %s and %s", r, c.even, c.odd)
		}
		if r.Alternates() != (c.even != c.odd) {
			t.Errorf("%v: Alternates() = %v", r, r.Alternates())
		}
	}
}

func TestIsotropic(t *testing.T) {
	for text, want := range map[string]bool{
		"B3/S23": true, "B2-a4kz/S12": true, "B2/S1V": true, lifeMap: true, "B2/S34H": false, "MAPAAD//w": false,
	} {
		if got := mustParse(t, text).Isotropic(); got != want {
			t.Errorf("%s: Isotropic() = %v", text, got)
		}
	}
}

func TestWithNeighbourhood(t *testing.T) {
	for _, c := range []struct {
		rule string
		to   Neighbourhood
		want string
	}{
		{"B36/S23:P9,5", VonNeumann, "B3/S23V:P9,5"},
		{"B3/S234V", Moore, "B3/S234"},
		{"B2/S34H", Moore, "B2/S34"},
		{"B2-a/S12", VonNeumann, "B2-a/S12"},
		{"Immigration", VonNeumann, "Immigration"},
	} {
		if got, ok := mustParse(t, c.rule).WithNeighbourhood(c.to); got != mustParse(t, c.want) || ok != (c.want != c.rule) {
			t.Errorf("%s in the %v neighbourhood = %v, %v; want %s", c.rule, c.to, got, ok, c.want)
		}
	}
}

func TestWithGridMendsAnyGrid(t *testing.T) {
	for want, g := range map[string]Grid{
		"":               {Topology: 9, Width: 3},
		":P0,2000000000": {Width: -1, Height: 1 << 40, ShiftX: 2, TwistX: true},
		":T5+2,4":        {Topology: Torus, Width: 5, Height: 4, ShiftX: 7, ShiftY: 1},
		":K1,4*+1":       {Topology: KleinBottle, Height: 4, ShiftY: 3},
		":S6":            {Topology: Sphere, Width: 6},
	} {
		if got := (Rule{}).WithGrid(g); got != mustParse(t, "B3/S23"+want) {
			t.Errorf("WithGrid(%#v) = %#v, want %s", g, got.Grid(), want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range spellings {
		f.Add(text)
	}
	for _, text := range faults {
		f.Add(strings.Replace(text, "^", "", 1))
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, err := Parse(text)
		if err != nil {
			if strings.ContainsFunc(err.Error(), func(c rune) bool { return c < ' ' }) {
				t.Errorf("control character in %q", err)
			}
			return
		}
		if mustParse(t, r.String()) != r {
			t.Errorf("%q prints as %v, which is another rule", text, r)
		}
		if r.table(false).Next(0) || r.table(true).Next(0) {
			t.Errorf("%v gives birth in empty space", r)
		}
	})
}
