//go:build unix

package explorer

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/life/life/cmd/internal/golly"
)

// A pane is the built program in an 80x24 terminal, on a tmux server of its own.
type pane struct {
	*testing.T
	folder string
}

// paneScript runs the program, and then reports its exit code and whether the terminal's modes are as they were.
const paneScript = `before=$(stty -g)
sh -c 'echo $$ > pid; exec "$@"' sh "$@"
code=$?
[ "$before" = "$(stty -g)" ] && modes=restored
echo "exit $code, modes $modes."
read -r line`

func openPane(t *testing.T, command ...string) pane {
	folder, err := os.MkdirTemp("", "life") // t.TempDir can be too long for the name of a socket
	must(t, err)
	t.Cleanup(func() { os.RemoveAll(folder) })
	p := pane{t, folder}
	p.tmux(append([]string{"new-session", "-d", "-x", "80", "-y", "24", "-c", folder, "sh", "-c", paneScript, "sh"}, command...)...)
	t.Cleanup(func() { p.tmux("kill-server") })
	return p
}

func (p pane) tmux(args ...string) string {
	p.Helper()
	command := exec.Command("tmux", append([]string{"-u", "-f", os.DevNull, "-S", filepath.Join(p.folder, "socket")}, args...)...)
	command.Env = append(os.Environ(), "LC_ALL=C.UTF-8", "TMUX=", "XDG_STATE_HOME="+p.folder)
	output, err := command.CombinedOutput()
	if err != nil {
		p.Fatalf("tmux %s: %v\n%s", args[0], err, output)
	}
	return string(output)
}

func (p pane) keys(keys ...string) { p.tmux(append([]string{"send-keys"}, keys...)...) }

// click sends a press and a release of the left button, as a terminal reports them.
func (p pane) click(column, row int) {
	p.keys("-l", fmt.Sprintf("\x1b[<0;%[1]d;%[2]dM\x1b[<0;%[1]d;%[2]dm", column+1, row+1))
}

func (p pane) signal(s syscall.Signal) {
	text, err := os.ReadFile(filepath.Join(p.folder, "pid"))
	must(p, err)
	pid, err := strconv.Atoi(strings.TrimSpace(string(text)))
	must(p, err)
	must(p, syscall.Kill(pid, s))
}

func (p pane) await(expression string) {
	p.Helper()
	pattern := regexp.MustCompile(expression)
	for start := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		screen := p.tmux("capture-pane", "-p")
		if pattern.MatchString(screen) {
			return
		}
		if time.Since(start) > deadline {
			p.Fatalf("gave up waiting for %s:\n%s", expression, screen)
		}
	}
}

func (p pane) awaitExit(code int) {
	p.Helper()
	p.await(fmt.Sprintf(`exit %d, modes restored\.`, code))
	const format, want = "alternate #{alternate_on} mouse #{mouse_any_flag} cursor #{cursor_flag}", "alternate 0 mouse 0 cursor 1\n"
	if got := p.tmux("display-message", "-p", format); got != want {
		p.Errorf("the terminal is left with %q, want %q", got, want)
	}
}

func TestInARealTerminal(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the program")
	}
	t.Parallel()
	golly.Tool(t, "tmux")
	life := filepath.Join(t.TempDir(), "life")
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-o", life, "../..").CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, output)
	}

	t.Run("run, pause, clear, click, save, quit", func(t *testing.T) {
		p := openPane(t, life, "explore", "gosper")
		p.await(`RUNNING(?s:.*)█(?s:.*)generation [1-9]`)
		p.keys("Space")
		p.await("PAUSED")
		p.keys("DC")
		p.await("population 0 ")
		p.keys("e")
		p.await("EDITOR")
		for _, column := range []int{10, 12, 14} {
			p.click(column, 5)
		}
		p.await(`██████|████\[\]`)
		p.keys("C-s", "C-u", "row.rle", "Enter")
		p.await("Saved row.rle")
		p.keys("q")
		p.awaitExit(0)
		saved, err := os.ReadFile(filepath.Join(p.folder, "row.rle"))
		must(t, err)
		if !strings.HasSuffix(string(saved), "x = 3, y = 1, rule = B3/S23\n3o!\n") {
			t.Errorf("saved:\n%s", saved)
		}
	})
	t.Run("Ctrl-C", func(t *testing.T) {
		p := openPane(t, life, "explore")
		p.await("Random soup")
		p.keys("C-c")
		p.awaitExit(130)
	})
	t.Run("SIGTERM during a long step", func(t *testing.T) {
		p := openPane(t, life, "explore", "--random", "0.3", "--rule", "B2/S", "--step", "1e9")
		p.await("WORKING")
		p.signal(syscall.SIGTERM)
		p.awaitExit(130)
	})
	t.Run("a drawing outlives signals and the terminal", func(t *testing.T) {
		for name, end := range map[string]func(pane){
			"Ctrl-C":  func(p pane) { p.keys("C-c") },
			"SIGTERM": func(p pane) { p.signal(syscall.SIGTERM) },
			"SIGHUP":  func(p pane) { p.signal(syscall.SIGHUP) },
			"closed":  nil,
		} {
			t.Run(name, func(t *testing.T) {
				p := openPane(t, life, "explore")
				p.await("Random soup")
				p.keys("e", "d", "Right", "Right")
				p.await("population 3 ")
				if end != nil {
					end(p)
					p.awaitExit(130)
					p.await("drawing is saved in " + regexp.QuoteMeta(p.folder[:min(len(p.folder), 40)]))
				}
				p.tmux("respawn-pane", "-k", "-c", p.folder, "sh", "-c", `until ls life/drawing-*.mc; do sleep 0.1; done; exec "$0" explore`, life)
				p.await("Recover your drawing")
				p.keys("r")
				p.await(`Untitled\*(?s:.*)population 3 `)
			})
		}
	})
	for locale, cell := range map[string]string{"C.utf8": "█", "en_US.utf8": "█", "en_US.ISO-8859-1": "####", "C": "####"} {
		t.Run(locale, func(t *testing.T) { openPane(t, "env", "LC_ALL="+locale, life, "explore", "block").await(cell) })
	}
	t.Run("panic", func(t *testing.T) {
		self, err := os.Executable()
		must(t, err)
		p := openPane(t, "env", panicVariable+"=1", self, "-test.run=^TestPanicOnThisTerminal$")
		p.awaitExit(2)
	})
}

const panicVariable = "LIFE_TEST_PANIC"

// A brokenScreen panics once its first frame is on the terminal.
type brokenScreen struct{ tcell.Screen }

func (s brokenScreen) Show() {
	s.Screen.Show()
	panic("broken")
}

func TestPanicOnThisTerminal(t *testing.T) {
	if os.Getenv(panicVariable) == "" {
		t.Skip("is the program that TestInARealTerminal runs")
	}
	screen, err := tcell.NewScreen()
	must(t, err)
	must(t, screen.Init())
	t.Fatal(Run(t.Context(), brokenScreen{screen}, setup{}.options(t), false))
}
