package units

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
)

// Grouped prints n in full for people: 1,000,000.
func Grouped(n *big.Int) string {
	return humanize.BigComma(new(big.Int).Set(n))
}

// Plural prints "1 cell" or "2 cells".
func Plural(n *big.Int, noun string) string {
	if n.IsInt64() && n.Int64() == 1 {
		return "1 " + noun
	}
	return Brief(n) + " " + noun + "s"
}

// Spell writes a count in full if it has no more than so many digits, and otherwise
// as a power, marked with a tilde unless it is exact.
func Spell(n *big.Int, most int) string {
	text := n.String()
	switch {
	case len(text) <= most:
		return Grouped(n)
	case n.TrailingZeroBits() == uint(n.BitLen()-1):
		return "2^" + strconv.Itoa(n.BitLen()-1)
	}
	const shown = 4
	significant, mark := strings.TrimRight(text, "0"), ""
	if len(significant) > shown {
		significant, mark = significant[:shown], "~"
	}
	mantissa := strings.TrimSuffix(significant[:1]+"."+significant[1:], ".")
	return fmt.Sprintf("%s%se%d", mark, mantissa, len(text)-1)
}

// Brief spells n for a line with little room.
func Brief(n *big.Int) string { return Spell(n, 15) }

// Number spells n for a sentence.
func Number(n *big.Int) string { return Spell(n, 21) }

// Percent prints a share: 35%.
func Percent(share float64) string { return fmt.Sprintf("%.4g%%", 100*share) }

// Bytes prints an amount of memory: 512 MiB.
func Bytes(n int64) string { return humanize.IBytes(uint64(n)) }

// Shortened cuts text to at most so many characters, the last of which is then an ellipsis.
func Shortened(text string, length int) string {
	if utf8.RuneCountInString(text) <= length {
		return text
	}
	return fmt.Sprintf("%.*s…", max(length-1, 0), text)
}

// Names returns how each item prints.
func Names[T any](items []T) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = fmt.Sprint(item)
	}
	return names
}
