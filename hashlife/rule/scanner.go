package rule

import (
	"fmt"
	"strings"
)

const blanks = " \t\r\n"

// A scanner reads text[pos:end], one part of a rule. It keeps the whole text so
// that errors can point into it.
type scanner struct {
	text     string
	pos, end int
}

// endOfText is what peek returns when nothing is left.
const endOfText = -1

func newScanner(text string, start, end int) *scanner {
	s := &scanner{text, start, start + len(strings.TrimRight(text[start:end], blanks))}
	s.peek()
	return s
}

func (s *scanner) rest() string { return s.text[s.pos:s.end] }

// peek skips blanks and returns the next byte, in lower case.
func (s *scanner) peek() rune {
	s.pos = s.end - len(strings.TrimLeft(s.rest(), blanks))
	if s.pos == s.end {
		return endOfText
	}
	c := s.text[s.pos]
	if isLetter(c) {
		c |= 'a' - 'A'
	}
	return rune(c)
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

func (s *scanner) failAt(offset int, format string, args ...any) error {
	return &SyntaxError{Text: s.text, Offset: offset, Problem: fmt.Sprintf(format, args...)}
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }
