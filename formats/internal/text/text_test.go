package text

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/life/life/formats/internal/budget"
	"github.com/life/life/hashlife"
)

func open(t *testing.T, r io.Reader) (*Scanner, error) {
	u, err := hashlife.New(hashlife.Options{Memory: 64 << 20})
	if err != nil {
		t.Fatal(err)
	}
	return Open(t.Context(), r, budget.NewHold(u))
}

func lines(t *testing.T, r io.Reader) (all []string, err error) {
	s, err := open(t, r)
	if err != nil {
		return nil, err
	}
	for s.Scan() {
		all = append(all, string(s.Line.Text))
	}
	return all, s.Err()
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	io.WriteString(w, text)
	w.Close()
	return packed.String()
}

func TestLinesComeOutClean(t *testing.T) {
	for _, input := range []string{
		"a b\n\n-c", "a b\r\n\r\n-c\r\n", "a b\r\r-c\r", "a b\r\r\n\r\r\n-c\r\r\n", "a b\n\n-c\n\x1a",
		"\ufeffa\u00a0b\n\n\u2212c\n", "a\xa0b\n\n-c", "\xff\xfea\x00 \x00b\x00\n\x00\n\x00-\x00c\x00",
		"> a b\n>\n> > -c\n", "[code]a&nbsp;b<br>\n\n\x1b[1m-c\x1b[0m[/code]", "\"a b\",,\n,,\n\"-c\",,\n",
		gzipped(gzipped("a b\n\n-c\n")),
	} {
		for _, r := range []io.Reader{strings.NewReader(input), iotest.OneByteReader(strings.NewReader(input))} {
			if got, err := lines(t, r); err != nil || !slices.Equal(got, []string{"a b", "", "-c"}) {
				t.Errorf("%q gives %q, %v", input, got, err)
			}
		}
	}
}

func TestALongLineComesInPiecesOfWholeCharacters(t *testing.T) {
	line := "a" + strings.Repeat("é", MaxWhole+9)
	pieces, err := lines(t, strings.NewReader(line+"\n"))
	if err != nil || len(pieces) != 3 || strings.Join(pieces, "") != line {
		t.Errorf("%d pieces, %v", len(pieces), err)
	}
}

func TestRewindGoesBackFurtherThanTheBuffer(t *testing.T) {
	s, err := open(t, strings.NewReader("first\nsecond\n"+strings.Repeat("more\n", streamingSize)))
	if err != nil {
		t.Fatal(err)
	}
	s.Scan()
	s.Mark()
	for s.Scan() {
	}
	s.Rewind()
	if !s.Scan() || string(s.Line.Text) != "second" || s.Line.Number != 2 {
		t.Errorf("line %d is %q", s.Line.Number, s.Line.Text)
	}
}

func TestDamageIsToldFromAFailingReader(t *testing.T) {
	packed := gzipped(strings.Repeat("some words\n", 99))
	half := packed[:len(packed)/2]
	if _, err := lines(t, strings.NewReader(half)); !errors.As(err, new(*DamagedError)) {
		t.Errorf("half a gzip file: %v", err)
	}
	if _, err := lines(t, io.MultiReader(strings.NewReader(half), iotest.ErrReader(io.ErrClosedPipe))); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("a closed pipe: %v", err)
	}
	if _, err := lines(t, strings.NewReader("\x89PNG\r\n")); !errors.As(err, new(*ForeignError)) {
		t.Errorf("a PNG: %v", err)
	}
}
