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
	Except string // a subfolder to leave out, if not empty
	// PassedOver counts the files, but for hidden ones, that were not taken for patterns.
	PassedOver int
}

// All yields the sources, and for a folder the files below it that have a pattern extension, and the patterns
// of its zips, in alphabetical order. It leaves out hidden names and links to folders.
func (w *Walk) All(names []string) iter.Seq[Found] {
	return func(yield func(Found) bool) {
		for _, name := range names {
			var goOn bool
			switch within, zipped := inZip(name); {
			case !IsFolder(name):
				goOn = yield(Found{Name: name})
			case zipped:
				goOn = w.zip(within, "", yield)
			default:
				goOn = w.folder(name, yield)
			}
			if !goOn {
				return
			}
		}
	}
}

func (w *Walk) folder(folder string, yield func(Found) bool) (goOn bool) {
	except, _ := os.Stat(w.Except)
	root, none := folder+string(os.PathSeparator), true // the separator follows a link
	goOn = true
	take := func(found Found) bool {
		none = false
		return yield(found)
	}
	filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		subfolder, _ := filepath.Rel(folder, filepath.Dir(path))
		switch {
		case err != nil:
			goOn = take(Found{path, subfolder, err})
		case path == root:
		case entry.IsDir():
			if info, err := entry.Info(); strings.HasPrefix(entry.Name(), ".") || err == nil && os.SameFile(info, except) {
				return fs.SkipDir
			}
		case strings.HasPrefix(entry.Name(), ".") || !IsFile(path):
		case hasZipExtension(path) && formats.IsZip(path):
			goOn = w.zipInFolder(path, subfolder, take)
		case hasPatternExtension(path) || hasZipExtension(path):
			goOn = take(Found{path, subfolder, nil})
		default:
			w.PassedOver++
		}
		if !goOn {
			return fs.SkipAll
		}
		return nil
	})
	if none {
		return yield(Found{Name: folder, Err: fmt.Errorf("%s: the folder has no %s file", folder, patternExtensions)})
	}
	return goOn
}

// zipInFolder takes a zip for a pattern, for a subfolder, or for neither.
func (w *Walk) zipInFolder(path, subfolder string, yield func(Found) bool) bool {
	switch _, patterns, _, err := (zipPath{zip: path}).list(); {
	case err != nil || len(patterns) == 1:
		return yield(Found{path, subfolder, err})
	case len(patterns) == 0:
		w.PassedOver++
		return true
	}
	return w.zip(zipPath{zip: path}, filepath.Join(subfolder, Stem(path)), yield)
}

func (w *Walk) zip(within zipPath, subfolder string, yield func(Found) bool) bool {
	_, patterns, others, err := within.list()
	if err != nil {
		return yield(Found{within.String(), subfolder, err})
	}
	w.PassedOver += len(others)
	for _, f := range patterns {
		below, _ := filepath.Rel(within.String(), filepath.Dir(within.nameOf(f)))
		if !yield(Found{within.nameOf(f), filepath.Join(subfolder, below), nil}) {
			return false
		}
	}
	return true
}

// Each yields every pattern of a source, read into whatever universe returns at the time.
// An error is that of one pattern, or of a file that cannot be opened.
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
