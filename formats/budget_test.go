package formats_test

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/life/life/formats"
	"github.com/life/life/formats/picture"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

func smallUniverse(t *testing.T) *hashlife.Universe {
	u, err := hashlife.New(hashlife.Options{Memory: 4 << 20, Threads: 1})
	if err != nil {
		t.Fatal(err)
	}
	return u
}

func TestBuffersCountAgainstTheBudget(t *testing.T) {
	skipIfShort(t)
	u := smallUniverse(t)
	dot, comment := read(t, u, "o$o!").Pattern, strings.Repeat("a", 1000)
	vast := new(hashlife.Box(0, 0, 4000, 4000))
	reading := func(file string) func() error {
		return func() error { _, err := formats.Read(u, strings.NewReader(file)); return err }
	}
	for name, work := range map[string]func() error{
		"preamble":      reading(strings.Repeat("some words "+comment+"\n", 10_000) + "o$o!"),
		"long comments": reading("o$o!\n" + strings.Repeat("#C "+comment+"\n", 10_000)),
		"many comments": reading("o$o!\n" + strings.Repeat("#C\n", 600_000)),
		"written comments": func() error {
			_, err := formats.Write(io.Discard, &formats.Document{Pattern: dot, Comments: []string{strings.Repeat(comment+"\n", 10_000)}}, formats.RLE)
			return err
		},
		"text": func() error { return picture.Text{Columns: 4000, Rows: 4000, View: vast}.Write(io.Discard, dot) },
		"PNG": func() error {
			_, err := (picture.Image{Width: 4000, Height: 4000}).WritePNG(io.Discard, dot)
			return err
		},
		"SVG": func() error { _, err := (picture.Image{View: vast, Cell: 1}).WriteSVG(io.Discard, dot); return err },
		"GIF": func() error {
			_, err := picture.Animation{Image: picture.Image{Width: 4000, Height: 4000}}.WriteGIF(t.Context(), io.Discard, dot)
			return err
		},
	} {
		if err := work(); !errors.As(err, new(*hashlife.MemoryError)) {
			t.Errorf("%s: error is %v", name, err)
		}
		// Nothing stays reserved.
		film := picture.Animation{Image: picture.Image{Width: 800, Height: 800}, Frames: 2}
		if _, err := film.WriteGIF(t.Context(), io.Discard, dot); err != nil {
			t.Errorf("after the %s: %v", name, err)
		}
	}
}

// Under a small budget a picture is worked in many bands, and under a large one whole.
func TestBudgetDoesNotChangeAPicture(t *testing.T) {
	skipIfShort(t)
	immigration, _ := rule.Parse("Immigration")
	for _, im := range []picture.Image{{}, {Width: 500, Height: 431}, {View: new(hashlife.Box(3, 5, 600, 500)), Cell: 1}} {
		var files [2]bytes.Buffer
		for i, u := range []*hashlife.Universe{smallUniverse(t), newUniverse(t)} {
			p, err := u.Soup(t.Context(), immigration, hashlife.SoupOptions{Width: 1300, Height: 1100, Density: 0.05})
			if err == nil {
				_, err = im.WritePNG(&files[i], p)
			}
			if err != nil {
				t.Fatal(err)
			}
		}
		if !bytes.Equal(files[0].Bytes(), files[1].Bytes()) {
			t.Errorf("%+v: the pictures differ", im)
		}
	}
}
