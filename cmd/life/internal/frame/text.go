package frame

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math/big"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats"
)

// PrintResult prints a command's result as text, or with --json as that.
func (c *Invocation) PrintResult(result fmt.Stringer) error {
	if c.JSON {
		return WriteJSON(c.Stdout, result)
	}
	fmt.Fprint(c.Stdout, result)
	return nil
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

// Fields is labelled values, a line each, in two columns.
type Fields []string

// Add appends a line, unless its value is empty.
func (f *Fields) Add(label, value string) {
	if value != "" {
		f.AddLine(label, value)
	}
}

// AddLine appends a line in any case.
func (f *Fields) AddLine(label, value string) {
	*f = append(*f, strings.TrimRight(fmt.Sprintf("%-12s %s", label, formats.Printable(value)), " ")+"\n")
}

func (f Fields) String() string { return strings.Join(f, "") }

// Table aligns a row for each item under a heading. Cells are parted by tabs. With no items it is empty.
func Table[T any](heading string, items []T, row func(T) string) string {
	if len(items) == 0 {
		return ""
	}
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, heading)
	for _, item := range items {
		fmt.Fprintln(w, row(item))
	}
	w.Flush()
	return text.String()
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
