package source

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"github.com/life/life/catalog"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
)

// IsFolder reports whether a source is a folder to walk. One does not hide a
// pattern of the catalog, unless its name has a slash.
func IsFolder(name string) bool {
	if info, err := os.Stat(name); err != nil || !info.IsDir() || name == Stdin {
		return false
	}
	_, listed := catalog.Lookup(name)
	return !listed || !isBare(name)
}

// Found is a source that was named, or that lies in a folder that was.
type Found struct {
	Name      string
	Subfolder string // between that folder and it
	Err       error  // if Name is a folder that is unreadable or has no patterns
}

// Walk yields the sources, and for a folder the files below it that have a pattern
// extension, in alphabetical order. It passes over hidden names, links to folders,
// and the subfolder except, if that is not empty.
func Walk(names []string, except string) iter.Seq[Found] {
	excepted, _ := os.Stat(except)
	return func(yield func(Found) bool) {
		for _, name := range names {
			if folder := IsFolder(name); folder && !walkFolder(name, excepted, yield) || !folder && !yield(Found{Name: name}) {
				return
			}
		}
	}
}

func walkFolder(folder string, except fs.FileInfo, yield func(Found) bool) (goOn bool) {
	root, none := folder+string(os.PathSeparator), true // the separator follows a link
	goOn = true
	filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case path == root:
			return nil
		case entry.IsDir():
			if info, err := entry.Info(); strings.HasPrefix(entry.Name(), ".") || err == nil && os.SameFile(info, except) {
				return fs.SkipDir
			}
			return nil
		case strings.HasPrefix(entry.Name(), ".") || !hasPatternExtension(path) || !IsFile(path):
			return nil
		}
		subfolder, _ := filepath.Rel(folder, filepath.Dir(path))
		if none, goOn = false, yield(Found{path, subfolder, err}); !goOn {
			return fs.SkipAll
		}
		return nil
	})
	if none {
		return yield(Found{Name: folder, Err: fmt.Errorf("%s: the folder has no .rle, .cells, .lif or .mc file", folder)})
	}
	return goOn
}

// A Series is the patterns of one source.
type Series struct {
	stream *formats.Stream
	file   *os.File
}

// OpenSeries returns nil for a source that is no text, and so is one pattern.
func (l Loader) OpenSeries(ctx context.Context, name string) (_ *Series, err error) {
	var s Series
	var text io.Reader
	switch {
	case name == Stdin && l.Stdin != nil:
		text = l.Stdin
	case IsText(name):
		text = strings.NewReader(name)
	case IsFile(name):
		if s.file, err = os.Open(name); err != nil {
			return nil, err
		}
		text = s.file
	default:
		return nil, nil
	}
	if s.file != nil && l.Options.Library != nil {
		l.Options.Library = new(l.Options.Library.Beside(name))
	}
	s.stream = l.decoder(name).NewStream(ctx, text)
	return &s, nil
}

// Next reads a pattern into u. After the last it closes the file, and returns [io.EOF].
func (s *Series) Next(u *hashlife.Universe) (Loaded, error) {
	doc, err := s.stream.Read(u)
	if err == io.EOF && s.file != nil {
		s.file.Close()
	}
	if err != nil {
		return Loaded{}, err
	}
	return Loaded{Document: doc}.withoutRunLabel(), nil
}
