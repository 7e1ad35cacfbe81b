package source

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/life/life/formats"
	"github.com/life/life/hashlife/rule"
)

// zipOf stores names and contents, given in turn, without compressing them.
func zipOf(namesAndContents ...string) string {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for pair := range slices.Chunk(namesAndContents, 2) {
		file, _ := w.CreateHeader(&zip.FileHeader{Name: pair[0]})
		io.WriteString(file, pair[1])
	}
	w.Close()
	return packed.String()
}

func table(states int) string {
	return fmt.Sprintf("@RULE Mine\n@TABLE\nn_states:%d\nneighborhood:Moore\nsymmetries:none\n", states)
}

const mine = "x = 1, y = 1, rule = Mine\nB!"

func TestAZipGivesItsPatternsTheNearestRule(t *testing.T) {
	l := inFolder(t, map[string]string{
		"Mine.rule": table(3),
		"bare.zip":  zipOf("a.rle", mine, "__MACOSX/a.rle", "", "._a.rle", "", "run.lua", ""),
		"deep.zip":  zipOf("rules/Mine.rule", table(4), "a.rle", mine, `old\a.rle`, mine, "old/Mine.rule", table(5), "../rules/post.txt", mine),
	})
	l.Options.Library = new(rule.Library)
	for name, states := range map[string]int{"bare.zip": 3, "deep.zip/old/a.rle": 5, "deep.zip/old": 5, "deep.zip/rules/post.txt": 4} {
		loaded := mustLoad(t, l, name)
		if got := loaded.Pattern.Rule().States(); got != states {
			t.Errorf("%s has %d states, want %d", name, got, states)
		}
		file, _, _ := strings.Cut(name, "/")
		if !loaded.IsFrom(file) || CheckOverwrite(t.Context(), file, loaded.Document, formats.RLE) == nil {
			t.Errorf("%s may be written over its zip", name)
		}
		if _, err := (formats.Encoder{}).WriteFile(t.Context(), file, loaded.Document); err == nil {
			t.Errorf("%s was written over its zip", name)
		}
	}
}

func TestBadZipsNameTheFileAndTheCause(t *testing.T) {
	sound := zipOf("a.rle", "x = 3, y = 1\nobo!")
	l := inFolder(t, map[string]string{
		"cut.zip": sound[:len(sound)-30], "changed.zip": strings.Replace(sound, "obo", "ooo", 1), "empty.zip": zipOf(),
		"two.zip": zipOf("b.rle", "o!", "a.mcl", "#MCell\n\n#L o"), "script.zip": zipOf("run.lua", ""), "twice.zip": zipOf("a.rle", "o!", "a.rle", "2o!"),
		"rule.zip": zipOf("a.rle", mine, "Mine.rule", table(1)),
		"vast.zip": zipOf(slices.Repeat([]string{strings.Repeat("x", 60000), ""}, 80)...),
	})
	l.Options.Library = new(rule.Library)
	for name, want := range map[string]string{
		"cut.zip":         "cut.zip: the zip is damaged or cut short",
		"changed.zip":     "changed.zip/a.rle: the zip is damaged (checksum error)",
		"empty.zip":       "empty.zip: the zip is empty",
		"two.zip":         "2 patterns; name one of them: two.zip/a.mcl, two.zip/b.rle",
		"two.zip/a.mcl":   "two.zip/a.mcl:3: unexpected character",
		"two.zip/c.rle":   "two.zip/c.rle: the zip has no such file",
		"script.zip":      "scripts are never run",
		"twice.zip/a.rle": "2 files of this name",
		"rule.zip":        "rule.zip/Mine.rule:3: n_states",
		"vast.zip":        "over the limit of 4 MiB",
	} {
		if _, err := l.Load(t.Context(), name); err == nil || !strings.Contains(filepath.ToSlash(err.Error()), want) {
			t.Errorf("%s: %v; want %s", name, err, want)
		}
	}
}

func TestWalkGoesIntoZips(t *testing.T) {
	many := zipOf("sub/b.rle", "", "a.mcl", "", "README", "")
	inFolder(t, map[string]string{"d/many.zip": many, "d/one.zip": zipOf("a.rle", ""), "d/script.zip": zipOf("run.lua", ""), "d/z.mcl": "", "many.zip": many})
	var got []string
	var walk Walk
	walk.Visit = func(found Found) {
		got = append(got, filepath.ToSlash(found.Name+" "+found.Subfolder))
	}
	walk.Run(t.Context(), []string{"d", "many.zip"})
	want := []string{"d/many.zip/a.mcl many", "d/many.zip/sub/b.rle many/sub", "d/one.zip .", "d/z.mcl .", "many.zip/a.mcl .", "many.zip/sub/b.rle sub"}
	if !slices.Equal(got, want) || walk.PassedOver != 3 {
		t.Errorf("got %q and passed over %d, want %q and 3", got, walk.PassedOver, want)
	}
}

func FuzzZip(f *testing.F) {
	f.Add(zipOf("a/b.rle", "o!", "Mine.rule", table(3), `..\c`, ""))
	f.Fuzz(func(t *testing.T, packed string) {
		a, err := readArchive(strings.NewReader(packed), int64(len(packed)))
		if err != nil {
			return
		}
		for _, file := range a.files {
			if slices.Contains(strings.Split(file.Name, "/"), "..") || file.Name[0] == '/' || file.Name != formats.Printable(file.Name) {
				t.Errorf("the name %q is not safe", file.Name)
			}
			a.nearestRule("Mine.rule", file.Name)
			if content, err := openMember(file.Name, file); err == nil {
				io.Copy(io.Discard, content)
			}
		}
	})
}
