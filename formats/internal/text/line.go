package text

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Line is a line of input, or one piece of a very long one.
type Line struct {
	Number       int  // from 1
	Starts, Ends bool // both are set unless the line comes in pieces
	Fence        bool // the line only opens or closes a block of code; Text is empty

	// Text is the line tidied for parsing: look-alikes are ASCII, the only blanks
	// are spaces and tabs, and nothing that surrounds the content is left.
	Text []byte
	// Indented is Text with its indentation.
	Indented []byte

	raw []byte
}

// PageBreak reports whether the line is only a form feed, and so not a blank line.
func (l *Line) PageBreak() bool { return string(l.raw) == "\f" }

// Original returns the line as its author wrote it, in UTF-8.
func (l *Line) Original() string { return authorsWords(l.raw) }

// After returns the author's words that follow the first marker in the line.
func (l *Line) After(marker byte) string {
	before, words, _ := bytes.Cut(l.raw, []byte{marker})
	if i := bytes.LastIndexByte(words, '\x1b'); colourCodeLength(before) > 0 && i >= 0 && i+colourCodeLength(words[i:]) == len(words) {
		words = words[:i]
	}
	if bytes.HasSuffix(before, []byte(`"`)) { // a spreadsheet's cell
		words = bytes.TrimSuffix(bytes.TrimRight(words, ",;\t "), []byte(`"`))
		words = bytes.ReplaceAll(words, []byte(`""`), []byte(`"`))
	}
	return authorsWords(words)
}

// CutAfter ends l at the first marker, which is ASCII, and returns the rest as a line of its own.
func (l *Line) CutAfter(marker byte) Line {
	i := bytes.IndexByte(l.Text, marker) + 1
	_, raw, found := bytes.Cut(l.raw, []byte{marker})
	rest := l.CutBefore(bytes.TrimLeft(l.Text[i:], " \t"), i)
	if found {
		rest.raw = raw
	}
	return rest
}

// CutBefore ends l after length bytes, and returns rest, which is the end of its Text, as a line of its own.
func (l *Line) CutBefore(rest []byte, length int) Line {
	next, first := Line{Number: l.Number, Starts: true, Ends: l.Ends, Text: rest, Indented: rest, raw: rest}, l.Text[:length]
	*l = Line{Number: l.Number, Starts: l.Starts, Ends: true, Text: first, Indented: first, raw: first}
	return next
}

func authorsWords(b []byte) string {
	return strings.TrimRight(strings.ToValidUTF8(string(b), "\uFFFD"), " \t")
}

// appendPlain appends raw with each character replaced by what it was meant as.
func appendPlain(plain, raw []byte) []byte {
	for len(raw) > 0 {
		if n := colourCodeLength(raw); n > 0 {
			raw = raw[n:]
			continue
		}
		r, size := rune(raw[0]), 1
		if r == '&' {
			r, size = decodeEntity(raw)
		} else if r >= utf8.RuneSelf && r != '\u00a0' { // as one byte, that is a web page's space, which must not hide a header
			r, size = utf8.DecodeRune(raw)
		}
		raw = raw[size:]
		switch {
		case r == '"' || r == '\x1a' || r == '\x04' || r == '\f':
		case r < utf8.RuneSelf:
			plain = append(plain, byte(r))
		default:
			plain = appendLookalike(plain, r)
		}
	}
	return plain
}

// colourCodeLength measures the terminal's colour code that b starts with, if any.
func colourCodeLength(b []byte) int {
	if len(b) < 3 || b[0] != '\x1b' || b[1] != '[' {
		return 0
	}
	rest := bytes.TrimLeft(b[2:], "0123456789;")
	if len(rest) == 0 || rest[0] != 'm' && rest[0] != 'K' {
		return 0
	}
	return len(b) - len(rest) + 1
}

func decodeEntity(b []byte) (rune, int) {
	for _, e := range [...]struct {
		name string
		r    rune
	}{{"&nbsp;", ' '}, {"&gt;", '>'}, {"&quot;", '"'}} {
		if bytes.HasPrefix(b, []byte(e.name)) {
			return e.r, len(e.name)
		}
	}
	return '&', 1
}

func appendLookalike(plain []byte, r rune) []byte {
	switch {
	case unicode.Is(unicode.Cf, r) || r == '“' || r == '”': // Cf: byte order marks, zero-width spaces, soft hyphens
		return plain
	case unicode.Is(unicode.Zs, r):
		r = ' '
	case r == '…':
		return append(plain, "..."...)
	case r == '−' || r >= '‐' && r <= '—':
		r = '-'
	case r == '·' || r == '□':
		r = '.'
	case r == '●' || r == '■':
		r = 'O'
	case r >= '！' && r <= '～':
		r += '!' - '！'
	}
	return utf8.AppendRune(plain, r)
}

// mayBeDecoration reports whether a line that starts or ends with c needs tidying.
func mayBeDecoration(c byte) bool {
	const low = 1<<' ' | 1<<'"' | 1<<',' | 1<<';' | 1<<'<' | 1<<'>'
	const high = 1<<('['-64) | 1<<(']'-64) | 1<<('`'-64) | 1<<('|'-64) | 1<<('~'-64)
	return (uint64(low)>>c|uint64(high)>>(c-64))&1 != 0
}

// undecorate sets the Line's text to b without what surrounds its content.
func (l *Line) undecorate(b []byte) {
	opened, closed := false, false
	if l.Starts {
		b, opened = cutOpeners(cutQuoting(b))
	}
	if l.Ends {
		b, closed = cutClosers(b)
	}
	l.Indented, l.Text = b, b
	if l.Starts {
		l.Text = bytes.TrimLeft(b, " \t")
		l.Fence = len(l.Text) == 0 && (opened || closed)
	}
}

// cutQuoting removes the marks with which mail quotes a line, and the left
// border of a table.
func cutQuoting(b []byte) []byte {
	for {
		rest := bytes.TrimLeft(b, " \t")
		if len(rest) == 0 || rest[0] != '>' && rest[0] != '|' {
			return b
		}
		b = bytes.TrimPrefix(rest[1:], []byte(" "))
		if rest[0] == '|' {
			return b
		}
	}
}

// cutOpeners removes the markup that starts a block of code.
func cutOpeners(b []byte) (rest []byte, opened bool) {
	rest = bytes.TrimLeft(b, " \t")
	if len(rest) == 0 || !mayBeDecoration(rest[0]) {
		return b, false
	}
	if bytes.HasPrefix(rest, []byte("```")) || bytes.HasPrefix(rest, []byte("~~~")) {
		rest = bytes.TrimLeft(rest, "`~")
		if len(bytes.TrimLeft(rest, "abcdefghijklmnopqrstuvwxyzRLE ")) == 0 { // the name of a language
			return nil, true
		}
		return rest, true
	}
	for _, tag := range [...]string{"[code]", "<pre>", "<code>", "`"} {
		if len(rest) >= len(tag) && bytes.EqualFold(rest[:len(tag)], []byte(tag)) {
			b, rest, opened = rest[len(tag):], rest[len(tag):], true
		}
	}
	return b, opened
}

// cutClosers removes the markup that ends a line or a block of code, and the
// empty columns with which a spreadsheet pads a row.
func cutClosers(b []byte) (rest []byte, closed bool) {
	b = bytes.TrimRight(b, Separators)
	if len(b) == 0 || !mayBeDecoration(b[len(b)-1]) {
		return b, false
	}
	for _, tag := range [...]string{"<br>", "<br/>", "<br />", "[/code]", "</pre>", "</code>", "```", "`"} {
		if n := len(b) - len(tag); n >= 0 && bytes.EqualFold(b[n:], []byte(tag)) {
			b, closed = b[:n], closed || !strings.HasPrefix(tag, "<br")
		}
	}
	return bytes.TrimRight(b, Separators), closed
}

// CutField returns the first of the values in b, which blanks, a comma or a
// semicolon separate, and the rest.
func CutField(b []byte) (field, rest []byte) {
	i := 0
	for i < len(b) && !IsSeparator(b[i]) {
		i++
	}
	field = b[:i]
	for hard := false; i < len(b) && IsSeparator(b[i]); i++ {
		if b[i] != ' ' && b[i] != '\t' {
			if hard { // an empty field follows
				break
			}
			hard = true
		}
	}
	return field, b[i:]
}

// Separators may stand between two values or cells.
const Separators = " \t,;|"

// IsSeparator reports whether c is one of the Separators.
func IsSeparator(c byte) bool { return c == ' ' || c == '\t' || c == ',' || c == ';' || c == '|' }
