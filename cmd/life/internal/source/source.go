// Package source turns a SOURCE argument into a pattern: a file, a zip or a file in one, "-" for
// standard input, a catalog name, an apgcode or the text of an RLE.
package source

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/life/life/catalog"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/apgcode"
)

// Stdin is the SOURCE that stands for standard input.
const Stdin = "-"

// Origin says where a pattern was found.
type Origin uint8

const (
	FromFile Origin = iota
	FromStdin
	FromCatalog
	FromArgument // the SOURCE is itself an apgcode or an RLE
)

// Loader reads sources into one Universe.
type Loader struct {
	Universe *hashlife.Universe
	Options  formats.Decoder // its Name is set for each source
	Stdin    io.Reader       // if nil, "-" is an ordinary name
}

// Loaded is a source that has been read. Its Warnings are for the caller to show.
type Loaded struct {
	*formats.Document
	Origin Origin
	Note   string // if not empty, tells the user that the catalog stood in for a missing file
	Run    string // if the source is a checkpoint, the run that it is of

	file fs.FileInfo // that it was read from, if any
}

// RunLabel starts the last comment of a checkpoint, which names its run. Loading
// takes that comment out, so that no copy or edit of the pattern inherits it.
const RunLabel = "life checkpoint of run "

// NotFoundError reports a bare name that is neither a file nor in the catalog.
type NotFoundError struct {
	Name        string
	Suggestions []string // the nearest catalog names
}

func (e *NotFoundError) Error() string {
	return e.Name + ": no such file, and no such pattern in the catalog"
}

// Load reads the source called name. An existing file always wins, and a name
// with a folder in it is never looked up in the catalog.
func (l Loader) Load(ctx context.Context, name string) (Loaded, error) {
	loaded, err := l.find(ctx, name)
	return loaded.withoutRunLabel(), err
}

func (l Loaded) withoutRunLabel() Loaded {
	if l.Document != nil && len(l.Comments) > 0 {
		last := len(l.Comments) - 1
		if run, ok := strings.CutPrefix(l.Comments[last], RunLabel); ok {
			l.Run, l.Comments = run, l.Comments[:last]
		}
	}
	return l
}

func (l Loader) isStdin(name string) bool { return name == Stdin && l.Stdin != nil }

// decoder reads the source called name, and gives it a title for messages.
func (l Loader) decoder(name string) formats.Decoder {
	l.Options.Name = name
	if l.isStdin(name) {
		l.Options.Name = "stdin"
	} else if IsText(name) {
		l.Options.Name = "argument"
	}
	return l.Options
}

func (l Loader) find(ctx context.Context, name string) (Loaded, error) {
	decoder := l.decoder(name)
	switch within, zipped := inZip(name); {
	case l.isStdin(name):
		doc, err := decoder.Read(ctx, l.Universe, l.Stdin)
		loaded := Loaded{Document: doc, Origin: FromStdin}
		if redirected, ok := l.Stdin.(fs.File); ok {
			loaded.file, _ = redirected.Stat()
		}
		return loaded, err
	case zipped:
		return l.loadFromZip(ctx, within)
	case IsFile(name):
	case IsText(name), apgcode.Is(name) && !hasPatternExtension(name):
		doc, err := decoder.Read(ctx, l.Universe, strings.NewReader(name))
		return Loaded{Document: doc, Origin: FromArgument}, err
	case isBare(name):
		return l.lookup(ctx, name)
	}
	doc, err := decoder.ReadFile(ctx, l.Universe, name)
	file, _ := os.Stat(name)
	return Loaded{Document: doc, Origin: FromFile, file: file}, err
}

// IsFile reports whether something other than a folder has this name. A dangling
// link counts: the catalog must not hide that it is broken.
func IsFile(name string) bool {
	if info, err := os.Stat(name); err == nil {
		return !info.IsDir()
	}
	_, err := os.Lstat(name)
	return err == nil
}

// IsText reports whether a source is itself the text of an RLE.
func IsText(name string) bool {
	if !strings.HasSuffix(strings.TrimSpace(name), "!") {
		return false
	}
	_, err := os.Lstat(name)
	return err != nil
}

func isBare(name string) bool { return !strings.ContainsAny(name, "/"+string(os.PathSeparator)) }

// patternExtensions is for messages.
const patternExtensions = ".rle, .cells, .lif, .mc or .mcl"

func hasPatternExtension(name string) bool {
	_, known := formats.FormatOf(name)
	return known || strings.HasSuffix(strings.TrimSuffix(strings.ToLower(name), ".gz"), formats.MCell.Extension())
}

// hasZipExtension knows Golly's own name for a zip too.
func hasZipExtension(name string) bool {
	return slices.Contains([]string{".zip", ".gar"}, strings.ToLower(filepath.Ext(name)))
}

// Stem returns a source's name without its folder and extensions.
func Stem(name string) string {
	if name == Stdin {
		return "stdin"
	}
	if IsText(name) {
		return "pattern"
	}
	base := filepath.Base(name)
	if strings.EqualFold(filepath.Ext(base), ".gz") {
		base = base[:len(base)-len(".gz")]
	}
	if hasPatternExtension(base) || hasZipExtension(base) || strings.EqualFold(filepath.Ext(base), ".txt") {
		return strings.TrimSuffix(base, filepath.Ext(base))
	}
	return base
}

func (l Loader) lookup(ctx context.Context, name string) (Loaded, error) {
	entry, found := catalog.Lookup(name)
	if !found {
		if info, err := os.Stat(name); err == nil && info.IsDir() {
			return Loaded{}, fmt.Errorf("%s: is a directory", name)
		}
		return Loaded{}, &NotFoundError{Name: name, Suggestions: catalog.Suggest(name)}
	}
	doc, err := entry.Decode(ctx, l.Universe, l.Options)
	loaded := Loaded{Document: doc, Origin: FromCatalog}
	if hasPatternExtension(name) {
		loaded.Note = fmt.Sprintf("no file %s here; using the catalog's %s", name, entry.Name)
	}
	return loaded, err
}
