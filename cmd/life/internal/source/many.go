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
		none, goOn = false, yield(Found{path, subfolder, err})
		if !goOn {
			return fs.SkipAll
		}
		return nil
	})
	if none {
		return yield(Found{Name: folder, Err: fmt.Errorf("%s: the folder has no .rle, .cells, .lif or .mc file", folder)})
	}
	return goOn
}

// Each yields every pattern of a source, read into whatever universe returns at the time.
// An error is that of one pattern, or of a file that cannot be opened.
func (l Loader) Each(ctx context.Context, name string, universe func() *hashlife.Universe) iter.Seq2[Loaded, error] {
	return func(yield func(Loaded, error) bool) {
		decoder, text := l.decoder(name), l.Stdin
		switch {
		case l.isStdin(name):
		case IsText(name):
			text = strings.NewReader(name)
		case IsFile(name):
			file, err := os.Open(name)
			if err != nil {
				yield(Loaded{}, err)
				return
			}
			defer file.Close()
			text = file
			if decoder.Library != nil {
				decoder.Library = new(decoder.Library.Beside(name))
			}
		default: // no text, and so one pattern
			l.Universe = universe()
			yield(l.Load(ctx, name))
			return
		}
		for stream := decoder.NewStream(ctx, text); ; {
			doc, err := stream.Read(universe())
			if err == io.EOF || !yield(Loaded{Document: doc}.withoutRunLabel(), err) {
				return
			}
		}
	}
}
