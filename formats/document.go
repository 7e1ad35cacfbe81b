package formats

import (
	"strings"
	"unicode"

	"github.com/life/life/hashlife"
)

// A Document is a pattern and what its file says about it. Text that was read is
// valid UTF-8 but may hold control characters: see [Printable].
type Document struct {
	Pattern  *hashlife.Pattern // with its rule, position and generation
	Name     string
	Author   string
	Comments []string // one a line

	// EmbedRule has RLE and macrocell carry the definition of a rule that came
	// from a rule file. Reading sets it if the pattern's file did.
	EmbedRule bool

	// Reading sets these, and writing ignores them.
	Format   Format
	Warnings []Warning
	// LeftOut names something in the file that is not in the Document, such as "a second pattern",
	// and that writing over the file would therefore lose. It is empty if there is nothing.
	LeftOut string
}

// A Warning tells of something that was skipped, dropped or had to be assumed.
type Warning struct {
	Location
	Message string
}

// String returns the warning as "FILE:LINE: message".
func (w Warning) String() string { return w.prefix() + w.Message }

// Printable returns s as one line that cannot move a terminal's cursor, recolour it
// or reorder what follows: line breaks and tabs become spaces, and other control
// characters, those that set the direction of text, and invalid bytes U+FFFD.
func Printable(s string) string { return strings.Map(printableRune, s) }

func printableRune(r rune) rune {
	switch {
	case r >= '\t' && r <= '\r' || r == '\u0085' || r == '\u2028' || r == '\u2029':
		return ' '
	case unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r):
		return unicode.ReplacementChar
	}
	return r
}
