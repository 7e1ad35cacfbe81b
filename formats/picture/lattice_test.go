package picture_test

import (
	"bytes"
	"image"
	"image/gif"
	"image/png"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/life/life/formats/picture"
	"github.com/life/life/hashlife"
)

const hexLife = "B2/S34H"

func pngOf(im picture.Image, p *hashlife.Pattern) image.Image {
	var file bytes.Buffer
	must(im.WritePNG(&file, p))
	return must(png.Decode(&file))
}

// checkHexagons compares img, which shows a box from 0,0, with p: at the middle of each cell, and towards its six corners.
func checkHexagons(t *testing.T, img image.Image, cell float64, box image.Point, p *hashlife.Pattern) {
	t.Helper()
	size := img.Bounds().Size()
	for i := range box.X * box.Y {
		x, y := i%box.X, i/box.X
		dx, dy := float64(x)-float64(box.X-1)/2, float64(y)-float64(box.Y-1)/2
		for corner := range 7 {
			sin, cos := math.Sincos(float64(corner) * math.Pi / 3)
			reach := 0.4 * float64(min(corner, 1))
			at := image.Pt(int(float64(size.X)/2+cell*(dx-dy/2+reach*sin)), int(float64(size.Y)/2+cell*(dy*math.Sqrt(3)/2+reach*cos)))
			if got, want := colorAt(img, at.X, at.Y), colorOf(p.At(hashlife.Pt(int64(x), int64(y)))); got != want {
				t.Fatalf("generation %v: cell %d,%d is %v at %v, want %v", p.Generation(), x, y, got, at, want)
			}
		}
	}
}

func TestHexagonalRulesAreDrawnOnTheirLattice(t *testing.T) {
	box := image.Pt(13, 10)
	c := scattered(rand.New(rand.NewPCG(1, 2)), image.Rectangle{Max: box}, 60, 1)
	p, im := c.pattern(hexLife), picture.Image{View: view(0, 0, 13, 10), Cell: 21, Grid: true}
	checkHexagons(t, pngOf(im, p), 21, box, p)

	var file bytes.Buffer
	must(picture.Animation{Image: im, Frames: 2}.WriteGIF(t.Context(), &file, p))
	checkHexagons(t, must(gif.DecodeAll(&file)).Image[1], 21, box, must(p.Advance(t.Context(), power10(0))))

	var svg strings.Builder
	must(im.WriteSVG(&svg, p))
	if got := strings.Count(svg.String(), "<polygon"); got != len(c) {
		t.Errorf("the SVG has %d hexagons for %d cells", got, len(c))
	}
	im.Lattice = picture.SquareLattice
	checkCells(t, pngOf(im, p), 21, image.Point{}, p)
}

func TestAHexagonalPictureHoldsItsCornersAtAnyScale(t *testing.T) {
	for _, far := range []image.Point{{5, 9}, {300, 20}, {90, 900}, {1000, 1000}, {70_000, 50_000}} {
		for _, im := range []picture.Image{{}, {Width: 300, Height: 200}, {Width: 301, Height: 500, View: view(0, 0, int64(far.X+1), int64(far.Y+1))}} {
			// These two are the leftmost and the rightmost cell that the box can have.
			img := pngOf(im, cells{{far.X, 0}: 1, {0, far.Y}: 1}.pattern(hexLife))
			ink, room := inked(img).Size(), img.Bounds().Size()
			want := float64(far.Y) * math.Sqrt(3) / 2 / (float64(far.X) + float64(far.Y)/2)
			if got := float64(ink.Y) / float64(ink.X); math.Abs(got-want) > 0.05 || 3*ink.X < room.X && 3*ink.Y < room.Y {
				t.Errorf("%v in %v: the ink is %v, want a shape of %.2f", far, room, ink, want)
			}
		}
	}
}
