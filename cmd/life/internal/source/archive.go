package source

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/life/life/formats"
	"github.com/life/life/hashlife/rule"
)

const (
	// maxZipList is the most bytes that a zip's list of files may have. It is all that is held in memory.
	maxZipList = 4 << 20
	// bytesPerMember is what a file of that list takes there, besides its text.
	bytesPerMember = 256
)

// An archive is an open zip. Its file is closed once nothing refers to it.
type archive struct {
	info   fs.FileInfo
	files  []*zip.File // by name, which is a clean path with slashes
	rules  []*zip.File
	memory int64
}

// lastArchive spares a batch reading the list of files again for each of them.
var lastArchive struct {
	sync.Mutex
	*archive
}

func openArchive(name string) (*archive, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, err
	}
	lastArchive.Lock()
	defer lastArchive.Unlock()
	if a := lastArchive.archive; a != nil && os.SameFile(a.info, info) && a.info.ModTime().Equal(info.ModTime()) && a.info.Size() == info.Size() {
		return a, nil
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	a, err := readArchive(file, info.Size())
	if err != nil {
		file.Close()
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	a.info, lastArchive.archive = info, a
	return a, nil
}

func readArchive(file io.ReaderAt, size int64) (*archive, error) {
	metered := &meteredReader{ReaderAt: file, most: maxZipList}
	r, err := zip.NewReader(metered, size)
	if metered.read > metered.most {
		return nil, fmt.Errorf("the zip's list of files is over the limit of %d MiB; unpack it first", maxZipList>>20)
	} else if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, errors.New("the zip is damaged or cut short: its list of files cannot be read")
	}
	a := &archive{memory: metered.read + bytesPerMember*int64(len(r.File))}
	metered.most = 0
	for _, f := range r.File {
		// Windows may write backslashes, and names in a code page. No name leads out of the zip.
		name := strings.ReplaceAll(formats.Printable(f.Name), `\`, "/")
		f.Name = path.Clean("/" + name)[1:]
		if hidden := strings.Contains("/"+f.Name, "/.") || strings.HasPrefix(f.Name, "__MACOSX"); hidden || f.Name == "" || strings.HasSuffix(name, "/") {
			continue
		}
		a.files = append(a.files, f)
		if rule.IsFile(f.Name) {
			a.rules = append(a.rules, f)
		}
	}
	slices.SortFunc(a.files, func(f, g *zip.File) int { return cmp.Compare(f.Name, g.Name) })
	return a, nil
}

// A meteredReader fails once more than most bytes have been asked for, unless that is 0.
type meteredReader struct {
	io.ReaderAt
	read, most int64
}

func (m *meteredReader) ReadAt(p []byte, offset int64) (int, error) {
	if m.most > 0 {
		m.read += int64(len(p))
	}
	if m.most > 0 && m.read > m.most {
		return 0, errors.ErrUnsupported
	}
	return m.ReaderAt.ReadAt(p, offset)
}

// nearestRule returns the rule file of a name, in any case, that is fewest folders away from a pattern; or nil.
func (a *archive) nearestRule(file, pattern string) (nearest *zip.File) {
	least := math.MaxInt
	for _, f := range a.rules {
		if !strings.EqualFold(path.Base(f.Name), file) {
			continue
		}
		way, _ := filepath.Rel(path.Dir(pattern), f.Name)
		if steps := strings.Count(filepath.ToSlash(way), "/"); steps < least {
			nearest, least = f, steps
		}
	}
	return nearest
}

func openMember(name string, f *zip.File) (io.ReadCloser, error) {
	const encrypted = 1 // a flag
	content, err := f.Open()
	switch {
	case f.Flags&encrypted != 0:
		return nil, fmt.Errorf("%s: the zip needs a password; unpack it first", name)
	case errors.Is(err, zip.ErrAlgorithm):
		return nil, fmt.Errorf("%s: the zip is compressed by a method other than deflate; unpack it first", name)
	case err != nil:
		return nil, fmt.Errorf("%s: %w", name, damaged(err))
	}
	return memberReader{content}, nil
}

type memberReader struct{ io.ReadCloser }

func (m memberReader) Read(p []byte) (int, error) {
	n, err := m.ReadCloser.Read(p)
	if err != nil && err != io.EOF {
		err = damaged(err)
	}
	return n, err
}

func damaged(err error) error {
	return fmt.Errorf("the zip is damaged (%s)", strings.TrimPrefix(err.Error(), "zip: "))
}
