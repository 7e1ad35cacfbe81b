package explorer

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/life/life/hashlife/rule"
)

func one() *big.Int                     { return big.NewInt(1) }
func sum(a, b *big.Int) *big.Int        { return new(big.Int).Add(a, b) }
func difference(a, b *big.Int) *big.Int { return new(big.Int).Sub(a, b) }
func plus(a *big.Int, b int) *big.Int   { return sum(a, big.NewInt(int64(b))) }

// number spells a count for a sentence.
func number(n *big.Int) string { return spell(n, 21) }

// spell writes n in full if it has no more than so many digits, and otherwise
// as a power, marked with a tilde unless it is exact.
func spell(n *big.Int, digits int) string {
	text := n.String()
	switch {
	case len(text) <= digits:
		return humanize.BigComma(new(big.Int).Set(n))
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

func quantity(n *big.Int, noun string) string {
	if n.Cmp(one()) != 0 {
		noun += "s"
	}
	return number(n) + " " + noun
}

func percent(share float64) string { return fmt.Sprintf("%.4g%%", 100*share) }

// ParseRate reads a share of cells above 0 and up to 1, written 0.35 or 35%.
func ParseRate(text string) (float64, error) {
	digits, isPercent := strings.CutSuffix(text, "%")
	rate, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	if isPercent {
		rate /= 100
	}
	if err != nil || !(rate > 0 && rate <= 1) {
		return 0, fmt.Errorf("%q is not a share of the cells: give one above 0 and up to 1, such as 0.35 or 35%%", text)
	}
	return rate, nil
}

// A size is a width and a height in cells.
type size struct{ width, height int64 }

func (s size) String() string { return fmt.Sprintf("%dx%d", s.width, s.height) }

func parseSize(text string) (size, error) {
	across, down, both := strings.Cut(strings.ToLower(text), "x")
	if !both {
		down = across
	}
	width, widthErr := strconv.ParseInt(strings.TrimSpace(across), 10, 32)
	height, heightErr := strconv.ParseInt(strings.TrimSpace(down), 10, 32)
	if widthErr != nil || heightErr != nil || min(width, height) < 1 || max(width, height) > rule.MaxGridSize {
		return size{}, fmt.Errorf("%q is not a size: give a width and a height, such as 100x50", text)
	}
	return size{width, height}, nil
}

// signed spells a coordinate, without the commas that would confuse a pair of them.
func signed(n *big.Int) string {
	text := strings.ReplaceAll(spell(new(big.Int).Abs(n), 9), ",", "")
	if n.Sign() < 0 {
		return "-" + text
	}
	return text
}
