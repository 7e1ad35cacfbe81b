//go:build unix

package web

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"image/color"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	devices "github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/life/life/cmd/internal/golly"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
)

// deadline only bounds a failing test: a passing one waits for conditions.
const deadline = time.Minute

var buildFolder string

func TestMain(m *testing.M) {
	defer func() { os.RemoveAll(buildFolder) }()
	m.Run()
}

var build = sync.OnceValues(func() (path string, err error) {
	if buildFolder, err = os.MkdirTemp("", "life"); err != nil {
		return "", err
	}
	path = filepath.Join(buildFolder, "life")
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-o", path, "../..").CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, output)
	}
	return path, nil
})

// A program is the built binary, serving.
type program struct {
	*exec.Cmd
	address string
	stderr  bytes.Buffer
}

// serve starts the program with its state, and its PATH, in a folder.
func serve(t testing.TB, folder string, args ...string) *program {
	t.Helper()
	if testing.Short() {
		t.Skip("builds the program")
	}
	life, err := build()
	must(t, err)
	p := &program{Cmd: exec.CommandContext(t.Context(), life, append([]string{"serve"}, args...)...)}
	p.Dir, p.Env, p.Stderr = folder, []string{"XDG_STATE_HOME=" + folder, "PATH=" + folder}, &p.stderr
	p.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // as a shell starts a job
	stdout, err := p.StdoutPipe()
	must(t, err)
	must(t, p.Start())
	t.Cleanup(func() { p.Wait() })
	if p.address, err = bufio.NewReader(stdout).ReadString('\n'); err != nil {
		t.Fatalf("exit code %d: %s", p.exit(), &p.stderr)
	}
	p.address = strings.TrimSpace(p.address)
	return p
}

func (p *program) exit() int {
	p.Wait()
	return p.ProcessState.ExitCode()
}

// A user works the page in a real browser.
type user struct {
	testing.TB
	tab     context.Context
	folder  string // for state and downloads
	program *program
}

// visit serves with some arguments, and opens the page in a window of 1200x800.
func visit(t testing.TB, args ...string) *user {
	t.Helper()
	chromium := golly.Tool(t, "chromium")
	u := &user{TB: t, folder: t.TempDir()}
	u.program = serve(t, u.folder, append(args, "--no-open")...)
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromium), chromedp.DisableGPU,
		chromedp.WSURLReadTimeout(deadline), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		// The defaults switch off background networking. With these, nothing but loopback can even be named.
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	u.tab = allocator
	u = u.newTab()
	_, err := chromedp.CallBrowser(u.tab, browser.SetDownloadBehavior,
		browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: u.folder})
	must(t, err)
	return u
}

// newTab opens the page again. Any exception there, or breach of the content policy, fails the test.
func (u user) newTab() *user {
	u.Helper()
	tab, closeTab := chromedp.NewContext(u.tab)
	_, err := chromedp.Call(tab, network.Disable, cdp.Empty{}) // or the browser copies every sheet to the test
	must(u, err)
	var watching sync.WaitGroup
	messages := chromedp.Console(tab)
	watching.Go(func() {
		for m, err := range messages {
			if err == nil && (m.Type == chromedp.ConsoleException || m.Source == "security") {
				u.Errorf("the page's console has: %s", m.Text)
			}
		}
	})
	u.Cleanup(func() { closeTab(); watching.Wait() })
	u.tab = tab
	return u.resize(1200, 800).goTo(u.program.address)
}

func (u *user) goTo(address string) *user {
	u.Helper()
	return u.do(chromedp.Navigate(address)).until(`document.querySelector('#generation').textContent !== ''`)
}

func (u *user) resize(width, height int64) *user {
	return u.do(chromedp.EmulateViewport(width, height))
}

func run[T any](u *user, action chromedp.Action[T]) T {
	u.Helper()
	ctx, cancel := context.WithTimeout(u.tab, deadline)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	must(u, err)
	return result
}

func (u *user) do(action chromedp.Action[chromedp.Void]) *user {
	u.Helper()
	run(u, action)
	return u
}

func evaluate[T any](u *user, expression string) T {
	u.Helper()
	return run(u, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

func send[P, R any](u *user, command cdp.Command[P, R], params P) {
	u.Helper()
	_, err := chromedp.Call(u.tab, command, params)
	must(u, err)
}

func (u *user) until(condition string) *user {
	u.Helper()
	for start := time.Now(); !evaluate[bool](u, "Boolean("+condition+")"); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > deadline {
			u.Fatalf("gave up waiting for %s; the page reads:\n%s", condition, evaluate[string](u, "document.body.innerText"))
		}
	}
	return u
}

// sees waits until an element is on show with some text in it.
func (u *user) sees(selector, text string) *user {
	u.Helper()
	return u.until(fmt.Sprintf(`(e => e?.checkVisibility() && e.innerText.includes(%q))(document.querySelector(%q))`, text, selector))
}

// reads waits until an element has exactly some text.
func (u *user) reads(selector, text string) *user {
	u.Helper()
	return u.until(fmt.Sprintf(`document.querySelector(%q).textContent === %q`, selector, text))
}

// settle waits until the canvas shows the whole effect of all input.
func (u *user) settle() *user {
	u.Helper()
	evaluate[float64](u, `new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))`)
	return u.until(`document.querySelector('#stage').ariaBusy === 'false'`)
}

const controlKey = 2

// press presses keys, named as in the help and separated by spaces.
func (u *user) press(keys string) *user {
	u.Helper()
	named := map[string]devices.DispatchKeyEventParams{
		"Space": {Key: " ", Text: " ", WindowsVirtualKeyCode: 32}, "Enter": {Key: "Enter", Text: "\r", WindowsVirtualKeyCode: 13},
		"Esc": {Key: "Escape", WindowsVirtualKeyCode: 27}, "Tab": {Key: "Tab", WindowsVirtualKeyCode: 9}, "Del": {Key: "Delete"},
		"Left": {Key: "ArrowLeft"}, "Right": {Key: "ArrowRight"}, "Up": {Key: "ArrowUp"}, "Down": {Key: "ArrowDown"},
		"Backspace": {Key: "Backspace", WindowsVirtualKeyCode: 8}, "Ctrl+X": {Key: "x", Modifiers: controlKey},
		"Ctrl+V": {Key: "v", Modifiers: controlKey, Commands: []string{"paste"}}, "Ctrl+S": {Key: "s", Modifiers: controlKey}, "Ctrl+Z": {Key: "z", Modifiers: controlKey},
	}
	for name := range strings.FieldsSeq(keys) {
		event, ok := named[name]
		if !ok {
			event = devices.DispatchKeyEventParams{Key: name, Text: name}
		}
		for _, event.Type = range []devices.DispatchKeyEventType{devices.DispatchKeyEventTypeKeyDown, devices.DispatchKeyEventTypeKeyUp} {
			send(u, devices.DispatchKeyEvent, event)
		}
	}
	return u
}

// answer presses a key that leads to a field, types in it, and presses Enter.
func (u *user) answer(key, text string) *user {
	u.Helper()
	send(u.press(key), devices.InsertText, devices.InsertTextParams{Text: text})
	return u.press("Enter")
}

type point struct{ X, Y float64 }

// middleOf returns that of an element, once it is on show and nothing covers it.
func (u *user) middleOf(selector string) point {
	u.Helper()
	find := fmt.Sprintf(`(e => {
		e?.scrollIntoView({block: 'nearest'})
		const r = e?.getBoundingClientRect(), at = r && {X: r.x + r.width / 2, Y: r.y + r.height / 2}
		return r?.width && e.contains(document.elementFromPoint(at.X, at.Y)) && at
	})(document.querySelector(%q))`, selector)
	return evaluate[point](u.until(find), find)
}

func (u *user) click(selectors ...string) *user {
	u.Helper()
	for _, selector := range selectors {
		u.drag(devices.MouseButtonLeft, u.middleOf(selector))
	}
	return u
}

func (u *user) mouse(kind devices.DispatchMouseEventType, button devices.MouseButton, at point) {
	u.Helper()
	send(u, devices.DispatchMouseEvent, devices.DispatchMouseEventParams{Type: kind, X: at.X, Y: at.Y, Button: button, ClickCount: 1})
}

// drag presses a button at the first point, and releases it at the last.
func (u *user) drag(button devices.MouseButton, path ...point) *user {
	u.Helper()
	u.mouse(devices.DispatchMouseEventTypeMouseMoved, devices.MouseButtonNone, path[0])
	u.mouse(devices.DispatchMouseEventTypeMousePressed, button, path[0])
	for _, at := range path[1:] {
		u.mouse(devices.DispatchMouseEventTypeMouseMoved, button, at)
	}
	u.mouse(devices.DispatchMouseEventTypeMouseReleased, button, path[len(path)-1])
	return u
}

// stageMiddle returns the middle of the canvas, in the window.
func (u *user) stageMiddle() point {
	return evaluate[point](u, `(r => ({X: r.x + r.width / 2, Y: r.y + r.height / 2}))(document.querySelector('#stage').getBoundingClientRect())`)
}

// A sight is a screenshot, to be read by cells.
type sight func(x, y float64) color.RGBA

// look takes a screenshot of a view that should have a place of the world in its middle, and cells of so many pixels.
func (u *user) look(centre point, cell float64) sight {
	u.Helper()
	middle := u.settle().stageMiddle()
	screen, err := png.Decode(bytes.NewReader(run(u, chromedp.CaptureScreenshot())))
	must(u, err)
	return func(x, y float64) color.RGBA {
		return color.RGBAModel.Convert(screen.At(int(middle.X+(x-centre.X)*cell), int(middle.Y+(y-centre.Y)*cell))).(color.RGBA)
	}
}

// shows compares every cell of the middle 800x340 pixels with those of p, given the colour of each state.
func (u *user) shows(p *hashlife.Pattern, colours []color.RGBA, centre point, cell float64) {
	u.Helper()
	at, live := u.look(centre, cell), 0
	for y := math.Ceil(centre.Y - 170/cell); y < centre.Y+170/cell-1; y++ {
		for x := math.Ceil(centre.X - 400/cell); x < centre.X+400/cell-1; x++ {
			state := p.At(hashlife.Pt(int64(x), int64(y)))
			if got := at(x+0.5, y+0.5); got != colours[state] {
				u.Fatalf("cell %v,%v is %v, want state %d", x, y, got, state)
			}
			live += int(min(state, 1))
		}
	}
	if live == 0 {
		u.Fatal("no live cell was compared")
	}
}

// download saves in a format under a new name, and returns the file.
func (u *user) download(name, format, extension string) string {
	u.Helper()
	u.press("Ctrl+S")
	evaluate[string](u, fmt.Sprintf(`document.querySelector('#format').value = %q`, format))
	u.answer("", name).until(`!document.querySelector('#save').open`)
	path := filepath.Join(u.folder, name+extension)
	awaitFile(u, path)
	return path
}

func awaitFile(t testing.TB, path string) []byte {
	t.Helper()
	for start := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		if content, _ := os.ReadFile(path); len(content) > 0 {
			return content
		} else if time.Since(start) > deadline {
			t.Fatalf("%s never came", path)
		}
	}
}

// hasCells downloads the world, and checks its cells in row order: "x,y", with a * for each state above 1.
func (u *user) hasCells(want string) *user {
	u.Helper()
	files, err := os.ReadDir(u.folder)
	must(u, err)
	d, err := formats.ReadFile(universe(u), u.download(fmt.Sprint(len(files)), "macrocell", ".mc"))
	must(u, err)
	var cells []string
	for run := range d.Pattern.Runs() {
		for x := run.X; x < run.X+run.Length; x++ {
			cells = append(cells, fmt.Sprintf("%d,%d%s", x, run.Y, strings.Repeat("*", int(run.State-1))))
		}
	}
	if got := strings.Join(cells, " "); got != want {
		u.Fatalf("the cells are %s, want %s", got, want)
	}
	return u
}
