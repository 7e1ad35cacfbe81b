package command

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math/big"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats"
)

// printResult prints a command's result: as text, or with --json as that.
func printResult[T any](c *invocation, result T, text fmt.Stringer) error {
	if c.json {
		return writeJSON(c.stdout, result)
	}
	fmt.Fprint(c.stdout, text)
	return nil
}

// writeJSON prints one JSON value on one line.
func writeJSON[T any](w io.Writer, value T) error {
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

// decimal is an integer that JSON holds as a string, since it may outgrow 2^53.
// The zero value is null.
type decimal struct{ *big.Int }

func (d decimal) MarshalJSON() ([]byte, error) {
	if d.Int == nil {
		return []byte("null"), nil
	}
	return json.Marshal(d.String())
}

// orDash is for a table, in which no column may be blank.
func (d decimal) orDash() string {
	if d.Int == nil {
		return "-"
	}
	return d.String()
}

// decimalIfSet is null for 0, which stands for "none" in a period or the like.
func decimalIfSet(n int64) decimal {
	if n == 0 {
		return decimal{}
	}
	return decimal{big.NewInt(n)}
}

// orNull turns a zero value into JSON's null.
func orNull[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}

// orEmpty makes JSON print a nil list as [].
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

// fields is a list of labelled values, printed in two columns.
type fields []field

type field struct{ label, value string }

// add appends a line, unless its value is empty.
func (f *fields) add(label, value string) {
	if value != "" {
		*f = append(*f, field{label, value})
	}
}

func (f fields) String() string {
	const labelWidth = 12
	var text strings.Builder
	for _, field := range f {
		line := fmt.Sprintf("%-*s %s", labelWidth, field.label, formats.Printable(field.value))
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return text.String()
}

// newTable aligns the columns of lines whose cells end in tabs, once it is flushed.
func newTable(w io.Writer) *tabwriter.Writer { return tabwriter.NewWriter(w, 0, 0, 2, ' ', 0) }

func plural[N int | int64](n N, noun string) string { return units.Plural(big.NewInt(int64(n)), noun) }

func grouped(n int64) string { return units.Grouped(big.NewInt(n)) }

// shellQuote makes a word safe to paste into a shell.
func shellQuote(word string) string {
	special := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./:,+=@", r)
	}
	if word != "" && !strings.ContainsFunc(word, special) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
