package rule

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// A ruleFile is the text of a .rule file, and where it came from.
type ruleFile struct {
	path    string
	text    string // from the @RULE line on; each line ends with a line feed, and no blank before that
	skipped int    // blank lines and remarks before the text
}

// newRuleFile tidies a file's text. Every line loses the indentation of @RULE, and no more,
// since a line of the description may start with an indented @.
func newRuleFile(path, text string) ruleFile {
	f, margin := ruleFile{path: path}, ""
	var tidy strings.Builder
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, "\ufeff"))) {
		line = strings.TrimRight(line, blanks)
		if tidy.Len() == 0 {
			words := strings.TrimSpace(line)
			if words == "" || words[0] == '#' {
				f.skipped++
				continue
			}
			margin, _, _ = strings.Cut(line, words)
		}
		tidy.WriteString(strings.TrimPrefix(line, margin))
		tidy.WriteByte('\n')
	}
	f.text = tidy.String()
	return f
}

// withHeadings makes a .rule file of a .table or .tree file, which is only the body of that section.
func (f ruleFile) withHeadings() ruleFile {
	extension := filepath.Ext(f.path)
	if !IsFile(f.path) || strings.EqualFold(extension, fileExtension) || strings.HasPrefix(f.text, "@RULE") {
		return f
	}
	name := strings.Join(strings.Fields(strings.TrimSuffix(filepath.Base(f.path), extension)), "_")
	f.text = fmt.Sprintf("@RULE %s\n@%s\n%s", name, strings.ToUpper(extension[1:]), f.text)
	f.skipped -= 2
	return f
}

// fail reports a fault of the file as a whole, at its @RULE line.
func (f ruleFile) fail(problem string) error { return &FileError{f.path, max(f.skipped+1, 1), problem} }

// A section is a line that starts with @, and those up to the next such.
type section struct {
	path, title string
	line        int // of the title
	body        string
}

// name returns what the first line calls the rule.
func (f ruleFile) name() (string, error) {
	first, _, _ := strings.Cut(f.text, "\n")
	if title, name := firstWords(first); name != "" && title == "@RULE" {
		return name, nil
	}
	return "", f.fail("a rule file starts with @RULE and its name")
}

// lines yields the lines that are not blank or comments, trimmed, with their numbers.
func (s section) lines(yield func(int, string) bool) {
	number := s.line
	for line := range strings.Lines(s.body) {
		number++
		line, _, _ = strings.Cut(line, "#")
		line = strings.TrimSpace(line)
		if line != "" && !yield(number, line) {
			return
		}
	}
}

func (s section) errorAt(line int, format string, args ...any) *FileError {
	return &FileError{s.path, max(line, 1), fmt.Sprintf(format, args...)}
}

// find returns the first section that has one of the titles.
func (f ruleFile) find(titles []string) (section, bool) {
	number, offset := f.skipped, 0
	for line := range strings.Lines(f.text) {
		number, offset = number+1, offset+len(line)
		if title, _ := firstWords(line); line[0] == '@' && slices.Contains(titles, title) {
			body, _, _ := strings.Cut(f.text[offset-1:], "\n@")
			return section{f.path, title, number, strings.TrimPrefix(body, "\n")}, true
		}
	}
	return section{}, false
}

func firstWords(line string) (first, second string) {
	for word := range strings.FieldsSeq(line) {
		if first != "" {
			return first, word
		}
		first = word
	}
	return first, ""
}

// A sectionReader reads a @TABLE or a @TREE. Its first error sticks, and no further line is read.
type sectionReader struct {
	section
	at  int // the current line, and then the last
	err error
}

func (r *sectionReader) eachLine(read func(string)) {
	for at, line := range r.lines {
		if r.err != nil {
			break
		}
		r.at = at
		read(line)
	}
}

func (r *sectionReader) fail(format string, args ...any) {
	if r.err == nil {
		r.err = r.errorAt(r.at, format, args...)
	}
}

// number reads a whole number; what names it in the error.
func (r *sectionReader) number(text, what string, least, most int) int {
	n, err := strconv.ParseUint(text, 10, 31)
	if err != nil || int(n) < least || int(n) > most {
		r.fail("%s must be from %d to %d, not %s", what, least, most, quote(text))
		return least
	}
	return int(n)
}
