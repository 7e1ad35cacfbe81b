package frame

import (
	"context"
	"fmt"
	"io"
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
	file    *os.File
	stop    context.CancelCauseFunc
	failure atomic.Pointer[error]
}

func (w *resultWriter) Write(p []byte) (int, error) {
	n, err := w.file.Write(p)
	if err != nil && w.failure.CompareAndSwap(nil, &err) {
		w.stop(err)
	}
	return n, err
}

// messageWriter is standard error: whole lines, below which a status line may stand.
type messageWriter struct {
	file        *os.File
	mutex       sync.Mutex
	statusWidth int
}

func (w *messageWriter) Println(line string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	fmt.Fprintln(w.file, w.eraseStatus()+formats.Printable(line))
}

// ShowStatus replaces the status line; an empty one removes it.
func (w *messageWriter) ShowStatus(line string) {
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

// Terminal describes the terminal behind a file.
type Terminal struct {
	Columns, Rows int
	Color         bool
}

// Terminal reports whether the output, of -o or else stdout, is a terminal, and of what kind.
func (c *Invocation) Terminal() (Terminal, bool) {
	if !IsStdout(c.Output) {
		return Terminal{}, false
	}
	return TerminalOf(c.Stdout.file)
}

func TerminalOf(file *os.File) (Terminal, bool) {
	if !term.IsTerminal(int(file.Fd())) {
		return Terminal{}, false
	}
	t := Terminal{Columns: 80, Rows: 24, Color: os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && enableEscapes(file)}
	if columns, rows, err := term.GetSize(int(file.Fd())); err == nil && columns > 0 && rows > 0 {
		t.Columns, t.Rows = columns, rows
	}
	return t, true
}

// Progress shows status() on a terminal, from a second on, until stop is called.
// status is called from another goroutine.
func (c *Invocation) Progress(status func() string) (stop func()) {
	const delay, interval = time.Second, 250 * time.Millisecond
	if _, isTerminal := TerminalOf(c.Stderr.file); !isTerminal || c.Quiet {
		return func() {}
	}
	ctx, cancel := context.WithCancel(c.Ctx)
	var shown sync.WaitGroup
	shown.Go(func() {
		defer c.Stderr.ShowStatus("")
		for wait := delay; ; wait = interval {
			select {
			case <-ctx.Done():
				return
			case <-time.After(wait):
			}
			t, _ := TerminalOf(c.Stderr.file)
			line := []rune(formats.Printable(status()))
			c.Stderr.ShowStatus(string(line[:min(len(line), max(0, t.Columns-3))]))
		}
	})
	return func() {
		cancel()
		shown.Wait()
	}
}

// SummaryOutput is stdout, unless -o has sent a pattern there.
func (c *Invocation) SummaryOutput() io.Writer {
	if c.Output != "" && IsStdout(c.Output) {
		return c.Stderr.file
	}
	return c.Stdout
}

// IsStdout reports whether a destination stands for standard output.
func IsStdout(path string) bool {
	return path == "" || path == "-" || path == "/dev/stdout"
}
