package rule

import (
	"fmt"
	"strconv"
	"strings"
)

const blanks = " \t\r\n"

// A scanner reads text[pos:end], one part of a rule. It keeps the whole text so
// that errors can point into it. Its first error sticks and ends the text, so a reader need check only when it is done.
type scanner struct {
	text     string
	pos, end int
	err      error
}

// endOfText is what peek returns when nothing is left.
const endOfText = -1

func newScanner(text string, start, end int) *scanner {
	s := &scanner{text: text, pos: start, end: start + len(strings.TrimRight(text[start:end], blanks))}
	s.here()
	return s
}

func (s *scanner) rest() string { return s.text[s.pos:s.end] }

// here skips blanks, and returns the offset of the next byte.
func (s *scanner) here() int {
	s.pos = s.end - len(strings.TrimLeft(s.rest(), blanks))
	return s.pos
}

// peek returns the next byte that is not a blank, in lower case.
func (s *scanner) peek() rune {
	if s.here() == s.end {
		return endOfText
	}
	c := rune(s.text[s.pos])
	if 'A' <= c && c <= 'Z' {
		c += 'a' - 'A'
	}
	return c
}

// accept consumes the next byte if it is c.
func (s *scanner) accept(c rune) bool {
	if s.peek() != c {
		return false
	}
	s.pos++
	return true
}

func (s *scanner) atDigit() bool { return s.peek() != endOfText && isDigit(s.text[s.pos]) }

// cutSuffix drops suffix, in any case, from the end of the text.
func (s *scanner) cutSuffix(suffix string) bool {
	start := s.end - len(suffix)
	if start <= s.pos || !strings.EqualFold(s.text[start:s.end], suffix) {
		return false
	}
	*s = *newScanner(s.text, s.pos, start)
	return true
}

// digits consumes any that come next.
func (s *scanner) digits() string {
	start := s.here()
	s.pos += len(leadingDigits(s.rest()))
	return s.text[start:s.pos]
}

// integer reads a whole number; what names it in the error.
func (s *scanner) integer(what string, least, most int) int {
	start := s.here()
	n, err := strconv.Atoi(s.digits())
	if err != nil || n < least || n > most {
		s.failAt(start, "%s must be a whole number from %d to %d", what, least, most)
		return least
	}
	return n
}

// failAt returns the scanner's first error, which may be this one.
func (s *scanner) failAt(offset int, format string, args ...any) error {
	if s.err == nil {
		s.err, s.pos = &SyntaxError{Text: s.text, Offset: offset, Problem: fmt.Sprintf(format, args...)}, s.end
	}
	return s.err
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func leadingDigits(text string) string {
	return text[:len(text)-len(strings.TrimLeft(text, "0123456789"))]
}
