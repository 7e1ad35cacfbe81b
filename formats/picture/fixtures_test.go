package picture_test

import (
	"image"
	"image/color"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/life/life/formats/picture"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

const (
	life    = "B3/S23"
	glider  = ".O. ..O OOO"
	blinker = "OOO"
	gosper  = `........................O ......................O.O ............OO......OO............OO
		...........O...O....OO............OO OO........O.....O...OO OO........O...O.OO....O.O
		..........O.....O.......O ...........O...O ............OO`
)

// cells is the tests' own record of a pattern, to hold pictures against.
type cells map[image.Point]hashlife.State

// drawn reads rows, separated by blanks, of O for one species and * for the other.
func drawn(rows string) cells {
	c := cells{}
	for y, row := range strings.Fields(rows) {
		for x, mark := range []rune(row) {
			switch mark {
			case 'O':
				c[image.Pt(x, y)] = hashlife.Alive
			case '*':
				c[image.Pt(x, y)] = hashlife.Second
			}
		}
	}
	return c
}

func scattered(random *rand.Rand, area image.Rectangle, count, species int) cells {
	c := cells{}
	for range count {
		at := area.Min.Add(image.Pt(random.IntN(area.Dx()), random.IntN(area.Dy())))
		c[at] = hashlife.Alive + hashlife.State(random.IntN(species))
	}
	return c
}

func (c cells) pattern(ruleName string) *hashlife.Pattern {
	b := must(hashlife.New(hashlife.Options{})).NewBuilder(must(rule.Parse(ruleName)))
	for at, state := range c {
		if err := b.Add(hashlife.Run{X: int64(at.X), Y: int64(at.Y), Length: 1, State: state}); err != nil {
			panic(err)
		}
	}
	return must(b.Pattern())
}

func must[T comparable](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func view(x, y, width, height int64) *hashlife.Rect {
	box := hashlife.Box(x, y, width, height)
	return &box
}

func power10(exponent int64) *big.Int {
	return new(big.Int).Exp(big.NewInt(10), big.NewInt(exponent), nil)
}

func colorAt(img image.Image, x, y int) color.RGBA {
	return color.RGBAModel.Convert(img.At(x, y)).(color.RGBA)
}

func colorOf(state hashlife.State) color.RGBA {
	p := picture.DefaultPalette()
	return [...]color.RGBA{p.Background, p.First, p.Second}[state]
}

// inked returns the box round all that is not background.
func inked(img image.Image) image.Rectangle {
	var box image.Rectangle
	for y := range img.Bounds().Dy() {
		for x := range img.Bounds().Dx() {
			if colorAt(img, x, y) != colorOf(hashlife.Dead) {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

// checkCells compares the middle of each cell of img with p, given the cell at its corner.
func checkCells(t *testing.T, img image.Image, cell int, corner image.Point, p *hashlife.Pattern) {
	t.Helper()
	for y := range img.Bounds().Dy() / cell {
		for x := range img.Bounds().Dx() / cell {
			want := colorOf(p.At(hashlife.Pt(int64(corner.X+x), int64(corner.Y+y))))
			if got := colorAt(img, x*cell+cell/2, y*cell+cell/2); got != want {
				t.Fatalf("generation %v: cell %d,%d is %v, want %v", p.Generation(), corner.X+x, corner.Y+y, got, want)
			}
		}
	}
}
