package explorer

import (
	"testing"

	"github.com/gdamore/tcell/v2"

	"github.com/life/life/cmd/life/internal/workbench"
)

func TestTeachingMarksBirthsAndDeaths(t *testing.T) {
	t.Parallel()
	u := pausedOn(t, "blinker")
	u.press("- - - L").sees("1 2 3+2 1 ", "1 1x2 1x1 ", "+ is born, x dies", "scale 2:1")
	u.press("n").sees("2 1x2 ", "3+2 3+")
	u.press("-").sees("Zoom in to see")
}

func TestAgesAndTrailsAreColours(t *testing.T) {
	t.Parallel()
	u := pausedOn(t, "blinker")
	u.press("- A T").answer("g", "100").sees("generation 100 ")
	u.until("an old middle between young ends, and a trail", func(s snapshot) bool {
		colour := func(x, y int) tcell.Color { c, _, _ := s.styles[y][x].Decompose(); return c }
		return colour(38, 11) == tcell.NewHexColor(0xffd166) && colour(40, 11) == tcell.NewHexColor(0x4cc9f0) &&
			[]rune(s.rows[10])[40] == '█' && colour(40, 10) != colour(40, 11) && colour(40, 10) != colour(38, 11)
	})
	explore(t, setup{source: "blinker", colours: new(8)}).press("T").sees("need a terminal with 256 colours")
}

func TestReportsAndTheGraphShowInPlace(t *testing.T) {
	t.Parallel()
	u := pausedOn(t, "r-pentomino")
	u.press("O G n n").sees("settles at generation 1,103", "8  Block, still life", " Population ", "generation 2 ")
	u.press("Esc").misses("Block")
	u.press("3 I").sees("It is a spaceship.", "c/4 diagonal")
	u.press("Esc G 6").answer("g", "1e9").sees("generation 1,000,000,000 ")
	u.press("F").sees("follow core", "scale 1:1 ")
}

func TestTheClassroomIsOnTheMenu(t *testing.T) {
	t.Parallel()
	u := explore(t, setup{})
	u.sees("k  Classroom board        Moore", "v  Classroom board        von Neumann", "c  Two species")
	u.press("c").sees("Classroom", "rule Immigration:P100,50", "Paused at generation 100. Space continues")
	u.press("m v").sees("rule B3/S23V:P100,50")
}

func TestAnyStateCanBeDrawn(t *testing.T) {
	t.Parallel()
	u := explore(t, setup{rule: "WireWorld", colours: new(0), Options: workbench.Options{Paused: true}})
	u.press("e 2 Enter Right , Enter Right").answer("k", "3").press("Enter Down").sees("state 3: wire", "BBAACC")
	u.press("4").sees("from 1 to 3")
	u.press("Esc n").sees("CCBBAA")
	u = explore(t, setup{source: "x = 1, y = 1, rule = WireWorld\nC!", Options: workbench.Options{Paused: true}})
	u.until("an orange wire on the rule's grey", func(s snapshot) bool {
		wire, ground, _ := s.styles[11][40].Decompose()
		return wire == tcell.NewHexColor(0xff8000) && ground == tcell.NewHexColor(0x303030)
	})
}
