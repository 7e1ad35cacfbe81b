package explorer

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/hashlife/rule"
)

func one() *big.Int                     { return big.NewInt(1) }
func sum(a, b *big.Int) *big.Int        { return new(big.Int).Add(a, b) }
func difference(a, b *big.Int) *big.Int { return new(big.Int).Sub(a, b) }
func plus(a *big.Int, b int) *big.Int   { return sum(a, big.NewInt(int64(b))) }

// number spells a count for a sentence.
func number(n *big.Int) string { return units.Spell(n, 21) }

func quantity(n *big.Int, noun string) string {
	if n.Cmp(one()) != 0 {
		noun += "s"
	}
	return number(n) + " " + noun
}

// ParseRate reads a share of cells above 0 and up to 1, written 0.35 or 35%.
func ParseRate(text string) (float64, error) {
	rate, err := units.ParseShare(text)
	if err != nil || rate == 0 {
		return 0, fmt.Errorf("%q is not a share of the cells: give one above 0 and up to 1, such as 0.35 or 35%%", text)
	}
	return rate, nil
}

// parseSize reads the size of a board or a soup. One number is the side of a square.
func parseSize(text string) (units.Size, error) {
	sides := text
	if !strings.ContainsAny(text, "xX") {
		sides += "x" + text
	}
	s, err := units.ParseSize(sides)
	if err != nil || max(s.Width, s.Height) > rule.MaxGridSize {
		return units.Size{}, fmt.Errorf("%q is not a size: give a width and a height, such as 100x50", text)
	}
	return s, nil
}

// signed spells a coordinate, without the commas that would confuse a pair of them.
func signed(n *big.Int) string {
	text := strings.ReplaceAll(units.Spell(new(big.Int).Abs(n), 9), ",", "")
	if n.Sign() < 0 {
		return "-" + text
	}
	return text
}
