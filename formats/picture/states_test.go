package picture_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/life/life/formats/picture"
	"github.com/life/life/hashlife"
)

func TestEveryStateHasTheRulesColour(t *testing.T) {
	for _, name := range []string{"WireWorld", "LifeHistory", "LifeSuper", "23/3/256"} {
		r := cells{}.pattern(name).Rule()
		c := scattered(rand.New(rand.NewPCG(8, 8)), image.Rect(0, 0, 50, 50), 2500, r.States()-1)
		var out bytes.Buffer
		must(picture.Image{View: view(0, 0, 50, 50), Cell: 1}.WritePNG(&out, c.pattern(name)))
		img := must(png.Decode(&out))
		for i := range 50 * 50 {
			if at := image.Pt(i%50, i/50); colorAt(img, at.X, at.Y) != r.Color(uint8(c[at])) {
				t.Fatalf("%s: state %d is %v, want %v", name, c[at], colorAt(img, at.X, at.Y), r.Color(uint8(c[at])))
			}
		}
	}
}

func TestLiveCellsShowAmongMarksAtAnySize(t *testing.T) {
	c := cells{}
	for i := range 300 * 300 {
		c[image.Pt(i%300, i/300)] = 2
	}
	c[image.Pt(123, 211)] = hashlife.Alive
	p := c.pattern("LifeHistory")
	for side := 20; side < 80; side += 7 {
		var out bytes.Buffer
		must(picture.Image{View: view(0, 0, 300, 300), Width: side, Height: side}.WritePNG(&out, p))
		img, green := must(png.Decode(&out)), 0
		for i := range side * side {
			if c := colorAt(img, i%side, i/side); c.G > 0x80 {
				green++
			}
		}
		if green < 1 || green > 4 {
			t.Errorf("%d pixels of %d a side are green", green, side)
		}
	}
}

func TestTextHasALetterForEachState(t *testing.T) {
	p := cells{{0, 0}: 1, {1, 0}: 2, {3, 0}: 3, {4, 0}: 26, {5, 0}: 27}.pattern("23/3/30")
	var plain, coloured strings.Builder
	if err := (picture.Text{}).Write(&plain, p); err != nil || plain.String() != "AB.CZ?\n" {
		t.Errorf("wrote %q, %v", plain.String(), err)
	}
	if err := (picture.Text{Color: true}).Write(&coloured, p); err != nil || !strings.HasPrefix(coloured.String(), "\x1b[0;38;5;196mA") {
		t.Errorf("state 1 is not red in %q, %v", coloured.String(), err)
	}
	if got := picture.RulePalette(p.Rule()).First; got != (color.RGBA{0xff, 0, 0, 0xff}) {
		t.Errorf("state 1 is %v", got)
	}
}
