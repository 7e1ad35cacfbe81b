package rule

import (
	"cmp"
	"fmt"
	"unicode/utf8"
)

// A SyntaxError reports text that is not a well-formed rule.
type SyntaxError struct {
	Text    string // the whole rule
	Offset  int    // of the faulty byte; len(Text) if the text ends too soon
	Problem string
}

func (e *SyntaxError) Error() string {
	place := "at the end"
	if e.Offset < len(e.Text) {
		fault, _ := utf8.DecodeRuneInString(e.Text[e.Offset:])
		place = fmt.Sprintf("%q at character %d", fault, utf8.RuneCountInString(e.Text[:e.Offset])+1)
	}
	return fmt.Sprintf("bad rule %s: %s: %s", quote(e.Text), place, e.Problem)
}

// An UnsupportedError reports a rule of a family that this package does not
// describe, or a name that it does not know.
type UnsupportedError struct {
	Text   string // the whole rule
	Family string // such as "Margolus"; empty for an unknown name

	file, dirs string // what a Library sought in vain, and where
}

func (e *UnsupportedError) Error() string {
	switch {
	case e.Family != "":
		return fmt.Sprintf("unsupported rule %s: %s rules are not supported", quote(e.Text), e.Family)
	case e.file == "":
		return fmt.Sprintf("unsupported rule %s: not a known name", quote(e.Text))
	case e.dirs == "":
		return fmt.Sprintf("unknown rule %s: it is not built in, and no folder was given to seek %s in", quote(e.Text), quote(e.file))
	}
	return fmt.Sprintf("unknown rule %s: it is not built in, and there is no %s in %s", quote(e.Text), quote(e.file), e.dirs)
}

// A FileError reports a rule file that is broken or past a limit, or to [Library.Warn] a slip in one.
type FileError struct {
	Path    string // empty for [Library.Embedded]
	Line    int    // from 1; the first or the @RULE line for a fault of the whole file
	Problem string
}

func (e *FileError) Error() string {
	return fmt.Sprintf("%s:%d: %s", cmp.Or(e.Path, "embedded rule"), e.Line, e.Problem)
}

// quote makes a rule from a file safe and short enough to print.
func quote(text string) string {
	const longest = 140
	if utf8.RuneCountInString(text) > longest {
		return fmt.Sprintf("%.*q...", longest, text)
	}
	return fmt.Sprintf("%q", text)
}
