package explorer

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/life/life/cmd/life/internal/control"
	"github.com/life/life/cmd/life/internal/source"
	"github.com/life/life/cmd/life/internal/workbench"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// deadline only bounds a failing test: a passing one waits for conditions.
const deadline = time.Minute

// A snapshot is one frame as the terminal would show it.
type snapshot struct {
	rows   []string
	styles [][]tcell.Style
	count  int // of frames so far
}

func (s snapshot) String() string { return strings.Join(s.rows, "\n") }

// stage returns the rows between the panels.
func (s snapshot) stage() string { return strings.Join(s.rows[1:len(s.rows)-2], "\n") }

// find returns the first column and row of some text on the stage, or -1, -1.
func (s snapshot) find(text string) (x, y int) {
	for y, row := range s.rows[1 : len(s.rows)-2] {
		if before, _, ok := strings.Cut(row, text); ok {
			return len([]rune(before)), y + 1
		}
	}
	return -1, -1
}

// A terminal is a simulation screen that can be read while the explorer draws on it.
type terminal struct {
	tcell.SimulationScreen
	colours int
	shown   chan struct{}

	mutex    sync.Mutex
	last     snapshot
	restored bool
	copied   string
	sabotage bool // panic at the next frame
}

func (t *terminal) Colors() int { return t.colours }

func (t *terminal) Show() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.sabotage {
		panic("sabotage")
	}
	t.SimulationScreen.Show()
	cells, width, height := t.GetContents()
	t.last = snapshot{count: t.last.count + 1}
	for y := range height {
		var row []byte
		var styles []tcell.Style
		for _, cell := range cells[y*width:][:width] {
			row, styles = append(row, cell.Bytes...), append(styles, cell.Style)
		}
		t.last.rows, t.last.styles = append(t.last.rows, string(row)), append(t.last.styles, styles)
	}
	select {
	case t.shown <- struct{}{}:
	default:
	}
}

func (t *terminal) locked(change func()) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	change()
}

func (t *terminal) Fini() {
	t.locked(func() { t.restored = true })
	t.SimulationScreen.Fini()
}

func (t *terminal) SetClipboard(data []byte) { t.locked(func() { t.copied = string(data) }) }

func (t *terminal) snapshot() (s snapshot) {
	t.locked(func() { s = t.last })
	return s
}

// A setup is a command line and a terminal. The zero value is 80x24, in colour, with Unicode and no delay.
type setup struct {
	workbench.Options
	zoom    *Zoom
	source  string // a name, or the text of a pattern if it ends in !
	rule    string
	memory  int64
	charset string
	colours *int
}

// A user works an explorer.
type user struct {
	*testing.T
	terminal *terminal
	folder   string
	cancel   context.CancelFunc
	ended    chan struct{}
	err      error    // from Run, once it has ended
	rescued  []string // likewise
}

// explore starts an explorer, which ends with the test.
func explore(t *testing.T, s setup) *user {
	t.Helper()
	screen := &terminal{SimulationScreen: tcell.NewSimulationScreen(s.charset), colours: 256, shown: make(chan struct{}, 1)}
	if s.colours != nil {
		screen.colours = *s.colours
	}
	must(t, screen.Init())
	screen.SetSize(80, 24)
	ctx, cancel := context.WithCancel(t.Context())
	u := &user{T: t, terminal: screen, folder: t.TempDir(), cancel: cancel, ended: make(chan struct{})}
	options := s.options(t)
	if s.StateFolder != "" {
		options.Rescued = func(paths []string, err error) {
			if u.rescued = paths; err != nil || !screen.restored {
				t.Errorf("rescued with %v; the terminal is restored: %v", err, screen.restored)
			}
		}
	}
	go func() {
		defer close(u.ended)
		defer func() {
			if cause := recover(); cause != nil {
				u.err = fmt.Errorf("panic: %v", cause)
			}
		}()
		u.err = Run(ctx, screen, options, false)
	}()
	t.Cleanup(func() { <-u.ended })
	u.sees("population")
	return u
}

func (s setup) options(t testing.TB) control.Options {
	t.Helper()
	o := control.Options{Options: s.Options, Zoom: s.zoom}
	var err error
	o.Universe, err = hashlife.New(hashlife.Options{Memory: s.memory, Threads: 1})
	must(t, err)
	if s.rule != "" {
		r, err := rule.Parse(s.rule)
		must(t, err)
		o.Rule = &r
	}
	if o.SourceName = s.source; s.source == "" {
		return o
	}
	if strings.HasSuffix(s.source, "!") {
		o.SourceName = source.Stdin
	}
	loaded, err := source.Loader{Universe: o.Universe, Options: formats.Decoder{Rule: o.Rule}, Stdin: strings.NewReader(s.source)}.Load(t.Context(), o.SourceName)
	must(t, err)
	o.Source = &loaded
	return o
}

// pausedOn starts an explorer on a pattern, and waits until it shows.
func pausedOn(t *testing.T, pattern string) *user {
	t.Helper()
	u := explore(t, setup{source: pattern, Options: workbench.Options{Paused: true}})
	u.misses("population 0 ")
	return u
}

// drawingBoard starts an explorer in the editor, with nothing drawn. Cell 0,0 is at column 40, row 11.
func drawingBoard(t *testing.T) *user {
	t.Helper()
	u := explore(t, setup{Options: workbench.Options{Paused: true}})
	u.press("e").sees("EDITOR")
	return u
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// send waits for room in the screen's queue of events.
func (u *user) send(event tcell.Event) {
	for u.terminal.PostEvent(event) != nil {
		select {
		case <-u.ended:
			return
		case <-time.After(time.Millisecond):
		}
	}
}

// press presses keys, named as in the help and separated by spaces.
func (u *user) press(keys string) *user {
	u.Helper()
	for name := range strings.FieldsSeq(keys) {
		if text := key(name).text(); text != "" {
			u.write(text)
			continue
		}
		modifiers := tcell.ModNone
		if rest, ok := strings.CutPrefix(name, string(shifted)); ok {
			name, modifiers = rest, tcell.ModShift
		}
		name = strings.NewReplacer("Ctrl+", "Ctrl-", "Del", "Delete").Replace(name)
		codes := slices.Collect(maps.Keys(tcell.KeyNames))
		i := slices.IndexFunc(codes, func(code tcell.Key) bool { return tcell.KeyNames[code] == name })
		if i < 0 {
			u.Fatalf("no key is called %s", name)
		}
		u.send(tcell.NewEventKey(codes[i], 0, modifiers))
	}
	return u
}

func (u *user) write(text string) *user {
	for _, r := range text {
		u.send(tcell.NewEventKey(tcell.KeyRune, r, tcell.ModNone))
	}
	return u
}

// answer opens a prompt with a key, and answers it.
func (u *user) answer(k, text string) *user { return u.press(k).write(text).press("Enter") }

func (u *user) paste(text string) *user {
	u.send(tcell.NewEventPaste(true))
	u.write(strings.ReplaceAll(text, "\n", "\r"))
	u.send(tcell.NewEventPaste(false))
	return u
}

// drag presses a button at the first of some columns and rows, and releases it at the last.
func (u *user) drag(button tcell.ButtonMask, path ...int) *user {
	for at := range slices.Chunk(path, 2) {
		u.send(tcell.NewEventMouse(at[0], at[1], button, tcell.ModNone))
	}
	u.send(tcell.NewEventMouse(path[len(path)-2], path[len(path)-1], tcell.ButtonNone, tcell.ModNone))
	return u
}

func (u *user) resize(width, height int) *user {
	u.terminal.locked(func() { u.terminal.SetSize(width, height) })
	u.send(tcell.NewEventResize(width, height))
	return u
}

// until waits for a frame that passes a test, and returns it.
func (u *user) until(what string, test func(snapshot) bool) snapshot {
	u.Helper()
	for timeout := time.After(deadline); ; {
		if s := u.terminal.snapshot(); s.count > 0 && test(s) {
			return s
		}
		select {
		case <-u.terminal.shown:
		case <-u.ended:
			u.Fatalf("ended with %v while waiting for %s", u.err, what)
		case <-timeout:
			u.Fatalf("gave up waiting for %s:\n%v", what, u.terminal.snapshot())
		}
	}
}

// sees waits for a frame with all of some texts.
func (u *user) sees(texts ...string) snapshot {
	u.Helper()
	return u.until(fmt.Sprintf("%q", texts), func(s snapshot) bool {
		return !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(s.String(), text) })
	})
}

// reads waits for a message, wherever its lines break.
func (u *user) reads(text string) {
	u.Helper()
	unspaced := func(text string) string { return strings.Join(strings.Fields(text), "") }
	u.until(text, func(s snapshot) bool { return strings.Contains(unspaced(s.String()), unspaced(text)) })
}

func (u *user) misses(text string) snapshot {
	u.Helper()
	return u.until("no "+text, func(s snapshot) bool { return !strings.Contains(s.String(), text) })
}

func (u *user) matches(expression string) []string {
	u.Helper()
	pattern := regexp.MustCompile(expression)
	return pattern.FindStringSubmatch(u.until(expression, func(s snapshot) bool { return pattern.MatchString(s.String()) }).String())
}

// seesAt waits for some text to begin on the stage at a column and row, and nowhere earlier.
func (u *user) seesAt(text string, x, y int) snapshot {
	u.Helper()
	return u.until(fmt.Sprintf("%q at %d,%d", text, x, y), func(s snapshot) bool {
		foundX, foundY := s.find(text)
		return foundX == x && foundY == y
	})
}

// exit waits for the explorer to end with the terminal restored, and returns its error.
func (u *user) exit() error {
	u.Helper()
	select {
	case <-u.ended:
	case <-time.After(deadline):
		u.Fatalf("still running:\n%v", u.terminal.snapshot())
	}
	if !u.terminal.restored {
		u.Error("the terminal was not restored")
	}
	return u.err
}

func (u *user) path(name string) string { return filepath.Join(u.folder, name) }

// cells saves the world, and returns its cells in row order as "x,y", with * after the second species.
func (u *user) cells() string {
	u.Helper()
	files, err := os.ReadDir(u.folder)
	must(u, err)
	name := fmt.Sprintf("%d.mc", len(files))
	u.answer("Ctrl+S", u.path(name))
	u.reads("Saved " + u.path(name))
	return cellsOf(u.read(name).Pattern)
}

func (u *user) hasCells(want string) {
	u.Helper()
	if got := u.cells(); got != want {
		u.Fatalf("the cells are %s, want %s", got, want)
	}
}

func (u *user) read(name string) *formats.Document {
	u.Helper()
	universe, err := hashlife.New(hashlife.Options{})
	must(u, err)
	document, err := formats.ReadFile(universe, u.path(name))
	must(u, err)
	return document
}

func cellsOf(p *hashlife.Pattern) string {
	var cells []string
	for run := range p.Runs() {
		for x := run.X; x < run.X+run.Length; x++ {
			cells = append(cells, fmt.Sprintf("%d,%d%s", x, run.Y, strings.Repeat("*", int(run.State-hashlife.Alive))))
		}
	}
	return strings.Join(cells, " ")
}

// idleApp returns an explorer whose loop is not running.
func idleApp(t *testing.T) *app {
	return newApp(t.Context(), tcell.NewSimulationScreen(""), setup{}.options(t), false)
}
