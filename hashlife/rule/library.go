package rule

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/life/life/hashlife/internal/budget"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxFileSize is the most bytes that a rule file may have.
const MaxFileSize = 16 << 20

const fileExtension = ".rule"

// extensions are those of rule files, in the order in which Golly seeks them.
var extensions = []string{fileExtension, ".table", ".tree"}

// IsFile reports whether a path ends as that of a rule file does: in .rule, or the older .table or .tree.
func IsFile(path string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
}

// A Library finds the rules that are not built in, in Golly's rule files. The zero Library has none.
// Each call reads the files anew, and calls may be concurrent.
type Library struct {
	// Embedded is the text of one rule file, as it may follow the cells of a pattern. It comes
	// before the folders, and before a built-in name such as WireWorld. Its name matches in any case.
	Embedded string
	// Archive, if set, is sought next. It opens a file of an archive by a name such as Foo.rule, and gives
	// its path for messages. For a file that it lacks it returns [fs.ErrNotExist].
	Archive func(file string) (path string, content io.ReadCloser, err error)
	// Dirs are the folders in which NAME.rule is sought, in order, and failing that NAME.table and NAME.tree.
	// No name leads out of them. A file there comes before any built-in name but Life.
	Dirs []string
	// FallbackDirs are sought like Dirs, but after the common built-in names. One with a * in it is
	// a pattern of [filepath.Glob], whose last match comes first.
	FallbackDirs []string
	// Warn, if set, is told of the slips in a table that Golly tolerates, once for each kind.
	Warn func(*FileError)
	// AllowFilling admits a rule that [Rule.FillsSpace], on a grid that is bounded both ways. Its patterns can
	// be advanced, edited, drawn and saved. They must not be analysed, since that takes empty space to stay empty.
	AllowFilling bool
	// Budget, if set, is the memory in bytes of the Universe that the rules are for. A rule lies
	// outside that, so one that would take over 4 MiB plus a thirty-second of it is refused.
	Budget int64

	finite bool // the grid of the rule that is being sought
}

// on returns the library for a rule whose text ends in a suffix such as ":T8,8".
func (l Library) on(suffix string) Library {
	grid := newScanner(suffix, min(1, len(suffix)), len(suffix)).grid()
	l.finite = grid.Width != 0 && grid.Height != 0
	return l
}

// bytesPerByte is what a rule takes for each byte of its files: copies of the text, and a tree's branches.
const bytesPerByte = 8

const overAllowance = "the rule is too large for the memory allowed, of which it may take 4 MiB and a thirty-second"

// allowance returns the bytes that a rule may take.
func (l Library) allowance() int64 {
	if l.Budget <= 0 {
		return math.MaxInt64
	}
	return budget.Beside(l.Budget)
}

// admit fails if a file of so many bytes is past a limit.
func (l Library) admit(path string, size int) error {
	switch {
	case size > MaxFileSize:
		return &FileError{path, 1, fmt.Sprintf("a rule file may have at most %d MiB", MaxFileSize>>20)}
	case bytesPerByte*int64(size) > l.allowance():
		return &FileError{path, 1, overAllowance}
	}
	return nil
}

// Parse is like the function [Parse], and also seeks a name in the library. A broken
// file gives a [*FileError]. For a missing one, the [*UnsupportedError] says where it was sought.
func (l Library) Parse(text string) (Rule, error) {
	name, _, _ := strings.Cut(text, ":")
	return parse(text, l.on(text[len(name):]).find)
}

// Open is Parse for what a user has typed, which may also be the path of a rule file, with or without a grid.
// Text from a pattern file must go to Parse, which opens nothing outside the library.
func (l Library) Open(text string) (Rule, error) {
	path, suffix := text, ""
	if colon := strings.LastIndex(text, ":"); colon >= 0 && !IsFile(text) {
		path, suffix = text[:colon], text[colon:]
	}
	if !IsFile(path) {
		return l.Parse(text)
	}
	grid, err := Parse("Life" + suffix)
	if err != nil {
		return grid, err
	}
	r, err := l.on(suffix).ReadFile(path)
	return r.WithGrid(grid.Grid()), err
}

// Knows reports whether r's name leads to r in this library. If a reader's does not, a pattern file must carry the rule.
func (l Library) Knows(r Rule) bool {
	if !r.HasFile() {
		return true
	}
	l.AllowFilling, l.Warn = true, nil
	found, _ := l.Parse(r.String())
	return found == r
}

// FileName returns the name that a rule file would need, to define the rule of a text.
func FileName(text string) string {
	name, _, _ := strings.Cut(text, ":")
	return strings.ReplaceAll(strings.ReplaceAll(strings.Trim(name, blanks), "/", "_"), `\`, "_")
}

func (l Library) find(s *scanner) (Rule, error) {
	if r, err := s.spelledRule(); err == nil {
		return r, nil
	}
	name := FileName(s.text)
	var files []ruleFile
	if err := l.admit("", len(l.Embedded)); err != nil {
		return Rule{}, err
	}
	embedded := newRuleFile("", l.Embedded)
	if own, err := embedded.name(); err == nil && strings.EqualFold(own, name) {
		name, files = own, append(files, embedded)
	}
	if !isFileName(name) {
		return s.builtInRule()
	}
	builtIn, isBuiltIn := namedRule(s.rest())
	if _, rare := spellingIn(rareNames, squeeze(s.rest())); isBuiltIn && !rare {
		l.FallbackDirs = nil
	}
	if squeeze(name) == "life" {
		l.Archive, l.Dirs = nil, nil
	}
	files, err := l.seek(name, files)
	switch {
	case err != nil:
		return Rule{}, err
	case isBuiltIn && !defines(files):
		return builtIn, nil
	case len(files) > 0:
		return l.complete(name, files)
	}
	_, err = s.builtInRule()
	if unknown, ok := errors.AsType[*UnsupportedError](err); ok && unknown.Family == "" {
		unknown.file, unknown.dirs = name+fileExtension, strings.Join(slices.Concat(l.Dirs, l.FallbackDirs), ", ")
	}
	return Rule{}, err
}

// ReadFile returns the rule of a file, under the name on its @RULE line, or else the file's. What it
// leaves to other files is sought beside it, and then in the library. A broken
// file gives a [*FileError].
func (l Library) ReadFile(path string) (Rule, error) {
	content, err := os.Open(path)
	if err != nil {
		return Rule{}, err
	}
	f, err := l.read(path, content)
	if err != nil {
		return Rule{}, err
	}
	name, err := f.name()
	if err != nil {
		return Rule{}, err
	}
	if !isFileName(name) {
		return Rule{}, f.fail(quote(name) + " cannot be the name of a rule")
	}
	if r, err := newScanner(name, 0, len(name)).spelledRule(); err == nil {
		return Rule{}, f.fail(fmt.Sprintf("the name %s spells the built-in rule %s, so no pattern could name this file's", quote(name), r))
	}
	l = l.Beside(path)
	files, err := l.seek(name, []ruleFile{f})
	if err != nil {
		return Rule{}, err
	}
	return l.complete(name, files)
}

// isFileName reports whether a name is safe in a folder, in a pattern's header and on a terminal.
func isFileName(name string) bool {
	const longest = 250
	return name != "" && len(name) <= longest && filepath.IsLocal(name+fileExtension) && strings.ToValidUTF8(name, "") == name &&
		!strings.ContainsFunc(name, func(c rune) bool { return !unicode.IsPrint(c) || strings.ContainsRune(` /\:`, c) })
}

func defines(files []ruleFile) bool {
	return slices.ContainsFunc(files, func(f ruleFile) bool {
		_, ok := f.find(stepTitles)
		return ok
	})
}

func (l Library) allDirs() []string {
	dirs := slices.Clone(l.Dirs)
	for _, dir := range l.FallbackDirs {
		matches := []string{dir}
		if strings.Contains(dir, "*") {
			matches, _ = filepath.Glob(dir)
			slices.Reverse(matches) // the latest version of Golly
		}
		dirs = append(dirs, matches...)
	}
	return dirs
}

// Beside returns the library for a file at path, which seeks in that file's folder first.
func (l Library) Beside(path string) Library {
	l.Dirs = append([]string{filepath.Dir(path)}, l.Dirs...)
	return l
}

// seek adds the files of a name, until one has a table or a tree.
func (l Library) seek(name string, files []ruleFile) (_ []ruleFile, err error) {
	add := func(open func(string) (string, io.ReadCloser, error), file string) {
		if open == nil || err != nil || defines(files) {
			return
		}
		path, content, fault := open(file)
		if fault == nil {
			var f ruleFile
			f, err = l.read(path, content)
			files = append(files, f)
		} else if !errors.Is(fault, fs.ErrNotExist) {
			err = fault
		}
	}
	for _, extension := range extensions {
		add(l.Archive, name+extension)
	}
	dirs := l.allDirs()
	for _, extension := range extensions {
		for _, dir := range dirs {
			add(openPlainFile, filepath.Join(dir, name+extension))
		}
	}
	return files, err
}

func openPlainFile(path string) (string, io.ReadCloser, error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return "", nil, fs.ErrNotExist
	}
	f, err := os.Open(path)
	return path, f, err
}

// complete defines a rule. Foo-bar takes the colours and names that it lacks from Foo-shared.
func (l Library) complete(name string, files []ruleFile) (Rule, error) {
	if hyphen := strings.LastIndex(name, "-"); hyphen > 0 && defines(files) {
		shared, err := l.seek(name[:hyphen]+"-shared", nil)
		if err != nil {
			return Rule{}, err
		}
		files = append(files, shared...)
	}
	return l.define(name, files)
}

func (l Library) read(path string, f io.ReadCloser) (ruleFile, error) {
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(f, textunicode.BOMOverride(transform.Nop)), min(MaxFileSize, l.allowance()/bytesPerByte)+1))
	if err != nil {
		return ruleFile{}, &FileError{path, 1 + bytes.Count(data, []byte("\n")), err.Error()}
	}
	if err := l.admit(path, len(data)); err != nil {
		return ruleFile{}, err
	}
	return newRuleFile(path, string(data)).withHeadings(), nil
}
