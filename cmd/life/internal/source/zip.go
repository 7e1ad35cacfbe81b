package source

import (
	"archive/zip"
	"cmp"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/life/life/formats"
)

// A zipPath is a zip, or a file or a folder in one.
type zipPath struct {
	zip   string // on disk
	inner string // with slashes; empty for the whole zip
}

// inZip takes apart a name such as bundle.zip/path/in.rle, if it leads into a zip.
func inZip(name string) (p zipPath, ok bool) {
	for p.zip = name; !IsFile(p.zip); p.zip = filepath.Dir(p.zip) {
		if _, err := os.Stat(p.zip); err == nil || filepath.Dir(p.zip) == p.zip {
			return p, false
		}
	}
	inner, _ := filepath.Rel(p.zip, name)
	p.inner = path.Clean("/" + filepath.ToSlash(inner))[1:]
	return p, formats.IsZip(p.zip)
}

// IsInZip reports whether a source is a zip, or something in one.
func IsInZip(name string) bool {
	_, ok := inZip(name)
	return ok
}

func (p zipPath) String() string { return filepath.Join(p.zip, filepath.FromSlash(p.inner)) }

func (p zipPath) nameOf(f *zip.File) string { return zipPath{p.zip, f.Name}.String() }

// list returns the file that p names, whatever its extension, or else the patterns and the other files below it.
func (p zipPath) list() (a *archive, patterns, others []*zip.File, err error) {
	if a, err = openArchive(p.zip); err != nil {
		return nil, nil, nil, err
	}
	from := func(name string) int {
		i, _ := slices.BinarySearchFunc(a.files, name, func(f *zip.File, name string) int { return cmp.Compare(f.Name, name) })
		return i
	}
	below := a.files
	if same := a.files[from(p.inner):from(p.inner+"\x00")]; len(same) > 1 {
		return nil, nil, nil, fmt.Errorf("%s: the zip has %d files of this name", p, len(same))
	} else if len(same) == 1 {
		return a, same, nil, nil
	} else if p.inner != "" {
		below = a.files[from(p.inner+"/"):from(p.inner+string('/'+1))]
	}
	if len(below) == 0 && p.inner != "" {
		return nil, nil, nil, fmt.Errorf("%s: the zip has no such file", p)
	}
	for _, f := range below {
		if hasPatternExtension(f.Name) {
			patterns = append(patterns, f)
		} else {
			others = append(others, f)
		}
	}
	return a, patterns, others, nil
}

// only returns the one pattern that p stands for.
func (p zipPath) only() (*archive, *zip.File, error) {
	a, patterns, others, err := p.list()
	switch {
	case err != nil:
		return nil, nil, err
	case len(patterns) == 1:
		return a, patterns[0], nil
	case len(patterns) > 1:
		return nil, nil, fmt.Errorf("%s: the zip has %d patterns; name one of them: %s", p, len(patterns), p.namesOf(patterns))
	case len(others) > 0:
		return nil, nil, fmt.Errorf("%s: the zip has no %s file, and scripts are never run; if one of these is a pattern, name it: %s", p, patternExtensions, p.namesOf(others))
	}
	return nil, nil, fmt.Errorf("%s: the zip is empty", p)
}

func (p zipPath) namesOf(files []*zip.File) string {
	const most = 20
	var names []string
	for _, f := range files[:min(len(files), most)] {
		names = append(names, p.nameOf(f))
	}
	if len(files) > most {
		names = append(names, fmt.Sprintf("and %d more", len(files)-most))
	}
	return strings.Join(names, ", ")
}

// openInZip returns the pattern that p stands for, and a decoder that seeks rules in the zip, and then beside it.
func (l Loader) openInZip(p zipPath) (formats.Decoder, io.ReadCloser, *archive, error) {
	decoder := l.Options
	a, f, err := p.only()
	if err != nil {
		return decoder, nil, nil, err
	}
	decoder.Name = p.nameOf(f)
	if decoder.Library != nil {
		decoder.Library = new(decoder.Library.Beside(p.zip))
		decoder.Library.Archive = func(file string) (string, io.ReadCloser, error) {
			found := a.nearestRule(file, f.Name)
			if found == nil {
				return "", nil, fs.ErrNotExist
			}
			content, err := openMember(p.nameOf(found), found)
			return p.nameOf(found), content, err
		}
	}
	content, err := openMember(decoder.Name, f)
	return decoder, content, a, err
}

func (l Loader) loadFromZip(ctx context.Context, p zipPath) (Loaded, error) {
	decoder, content, a, err := l.openInZip(p)
	if err != nil {
		return Loaded{}, err
	}
	defer content.Close()
	release, err := l.Universe.Reserve(a.memory)
	if err != nil {
		return Loaded{}, err
	}
	defer release()
	doc, err := decoder.Read(ctx, l.Universe, content)
	if err != nil {
		return Loaded{}, err
	}
	doc.LeftOut = "the rest of the zip"
	return Loaded{Document: doc, Origin: FromFile, file: a.info}, nil
}
