package rule

import (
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
	Family string // such as "Generations"; empty for an unknown name
}

func (e *UnsupportedError) Error() string {
	if e.Family == "" {
		return fmt.Sprintf("unsupported rule %s: not a known name, and rule tables are not supported", quote(e.Text))
	}
	return fmt.Sprintf("unsupported rule %s: %s rules are not supported", quote(e.Text), e.Family)
}

// quote makes a rule from a file safe and short enough to print.
func quote(text string) string {
	const longest = 140
	if utf8.RuneCountInString(text) > longest {
		return fmt.Sprintf("%.*q...", longest, text)
	}
	return fmt.Sprintf("%q", text)
}
