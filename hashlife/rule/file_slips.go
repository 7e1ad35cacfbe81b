package rule

import (
	"fmt"
	"slices"
)

// A slip is a kind of fault in a table that Golly reads past, and so people leave in.
type slip struct {
	format      string // of the problem, which stands for the kind
	problem     string // on the first line that has it
	first, last int    // lines, from the section's title
	others      int    // how many lines after the first have it
}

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
func (t *tableReader) tolerate(format string, args ...any) {
	line := t.at - t.line
	if i := slices.IndexFunc(t.slips, func(s slip) bool { return s.format == format }); i < 0 {
		t.slips = append(t.slips, slip{format: format, problem: fmt.Sprintf(format, args...), first: line, last: line})
	} else if s := &t.slips[i]; s.last != line {
		s.last, s.others = line, s.others+1
	}
}

// looseNumber reads one that ends at its first character that is not a digit.
func (t *tableReader) looseNumber(text, what string, least, most int) int {
	if digits := leadingDigits(text); digits != "" && digits != text {
		t.tolerate("%s is read as %s", quote(text), digits)
		text = digits
	}
	return t.number(text, what, least, most)
}
