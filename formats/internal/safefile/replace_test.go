package safefile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func writing(text string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	}
}

// withOldFile makes a working folder that has only a file called old.
func withOldFile(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("old", []byte("before"), 0o666); err != nil {
		t.Fatal(err)
	}
}

func listing() []string {
	names, _ := filepath.Glob("*")
	return names
}

func wantOnlyOld(t *testing.T, want string) {
	t.Helper()
	if text, _ := os.ReadFile("old"); string(text) != want || !slices.Equal(listing(), []string{"old"}) {
		t.Errorf("old has %q, want %q; the folder has %q", text, want, listing())
	}
}

func TestReplaceIsWholeOrNothing(t *testing.T) {
	withOldFile(t)
	failure := errors.New("failure")
	if err := Replace(t.Context(), "old", func(w io.Writer) error { return errors.Join(writing("part")(w), failure) }); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	wantOnlyOld(t, "before")
	if err := Replace(t.Context(), "old", writing("after")); err != nil {
		t.Error(err)
	}
	wantOnlyOld(t, "after")
}

func TestCancellingDoesNotWaitForTheWriter(t *testing.T) {
	withOldFile(t)
	ctx, cancel := context.WithCancel(t.Context())
	err := Replace(ctx, "old", func(io.Writer) error {
		cancel()
		for began := time.Now(); len(listing()) > 1 && time.Since(began) < time.Minute; {
			time.Sleep(time.Millisecond)
		}
		wantOnlyOld(t, "before")
		return nil
	})
	if err != context.Canceled {
		t.Errorf("got %v", err)
	}
	wantOnlyOld(t, "before")
}

func TestOnlyAbandonedTemporaryFilesAreRemoved(t *testing.T) {
	t.Chdir(t.TempDir())
	const lookalike = ".life-1.part"
	inUse, unlock, err := createTemporary(".", 0o666)
	if err := errors.Join(err, os.WriteFile(fmt.Sprintf(temporaryName, 1), nil, 0o666), os.WriteFile(lookalike, nil, 0o666)); err != nil {
		t.Fatal(err)
	}
	defer unlock()
	defer inUse.Close()
	removeAbandoned(".")
	if want := slices.Sorted(slices.Values([]string{inUse.Name(), lookalike})); !slices.Equal(listing(), want) {
		t.Errorf("left %q, want %q", listing(), want)
	}
}
