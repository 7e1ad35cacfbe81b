package source

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
)

// inFolder makes a working folder with the files, and returns a Loader whose stdin has three cells.
func inFolder(t *testing.T, files map[string]string) Loader {
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	u, err := hashlife.New(hashlife.Options{Memory: 64 << 20, Threads: 1})
	if err != nil {
		t.Fatal(err)
	}
	return Loader{Universe: u, Stdin: strings.NewReader("3o!")}
}

func mustLoad(t *testing.T, l Loader, name string) Loaded {
	t.Helper()
	loaded, err := l.Load(t.Context(), name)
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

func TestLoadFindsEachKindOfSource(t *testing.T) {
	l := inFolder(t, map[string]string{"block": "o!", "xs6_696": "2o!", "acorn/a.rle": "o!"})
	for _, test := range []struct {
		name   string
		origin Origin
		cells  int64
		noted  bool
	}{
		{"-", FromStdin, 3, false},
		{"block", FromFile, 1, false},
		{"xs6_696", FromFile, 2, false},
		{"glider", FromCatalog, 5, false},
		{"glider.rle", FromCatalog, 5, true},
		{"acorn", FromCatalog, 7, false},
		{"xs4_33", FromArgument, 4, false},
		{"2o$4o!", FromArgument, 6, false},
	} {
		got := mustLoad(t, l, test.name)
		if cells := got.Pattern.Population().Int64(); got.Origin != test.origin || cells != test.cells || (got.Note != "") != test.noted {
			t.Errorf("%s: origin %d, %d cells, note %q; want %+v", test.name, got.Origin, cells, got.Note, test)
		}
	}
}

func TestLoadFailures(t *testing.T) {
	l := inFolder(t, map[string]string{"folder/a.rle": "o!"})
	_, err := l.Load(t.Context(), "glidr")
	if missing, ok := errors.AsType[*NotFoundError](err); !ok || !slices.Contains(missing.Suggestions, "glider") {
		t.Errorf("a mistyped name gave %#v", err)
	}
	if _, err := l.Load(t.Context(), "./glider.rle"); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("a missing path gave %v", err)
	}
	if _, err := l.Load(t.Context(), "folder"); err == nil || !strings.Contains(err.Error(), "is a directory") {
		t.Errorf("a folder gave %v", err)
	}
}

func TestLoadTakesOutTheRunLabel(t *testing.T) {
	l := inFolder(t, map[string]string{"k.rle": "#C kept\n#C " + RunLabel + "abc\nx = 1, y = 1\no!"})
	if got := mustLoad(t, l, "k.rle"); got.Run != "abc" || !slices.Equal(got.Comments, []string{"kept"}) {
		t.Errorf("run %q, comments %q", got.Run, got.Comments)
	}
}

func TestWalk(t *testing.T) {
	inFolder(t, map[string]string{
		"d/b.rle": "", "d/a.mc.gz": "", "d/sub/c.cells": "", "d/notes.txt": "", "d/.hidden.rle": "", "d/.git/x.rle": "", "d/out/y.rle": "",
		"none/notes.txt": "", "pulsar/p.rle": "",
	})
	var got []string
	walk := Walk{Except: "d/out"}
	walk.Visit = func(found Found) {
		got = append(got, filepath.ToSlash(fmt.Sprintf("%s %s %t", found.Name, found.Subfolder, found.Err != nil)))
	}
	walk.Run(t.Context(), []string{"d", "none", "pulsar", "pulsar/"})
	want := []string{"d/a.mc.gz . false", "d/b.rle . false", "d/sub/c.cells sub false", "none  true", "pulsar  false", "pulsar/p.rle . false"}
	if !slices.Equal(got, want) || walk.PassedOver != 2 {
		t.Errorf("got %q and passed over %d, want %q and 2", got, walk.PassedOver, want)
	}
}

func TestEach(t *testing.T) {
	l := inFolder(t, map[string]string{"post.txt": "Look:\nx = 1, y = 1\no!\nand then\nx = 2, y = 1\n2o!\n"})
	for name, want := range map[string][]int64{"post.txt": {1, 2}, "-": {3}, "glider": {5}, "glidr": {-1}} {
		var got []int64
		for loaded, err := range l.Each(t.Context(), name, func() *hashlife.Universe { return l.Universe }) {
			if err != nil {
				got = append(got, -1)
			} else {
				got = append(got, loaded.Pattern.Population().Int64())
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: populations %v, want %v", name, got, want)
		}
	}
}

func TestOverwritingLosesNothing(t *testing.T) {
	l := inFolder(t, map[string]string{"one.rle": "#CXRLE Gen=5\nx = 1, y = 1\no!", "two.rle": "x = 1, y = 1\no!\nx = 2, y = 1\n2o!\n"})
	for _, test := range []struct {
		name    string
		format  formats.Format
		allowed bool
	}{{"one.rle", formats.Macrocell, true}, {"one.rle", formats.Cells, false}, {"two.rle", formats.RLE, false}} {
		if err := CheckOverwrite(t.Context(), test.name, mustLoad(t, l, test.name).Document, test.format); (err == nil) != test.allowed {
			t.Errorf("%s as %v: %v", test.name, test.format, err)
		}
	}
	if loaded := mustLoad(t, l, "one.rle"); !loaded.IsFrom("./one.rle") || loaded.IsFrom("two.rle") {
		t.Error("the pattern does not know its file")
	}
}
