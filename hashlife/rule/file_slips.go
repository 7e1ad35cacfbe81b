package rule

import (
	"fmt"
	"slices"
	"strings"
)

// A slip is a fault in a table that Golly reads past, and so people leave in.
type slip struct {
	kind    slipKind
	line    int // the first with this kind, from the section's title
	problem string
	last    int // line
	others  int // lines
}

type slipKind uint8

const (
	afterTransition slipKind = iota
	afterNumber
	changedSetting
	colonInName
)

func (s slip) String() string {
	switch s.others {
	case 0:
		return s.problem
	case 1:
		return s.problem + "; one more line has such a slip"
	}
	return fmt.Sprintf("%s; %d more lines have such a slip", s.problem, s.others)
}

// tolerate notes a slip on the current line.
func (t *tableReader) tolerate(kind slipKind, problem string) {
	i := slices.IndexFunc(t.slips, func(s slip) bool { return s.kind == kind })
	if i < 0 {
		t.slips = append(t.slips, slip{kind: kind, line: t.line, problem: problem, last: t.line})
	} else if s := &t.slips[i]; s.last != t.line {
		s.last, s.others = t.line, s.others+1
	}
}

// number reads one that ends at its first character that is not a digit.
func (t *tableReader) number(text, what string, least, most int) (int, error) {
	digits := leadingDigits(text)
	if digits == "" || digits == text {
		return number(text, what, least, most)
	}
	t.tolerate(afterNumber, fmt.Sprintf("%s is read as %s", quote(text), digits))
	return number(digits, what, least, most)
}

func leadingDigits(text string) string {
	return text[:len(text)-len(strings.TrimLeft(text, "0123456789"))]
}
