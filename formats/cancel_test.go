package formats_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/life/life/catalog"
	"github.com/life/life/formats"
	"github.com/life/life/formats/picture"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
)

// A fuse is a context that is cancelled when it has been checked so many times.
type fuse struct {
	context.Context
	cancel func()
	left   atomic.Int64
}

func (f *fuse) check() {
	if f.left.Add(-1) <= 0 {
		f.cancel()
	}
}

func (f *fuse) Err() error            { f.check(); return f.Context.Err() }
func (f *fuse) Done() <-chan struct{} { f.check(); return f.Context.Done() }

// cancelAtEachCheck cancels call at its first checks, and then at ever later ones until
// it finishes. It must give the context's error, or else its undisturbed answer.
func cancelAtEachCheck(t *testing.T, name string, call func(context.Context) (string, error)) {
	t.Helper()
	want, err := call(t.Context())
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	for n := int64(1); ; n += 1 + n/16 {
		f := new(fuse)
		f.Context, f.cancel = context.WithCancel(t.Context())
		f.left.Store(n)
		switch got, err := call(f); {
		case err == nil && n == 1:
			t.Fatalf("%s ignores a context that has ended", name)
		case err == nil && got != want:
			t.Fatalf("%s, cancelled at check %d, gives %.200q, not %.200q", name, n, got, want)
		case err != nil && !errors.Is(err, context.Canceled):
			t.Fatalf("%s, cancelled at check %d: %v", name, n, err)
		case f.left.Load() > 0:
			return
		}
	}
}

func TestCancelledReadingIsNeverWrong(t *testing.T) {
	u, path := newUniverse(t), filepath.Join(t.TempDir(), "file")
	describe := func(doc *formats.Document, err error) (string, error) {
		if err != nil {
			return "", err
		}
		return fmt.Sprint(doc.Pattern.Rule(), cellsOf(doc.Pattern), doc.Comments, doc.Warnings), nil
	}
	files := []string{"xq4_153", "xp2_7/b36s23", "x = 1, y = 1, rule = B3/S23:T40,40\n90o$90o!"}
	stripes := read(t, u, "#C Stripes\n"+strings.Repeat(strings.Repeat("2ob", 30)+"$o$", 20)+"!")
	for f := formats.RLE; f < formats.Apgcode; f++ {
		file, _ := write(t, stripes, f)
		files = append(files, file, gzipped(file))
	}
	for _, file := range files {
		if err := os.WriteFile(path, []byte(file), 0o666); err != nil {
			t.Fatal(err)
		}
		cancelAtEachCheck(t, fmt.Sprintf("Read of %.20q", file), func(ctx context.Context) (string, error) {
			return describe(formats.Decoder{}.Read(ctx, u, strings.NewReader(file)))
		})
		cancelAtEachCheck(t, fmt.Sprintf("ReadFile of %.20q", file), func(ctx context.Context) (string, error) {
			return describe(formats.Decoder{}.ReadFile(ctx, u, path))
		})
	}
}

func TestCancelledWritingIsNeverWrong(t *testing.T) {
	u, folder := newUniverse(t), t.TempDir()
	for f := formats.RLE; f <= formats.Apgcode; f++ {
		doc := read(t, u, "x = 0, y = 0, rule = B3/S23:T900,900\n"+strings.Repeat(strings.Repeat("o3b", 200)+"$", 50)+"!")
		if f == formats.Apgcode {
			doc = read(t, u, "xp15_4r4z4r4")
		}
		cancelAtEachCheck(t, "Write of "+f.String(), func(ctx context.Context) (string, error) {
			var file strings.Builder
			warnings, err := formats.Encoder{Format: f}.Write(ctx, &file, doc)
			return fmt.Sprint(warnings, &file), err
		})
		for _, name := range []string{"file", "file.gz"} {
			path := filepath.Join(folder, name)
			cancelAtEachCheck(t, "WriteFile of "+f.String(), func(ctx context.Context) (string, error) {
				if err := os.WriteFile(path, []byte("old"), 0o666); err != nil {
					t.Fatal(err)
				}
				defer os.Remove(path)
				_, err := formats.Encoder{Format: f}.WriteFile(ctx, path, doc)
				file, _ := os.ReadFile(path)
				if entries, _ := os.ReadDir(folder); len(entries) != 1 || err != nil && string(file) != "old" {
					t.Fatalf("%s: after %v, the folder has %v and the file %.20q", f, err, entries, file)
				}
				return string(file), err
			})
		}
	}
}

func TestCancelledAnimationIsNeverWrong(t *testing.T) {
	glider := read(t, newUniverse(t), "bo$2bo$3o!").Pattern
	for _, a := range []picture.Animation{
		{Image: picture.Image{Cell: 1}},
		{Image: picture.Image{Cell: 1, View: new(hashlife.Box(1, 1, 40, 40))}, Frames: 5, Step: big.NewInt(33), Follow: true},
	} {
		cancelAtEachCheck(t, "WriteGIF", func(ctx context.Context) (string, error) {
			var file bytes.Buffer
			result, err := a.WriteGIF(ctx, &file, glider)
			return fmt.Sprint(result, &file), err
		})
	}
}

func TestCancelledRecognitionIsNeverWrong(t *testing.T) {
	gun, _ := catalog.Lookup("gosper")
	doc, err := gun.Load(newUniverse(t))
	if err != nil {
		t.Fatal(err)
	}
	id, err := analysis.Identify(t.Context(), doc.Pattern, analysis.Options{})
	if err != nil {
		t.Fatal(err)
	}
	cancelAtEachCheck(t, "Recognize", func(ctx context.Context) (string, error) {
		entry, found, err := catalog.Recognize(ctx, doc.Pattern, id)
		if err == nil && entry.Name != gun.Name {
			t.Errorf("the gun is taken for %q", entry.Name)
		}
		return fmt.Sprint(found), err
	})
}
