package formats

import "fmt"

// A Location is the place in a file that an error or a warning is about.
type Location struct {
	File string // empty if it has no name
	Line int    // from 1; 0 for the file as a whole
}

func (l Location) prefix() string {
	switch {
	case l.File != "" && l.Line > 0:
		return fmt.Sprintf("%s:%d: ", Printable(l.File), l.Line)
	case l.File != "":
		return Printable(l.File) + ": "
	case l.Line > 0:
		return fmt.Sprintf("line %d: ", l.Line)
	}
	return ""
}

// A SyntaxError reports input that is malformed, damaged or ambiguous, or that is
// no pattern at all.
type SyntaxError struct {
	Location
	Err error
}

func (e *SyntaxError) Error() string { return e.prefix() + e.Err.Error() }
func (e *SyntaxError) Unwrap() error { return e.Err }

// An UnsupportedError reports a rule or a format that this package does not
// handle, or a pattern that the chosen format cannot express.
type UnsupportedError struct {
	Location
	Err error
}

func (e *UnsupportedError) Error() string { return e.prefix() + e.Err.Error() }
func (e *UnsupportedError) Unwrap() error { return e.Err }

// A LimitError reports input or output beyond one of the limits:
//
//   - a generation, or a coordinate written as a number: 10^10000
//   - a macrocell level: 40,000
//   - one line of comment: 1 MiB; all of them: 16 MiB
//   - an embedded rule: 16 MiB; in a [Stream], 512 KiB ahead of its pattern, or behind 2 MiB of other rules
//   - an RLE run: under 2^63
//   - RLE, Life 1.05 and Life 1.06 output: 10^9 live cells
//   - plaintext output: a box of 10^9 cells
//   - an apgcode: 1,000,000 characters
//   - the grid of [Decoder.Rule], or of a pattern that is written: see [hashlife.Pattern.Wrap]
type LimitError struct {
	Location
	Err error
}

func (e *LimitError) Error() string { return e.prefix() + e.Err.Error() }
func (e *LimitError) Unwrap() error { return e.Err }

func (l Location) malformed(format string, args ...any) error {
	return &SyntaxError{l, fmt.Errorf(format, args...)}
}

func (l Location) unsupported(format string, args ...any) error {
	return &UnsupportedError{l, fmt.Errorf(format, args...)}
}

func (l Location) overLimit(format string, args ...any) error {
	return &LimitError{l, fmt.Errorf(format, args...)}
}

// excerpt quotes the start of a text from a file.
func excerpt(text []byte) string {
	const longest = 40
	runes := []rune(string(text[:min(len(text), 4*longest+1)]))
	if len(runes) > longest {
		return fmt.Sprintf("%q...", string(runes[:longest]))
	}
	return fmt.Sprintf("%q", string(runes))
}
