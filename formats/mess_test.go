package formats_test

import (
	"encoding/binary"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"github.com/life/life/formats"
)

type cleanFile struct {
	format      formats.Format
	text, cells string
	name        string
}

func cleanFiles() map[string]cleanFile {
	const moved = "-2,-1 -1,-1 1,-1 0,0 -2,1"
	return map[string]cleanFile{
		"rle":             {formats.RLE, "#CXRLE Pos=-2,-1\n#N Café\nx = 4, y = 3, rule = B3/S23\n2obo$2b\no$o!\n", moved, "Café"},
		"rle, no header":  {formats.RLE, "oobo\n$2bo$o!\n", sample, ""},
		"cells":           {formats.Cells, "!Name: Café\n...OO\nO\n\n.O\n", "3,0 4,0 0,1 1,3", "Café"},
		"cells, bare":     {formats.Cells, "OO.O\n..O.\nO...\n", sample, ""},
		"cells, hashes":   {formats.Cells, "##.#\n..#.\n#...\n", sample, ""},
		"life105":         {formats.Life105, "#Life 1.05\n#D Name: Café\n#N\n#P -2 -1\n**.*\n..*\n*\n", moved, "Café"},
		"life106":         {formats.Life106, "#Life 1.06\n-2 -1\n-1 -1\n1 -1\n0 0\n-2 1\n", moved, ""},
		"life106, bare":   {formats.Life106, "-2 -1\n-1 -1\n1 -1\n0 0\n-2 1\n", moved, ""},
		"macrocell":       {formats.Macrocell, "[M2] (test)\n#R B3/S23\n#N Café\n**.*$..*$*$\n4 0 0 0 1\n", "0,1 1,1 3,1 2,2 0,3", "Café"},
		"macrocell, bare": {formats.Macrocell, "**.*$..*$*$\n4 0 0 0 1\n", "0,1 1,1 3,1 2,2 0,3", ""},
		"apgcode":         {formats.Apgcode, "xq4_153\n", "0,0 1,0 2,0 2,1 1,2", ""},
	}
}

type mess struct {
	apply func(string) string
	warns bool
}

func replacing(pairs ...string) mess { return mess{apply: strings.NewReplacer(pairs...).Replace} }

func around(before, after string) mess {
	return mess{apply: func(s string) string { return before + s + after }}
}

func eachLine(before, after string) mess {
	return mess{apply: func(s string) string {
		return before + strings.ReplaceAll(strings.TrimSuffix(s, "\n"), "\n", after+"\n"+before) + after + "\n"
	}}
}

// outsideComments replaces text only where it is not the user's own words.
func outsideComments(pairs ...string) mess {
	return mess{apply: func(s string) string {
		lines := strings.SplitAfter(s, "\n")
		for i, line := range lines {
			if !strings.Contains(line, "Café") {
				lines[i] = strings.NewReplacer(pairs...).Replace(line)
			}
		}
		return strings.Join(lines, "")
	}}
}

func warned(m mess) mess { return mess{m.apply, true} }

func wide(order binary.AppendByteOrder, mark string) mess {
	return mess{apply: func(s string) string {
		var out []byte
		for _, unit := range utf16.Encode([]rune(mark + s)) {
			out = order.AppendUint16(out, unit)
		}
		return string(out)
	}}
}

func messes() map[string]mess {
	return map[string]mess{
		"clean":               around("", ""),
		"CRLF":                replacing("\n", "\r\n"),
		"CR":                  replacing("\n", "\r"),
		"CR CR LF":            replacing("\n", "\r\r\n"),
		"no final line end":   {apply: strings.TrimSpace},
		"blank lines":         around("\n \n", "\n\t\n\n"),
		"byte order mark":     around("\ufeff", ""),
		"two marks":           around("\ufeff\ufeff", ""),
		"UTF-16LE":            wide(binary.LittleEndian, "\ufeff"),
		"UTF-16BE":            wide(binary.BigEndian, "\ufeff"),
		"gzip":                {apply: gzipped},
		"gzip twice":          {apply: func(s string) string { return gzipped(gzipped(s)) }},
		"gzip in two members": {apply: func(s string) string { return gzipped(s[:5]) + gzipped(s[5:]) }},
		"indented":            eachLine("    ", ""),
		"indented by tabs":    eachLine("\t", ""),
		"trailing blanks":     eachLine("", " \t"),
		"colour codes":        eachLine("\x1b[1;32m", "\x1b[0m"),
		"mail quoting":        eachLine("> ", ""),
		"nested quoting":      eachLine(" > >> ", ""),
		"escaped quoting":     eachLine("&gt; ", ""),
		"line break tags":     outsideComments("\n", "<br>\n"),
		"quoted-printable": warned(mess{apply: func(s string) string {
			return "Content-Transfer-Encoding: quoted-printable\n\n" + strings.NewReplacer("=", "=3D", "é", "=C3=A9", "$", "$=\n").Replace(s)
		}}),
		"no-break spaces":   outsideComments(" ", "\u00a0", "\n", "\u00a0\n"),
		"Latin-1 spaces":    outsideComments(" ", "\xa0"),
		"entities":          outsideComments(" ", "&nbsp;"),
		"zero-width spaces": outsideComments("\n", "\u200b\n", ".", ".\u200b", "$", "\u00ad$"),
		"typography":        outsideComments("...", "…", "-2", "−2", "-1", "–1"),
		"full-width":        outsideComments("2", "２", "O", "Ｏ", "$", "＄", " ", "\u3000"),
		"tabs for spaces":   outsideComments(" ", "\t"),
		"quoted cells":      eachLine(`"`, `"`),
		"padded cells":      eachLine(`"`, `",,,`),
		"empty columns":     outsideComments("\n", ";;\n"),
		"one quoted cell":   {apply: func(s string) string { return `"` + strings.TrimSpace(s) + `"` }},
		"DOS end mark":      around("", "\x1a"),
		"DOS mark and line": around("", "\x1a\r\n"),
		"page break":        outsideComments("\n", "\n\f\n"),
		"NUL padding":       around("", "\x1a\x00\x00\x00"),
		"code fence":        around("```text\n", "```\n"),
		"forum tags":        {apply: func(s string) string { return "[code]" + strings.TrimSpace(s) + "[/code]" }},
		"words before":      warned(around("Hi all,\n\nLook what I found!\n-----\n", "")),
		"words around":      warned(around("On Monday you wrote:\n", "\nBest wishes\n-- \nA reader\n")),
		"words and a fence": warned(around("Try this one:\n```\n", "```\nIt lasts 20 generations.\n")),
	}
}

func TestEveryMessInEveryFormat(t *testing.T) {
	u := newUniverse(t)
	for fileName, file := range cleanFiles() {
		for messName, mess := range messes() {
			t.Run(fileName+"/"+messName, func(t *testing.T) {
				text := mess.apply(file.text)
				for _, r := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
					doc, err := formats.Read(u, r)
					if err != nil {
						t.Fatalf("%q: %v", text, err)
					}
					if got := cellsOf(doc.Pattern); got != file.cells || doc.Format != file.format || doc.Name != file.name {
						t.Fatalf("%q is %s %q with cells %s", text, doc.Format, doc.Name, got)
					}
					if mess.warns != (len(doc.Warnings) > 0) {
						t.Fatalf("%q has warnings %v", text, doc.Warnings)
					}
				}
			})
		}
	}
}

// Lines cross the edges of the buffer at every offset, in every form of line end.
func TestLineEndsAcrossBuffers(t *testing.T) {
	u := newUniverse(t)
	want := read(t, u, strings.Repeat("O.O$", 3000)+"!").Pattern
	for _, end := range []string{"\n", "\r", "\r\n", "\r\r\n"} {
		for offset := range 7 {
			file := "!" + strings.Repeat("-", offset) + end + strings.Repeat("O.O"+end, 3000)
			if !read(t, u, file).Pattern.Equal(want) {
				t.Errorf("line end %q, offset %d: wrong cells", end, offset)
			}
		}
	}
}

func TestLinesLongerThanAnyBuffer(t *testing.T) {
	skipIfShort(t)
	const gap = 2_200_000
	u := newUniverse(t)
	for _, file := range []string{
		"x = 0, y = 0, rule = B3/S23 o" + strings.Repeat("11b", gap/11) + "o$bo!",
		"x = 0, y = 0\no" + strings.Repeat("b\u00a0", gap) + "o$bo!",
		"O" + strings.Repeat(".", gap) + "O\n.O",
		"#" + strings.Repeat(".", gap) + "#\n.#",
		"#P\n*" + strings.Repeat(".", gap) + "*\n.*",
	} {
		if got := cellsOf(read(t, u, file).Pattern); got != "0,0 2200001,0 1,1" {
			t.Errorf("%.20q...: cells are %s", file, got)
		}
	}
}

func TestEveryTruncationIsNoticed(t *testing.T) {
	u := newUniverse(t)
	const rle = "#N Glider\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!"
	const nodes = "[M2]\n*$\n**$\n4 1 0 0 2\n4 2 0 0 1\n5 3 4 0 0"
	for _, file := range []struct {
		text string
		from int // before this, what is left is a whole file
	}{{rle, 1}, {gzipped(rle), 1}, {nodes, len("[M2]\n*$\n*")}, {"xq4_153", 1}} {
		for n := file.from; n < len(file.text); n++ {
			cut := file.text[:n]
			if strings.HasSuffix(strings.TrimSpace(cut), "4 1 0 0 2") {
				continue
			}
			if doc, err := formats.Read(u, strings.NewReader(cut)); err == nil && len(doc.Warnings) == 0 {
				t.Errorf("%q is read in silence", cut)
			}
		}
	}
}

func TestOtherEncodingsNeverChangeACell(t *testing.T) {
	u := newUniverse(t)
	for name, file := range cleanFiles() {
		doc, err := formats.Read(u, strings.NewReader(strings.ReplaceAll(file.text, "é", "\xe9")))
		if err != nil || cellsOf(doc.Pattern) != file.cells || doc.Name != strings.ReplaceAll(file.name, "é", "\uFFFD") {
			t.Errorf("%s in Latin-1: %+v, %v", name, doc, err)
		}
		for _, order := range []binary.AppendByteOrder{binary.LittleEndian, binary.BigEndian} {
			if _, err := formats.Read(u, strings.NewReader(wide(order, "").apply(file.text))); err == nil || !strings.Contains(err.Error(), "UTF-8") {
				t.Errorf("%s in UTF-16 without a mark: %v", name, err)
			}
		}
	}
}
