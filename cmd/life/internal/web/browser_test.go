//go:build unix

package web

import (
	"fmt"
	"image/color"
	"image/png"
	"math/big"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	devices "github.com/chromedp/cdproto/input"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"golang.org/x/sys/unix"

	"github.com/life/life/catalog"
	"github.com/life/life/hashlife"
)

const left, right = devices.MouseButtonLeft, devices.MouseButtonRight

var (
	dark, amber, blue = color.RGBA{0x10, 0x15, 0x1f, 0xff}, color.RGBA{0xff, 0xd1, 0x66, 0xff}, color.RGBA{0x4c, 0xc9, 0xf0, 0xff}
	lifeColours       = []color.RGBA{dark, amber, blue}
)

func entryAt(t *testing.T, name string, generation int64) *hashlife.Pattern {
	entry, _ := catalog.Lookup(name)
	d, err := entry.Load(universe(t))
	must(t, err)
	p, err := d.Pattern.Advance(t.Context(), big.NewInt(generation))
	must(t, err)
	return p
}

func touch(u *user, kind devices.DispatchTouchEventType, fingers ...point) {
	points := []*devices.TouchPoint{}
	for i, at := range fingers {
		points = append(points, &devices.TouchPoint{X: at.X, Y: at.Y, ID: new(float64(i))})
	}
	send(u, devices.DispatchTouchEvent, devices.DispatchTouchEventParams{Type: kind, TouchPoints: points})
}

func TestPixelsAreCellsThroughTimeAndSpace(t *testing.T) {
	t.Parallel()
	u := visit(t, "gosper", "--paused", "--zoom", "16")
	centre := point{18, 4.5}
	u.shows(entryAt(t, "gosper", 0), lifeColours, centre, 16)
	u.click("[data-do=double]", "[data-do=forward]").reads("#generation", "2").shows(entryAt(t, "gosper", 2), lifeColours, centre, 16)
	u.answer("g", "1e18").reads("#population", "166,666,666,666,666,713").click("[data-do=back]")
	far := entryAt(t, "gosper", 1e18-2)
	u.reads("#generation", "999,999,999,999,999,998").shows(far, lifeColours, centre, 16)

	m := u.stageMiddle()
	u.drag(left, m, point{m.X - 100, m.Y}, point{m.X - 160, m.Y - 80}).shows(far, lifeColours, point{28, 9.5}, 16)
	u.reads("#position", "18,4")
	// Two notches of the wheel halve the cells, and keep the one under the pointer there.
	send(u, devices.DispatchMouseEvent, devices.DispatchMouseEventParams{Type: devices.DispatchMouseEventTypeMouseWheel, X: m.X - 160, Y: m.Y - 80, DeltaX: 1, DeltaY: 200})
	u.reads("[data-text=scale]", "8:1").shows(far, lifeColours, point{38, 14.5}, 8)
	touch(u, devices.DispatchTouchEventTypeTouchStart, point{m.X - 50, m.Y}, point{m.X + 50, m.Y})
	touch(u, devices.DispatchTouchEventTypeTouchMove, point{m.X - 150, m.Y}, point{m.X + 150, m.Y})
	touch(u, devices.DispatchTouchEventTypeTouchEnd)
	u.reads("[data-text=scale]", "24:1").shows(far, lifeColours, point{38, 14.5}, 24)
	u.press("h - - -").reads("[data-text=scale]", "2:1").shows(far, lifeColours, centre, 2)

	// From far away, the stream is a diagonal and nothing else.
	at := u.click("#camera [data-do=fit]").sees("#ruler", "e16 cells").look(point{}, 1)
	for d := -200.0; d <= 200; d += 25 {
		if at(d-1, d) == dark && at(d, d) == dark && at(d+1, d) == dark || at(d+8, d) != dark || at(d-8, d) != dark {
			t.Fatalf("no thin line at %v pixels from the middle", d)
		}
	}
}

func TestDrawingByMouse(t *testing.T) {
	t.Parallel()
	u := visit(t).click("[data-do=blank]").sees("#status", "Editing").settle()
	m := u.stageMiddle()
	cell := func(x, y float64) point { return point{m.X + 16*x, m.Y + 16*y} }
	u.drag(left, cell(-2, 0), cell(2, 0)).drag(right, cell(0, 0)).hasCells("-2,0 -1,0 1,0 2,0")
	u.click("[data-do=conflict]", "#states [value='2']").drag(left, cell(-2, 1)).hasCells("-2,0 -1,0 1,0 2,0 -2,1*")
	if at := u.drag(left, cell(5, 5)).click("#tools [data-do=undo]").look(point{0.5, 0.5}, 16); at(-1.5, 1.5) != blue || at(-1.5, 0.5) != amber || at(5.5, 5.5) != dark {
		t.Error("the species, or the undoing, do not show")
	}
	u.click("[data-page=select]").drag(left, cell(-2, 0), cell(-1, 1)).sees("#selection-tools", "2 × 2").click("[data-page=cut]").hasCells("1,0 2,0")
	u.click("[data-do=paste]", "[data-do=mirror]").drag(left, cell(9, 9)).hasCells("1,0 2,0 8,8 9,8 9,9*")
	u.click("[data-page=eraser]").drag(left, cell(8, 8), cell(9, 8)).click("[data-page=panTool]").drag(left, cell(0, 0), cell(3, 3)).hasCells("1,0 2,0 9,9*")
	u.click("[data-do=clear]").sees("#notice", "Cleared").click("#notice [data-do=undo]").reads("#population", "3")
}

func TestEverythingByKeyboard(t *testing.T) {
	t.Parallel()
	u := visit(t, "--paused").sees("#menu", "exactly 3").press("Right Enter").sees("#status", "Editing")
	u.press("d Right Right d Down Down").answer("p", "glider").sees("#stamp-tools", "Turn").press("t Down Enter Esc Esc")
	u.hasCells("0,0 1,0 2,0 1,2 1,3 3,3 1,4 2,4")
	u.press("Del").answer("l", "pentadecathlon").reads("#title", "Pentadecathlon").press("I").sees("#report", "oscillator").sees("#report dl", "15")
	u.press("Esc 7 O").sees("#report", "generation 1,103, with 116 cells in 25 objects").sees("#report dl", "Beehive")
	u.answer("t", "HighLife").reads("#rule code", "B36/S23")
	u.answer("B", "20x10").reads("#rule code", "B36/S23:P20,10").answer("S", "4x3").sees("h1", "Random soup 4x3, 35%").press(")").sees("h1", "40%")
	u.answer("i", "2^70").until(`document.querySelector('#step').value === '2^70'`).press("?").sees("#help", "go to a generation").press("Esc q y")
	if u.sees("#offline", "The server has stopped"); u.program.exit() != 0 {
		t.Errorf("quitting gave the exit code %d", u.program.exit())
	}
}

func TestTeachingAndManyStates(t *testing.T) {
	t.Parallel()
	u := visit(t, "blinker", "--paused", "--zoom", "64").click("[data-do=teach]").sees("#legend", "will die")
	centre, red, green := point{1.5, 0.5}, color.RGBA{0xb3, 0x32, 0x3f, 0xff}, color.RGBA{0x5f, 0xe3, 0xa1, 0xff}
	at := u.look(centre, 64)
	if at(0.1, 0.1) != red || at(1.1, 0.1) != amber || at(2.1, 0.1) != red || at(1.1, 1.5) != green || at(1.1, -0.5) != green || at(0.1, 1.5) != dark {
		t.Error("the ends of the blinker must be marked to die, and the cells beside its middle to be born")
	}
	at = u.click("[data-do=teach]", "[data-do=ages]", "[data-do=trails]").answer("g", "40").reads("#generation", "40").look(centre, 64)
	if trail := at(1.5, 1.5); at(0.5, 0.5) != amber || at(1.5, 0.5) != blue || trail == dark || trail == amber || at(0.5, 1.5) != dark {
		t.Error("the ends must be young, the middle old, and the last phase a trail")
	}
	u.press("r Del").click("#rule", "#named-rules [value=WireWorld]").reads("#rule code", "WireWorld")
	u.press("e 3 d Right Right Right d , , Left Left Left Enter Esc n").reads("#generation", "1").hasCells("1,0* 2,0 3,0** 4,0**")
	at = u.look(centre, 64)
	if at(1.5, 0.5) != (color.RGBA{255, 255, 255, 255}) || at(2.5, 0.5) != (color.RGBA{0, 128, 255, 255}) || at(3.5, 0.5) != (color.RGBA{255, 128, 0, 255}) {
		t.Error("the wire is not in the rule's colours")
	}
}

func TestALessonHasNoNumbersWhereTheBackgroundFlashes(t *testing.T) {
	t.Parallel()
	u := visit(t, "blinker", "--rule", "B03/S23", "--paused", "--zoom", "64").click("[data-do=teach]").sees("#legend", "will die")
	at := u.look(point{1.5, 0.5}, 64)
	for x := 1.1; x < 1.9; x += 1.0 / 64 {
		if got := at(x, 0.5); got != (color.RGBA{0xb3, 0x32, 0x3f, 0xff}) {
			t.Fatalf("the middle cell is %v at %v, want nothing but the mark", got, x)
		}
	}
}

func TestTheClassroomInANarrowWindow(t *testing.T) {
	t.Parallel()
	u := visit(t, "--delay", "0").resize(380, 700).click("#classrooms [value='3']").sees("#notice", "Paused at generation 100.")
	u.reads("#rule code", "Immigration:P100,50").reads("[data-text=scale]", "3.73:1")
	u.click("#notice [data-do=run]").sees("#notice", "generation 200.").click("#panel-button", "#panel [data-do=graph]").sees("#graph", "Population")
	overflowing := `[...document.querySelectorAll('button, input, dd')].filter(e => e.checkVisibility())
		.filter(e => (r => r.left < 0 || r.right > innerWidth || r.bottom > innerHeight)(e.getBoundingClientRect())).map(e => e.outerHTML).join()`
	if got := evaluate[string](u.press("e").sees("#tools", "Done"), overflowing); got != "" {
		t.Errorf("out of the window: %s", got)
	}
}

func TestFilesComeAndGoAsText(t *testing.T) {
	t.Parallel()
	u := visit(t, "--paused")
	const markup = `<img src=x onerror=alert(1)>`
	good, bad := filepath.Join(u.folder, "good.rle"), filepath.Join(u.folder, "bad.rle")
	must(t, os.WriteFile(good, []byte("#N "+markup+"\n#O <b>me</b>\nx = 3, y = 1\n3o!\n"), 0o600))
	must(t, os.WriteFile(bad, []byte("x = 3, y = 1, rule = B9\n3o!\n"), 0o600))
	for _, kind := range []devices.DispatchDragEventType{devices.DispatchDragEventTypeDragEnter, devices.DispatchDragEventTypeDragOver, devices.DispatchDragEventTypeDrop} {
		data := devices.DragData{Items: []*devices.DragDataItem{}, Files: []string{good}, DragOperationsMask: 1}
		send(u, devices.DispatchDragEvent, devices.DispatchDragEventParams{Type: kind, X: 100, Y: 300, Data: &data})
	}
	u.reads("#title", markup).sees("h1", "<b>me</b>").do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{bad})).sees("#notice", "Error: bad.rle:1:")
	if text := string(awaitFile(t, u.download("row", "life106", ".lif"))); !strings.HasSuffix(text, "0 0\n1 0\n2 0\n") {
		t.Errorf("downloaded %q", text)
	}
	file, err := os.Open(u.download("row", "png", ".png"))
	must(t, err)
	defer file.Close()
	img, err := png.Decode(file)
	must(t, err)
	if middle := img.Bounds().Size().Div(2); color.RGBAModel.Convert(img.At(middle.X, middle.Y)) != amber {
		t.Error("the picture lacks the cells")
	}
	evaluate[bool](u, `(data => (data.setData('text', 'xs4_33'), document.dispatchEvent(new ClipboardEvent('paste', {clipboardData: data}))))(new DataTransfer())`)
	u.sees("#stamp-tools", "Turn").press("Down Down Down Enter").hasCells("0,0 1,0 2,0 0,2 1,2 0,3 1,3")
}

func TestADrawingOutlivesItsPageAndItsServer(t *testing.T) {
	t.Parallel()
	u := visit(t).sees("#menu", "Draw").press("e d Right Right").reads("#population", "3")
	u.goTo(u.program.address).reads("#population", "3").press("Right").reads("#population", "4")
	// The server drops a connection whose message is too long.
	evaluate[bool](u, fmt.Sprintf(`import('./link.js').then(link => !link.send('rule', {text: 'x'.repeat(%d)}))`, maxMessage))
	u.sees("#offline", "Reconnecting").until(`!document.querySelector('#offline').open`).press("Right").reads("#population", "5")

	u.newTab().reads("#population", "5").press("Right").reads("#population", "6")
	send(u, cdppage.BringToFront, cdp.Empty{})
	u.sees("#offline", "another tab")
	if evaluate[bool](u, `{
		const data = new DataTransfer(), real = fetch
		let sent = false
		data.setData('text', 'xs4_33')
		window.fetch = () => new Promise(() => { sent = true })
		document.dispatchEvent(new DragEvent('drop', {dataTransfer: data}))
		document.dispatchEvent(new ClipboardEvent('paste', {clipboardData: data}))
		window.fetch = real
		sent
	}`) {
		t.Error("a tab that has lost the world can still replace it")
	}
	u.click("#reconnect").reads("#population", "6")

	must(t, u.program.Process.Signal(syscall.SIGTERM))
	if u.sees("#offline", "The server has stopped"); u.program.exit() != 130 || !strings.Contains(u.program.stderr.String(), "your drawing is saved in") {
		t.Fatalf("exit code %d: %s", u.program.exit(), &u.program.stderr)
	}
	u.goTo(serve(t, u.folder, "--no-open").address).click("[data-do=recover]").hasCells("0,0 1,0 2,0 3,0 4,0 5,0")
}

func TestInputIsAnsweredDuringAnEndlessStep(t *testing.T) {
	t.Parallel()
	u := visit(t, "gosper", "--rule", "Seeds", "--step", "1e12", "--zoom", "16", "--threads", "1", "--memory", "1GiB").sees("#status", "Working")
	u.press("-").reads("[data-text=scale]", "8:1").shows(entryAt(t, "gosper", 0), lifeColours, point{18, 4.5}, 8)
	u.click("#notice [data-do=stop]").sees("#status", "Paused").reads("#generation", "0")
}

func TestTheBrowserIsOpenedWithoutTheSecret(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	for _, name := range []string{"xdg-open", "open"} {
		must(t, os.WriteFile(filepath.Join(folder, name), []byte("#!/bin/sh\necho \"$1\" > opened\n"), 0o700))
	}
	p := serve(t, folder)
	parts := regexp.MustCompile(`^(http://127\.0\.0\.1:\d+/)(\w{26,})/$`).FindStringSubmatch(p.address)
	opened := strings.TrimSpace(string(awaitFile(t, filepath.Join(folder, "opened"))))
	if parts == nil || !strings.HasPrefix(opened, parts[1]) || strings.Contains(opened, parts[2]) {
		t.Fatalf("printed %s and opened %s", p.address, opened)
	}
	for _, want := range []int{http.StatusOK, http.StatusForbidden} {
		response, err := http.Get(opened)
		must(t, err)
		if response.Body.Close(); response.StatusCode != want {
			t.Errorf("the invitation gave %s, want %d", response.Status, want)
		}
	}
}

func TestCtrlCLeavesTheBrowserOpen(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	keys := filepath.Join(folder, "keys")
	must(t, unix.Mkfifo(keys, 0o600))
	keyboard, err := os.OpenFile(keys, os.O_RDWR, 0)
	must(t, err)
	defer keyboard.Close()
	const browser = "#!/bin/sh\nexec < keys\ntrap 'echo interrupted > ended; exit' INT\necho yes > opened\nread key\necho $key > ended\n"
	for _, name := range []string{"xdg-open", "open"} {
		must(t, os.WriteFile(filepath.Join(folder, name), []byte(browser), 0o700))
	}
	p := serve(t, folder)
	awaitFile(t, filepath.Join(folder, "opened"))
	must(t, syscall.Kill(-p.Process.Pid, syscall.SIGINT))
	code := p.exit()
	_, err = keyboard.WriteString("closed by its user\n")
	must(t, err)
	if ended := string(awaitFile(t, filepath.Join(folder, "ended"))); code != 130 || ended != "closed by its user\n" {
		t.Errorf("the exit code is %d, and the browser was %s", code, ended)
	}
}

func TestATypedSizeWaitsForItsButton(t *testing.T) {
	t.Parallel()
	u := visit(t, "gosper")
	awaitFrames := func() {
		u.until(fmt.Sprintf(`document.querySelector('#generation').textContent !== %q`, evaluate[string](u, `document.querySelector('#generation').textContent`)))
	}
	send(u.press("B"), devices.InsertText, devices.InsertTextParams{Text: "60x40"})
	button := u.middleOf("[data-do=board-size] button")
	u.mouse(devices.DispatchMouseEventTypeMousePressed, left, button)
	awaitFrames()
	u.mouse(devices.DispatchMouseEventTypeMouseReleased, left, button)
	u.reads("#rule code", "B3/S23:P60,40")

	send(u.press("S"), devices.InsertText, devices.InsertTextParams{Text: "20x10"})
	u.press("Tab")
	awaitFrames()
	u.press("Enter").sees("h1", "Random soup 20x10")
}

func TestChoosingAWorldLeavesTheEditor(t *testing.T) {
	t.Parallel()
	u := visit(t, "gosper")
	for _, choice := range []string{"#classics [value=glider]", "#menu [data-do=soup]", "#classrooms [value='1']"} {
		u.press("e").sees("#status", "Editing").click(".brand", choice).sees("#status", "Running")
	}
}
