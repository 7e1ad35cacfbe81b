package explorer

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"

	"github.com/life/life/cmd/life/internal/control"
	"github.com/life/life/cmd/life/internal/workbench"
	"github.com/life/life/formats/picture"
	"github.com/life/life/hashlife"
)

const oneCell = "x=1,y=1\no!"

func TestPanZoomAndHome(t *testing.T) {
	t.Parallel()
	u := pausedOn(t, oneCell)
	u.seesAt("████ ", 40, 11)
	u.press("Right Right Down").seesAt("█", 32, 9)
	u.press("Left Up Up").seesAt("█", 36, 13)
	u.drag(tcell.ButtonPrimary, 10, 10, 14, 10, 30, 4).seesAt("█", 56, 7)
	u.press("h +").seesAt("████████ ", 40, 9)
	u.press("+ - -").seesAt("██ ", 40, 11)
	u.press("-").seesAt("▀", 40, 11)
	u.press("-").seesAt("⠁", 40, 11)
	u.press(strings.Repeat("- ", 99)).sees("scale 1:2^100", "▀")
	u.press("h").sees("scale 4:1")
}

func TestWheelZoomsAtThePointer(t *testing.T) {
	t.Parallel()
	u := pausedOn(t, oneCell)
	u.drag(tcell.ButtonPrimary, 40, 11, 8, 5).seesAt("█", 8, 5)
	u.drag(tcell.WheelDown, 8, 5).seesAt("██ ", 8, 5)
	u.drag(tcell.WheelDown, 8, 5).seesAt("▀", 8, 5)
	u.drag(tcell.WheelUp, 8, 5).seesAt("██ ", 8, 5)
}

func TestWheelKeepsACellUnderThePointerFromAfar(t *testing.T) {
	t.Parallel()
	u := pausedOn(t, "#CXRLE Pos=255,255\n"+oneCell)
	u.press("- -").drag(tcell.ButtonPrimary, 40, 11, 8, 5).seesAt("▄", 8, 5)
	for _, scale := range []string{"1:2 ", "1:4 ", "1:8 ", "1:16 "} {
		if s := u.drag(tcell.WheelDown, 8, 5).sees("scale " + scale); []rune(s.rows[5])[8] == ' ' {
			t.Fatalf("the cell has left the pointer:\n%v", s)
		}
	}
}

func TestFollowKeepsEveryCellInSight(t *testing.T) {
	t.Parallel()
	u := pausedOn(t, "glider")
	u.answer("g", "1e30").sees("Out of sight")
	u.press("f").until("the glider", func(s snapshot) bool { return strings.Count(s.stage(), "██") == 5 })
	u.sees("follow  rule")
	u.press("6").answer("g", "1e6").sees("generation 1,000,000 ", "scale 1:8,192")
	u.press("R").sees("generation 0 ", "scale 1:1")
	u.press("Left").misses("follow  rule")
}

func TestFramingIsTheNearestThatShowsAll(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	huge := func() *big.Int {
		return new(big.Int).Lsh(big.NewInt(1+random.Int64N(300)), random.UintN(3)*random.UintN(100))
	}
	for range 2000 {
		box := hashlife.Rect{X: new(big.Int).Sub(huge(), huge()), Y: new(big.Int).Sub(huge(), huge()), Width: huge(), Height: huge()}
		area := rect{0, 1, 10 + random.IntN(300), 5 + random.IntN(100)}
		inside := func(c control.Pose) bool {
			v := control.Camera{Pose: c, Stage: stageOf(area)}
			from, to := v.CellAt(area.pixel(0, 1)), v.CellAt(area.pixel(area.width, 1+area.height))
			return from.X.Cmp(box.X) <= 0 && from.Y.Cmp(box.Y) <= 0 && to.X.Cmp(new(big.Int).Add(box.X, box.Width)) >= 0 && to.Y.Cmp(new(big.Int).Add(box.Y, box.Height)) >= 0
		}
		if c := stageOf(area).Framing(box, 0, Zooms.Nearest); !inside(c) || c.Zoom < Zooms.Nearest && inside(c.At(c.Zoom+1)) {
			t.Fatalf("%v on %v is framed by %v", box, area, c)
		}
	}
}

func TestLookAndReset(t *testing.T) {
	t.Parallel()
	u := pausedOn(t, oneCell)
	u.press("#").seesAt("▕███▉", 39, 11)
	u.press("# - o").seesAt("●", 40, 11)
	coloured := func(want tcell.Color) func(snapshot) bool {
		return func(s snapshot) bool { got, _, _ := s.styles[11][40].Decompose(); return got == want }
	}
	u.answer("C", "10, 200 30").until("green", coloured(tcell.NewRGBColor(10, 200, 30)))
	u.answer("C", "1,2,256").sees("not a colour")
	u.press("> ] [ [ H").misses("generation")
	u.press("H").sees("generation 0 ", "step 2 ")
	u.press("H # r").sees("step 1 ", "delay 50ms", "scale 4:1", " ████ ")
	u.until("the first colour", coloured(terminalColour(picture.DefaultPalette().First)))
}

func TestDensityIsShaded(t *testing.T) {
	t.Parallel()
	const denseAndSparse = "x=41,y=8\n8o32bo$8o$8o$8o$8o$8o$8o$8o!"
	zoom := Zoom(-4)
	s := explore(t, setup{source: denseAndSparse, zoom: &zoom, Options: workbench.Options{Paused: true}}).sees("population 65 ", "scale 1:16", "▀")
	var reds []int32
	for x, symbol := range []rune(s.rows[11]) {
		if symbol != ' ' {
			colour, _, _ := s.styles[11][x].Decompose()
			red, _, _ := colour.RGB()
			reds = append(reds, red)
		}
	}
	if len(reds) != 2 || reds[0] <= reds[1] {
		t.Errorf("the brightnesses are %v:\n%v", reds, s)
	}
}

func TestResizing(t *testing.T) {
	t.Parallel()
	u := pausedOn(t, oneCell)
	u.resize(200, 50).seesAt("█", 100, 23)
	for _, keys := range []string{"f #", "?", "Esc m", "l", "Esc Esc Ctrl+S", "Esc e s Right", "Esc Enter q"} {
		u.press(keys)
		for _, to := range [][2]int{{1, 1}, {30, 3}, {5, 9}} {
			u.resize(to[0], to[1]).until("the new size", func(s snapshot) bool { return len(s.rows) == to[1] })
		}
	}
	u.resize(80, 24).sees("Quit anyway?")
}

func TestWithoutColourOrUnicode(t *testing.T) {
	t.Parallel()
	u := explore(t, setup{source: "x=2,y=1,rule=Immigration\nAB!", charset: "US-ASCII", colours: new(0), Options: workbench.Options{Paused: true}})
	for _, step := range [][2]string{{"", "####++++"}, {"- o", "O ++"}, {"o -", `"^`}, {"- - -", "scale 1:8"}, {"h #", "___|"}, {"m", "+- Conway's"}, {"Esc e", "["}} {
		s := u.press(step[0]).sees(step[1])
		coloured := func(style tcell.Style) bool { fore, back, _ := style.Decompose(); return fore.Valid() || back.Valid() }
		if strings.Contains(s.stage(), "?") || slices.ContainsFunc(slices.Concat(s.styles...), coloured) {
			t.Errorf("after %s there is colour or Unicode:\n%v", step[0], s)
		}
	}
}

func TestEightColoursKeepTheSpeciesApart(t *testing.T) {
	t.Parallel()
	u := explore(t, setup{source: "x=2,y=1,rule=Immigration\nAB!", colours: new(8), Options: workbench.Options{Paused: true}})
	s := u.seesAt("████████", 36, 11)
	first, _, _ := s.styles[11][36].Decompose()
	second, _, _ := s.styles[11][40].Decompose()
	if first != tcell.ColorOlive || second != tcell.ColorTeal {
		t.Errorf("the species are %v and %v, want the terminal's yellow and cyan", first, second)
	}
}

func TestDotsAtEveryScale(t *testing.T) {
	t.Parallel()
	u := pausedOn(t, "x=3,y=2\n2o$b2o!")
	u.press("o +").sees("  ▄▄▄▄    ▄▄▄▄  ")
	u.press("-").sees("⢠⣶⣶⡄⢠⣶⣶⡄")
	u.press("-").sees("● ● ")
	u.press("-").sees("⠛⣿⣤")
}

func TestParseZoom(t *testing.T) {
	for text, want := range map[string]string{
		"1": "1:1", "3": "2:1", "4:1": "4:1", "100": "8:1", "1:2": "1:2", "1:3": "1:4", "1:1024": "1:1,024", "1:2^70": "1:2^70", "4:8": "1:2",
		"0": "", "1:0": "", "-1": "", "near": "",
	} {
		if zoom, err := Zooms.Parse(text); (err != nil) != (want == "") || err == nil && zoom.Spell(4) != want {
			t.Errorf("Zooms.Parse(%q) = %v, %v; want %q", text, zoom, err, want)
		}
	}
}

func TestHomeFitsTheScreenAsItIsNow(t *testing.T) {
	t.Parallel()
	u := pausedOn(t, "gosper")
	u.sees("scale 1:1")
	u.resize(280, 80).until("the new size", func(s snapshot) bool { return len(s.rows) == 80 })
	u.press("h").sees("scale 4:1")
}

func TestSpeciesDifferWithoutColour(t *testing.T) {
	t.Parallel()
	shown := func(cells string, zoom Zoom) string {
		u := explore(t, setup{source: "x=2,y=2,rule=Immigration\n" + cells, colours: new(0), zoom: &zoom, Options: workbench.Options{Paused: true}})
		return u.misses("population 0 ").stage()
	}
	for zoom := Zooms.Nearest; zoom >= -3; zoom-- {
		if first := shown("2A$2A!", zoom); first == shown("2B$2B!", zoom) {
			t.Errorf("at %v both species look like:\n%s", zoom, first)
		}
	}
}
