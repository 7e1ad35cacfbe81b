//go:build unix

package safefile

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"
)

func newPipe(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "pipe")
	if err := unix.Mkfifo(path, 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAnEarlyFailureDoesNotWaitForAReader(t *testing.T) {
	failure := errors.New("failure")
	if err := Replace(t.Context(), newPipe(t), func(io.Writer) error { return failure }); err != failure {
		t.Errorf("got %v", err)
	}
}

func TestAPipeGetsItsContentAndItsEnd(t *testing.T) {
	for want, write := range map[string]func(io.Writer) error{"text": writing("text"), "": func(io.Writer) error { return nil }} {
		path, done := newPipe(t), make(chan error)
		go func() { done <- Replace(t.Context(), path, write) }()
		got, err := os.ReadFile(path)
		if err := errors.Join(err, <-done); err != nil || string(got) != want {
			t.Errorf("read %q, want %q; error %v", got, want, err)
		}
	}
}

func TestWaitingForAReaderEndsWithTheContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Replace(ctx, newPipe(t), writing("text")); err != context.Canceled {
		t.Errorf("got %v", err)
	}
}
