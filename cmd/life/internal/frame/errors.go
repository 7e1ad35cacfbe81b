package frame

import (
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"strings"
	"syscall"

	"github.com/life/life/cmd/life/internal/source"
	"github.com/life/life/hashlife"
)

const (
	exitDone        = 0
	exitFailed      = 1
	exitUsage       = 2
	exitTimedOut    = 124
	exitInterrupted = 130
)

var (
	ErrInterrupted = errors.New("interrupted")
	ErrTimedOut    = errors.New("timed out")
)

// usageError is a fault in the command line itself.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

// Usagef returns an error that ends the program with exit code 2.
func Usagef(format string, args ...any) error {
	return usageError{fmt.Errorf(format, args...)}
}

type hintedError struct {
	error
	hint string
}

func (e hintedError) Unwrap() error { return e.error }

// WithHint adds a second line to the message of err, which says what to do. A nil err stays nil.
func WithHint(err error, format string, args ...any) error {
	if err == nil {
		return nil
	}
	return hintedError{err, fmt.Sprintf(format, args...)}
}

// report prints the outcome of the invocation and returns its exit code.
func (c *Invocation) report(err error) int {
	c.Stderr.ShowStatus("")
	if failure := c.Stdout.failure.Load(); failure != nil {
		if isClosedPipe(*failure) {
			return exitDone
		}
		err = *failure
	}
	if err == nil {
		return exitDone
	}
	c.PrintError(err)
	switch {
	case errors.Is(err, ErrInterrupted):
		return exitInterrupted
	case errors.Is(err, ErrTimedOut):
		return exitTimedOut
	case errors.As(err, new(usageError)):
		return exitUsage
	}
	return exitFailed
}

func (c *Invocation) PrintError(err error) {
	c.Stderr.Println("life: " + Message(err))
	if advice := hint(err); advice != "" {
		c.Stderr.Println(advice)
	}
}

// Message is the text of err, less the name of a system call that failed.
func Message(err error) string {
	text := err.Error()
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return strings.Replace(text, failed.Op+" "+failed.Path, failed.Path, 1)
	}
	return text
}

func hint(err error) string {
	if hinted, ok := errors.AsType[hintedError](err); ok {
		return hinted.hint
	}
	if missing, ok := errors.AsType[*source.NotFoundError](err); ok {
		return NearestNames(missing.Suggestions)
	}
	if errors.Is(err, hashlife.ErrOffGrid) {
		return "use a larger grid, or choose the cells to keep with life transform --crop"
	}
	if errors.As(err, new(*hashlife.MemoryError)) {
		return "allow more with --memory"
	}
	return ""
}

// SeeHelp points to the help of a command, or of all, unless err has a better hint.
func SeeHelp(err error, command string) error {
	if hint(err) != "" {
		return err
	}
	return WithHint(err, "see '%s'", strings.TrimSpace("life help "+command))
}

func NearestNames(suggestions []string) string {
	if len(suggestions) == 0 {
		return ""
	}
	return "did you mean " + strings.Join(suggestions, ", ") + "?"
}

func isClosedPipe(err error) bool {
	const brokenPipe, noData = syscall.Errno(109), syscall.Errno(232)
	if runtime.GOOS == "windows" {
		return errors.Is(err, brokenPipe) || errors.Is(err, noData)
	}
	return errors.Is(err, syscall.EPIPE)
}
