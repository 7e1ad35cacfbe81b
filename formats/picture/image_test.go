package picture_test

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"maps"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/life/life/formats/picture"
	"github.com/life/life/hashlife"
)

func decodedPNG(t *testing.T, im picture.Image, p *hashlife.Pattern) image.Image {
	t.Helper()
	var file bytes.Buffer
	result := must(im.WritePNG(&file, p))
	img := must(png.Decode(&file))
	if size := img.Bounds().Size(); size != image.Pt(result.Width, result.Height) {
		t.Fatalf("the picture is %v, but its result is %+v", size, result)
	}
	return img
}

func TestPNGHasEveryCellInPlace(t *testing.T) {
	if testing.Short() {
		t.Skip("many pixels are slow under the race detector")
	}
	p := scattered(rand.New(rand.NewPCG(4, 4)), image.Rect(-30, -30, 30, 30), 1200, 2).pattern("Immigration")
	for _, im := range []picture.Image{{Cell: 1}, {Cell: 3, Grid: true}, {Cell: 5, Grid: true}, {Cell: 9}, {Cell: 10, Dots: true}} {
		im.View = view(-17, -40, 41, 55)
		img := decodedPNG(t, im, p)
		if want := image.Pt(41, 55).Mul(im.Cell); img.Bounds().Size() != want {
			t.Fatalf("size %v, want %v", img.Bounds().Size(), want)
		}
		checkCells(t, img, im.Cell, image.Pt(-17, -40), p)
	}
}

func TestZoomedOutPNGLightsExactlyTheLivePixels(t *testing.T) {
	c := scattered(rand.New(rand.NewPCG(5, 5)), image.Rect(-500, -500, 500, 500), 600, 1)
	img := decodedPNG(t, picture.Image{View: view(-333, -111, 640, 480), Width: 80, Height: 60}, c.pattern(life))
	lit := map[image.Point]bool{}
	for at := range c {
		lit[image.Pt((at.X+333)>>3, (at.Y+111)>>3)] = true
	}
	for i := range 80 * 60 {
		if at := image.Pt(i%80, i/80); lit[at] != (colorAt(img, at.X, at.Y) != colorOf(hashlife.Dead)) {
			t.Fatalf("pixel %v: lit should be %v", at, lit[at])
		}
	}
}

func TestStreamFillsThePictureUnbroken(t *testing.T) {
	if testing.Short() {
		t.Skip("many pixels are slow under the race detector")
	}
	p := must(drawn(gosper).pattern(life).Advance(t.Context(), power10(18)))
	for _, side := range []int{0, 200, 300, 400, 1100} {
		img := decodedPNG(t, picture.Image{Width: side, Height: side}, p)
		box := inked(img)
		if !box.In(img.Bounds().Inset(2)) || box.Dy() < img.Bounds().Dy()*85/100 {
			t.Errorf("size %d: the stream takes %v of %v", side, box, img.Bounds())
		}
		for y := box.Min.Y; y < box.Max.Y; y++ {
			x := box.Min.X + y - box.Min.Y
			if max(colorAt(img, x-1, y).R, colorAt(img, x, y).R, colorAt(img, x+1, y).R) < 0x50 {
				t.Fatalf("size %d: the stream is broken at row %d", side, y)
			}
		}
	}
}

func TestExtremeShapes(t *testing.T) {
	if testing.Short() {
		t.Skip("many pixels are slow under the race detector")
	}
	column := drawn("O O O").pattern(life)
	long := must(column.Union(column.Shift(hashlife.Point{X: power10(30), Y: new(big.Int)})))
	for name, p := range map[string]*hashlife.Pattern{"empty": cells{}.pattern(life), "one cell": drawn("O").pattern(life), "long": long} {
		img := decodedPNG(t, picture.Image{}, p)
		size, box := img.Bounds().Size(), inked(img)
		if min(size.X, size.Y) < 32 || max(size.X, size.Y) > 1024 || box.Empty() != p.Empty() || !box.In(img.Bounds().Inset(8)) {
			t.Errorf("%s: cells at %v in %v", name, box, size)
		}
		if name == "long" && box.Dy() != 2 {
			t.Errorf("specks are %d pixels high, want 2", box.Dy())
		}
		for _, size := range []image.Point{{1, 1}, {2, 900}, {900, 2}, {7, 5}} {
			img := decodedPNG(t, picture.Image{Width: size.X, Height: size.Y}, p)
			if img.Bounds().Size() != size || inked(img).Empty() != p.Empty() {
				t.Errorf("%s at %v: cells at %v in %v", name, size, inked(img), img.Bounds())
			}
		}
	}
}

func TestGridLinesDotsAndEdge(t *testing.T) {
	im := picture.Image{View: view(-3, -3, 6, 6), Cell: 10, Grid: true, Dots: true}
	img := decodedPNG(t, im, drawn("O").pattern("B3/S23:T4,4"))
	p := picture.DefaultPalette()
	for at, want := range map[image.Point]color.RGBA{
		{2, 2}:   p.Color(picture.Pixel{Ink: picture.Outside}),
		{9, 25}:  p.Color(picture.Pixel{Ink: picture.Edge}),
		{25, 50}: p.Color(picture.Pixel{Ink: picture.Edge}),
		{10, 25}: p.Background,
		{30, 30}: p.Background, // the corner of the dot's cell
		{34, 34}: p.First,
	} {
		if got := colorAt(img, at.X, at.Y); got != want {
			t.Errorf("pixel %v is %v, want %v", at, got, want)
		}
	}
	if line := colorAt(img, 19, 25); line == p.Background || line != colorAt(img, 25, 19) {
		t.Errorf("no grid line: %v", line)
	}
}

func TestTransparentBackground(t *testing.T) {
	red := color.RGBA{R: 255, A: 255}
	img := decodedPNG(t, picture.Image{View: view(0, 0, 2, 1), Cell: 1, Palette: picture.Palette{First: red}}, drawn("O").pattern(life))
	if colorAt(img, 0, 0) != red || colorAt(img, 1, 0).A != 0 {
		t.Errorf("got %v, %v", img.At(0, 0), img.At(1, 0))
	}
}

type svgFile struct {
	Width int    `xml:"width,attr"`
	Title string `xml:"title"`
	Paths []struct {
		Fill string `xml:"fill,attr"`
		Data string `xml:"d,attr"`
	} `xml:"path"`
	Groups []struct {
		Fill  string `xml:"fill,attr"`
		Rects []struct {
			X int `xml:"x,attr"`
			Y int `xml:"y,attr"`
		} `xml:"rect"`
		Circles []struct {
			X float64 `xml:"cx,attr"`
			Y float64 `xml:"cy,attr"`
		} `xml:"circle"`
	} `xml:"g"`
}

func parsedSVG(t *testing.T, im picture.Image, p *hashlife.Pattern) (svg svgFile) {
	t.Helper()
	var file bytes.Buffer
	must(im.WriteSVG(&file, p))
	if err := xml.Unmarshal(file.Bytes(), &svg); err != nil {
		t.Fatal(err)
	}
	return svg
}

func TestSVGHasEveryCellInPlace(t *testing.T) {
	want := scattered(rand.New(rand.NewPCG(6, 6)), image.Rect(0, 0, 20, 20), 150, 2)
	for _, dots := range []bool{false, true} {
		svg := parsedSVG(t, picture.Image{View: view(0, 0, 20, 20), Cell: 10, Dots: dots}, want.pattern("Immigration"))
		got := cells{}
		for _, g := range svg.Groups {
			state := map[string]hashlife.State{"#ffd166": hashlife.Alive, "#4cc9f0": hashlife.Second}[g.Fill]
			for _, r := range g.Rects {
				got[image.Pt(r.X, r.Y).Div(10)] = state
			}
			for _, c := range g.Circles {
				got[image.Pt(int(c.X), int(c.Y)).Div(10)] = state
			}
		}
		if svg.Width != 200 || dots != (len(svg.Groups[0].Circles) > 0) || !maps.Equal(got, want) {
			t.Errorf("dots %v: width %d, cells %v", dots, svg.Width, got)
		}
	}
}

func TestSVGJoinsSmallCells(t *testing.T) {
	svg := parsedSVG(t, picture.Image{View: view(0, 0, 5, 2), Cell: 2}, drawn("OO.OO O").pattern(life))
	if want := "M0 0h4v2h-4zM6 0h4v2h-4zM0 2h2v2h-2z"; len(svg.Paths) != 1 || svg.Paths[0].Data != want {
		t.Errorf("got %v, want %s", svg.Paths, want)
	}
}

func TestZoomedOutSVGHasTheShadesOfThePNG(t *testing.T) {
	soup := scattered(rand.New(rand.NewPCG(7, 7)), image.Rect(0, 0, 200, 200), 8000, 2)
	for _, ruleName := range []string{"Immigration", "StarWars"} {
		first := soup.pattern(ruleName)
		p := must(first.Step(2))
		for _, past := range []*picture.Past{nil, {Patterns: []*hashlife.Pattern{first}, Ages: true, Trails: true}} {
			im := picture.Image{View: view(0, 0, 200, 200), Width: 50, Height: 50, Past: past}
			got := map[image.Point]string{}
			for _, path := range parsedSVG(t, im, p).Paths {
				for run := range strings.SplitSeq(strings.TrimSuffix(path.Data, "z"), "z") {
					var x, y, width int
					must(fmt.Sscanf(strings.TrimSpace(run), "M%d %dh%d", &x, &y, &width))
					for i := range width {
						got[image.Pt(x+i, y)] = path.Fill
					}
				}
			}
			var file bytes.Buffer
			must(im.WritePNG(&file, p))
			img, want := must(png.Decode(&file)), map[image.Point]string{}
			for i := range 50 * 50 {
				if c := colorAt(img, i%50, i/50); c != picture.RulePalette(p.Rule()).Background {
					want[image.Pt(i%50, i/50)] = fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
				}
			}
			if !maps.Equal(got, want) {
				t.Errorf("%s, with a past %v: the SVG's %d pixels differ from the PNG's %d", ruleName, past != nil, len(got), len(want))
			}
		}
	}
}

func TestSVGTitleStaysText(t *testing.T) {
	svg := parsedSVG(t, picture.Image{Title: "</title><script>&\x1b\u009b"}, drawn(glider).pattern(life))
	if svg.Title != "</title><script>&  " {
		t.Errorf("title %q", svg.Title)
	}
}

func TestImageRefusalsWriteNothing(t *testing.T) {
	p := drawn(gosper).pattern(life)
	for want, im := range map[string]picture.Image{
		"64 million pixels":   {Width: 9000, Height: 9000},
		"32000 pixels a side": {Cell: 1000},
		"a side":              {Cell: 1, View: view(0, 0, 1<<62, 1)},
		"not both":            {Cell: 1, Width: 1, Height: 1},
		"or neither":          {Width: 100},
		"negative":            {Width: -1, Height: -1},
		"no cells":            {View: view(0, 0, 0, 5)},
	} {
		var file bytes.Buffer
		if _, err := im.WritePNG(&file, p); err == nil || !strings.Contains(err.Error(), want) || file.Len() > 0 {
			t.Errorf("got %v and %d bytes, want an error with %q", err, file.Len(), want)
		}
	}
}
