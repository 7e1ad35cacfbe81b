package formats_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

func TestWrittenText(t *testing.T) {
	const full = "#CXRLE Pos=-2,5 Gen=7\n#N Glider\n#O Guy\n#C Moves.\n#C\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n"
	const species = "x = 3, y = 3, rule = Immigration\nAB2$2.A!\n"
	const empty = "x = 0, y = 0, rule = B3/S23\n!\n"
	u := newUniverse(t)
	for _, test := range []struct {
		source     string
		format     formats.Format
		text, lost string
	}{
		{full, formats.RLE, full, ""},
		{full, formats.Cells, "!Name: Glider\n!Author: Guy\n!Rule: B36/S23\n! Moves.\n!\n.O.\n..O\nOOO\n", "hold the position (-2,5) or the generation (7)"},
		{full, formats.Life105, "#Life 1.05\n#D Name: Glider\n#D Author: Guy\n#D Moves.\n#D\n#R 23/36\n#P -2 5\n.*\n..*\n***\n", "cannot hold the generation (7)"},
		{full, formats.Life106, "#Life 1.06\n#D Name: Glider\n#D Author: Guy\n#D Moves.\n#D\n#R 23/36\n-1 5\n0 6\n-2 7\n-1 7\n0 7\n", "cannot hold the generation (7)"},
		{full, formats.Macrocell, "[M2] (life)\n#R B36/S23\n#G 7\n#N Glider\n#O Guy\n#C Moves.\n#C\n$$$$.......*$$......**$\n$$$$$*$*$\n4 0 0 1 2\n", ""},
		{full, formats.Apgcode, "xq4_153/b36s23\n", "(7), the phase or orientation, the name, the author or the comments"},
		{species, formats.RLE, species, ""},
		{species, formats.Macrocell, "[M2] (life)\n#R Immigration\n1 0 0 1 2\n2 0 0 1 0\n3 0 0 2 0\n1 0 0 1 0\n2 0 4 0 0\n3 5 0 0 0\n4 0 3 0 6\n", ""},
		{species, formats.Life106, "#Life 1.06\n0 0\n1 0\n2 2\n", "species"},
		{species, formats.Cells, "OO.\n...\n..O\n", "species"},
		{"#P 0 0\nx = 1, y = 1, rule = B3/S23:T9,9\no!", formats.RLE, "#CXRLE Pos=0,0\nx = 1, y = 1, rule = B3/S23:T9,9\no!\n", ""},
		{"xs4_33", formats.Apgcode, "xs4_33\n", ""},
		{"xs4_33/B3/S23:T9,9", formats.Apgcode, "xs4_33\n", "grid (:T9,9)"},
		{"#C Rule: B36/S23\no!", formats.Cells, "!Rule: B3/S23\n! Rule: B36/S23\nO\n", ""},
		{"x = 2, y = 1, rule = B36/S23History\nAB!", formats.Cells, "!Rule: B36/S23\nO\n", "marks"},
		{empty, formats.RLE, empty, ""},
		{empty, formats.Cells, ".\n", ""},
		{empty, formats.Life105, "#Life 1.05\n#N\n", ""},
		{empty, formats.Macrocell, "[M2] (life)\n#R B3/S23\n", ""},
		{empty, formats.Apgcode, "xs0_0\n", ""},
	} {
		if text, warnings := write(t, read(t, u, test.source), test.format); text != test.text || !warnsOf(warnings, test.lost) {
			t.Errorf("%q as %s is\n%q, with warnings %v; want\n%q", test.source, test.format, text, warnings, test.text)
		}
	}
}

func power(base, exponent int64) *big.Int {
	return new(big.Int).Exp(big.NewInt(base), big.NewInt(exponent), nil)
}

// randomDocument has clusters of runs, which flat formats can hold unless spread.
func randomDocument(t *testing.T, u *hashlife.Universe, random *rand.Rand, spread bool) *formats.Document {
	rules := []string{"B3/S23", "B36/S23", "B2/S", "B2-a/S12", "B03/S23", "B2/S34H", "Immigration", "B3/S23:T300,200", "Immigration:P0,90", "B3/S23:K90*+1,70", "MAPAAD//w"}
	r, err := rule.Parse(rules[random.IntN(len(rules))])
	if err != nil {
		t.Fatal(err)
	}
	b := u.NewBuilder(r)
	for range random.IntN(4) {
		origin, side := hashlife.Pt(0, 0), 1+random.Int64N(200)
		if spread {
			origin = hashlife.Pt(random.Int64()>>random.IntN(63)-1<<62, random.Int64()>>random.IntN(63)-1<<62)
		}
		for range 1 + random.IntN(100) {
			state := hashlife.Alive + hashlife.State(random.IntN(r.States()-1))
			b.Add(hashlife.Run{Origin: &origin, X: random.Int64N(side), Y: random.Int64N(side), Length: 1 + random.Int64N(100)>>random.IntN(8), State: state})
		}
	}
	p, err := b.Pattern()
	if err != nil {
		t.Fatal(err)
	}
	far := func() *big.Int { return power(-3, random.Int64N(5)<<random.IntN(6)) }
	p = p.Shift(hashlife.Point{X: far(), Y: far()}).WithGeneration(power(7, random.Int64N(40)))
	if p, _, err = p.Clip(); err != nil {
		t.Fatal(err)
	}
	words := []string{"", "x = 1, y = 1", "3o$!", "#P 4 4", "+1", "[M2]", "> é\u00a0…", `"a", b,`, "XRLE Pos=1,1", "###", "&nbsp;", "Life 1.05"}
	word := func() string { return words[random.IntN(len(words))] }
	return &formats.Document{Pattern: p, Name: word(), Author: word(), Comments: []string{word(), " a" + word(), word()}[:random.IntN(4)]}
}

func TestRoundTrips(t *testing.T) {
	u := newUniverse(t)
	rounds := 150
	if testing.Short() {
		rounds = 15
	}
	for f := formats.RLE; f < formats.Apgcode; f++ {
		for seed := range uint64(rounds) {
			doc := randomDocument(t, u, rand.New(rand.NewPCG(seed, uint64(f))), f != formats.Cells && seed%3 == 0)
			if fault := roundTrip(t, doc, f); fault != "" {
				t.Errorf("%s, seed %d: %s", f, seed, fault)
			}
		}
	}
}

// roundTrip checks that whatever f loses of doc is named in a warning.
func roundTrip(t failer, doc *formats.Document, f formats.Format) (fault string) {
	text, warnings := write(t, doc, f)
	again := read(t, doc.Pattern.Universe(), text)
	p, q := doc.Pattern, again.Pattern
	if warnsOf(warnings, "species") {
		p = p.WithRule(rule.Rule{}.WithGrid(p.Rule().Grid()))
	}
	if box, ok := p.Bounds(); ok && warnsOf(warnings, "position") {
		readBox, _ := q.Bounds()
		q = q.Shift(box.Corner().Sub(readBox.Corner()))
	}
	switch {
	case again.Format != f || len(again.Warnings) > 0:
		return fmt.Sprintf("read as %s with warnings %v", again.Format, again.Warnings)
	case (f == formats.RLE || f == formats.Macrocell) && len(warnings) > 0:
		return fmt.Sprintf("loses something: %v", warnings)
	case !p.Equal(q):
		return "the cells differ"
	case (p.Rule() != q.Rule()) != warnsOf(warnings, "the rule ("):
		return fmt.Sprintf("the rule %s became %s, with warnings %v", p.Rule(), q.Rule(), warnings)
	case (p.Generation().Cmp(q.Generation()) != 0) != warnsOf(warnings, "generation"):
		return fmt.Sprintf("the generation became %d, with warnings %v", q.Generation(), warnings)
	case doc.Name != again.Name || doc.Author != again.Author || !slices.Equal(doc.Comments, again.Comments):
		return fmt.Sprintf("the notes %.99q, %.99q, %.99q became %.99q, %.99q, %.99q", doc.Name, doc.Author, doc.Comments, again.Name, again.Author, again.Comments)
	}
	return ""
}

func TestLinesStayShort(t *testing.T) {
	doc := randomDocument(t, newUniverse(t), rand.New(rand.NewPCG(3, 3)), false)
	doc.Pattern = read(t, doc.Pattern.Universe(), strings.Repeat("ob2o123bob300o$", 99)+"!").Pattern
	for f, most := range map[formats.Format]int{formats.RLE: 70, formats.Life105: 80} {
		text, _ := write(t, doc, f)
		for line := range strings.SplitSeq(text, "\n") {
			if len(line) > most || f == formats.RLE && !strings.ContainsAny(line, "#=") && strings.TrimRight(line, "0123456789") != line {
				t.Fatalf("%s has the line %q", f, line)
			}
		}
	}
}

func TestNotesStayText(t *testing.T) {
	u := newUniverse(t)
	doc := read(t, u, "2obo$2bo$o!")
	doc.Name, doc.Author, doc.Comments = "a\nOOO\r3o!", "\x1b[2J\xff", []string{"one\r\n5 5\u2028***"}
	for f := formats.RLE; f < formats.Apgcode; f++ {
		text, _ := write(t, doc, f)
		again := read(t, u, text)
		got := append([]string{cellsOf(again.Pattern), again.Name, again.Author}, again.Comments...)
		if !slices.Equal(got, []string{sample, "a OOO 3o!", "\ufffd[2J\ufffd", "one", "5 5 ***"}) {
			t.Errorf("%s: read back as %q", f, got)
		}
	}
}

func TestLongestNotesAreFoldedAndComeBack(t *testing.T) {
	skipIfShort(t)
	doc := read(t, newUniverse(t), "2obo$2bo$o!")
	doc.Name = strings.Repeat("é ", 9000) + "end"
	doc.Comments = []string{strings.Repeat("a", 1<<20), "+ not a continuation", strings.Repeat("b", 8000), "+"}
	for f := formats.RLE; f < formats.Apgcode; f++ {
		if fault := roundTrip(t, doc, f); fault != "" {
			t.Errorf("%s: %s", f, fault)
		}
	}
}

// untouchable fails the test if anything is written to it.
type untouchable struct{ t *testing.T }

func (u untouchable) Write([]byte) (int, error) {
	u.t.Fatal("wrote to the output before refusing")
	return 0, nil
}

func TestRefusalsComeBeforeWriting(t *testing.T) {
	u := newUniverse(t)
	cell := read(t, u, "o!").Pattern
	at := func(x *big.Int) formats.Document {
		return formats.Document{Pattern: cell.Shift(hashlife.Point{X: x, Y: new(big.Int)})}
	}
	of := func(file string) formats.Document { return *read(t, u, "x = 0, y = 0\n"+file) }
	beyond := new(big.Int).Add(power(10, 10_000), big.NewInt(1))
	for _, test := range []struct {
		doc     formats.Document
		format  formats.Format
		kind    errorKind
		message string
	}{
		{of("1000000001o!"), formats.RLE, overLimit, "1000000001 live cells are over the limit of 10^9; save it as macrocell (.mc)"},
		{of("1000000001o!"), formats.Life105, overLimit, ".mc"},
		{of("1000000001o!"), formats.Life106, overLimit, ".mc"},
		{of("o100000$9999bo!"), formats.Cells, overLimit, "10000 x 100001"},
		{of("o9223372036854775807bbo!"), formats.RLE, overLimit, "2^63"},
		{of("o9223372036854775807$$o!"), formats.RLE, overLimit, "2^63"},
		{at(beyond), formats.RLE, overLimit, "10^10000"},
		{at(beyond), formats.Life106, overLimit, "10^10000"},
		{at(power(2, 39_999)), formats.Macrocell, overLimit, "40,000"},
		{formats.Document{Pattern: cell.WithGeneration(beyond)}, formats.Macrocell, overLimit, "10^10000"},
		{formats.Document{Pattern: cell, Name: strings.Repeat("a", 1<<20+1)}, formats.RLE, overLimit, "1 MiB"},
		{of("2o100000000b2o$2o100000000b2o!"), formats.Apgcode, overLimit, "1,000,000 characters"},
		{of("o!"), formats.Apgcode, unsupported, "dies out"},
		{of("2o$o!"), formats.Apgcode, unsupported, "only becomes one at generation 1"},
		{*read(t, u, "x = 0, y = 0, rule = B1/S\no!"), formats.Apgcode, unsupported, "grows or does not recur"},
		{of("o!"), formats.MCell, unsupported, "mcell cannot be written"},
	} {
		_, err := formats.Write(untouchable{t}, &test.doc, test.format)
		if wantError(t, err, test.message); kindOf(err) != test.kind {
			t.Errorf("%v has the type %T", err, err)
		}
	}
}

func TestWhatIsJustWithinTheLimitsComesBack(t *testing.T) {
	skipIfShort(t)
	u := newUniverse(t)
	cell := read(t, u, "o!").Pattern
	most := power(10, 10_000)
	farthest := cell.Shift(hashlife.Point{X: most, Y: new(big.Int).Neg(most)}).WithGeneration(most)
	for _, test := range []struct {
		p      *hashlife.Pattern
		format formats.Format
	}{
		{read(t, u, "o9223372036854775807bo9223372036854775807$9223372036854775807bo!").Pattern, formats.RLE},
		{farthest, formats.RLE},
		{farthest, formats.Life105},
		{farthest, formats.Life106},
		{cell.Shift(hashlife.Point{X: power(-2, 39_999), Y: power(2, 39_999)}), formats.Macrocell},
	} {
		if fault := roundTrip(t, &formats.Document{Pattern: test.p}, test.format); fault != "" {
			t.Errorf("%s: %s", test.format, fault)
		}
	}
}

func TestWrittenNotesCannotReorderText(t *testing.T) {
	doc := read(t, newUniverse(t), "#N a\u202eb\n#C c\u2067d\no$o!")
	for f := formats.RLE; f < formats.Apgcode; f++ {
		if file, _ := write(t, doc, f); !strings.Contains(file, "a\ufffdb") || !strings.Contains(file, "c\ufffdd") {
			t.Errorf("%s: %q", f, file)
		}
	}
}

func TestProgressFollowsEachWrite(t *testing.T) {
	var file strings.Builder
	var sizes []int
	enc := formats.Encoder{Format: formats.Cells, Progress: func() { sizes = append(sizes, file.Len()) }}
	_, err := enc.Write(t.Context(), &file, read(t, newUniverse(t), "o200000bo!"))
	if err != nil || len(sizes) < 3 || sizes[0] == 0 || sizes[len(sizes)-1] != file.Len() {
		t.Errorf("told at %v of %d bytes, with the error %v", sizes, file.Len(), err)
	}
}
