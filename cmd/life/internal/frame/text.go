package frame

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"math/big"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats"
)

// A Result is what a command prints: on a Page, or with --json as that.
type Result interface{ Print(*Page) }

// PrintResult prints to stdout.
func (c *Invocation) PrintResult(result Result) error {
	if c.JSON {
		return WriteJSON(c.Stdout, result)
	}
	buffered := bufio.NewWriter(c.Stdout)
	result.Print(&Page{Writer: buffered})
	return buffered.Flush()
}

// WriteJSON prints one JSON value on one line.
func WriteJSON[T any](w io.Writer, value T) error {
	var encoded, escaped bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	// encoding/json escapes only the controls below the space.
	for _, r := range encoded.String() {
		if r > '~' && formats.Printable(string(r)) != string(r) {
			fmt.Fprintf(&escaped, `\u%04x`, r)
		} else {
			escaped.WriteRune(r)
		}
	}
	_, err := escaped.WriteTo(w)
	return err
}

// A Page takes a result as text: labelled values, and tables.
type Page struct {
	io.Writer
	hasFields bool
}

// Field prints a line of two columns, unless its value is empty.
func (p *Page) Field(label, value string) {
	if value != "" {
		p.Line(label, value)
	}
}

// Line prints one in any case.
func (p *Page) Line(label, value string) {
	fmt.Fprintln(p, strings.TrimRight(fmt.Sprintf("%-12s %s", label, formats.Printable(value)), " "))
	p.hasFields = true
}

// Table aligns a row for each item under the words of a heading, or prints nothing if there is none.
// It goes through the items twice, so as not to hold their rows.
func Table[T any](p *Page, heading string, items iter.Seq[T], row func(T) []string) {
	titles := strings.Fields(heading)
	widths, empty := make([]int, len(titles)-1), true
	for item := range items {
		for i, cell := range row(item)[:len(widths)] {
			widths[i], empty = max(widths[i], len(titles[i]), utf8.RuneCountInString(cell)), false
		}
	}
	printRow := func(cells []string) {
		for i, width := range widths {
			cells[i] += strings.Repeat(" ", width-utf8.RuneCountInString(cells[i]))
		}
		fmt.Fprintln(p, strings.Join(cells, "  "))
	}
	if empty {
		return
	} else if p.hasFields {
		fmt.Fprintln(p)
	}
	printRow(titles)
	for item := range items {
		printRow(row(item))
	}
}

// Plural prints "1 cell" or "2 cells".
func Plural[N int | int64](n N, noun string) string { return units.Plural(big.NewInt(int64(n)), noun) }

// ShellQuote joins words such that they are safe to paste into a shell.
func ShellQuote(words ...string) string {
	special := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./:,+=@", r)
	}
	quoted := slices.Clone(words)
	for i, word := range words {
		if word == "" || strings.ContainsFunc(word, special) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
