//go:build unix

package formats_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/life/life/formats"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writing(text string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	}
}

func wantContent(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q, %v; want %q", path, got, err, want)
	}
}

func wantFiles(t *testing.T, want ...string) {
	t.Helper()
	if got, _ := filepath.Glob("*"); !slices.Equal(got, want) {
		t.Errorf("the folder holds %q; want %q", got, want)
	}
}

func TestWriteFileGoesByExtension(t *testing.T) {
	t.Chdir(t.TempDir())
	u := newUniverse(t)
	for _, name := range []string{"a.rle", "a.CELLS", "a.lif.gz", "a.mc.gz", strings.Repeat("n", 250) + ".rle"} {
		_, err := formats.WriteFile(name, read(t, u, "2obo$2bo$o!"))
		must(t, err)
		doc, err := formats.ReadFile(u, name)
		must(t, err)
		content, _ := os.ReadFile(name)
		if f, _ := formats.FormatOf(name); doc.Format != f || cellsOf(doc.Pattern) != sample || (content[0] == 0x1f) != strings.HasSuffix(name, ".gz") {
			t.Errorf("%s holds %q", name, content)
		}
	}
	_, err := formats.WriteFile("a.png", read(t, u, "o!"))
	wantError(t, err, "a.png: the name gives no format")
}

func TestReplaceKeepsLinksAndPermissions(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.MkdirAll("deep/inner", 0o755))
	must(t, os.WriteFile("deep/old", []byte("the old content"), 0o600))
	must(t, os.Chmod("deep/old", 0o666))
	must(t, os.Symlink("deep/inner", "folder"))
	must(t, os.Symlink("../old", "deep/inner/link"))
	must(t, os.Symlink("folder/link", "chain"))
	must(t, os.Symlink("folder/../new", "dangling"))

	must(t, formats.ReplaceFile(t.Context(), "chain", writing("one")))
	must(t, formats.ReplaceFile(t.Context(), "dangling", writing("two")))
	wantContent(t, "deep/old", "one")
	wantContent(t, "deep/new", "two")
	if info, _ := os.Stat("deep/old"); info.Mode() != 0o666 {
		t.Errorf("the mode became %v", info.Mode())
	}
	wantFiles(t, "chain", "dangling", "deep", "folder")
}

func TestFailedReplaceLeavesNoTrace(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("old", []byte("old"), 0o644))
	must(t, os.Symlink("loop", "loop"))
	failure := errors.New("no more")
	for _, name := range []string{"old", "new"} {
		err := formats.ReplaceFile(t.Context(), name, func(w io.Writer) error { return errors.Join(writing("part")(w), failure) })
		if !errors.Is(err, failure) {
			t.Errorf("error is %v", err)
		}
	}
	err := formats.ReplaceFile(t.Context(), "no/such/file", writing("new"))
	if wantError(t, err, "no/such/file: the folder no/such does not exist"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("%v is not ErrNotExist", err)
	}
	wantError(t, formats.ReplaceFile(t.Context(), ".", writing("new")), "is a directory")
	wantError(t, formats.ReplaceFile(t.Context(), "old/", writing("new")), "not a directory")
	wantError(t, formats.ReplaceFile(t.Context(), "loop", writing("new")), "symbolic links")

	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	solid := "[M2]\n" + strings.Repeat("********$", 8)
	for node := 1; node <= 11; node++ {
		solid += fmt.Sprintf("\n%d %[2]d %[2]d %[2]d %[2]d", node+3, node)
	}
	huge := read(t, newUniverse(t), solid)
	if _, err := (formats.Encoder{Format: formats.Life106}).WriteFile(ctx, "old", huge); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("cancelled: %v", err)
	}
	wantContent(t, "old", "old")
	wantFiles(t, "loop", "old")
}

func TestReadOnlyFileIsKept(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root may write anything")
	}
	path := filepath.Join(t.TempDir(), "old")
	must(t, os.WriteFile(path, []byte("old"), 0o444))
	wantError(t, formats.ReplaceFile(t.Context(), path, writing("new")), "permission denied")
	wantContent(t, path, "old")
}

func TestFullDevice(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip(err)
	}
	if err := formats.ReplaceFile(t.Context(), "/dev/full", writing("new")); !errors.Is(err, syscall.ENOSPC) {
		t.Errorf("error is %v", err)
	}
}

// As in { echo before; life convert a /dev/stdout; echo after; } > file.
func TestDescriptorKeepsItsPlace(t *testing.T) {
	for _, flag := range []int{0, os.O_APPEND} {
		path := filepath.Join(t.TempDir(), "redirected")
		f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|flag, 0o644)
		must(t, err)
		must(t, writing("before ")(f))
		must(t, formats.ReplaceFile(t.Context(), fmt.Sprintf("/dev/fd/%d", f.Fd()), writing("pattern")))
		must(t, writing(" after")(f))
		must(t, f.Close())
		wantContent(t, path, "before pattern after")
	}
}

func TestNamedPipe(t *testing.T) {
	u, path := newUniverse(t), filepath.Join(t.TempDir(), "pipe")
	must(t, syscall.Mkfifo(path, 0o600))
	written := make(chan error)
	go func() { written <- formats.ReplaceFile(t.Context(), path, writing("2obo$2bo$o!")) }()
	doc, err := formats.Decoder{}.ReadFile(t.Context(), u, path)
	must(t, errors.Join(err, <-written))
	if got := cellsOf(doc.Pattern); got != sample {
		t.Errorf("cells are %s", got)
	}
}

func TestWaitingForAPipeCanBeCancelled(t *testing.T) {
	u := newUniverse(t)
	large, path := read(t, u, "9000000o!"), filepath.Join(t.TempDir(), "pipe")
	must(t, syscall.Mkfifo(path, 0o600))
	r, w, err := os.Pipe()
	must(t, err)
	defer r.Close()
	defer w.Close()
	enc := formats.Encoder{Format: formats.Cells}
	for i, wait := range []func(context.Context) error{
		func(ctx context.Context) error { _, err := (formats.Decoder{}).Read(ctx, u, r); return err },
		func(ctx context.Context) error { _, err := enc.Write(ctx, w, large); return err },
		func(ctx context.Context) error { _, err := enc.WriteFile(ctx, path, large); return err },
	} {
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		if err := wait(ctx); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("wait %d ended with %v", i, err)
		}
		cancel()
	}
}

func TestUnreadableFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	_, err := formats.ReadFile(newUniverse(t), "none.rle")
	if wantError(t, err, "none.rle: no such file"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("%v is not ErrNotExist", err)
	}
	_, err = formats.ReadFile(newUniverse(t), ".")
	wantError(t, err, ".: is a directory")
}

func TestWritingClearsWhatDeadWritersLeft(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{".life-0123456789abcdef.part", ".life-notes.part"} {
		must(t, os.WriteFile(name, nil, 0o600))
	}
	// The inner write finds the outer one's temporary file, whose writer is alive.
	must(t, formats.ReplaceFile(t.Context(), "outer", func(w io.Writer) error {
		return errors.Join(writing("one")(w), formats.ReplaceFile(t.Context(), "inner", writing("two")))
	}))
	wantContent(t, "outer", "one")
	wantFiles(t, ".life-notes.part", "inner", "outer")
}
