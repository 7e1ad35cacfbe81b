package picture_test

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/life/life/formats/picture"
	"github.com/life/life/hashlife"
)

func TestFitHoldsTheBoxAtTheFinestScale(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		x, y := random.Int64N(2000)-1000, random.Int64N(2000)-1000
		width, height := 1+random.Int64N(900), 1+random.Int64N(900)
		columns, rows := 1+random.IntN(60), 1+random.IntN(60)
		w := picture.Fit(hashlife.Box(x, y, width, height), columns, rows)
		left, top := w.Corner.X.Int64(), w.Corner.Y.Int64()
		holds := left <= x && top <= y && left+int64(w.Width)<<w.Scale >= x+width && top+int64(w.Height)<<w.Scale >= y+height
		finest := w.Scale == 0 || int64(columns)<<(w.Scale-1) < width || int64(rows)<<(w.Scale-1) < height
		if !holds || !finest || w.Width > columns || w.Height > rows {
			t.Fatalf("Fit(%d,%d,%d,%d in %dx%d) = %v", x, y, width, height, columns, rows, w)
		}
	}
}

func TestCentreGrowsEvenly(t *testing.T) {
	w := picture.Centre(hashlife.Window{Corner: hashlife.Pt(8, 16), Scale: 3, Width: 2, Height: 10}, 6, 4)
	if w.Corner.X.Int64() != -8 || w.Corner.Y.Int64() != 40 || w.Width != 6 || w.Height != 4 || w.Scale != 3 {
		t.Errorf("got %v", w)
	}
}

func TestCaptureShadesByCountAndInksByMajority(t *testing.T) {
	c := scattered(rand.New(rand.NewPCG(2, 2)), image.Rect(-37, -21, 91, 75), 400, 2)
	const scale = 3
	total, second := map[image.Point]int{}, map[image.Point]int{}
	for at, state := range c {
		pixel := image.Pt((at.X+37)>>scale, (at.Y+21)>>scale)
		total[pixel]++
		second[pixel] += int(state - hashlife.Alive)
	}
	f := picture.Capture(c.pattern("Immigration"), hashlife.Window{Corner: hashlife.Pt(-37, -21), Scale: scale, Width: 16, Height: 12})
	for i := range 16 * 12 {
		at := image.Pt(i%16, i/16)
		got, want := f.At(at.X, at.Y), picture.Blank
		if 2*second[at] > total[at] {
			want = picture.Second
		} else if total[at] > 0 {
			want = picture.First
		}
		if got.Ink != want {
			t.Fatalf("pixel %v has ink %d, want %d", at, got.Ink, want)
		}
		for other, count := range total {
			if count > total[at] && f.At(other.X, other.Y).Shade <= got.Shade {
				t.Fatalf("pixel %v is denser than %v, but no stronger", other, at)
			}
		}
	}
}

func TestLoneCellShowsAtAnyScale(t *testing.T) {
	for _, scale := range []hashlife.Level{0, 1, 60, 600, 30_000} {
		f := picture.Capture(drawn("O").pattern(life), hashlife.Window{Corner: hashlife.Pt(0, 0), Scale: scale, Width: 1, Height: 1})
		if got := f.At(0, 0); got != (picture.Pixel{Ink: picture.First, Shade: 255}) {
			t.Errorf("scale %d: %v", scale, got)
		}
	}
}

func TestEdgeRingsABoundedGrid(t *testing.T) {
	for ruleName, want := range map[string]string{
		"B3/S23:T3,2": "       | ##### | #...# | #.O.# | ##### |",
		"B3/S23:P0,2": "       |#######|.......|...O...|#######|",
		"B3/S23":      ".......|.......|.......|...O...|.......|",
	} {
		f := picture.Capture(drawn("O").pattern(ruleName), hashlife.Window{Corner: hashlife.Pt(-3, -3), Width: 7, Height: 5})
		got := ""
		for y := range 5 {
			for x := range 7 {
				got += string(f.Glyph(picture.ASCII, x, y).Plain)
			}
			got += "|"
		}
		if got != want {
			t.Errorf("%s:\n got %q\nwant %q", ruleName, got, want)
		}
	}
}
