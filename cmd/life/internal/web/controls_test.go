//go:build unix

package web

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	devices "github.com/chromedp/cdproto/input"
)

func (u *user) holds(field, text string) *user {
	u.Helper()
	return u.until(fmt.Sprintf(`document.querySelector(%q).value === %q`, field, text))
}

func (u *user) write(text string) *user {
	u.Helper()
	send(u, devices.InsertText, devices.InsertTextParams{Text: text})
	return u
}

func (u *user) dialogsAre(ids string) *user {
	u.Helper()
	return u.until(fmt.Sprintf(`[...document.querySelectorAll('dialog[open]')].map(d => d.id).join() === %q`, ids))
}

func TestALossyDownloadIsAskedAbout(t *testing.T) {
	t.Parallel()
	u := visit(t, "--rule", "WireWorld").sees("#menu", "Draw").press("e 3 Enter").reads("#population", "1")
	u.answer("Ctrl+S", "a.cells").sees("#confirm", "cannot hold the states").press("n").dialogsAre("save").holds("#format", "cells")
	u.click("#download").sees("#confirm", "anyway").press("y").sees("#notice", "still not saved").sees("h1", "*")
	awaitFile(t, filepath.Join(u.folder, "a.cells"))
	u.answer("Ctrl+S", "a.rle").sees("#notice", "Saved a.rle").until(`!document.querySelector('h1').innerText.includes('*')`)
}

func TestPasteBringsBackTheLastCut(t *testing.T) {
	t.Parallel()
	u := visit(t, "glider", "--paused")
	send(u, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	evaluate[bool](u, `import('./clipboard.js').then(module => !(window.isBehind = module.clipboardIsBehind))`)
	u.press("e a Ctrl+X").reads("#population", "0").until("!isBehind()")
	u.press("Backspace").answer("%", "100").answer("S", "200x101").reads("#population", "20,200")
	u.press("e a Ctrl+X").reads("#population", "0").until("!isBehind()")
	u.press("Ctrl+V").sees("#stamp-tools", "Turn").press("Enter").reads("#population", "20,200")

	evaluate[bool](u, `!(navigator.clipboard.write = () => Promise.reject(new Error('refused')))`)
	u.press("Esc Del Enter a Ctrl+X").reads("#population", "0").press("Ctrl+V").sees("#stamp-tools", "Turn").press("Enter").reads("#population", "1")
}

func TestADoubleClickStaysOnItsButton(t *testing.T) {
	t.Parallel()
	u := visit(t)
	at, when := u.middleOf("[data-do=blank]"), devices.TimeSinceEpoch(time.Now().Unix())
	for click := range int64(2) {
		for _, kind := range []devices.DispatchMouseEventType{devices.DispatchMouseEventTypeMousePressed, devices.DispatchMouseEventTypeMouseReleased} {
			send(u, devices.DispatchMouseEvent, devices.DispatchMouseEventParams{Type: kind, X: at.X, Y: at.Y, Button: left, ClickCount: click + 1, Timestamp: when})
		}
		u.sees("#status", "Editing")
	}
	u.drag(left, u.stageMiddle()).hasCells("0,0")
}

func TestTheToolbarStaysWhereItIs(t *testing.T) {
	t.Parallel()
	u := visit(t, "glider", "--paused")
	places := func(keys string) string {
		return evaluate[string](u.press(keys).settle(), `JSON.stringify([...document.querySelectorAll('#tools button')].map(e => e.getBoundingClientRect()))`)
	}
	first := places("e")
	for _, keys := range []string{"a", "c", "v"} {
		if places(keys) != first {
			t.Errorf("the buttons have moved after %s", keys)
		}
	}
}

func TestWhatIsTypedIsNotLost(t *testing.T) {
	t.Parallel()
	u := visit(t, "glider", "--paused", "--pause-every", "1000", "--delay", "1m").reads("#title", "Glider")
	u.press("i").write("400").click("#run").reads("#generation", "400").press("Space i").write("7").press("Esc").holds("#step", "400")
	u.press("% 6 0 Enter").sees("#notice", "60%").reads("#title", "Glider")
	u.answer("B", "wide").sees("#notice", "not a size").holds("#board-size", "wide").press("Esc")
	for _, mistyped := range []string{"B9", "HighLif"} {
		u.answer("t", mistyped).sees("#rules .error", mistyped).holds("#rule-text", mistyped).press("Esc").dialogsAre("")
	}
	u.press("m l").write("puffers").dialogsAre("menu,catalog").press("Esc").dialogsAre("menu")
}

func TestNothingCoversTheRestInAnyWindow(t *testing.T) {
	t.Parallel()
	u := visit(t, "r-pentomino", "--paused").press("G O").sees("#report", "settles")
	const refused = `document.activeElement.ariaInvalid && document.querySelector('#notice').checkVisibility()`
	const overlaps = `(all => all.flatMap(a => all.filter(b => a.id < b.id && ((p, q) => p.left < q.right && q.left < p.right && p.top < q.bottom && q.top < p.bottom)
		(a.getBoundingClientRect(), b.getBoundingClientRect())).map(b => a.id + ' and ' + b.id)).join())([...document.querySelectorAll('main :is(.float, #notice)')].filter(e => e.checkVisibility()))`
	for _, width := range []int64{1600, 1200, 900, 390} {
		if got := evaluate[string](u.resize(width, 800).answer("g", "-1").until(refused).press("Esc").settle(), overlaps); got != "" {
			t.Errorf("at %d pixels, %s overlap", width, got)
		}
	}
	const small = `[...document.querySelectorAll('button, input, select')].filter(e => e.checkVisibility() && Math.min(e.offsetWidth, e.offsetHeight) < 44).map(e => e.outerHTML).join()`
	if got := evaluate[string](u.press("e P").sees("#tools", "Done"), small); got != "" {
		t.Errorf("too small for a finger: %s", got)
	}
	const closed = `!document.querySelector('#panel').checkVisibility()`
	u.press("Esc").until(closed).press("P").drag(left, point{20, 400}).until(closed).settle().reads("#population", "5").sees("#status", "Editing")
	u.press("P").click("[data-do=identify]").until(closed).sees("#report", "Identify")
}
