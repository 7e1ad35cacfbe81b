package explorer

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"

	"github.com/life/life/cmd/life/internal/workbench"
)

func TestMenuExplainsAndOffersClassics(t *testing.T) {
	t.Parallel()
	u := explore(t, setup{})
	u.sees("2 or 3 live neighbours survives", "exactly 3", "s  Random soup", "l  Catalog", "e  Draw your own")
	for _, row := range []string{
		`1  Blinker +John Conway, 1970`, `2  Plus`, `3  Glider +Richard Guy, 1970`, `4  Pulsar +John Conway`,
		`5  Lightweight spaceship +John Conway, 1970`, `6  Gosper glider gun +Bill Gosper, 1970`,
		`7  R-pentomino +John Conway, 1970`, `8  Puffer 2 +Bill Gosper`, `9  Max +Tim Coe, 1995`,
	} {
		u.matches(row)
	}
	u.press("Down").sees("> 1  Blinker", "██████")
	u.misses("██████") // the preview moves
	u.press("?").sees(" Keys ")
	u.press("Esc z").sees("██████")
	u.misses("██████")
	u.press("Down Down Enter").sees("RUNNING  Glider  Richard Guy, 1970", "population 5 ")

	x, y := u.press("m").sees("Pulsar").find("Pulsar")
	u.drag(tcell.ButtonPrimary, x, y).sees("RUNNING  Pulsar")
	u.press("m Enter").sees("RUNNING  Random soup")
}

func TestDigitsLoadClassics(t *testing.T) {
	t.Parallel()
	u := explore(t, setup{Options: workbench.Options{Paused: true}})
	for i, want := range [][2]string{
		{"Blinker", "3"}, {"Plus", "5"}, {"Glider", "5"}, {"Pulsar", "48"}, {"Lightweight spaceship", "9"},
		{"Gosper glider gun", "36"}, {"R-pentomino", "5"}, {"Puffer 2", "22"}, {"Max", "187"},
	} {
		u.write(string(rune('1'+i))).sees("PAUSED   "+want[0]+" ", "generation 0 ", "population "+want[1]+" ")
	}
}

func TestCatalogSearchesAndPreviews(t *testing.T) {
	t.Parallel()
	u := explore(t, setup{Options: workbench.Options{Paused: true}})
	u.press("l").write("zzz").sees(" 0 found ")
	u.press("Enter Ctrl+U").write("block").sees("> Block ", "████")
	u.press("Esc").sees("Conway's Game of Life")
	u.press("l").paste("simkin glider").sees("Michael Simkin, 2015", "period 120")
	u.press("Enter").sees("PAUSED   Simkin glider gun", "population 36 ")
}

func TestCatalogByMouse(t *testing.T) {
	t.Parallel()
	u := pausedOn(t, "glider")
	u.press("l").write("blinker puffer").sees("> Blinker puffer 1")
	u.drag(tcell.WheelDown, 9, 9).sees("> Blinker puffer 2")
	x, y := u.sees("  Blinker puffer 1").find("  Blinker puffer 1")
	u.drag(tcell.ButtonPrimary, x+4, y).sees("> Blinker puffer 1")
	u.drag(tcell.ButtonPrimary, x+4, y).sees("PAUSED   Blinker puffer 1")
}

func TestHelpListsEveryKeyOnASmallScreen(t *testing.T) {
	t.Parallel()
	u := pausedOn(t, "glider")
	u.press("?")
	for _, s := range []section{timeKeys, viewKeys, generalKeys, worldKeys, editorKeys} {
		for _, b := range s.bindings {
			u.sees(padded(cmp.Or(b.label, b.keys), helpKeysWidth) + b.help)
		}
	}
	u.resize(50, 12).misses("leave the editor")
	u.press(strings.Repeat("Down ", 50)).sees("leave the editor")
	u.press("Esc").sees("Glider")
}

func TestEveryKeyHasOneMeaning(t *testing.T) {
	a := idleApp(t)
	for _, own := range []section{worldKeys, editorKeys} {
		seen := map[key]bool{}
		for _, s := range []section{own, timeKeys, viewKeys, generalKeys} {
			for _, b := range s.bindings {
				if keys, verbs := len(strings.Fields(b.keys)), len(strings.Fields(b.verbs)); verbs != keys && !strings.Contains(b.keys, arrows) && !strings.HasSuffix(b.keys, digits) {
					t.Errorf("%q has %d keys for %d verbs", b.help, keys, verbs)
				}
				for name := range strings.FieldsSeq(b.keys) {
					k, verb := key(name), b.verbFor(key(name))
					takenOver := own.title == "Editor" && len(k) > 1 // the arrows and Esc
					if seen[k] && !takenOver {
						t.Errorf("%s is bound twice with the keys of %s", k, own.title)
					}
					seen[k] = true
					_, shared := a.ctl.Actions[verb]
					if !shared && a.commands(verb, k)[verb] == nil {
						t.Errorf("%s is bound to %s, which does nothing", k, verb)
					}
				}
			}
		}
	}
}

func TestEveryEndRestoresTheTerminal(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		end  func(*user)
		want string
	}{
		"q":             {func(u *user) { u.press("q") }, ""},
		"q in the help": {func(u *user) { u.press("? q") }, ""},
		"Ctrl-C":        {func(u *user) { u.press("Ctrl+S Ctrl+C") }, context.Canceled.Error()},
		"signal":        {func(u *user) { u.cancel() }, context.Canceled.Error()},
		"hang-up":       {func(u *user) { u.send(tcell.NewEventError(io.EOF)) }, "reading the terminal: EOF"},
		"panic":         {func(u *user) { u.terminal.locked(func() { u.terminal.sabotage = true }) }, "panic: sabotage"},
	} {
		t.Run(name, func(t *testing.T) {
			u := explore(t, setup{source: "gosper"})
			test.end(u)
			got := ""
			if err := u.exit(); err != nil {
				got = err.Error()
			}
			if got != test.want {
				t.Errorf("ended with %q, want %q", got, test.want)
			}
		})
	}
}

func TestPanicOnAnotherGoroutineReachesTheLoop(t *testing.T) {
	a := idleApp(t)
	a.bench.Spawn(func() func() { panic(errors.New("in a step")) })
	defer func() {
		if report, _ := recover().(string); !strings.Contains(report, "in a step") || !strings.Contains(report, "explorer_test.go") {
			t.Errorf("the loop panicked with %q, want the cause and where it arose", report)
		}
	}()
	_ = a.ctl.Run(t.Context())
}

func TestQuitAsksOnlyAboutUnsavedEdits(t *testing.T) {
	t.Parallel()
	u := drawingBoard(t)
	u.press("Enter q").sees("not saved", "Untitled*")
	u.press("n").misses("not saved")
	u.press("q y")
	must(t, u.exit())

	u = drawingBoard(t)
	u.press("Enter").answer("Ctrl+S", u.path("kept.rle")).press("q")
	must(t, u.exit())

	u = drawingBoard(t)
	u.press("Enter u q")
	must(t, u.exit())
}

func TestSlowTaskCanBeCancelled(t *testing.T) {
	t.Parallel()
	u := explore(t, setup{source: "glider", memory: 1 << 30, Options: workbench.Options{Paused: true}})
	u.answer("S", "30000x30000").sees("Esc cancels")
	u.press("Esc").sees("Glider", "population 5 ")
	u.press("n").sees("generation 1 ")
}

func TestEscapeRunTogetherWithAKey(t *testing.T) {
	t.Parallel()
	u := drawingBoard(t)
	u.send(tcell.NewEventKey(tcell.KeyRune, '3', tcell.ModAlt))
	u.sees("PAUSED   Glider")
}

func TestNamesStayText(t *testing.T) {
	t.Parallel()
	c := canvas{}
	c.resize(12, 1)
	c.write(c.bounds(), line{{text: "a\x1b[2J\u202e\u0085b"}})
	var shown []rune
	for _, ch := range c.next[:5] {
		shown = append(shown, ch.symbol)
	}
	if string(shown) != "a[2Jb" {
		t.Errorf("shown as %q", string(shown))
	}
}
