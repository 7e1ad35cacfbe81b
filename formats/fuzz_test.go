package formats_test

import (
	"bytes"
	"errors"
	"io"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// FuzzRead covers detection and the text layer. The targets after it start each
// input with a header, so that all their time goes into one parser.
func FuzzRead(f *testing.F) {
	paths, _ := filepath.Glob("testdata/cases/*-*")
	for _, path := range paths {
		file, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(file)
	}
	for _, mess := range messes() {
		f.Add([]byte(mess.apply(cleanFiles()["cells"].text)))
	}
	fuzzAfter(f, "", "X;X;;X\n;;X", "1 0 1\n0 1 1", " OO O\nO")
}

func FuzzRLE(f *testing.F) {
	fuzzAfter(f, "x = 3, y = 3", "\n2obo$2bo$o!", ", rule = LifeSuper:T9,8\nGpAH2$3.I!", ",rule=Immigration 2AB$B!", ",rule=/2/99\nAB2rX!",
		",rule=R\n.B!\n@RULE R\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:reflect\n0201\n@COLORS\n1 2 3 4", "\n9223372036854775807bo9223372036854775807$o!")
}

func FuzzCells(f *testing.F) { fuzzAfter(f, "!\n", "OO.O\n\n..O", "#,.,#\n.,#", "\t. O\n\tO O") }

func FuzzLife(f *testing.F) {
	fuzzAfter(f, "#Life 1.0", "5\n#R 23/36\n#P -1 99999999999999999999\n**.*\n.\n*", "6\n1 -2\n(3, 4)\n99999999999999999999 0")
}

func FuzzMacrocell(f *testing.F) {
	fuzzAfter(f, "[M2]\n", "#G 5\n**.*$..*$\n4 1 0 0 1\n5 0 2 2 0", "#R Immigration\n1 0 1 2 0\n2 1 0 0 1\n3 2 2 0 0\n*$\n4 3 4 0 0")
}

func FuzzMCell(f *testing.F) {
	fuzzAfter(f, "#MCell 4.20\n", "#GAME Generations\n#RULE 345/2/99\n#BOARD 9x8\n#WRAP 1\n#D words\n#L 2.aA2$3B\n#L X", "#GAME Rules table\n#GOLLY WireWorld\n#L ABC3")
}

func FuzzStream(f *testing.F) {
	f.Add("Hi\n" + fading + "\nA seed:\nx = 1, y = 1, rule = Fade\nB!\n#MCell\n#L A\n[M2]\n#R R\n#@@RULE R\n#@@TREE\n1 0 0 0 1\n" + fading + "@NAMES\n1 a\nxs4_33")
	u := newUniverse(f)
	f.Fuzz(func(t *testing.T, text string) {
		for stream := (formats.Decoder{}).NewStream(t.Context(), strings.NewReader(text)); ; {
			if _, err := stream.Read(u); err == io.EOF {
				return
			} else if err != nil {
				checkRefusal(t, err)
			}
		}
	})
}

func fuzzAfter(f *testing.F, header string, seeds ...string) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	u := newUniverse(f)
	f.Fuzz(func(t *testing.T, rest []byte) {
		doc, err := formats.Read(u, io.MultiReader(strings.NewReader(header), bytes.NewReader(rest)))
		if err != nil {
			checkRefusal(t, err)
			return
		}
		for _, w := range doc.Warnings {
			checkPrintable(t, w.String())
		}
		checkWrittenCopies(t, doc)
	})
}

func checkRefusal(t *testing.T, err error) {
	checkPrintable(t, err.Error())
	if _, full := errors.AsType[*hashlife.MemoryError](err); kindOf(err) == untyped && !full {
		t.Errorf("the error %q has the type %T", err, err)
	}
}

func checkPrintable(t *testing.T, message string) {
	if !utf8.ValidString(message) || strings.ContainsFunc(message, unicode.IsControl) {
		t.Errorf("the message %q is not printable", message)
	}
}

// checkWrittenCopies writes what was read in every format that keeps it small.
func checkWrittenCopies(t *testing.T, doc *formats.Document) {
	small := func(n *big.Int) bool { return n.BitLen() <= 10 }
	box, live := doc.Pattern.Bounds()
	doc.Name, doc.Author, doc.Comments = "", "", nil
	for f := formats.RLE; f < formats.Apgcode; f++ {
		if f != formats.Macrocell && !small(doc.Pattern.Population()) || f == formats.Cells && live && !(small(box.Width) && small(box.Height)) {
			continue
		}
		if r := doc.Pattern.Rule(); r.Family() > rule.Immigration && f != formats.RLE && f != formats.Macrocell {
			continue // see TestFlatFormatsNameTheStatesThatTheyLose
		}
		if _, err := formats.Write(io.Discard, doc, f); kindOf(err) == overLimit {
			continue
		}
		if fault := roundTrip(t, doc, f); fault != "" {
			t.Errorf("%s: %s", f, fault)
		}
	}
}

// FuzzNotes checks that no text in a comment can become anything but a comment.
func FuzzNotes(f *testing.F) {
	f.Add("Glider", "a\nx = 1, y = 1\r\n3o!\x1b\u2028\xff")
	u := newUniverse(f)
	p := read(f, u, "2obo$2bo$o!").Pattern
	f.Fuzz(func(t *testing.T, name, comment string) {
		for f := formats.RLE; f < formats.Apgcode; f++ {
			text, _ := write(t, &formats.Document{Pattern: p, Name: name, Comments: []string{comment}}, f)
			checkPrintable(t, strings.ReplaceAll(text, "\n", ""))
			if again := read(t, u, text); !again.Pattern.Equal(p) || again.Pattern.Rule() != p.Rule() || len(again.Warnings) > 0 && !warnsOf(again.Warnings, "a comment names") {
				t.Errorf("%q has cells %s and warnings %v", text, cellsOf(again.Pattern), again.Warnings)
			}
		}
	})
}
