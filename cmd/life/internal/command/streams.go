package command

import (
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/term"

	"github.com/life/life/formats"
)

// resultWriter is standard output. Its first failure stops the command.
type resultWriter struct {
	file   *os.File
	stop   context.CancelCauseFunc
	failed atomic.Pointer[error]
}

func (w *resultWriter) Write(p []byte) (int, error) {
	n, err := w.file.Write(p)
	if err != nil && w.failed.CompareAndSwap(nil, &err) {
		w.stop(err)
	}
	return n, err
}

func (w *resultWriter) failure() error {
	if err := w.failed.Load(); err != nil {
		return *err
	}
	return nil
}

// messageWriter is standard error: whole lines, below which a status line may stand.
type messageWriter struct {
	file        *os.File
	mutex       sync.Mutex
	statusWidth int
}

func (w *messageWriter) println(line string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	fmt.Fprintln(w.file, w.eraseStatus()+formats.Printable(line))
}

// showStatus replaces the status line; an empty one removes it.
func (w *messageWriter) showStatus(line string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if text := w.eraseStatus() + line; text != "" {
		fmt.Fprint(w.file, text)
	}
	w.statusWidth = len([]rune(line))
}

func (w *messageWriter) eraseStatus() string {
	if w.statusWidth == 0 {
		return ""
	}
	// Spaces work on every terminal. Two more cover an echoed ^C.
	blank := strings.Repeat(" ", w.statusWidth+2)
	w.statusWidth = 0
	return "\r" + blank + "\r"
}

// terminal describes the terminal behind a stream.
type terminal struct {
	columns, rows int
	color         bool
}

// terminal reports whether standard output is a terminal, and of what kind.
func (c *invocation) terminal() (terminal, bool) {
	return terminalOf(c.stdout.file)
}

func terminalOf(file *os.File) (terminal, bool) {
	if !term.IsTerminal(int(file.Fd())) {
		return terminal{}, false
	}
	t := terminal{columns: 80, rows: 24, color: os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && enableEscapes(file)}
	if columns, rows, err := term.GetSize(int(file.Fd())); err == nil && columns > 0 && rows > 0 {
		t.columns, t.rows = columns, rows
	}
	return t, true
}

// progress shows status() on a terminal, from a second on, until stop is called.
// status is called from another goroutine.
func (c *invocation) progress(status func() string) (stop func()) {
	const delay, interval = time.Second, 250 * time.Millisecond
	if _, isTerminal := terminalOf(c.stderr.file); !isTerminal || c.quiet {
		return func() {}
	}
	ctx, cancel := context.WithCancel(c.ctx)
	var shown sync.WaitGroup
	shown.Go(func() {
		defer c.stderr.showStatus("")
		for wait := delay; ; wait = interval {
			select {
			case <-ctx.Done():
				return
			case <-time.After(wait):
			}
			t, _ := terminalOf(c.stderr.file)
			line := []rune(formats.Printable(status()))
			c.stderr.showStatus(string(line[:min(len(line), max(0, t.columns-3))]))
		}
	})
	return func() {
		cancel()
		shown.Wait()
	}
}
