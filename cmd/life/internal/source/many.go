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

// IsFolder reports whether a source is a folder to walk, as a zip with several patterns is. A
// folder does not hide a pattern of the catalog, unless its name has a slash.
func IsFolder(name string) bool {
	if within, zipped := inZip(name); zipped && name != Stdin {
		_, patterns, _, _ := within.list()
		return len(patterns) > 1
	}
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

// A Walk goes through sources and the folders among them.
type Walk struct {
	Visit  func(Found)
	Except string // a subfolder to leave out, if not empty
	// PassedOver counts the files, but for hidden ones, that were not taken for patterns.
	PassedOver int
}

// Run visits the sources, and for a folder the files below it that have a pattern extension, and the patterns
// of its zips, in alphabetical order. It leaves out hidden names and links to folders, and ends early with ctx.
func (w *Walk) Run(ctx context.Context, names []string) {
	for _, name := range names {
		switch within, zipped := inZip(name); {
		case ctx.Err() != nil:
			return
		case !IsFolder(name):
			w.Visit(Found{Name: name})
		case zipped:
			w.zip(within, "", "")
		case !w.folder(ctx, name):
			w.Visit(Found{Name: name, Err: fmt.Errorf("%s: the folder has no %s file", name, patternExtensions)})
		}
	}
}

// folder reports whether there was anything to visit.
func (w *Walk) folder(ctx context.Context, folder string) (visited bool) {
	except, _ := os.Stat(w.Except)
	root := folder + string(os.PathSeparator) // the separator follows a link
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		subfolder, _ := filepath.Rel(folder, filepath.Dir(path))
		switch {
		case err != nil:
			w.Visit(Found{path, subfolder, err})
			visited = true
		case path == root:
		case entry.IsDir():
			if info, err := entry.Info(); strings.HasPrefix(entry.Name(), ".") || err == nil && os.SameFile(info, except) {
				return fs.SkipDir
			}
		case strings.HasPrefix(entry.Name(), ".") || !IsFile(path):
		case hasZipExtension(path) && formats.IsZip(path):
			visited = w.zip(zipPath{zip: path}, subfolder, Stem(path)) || visited
		case hasPatternExtension(path) || hasZipExtension(path):
			w.Visit(Found{path, subfolder, nil})
			visited = true
		default:
			w.PassedOver++
		}
		return ctx.Err()
	})
	return visited
}

// zip takes a zip in a subfolder for a pattern, for a further subfolder called stem, or for neither.
func (w *Walk) zip(within zipPath, subfolder, stem string) (visited bool) {
	_, patterns, others, err := within.list()
	switch {
	case err != nil || len(patterns) == 1:
		w.Visit(Found{within.String(), subfolder, err})
		return true
	case len(patterns) == 0:
		w.PassedOver++
		return false
	}
	w.PassedOver += len(others)
	for _, f := range patterns {
		below, _ := filepath.Rel(within.String(), filepath.Dir(within.nameOf(f)))
		w.Visit(Found{within.nameOf(f), filepath.Join(subfolder, stem, below), nil})
	}
	return true
}

// Each yields every pattern of a source, read into whatever universe returns at the time.
// An error is that of one pattern, of a file that cannot be opened, or [formats.ErrLateRule].
func (l Loader) Each(ctx context.Context, name string, universe func() *hashlife.Universe) iter.Seq2[Loaded, error] {
	return func(yield func(Loaded, error) bool) {
		decoder, text := l.decoder(name), l.Stdin
		switch within, zipped := inZip(name); {
		case l.isStdin(name):
		case zipped:
			ofMember, content, _, err := l.openInZip(within)
			if err != nil {
				yield(Loaded{}, err)
				return
			}
			defer content.Close()
			decoder, text = ofMember, content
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
