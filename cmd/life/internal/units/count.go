package units

import (
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"
)

const (
	maxExponent = 10000 // the limit is 10^maxExponent
	limitBits   = 33220 // the bit length of the limit
	digits      = "0123456789"
)

var (
	errSyntax   = errors.New("is not a number (write it like 1000, 1e6, 10^100 or 2^60+1)")
	errFraction = errors.New("is not a whole number")
	errNegative = errors.New("is negative")
	errTooLarge = fmt.Errorf("is over the limit of 10^%d", maxExponent)
)

// ParseCount reads a count from 0 to 10^10000: numbers such as 12, 1,000, 1_000 and
// 2.5e9, joined by +, -, * and ^ (or **) with the usual precedence. No value on
// the way may pass the limit, so refusing 9^9^9 costs nothing.
func ParseCount(text string) (*big.Int, error) {
	n, err := ParseSigned(text)
	if err == nil && n.Sign() < 0 {
		return nil, describe(text, errNegative)
	}
	return n, err
}

// ParseSigned is ParseCount for a coordinate, which may be negative.
func ParseSigned(text string) (*big.Int, error) {
	p := parser{rest: strings.ReplaceAll(text, "**", "^")}
	n, err := p.sum()
	if err == nil && strings.TrimSpace(p.rest) != "" {
		err = errSyntax
	}
	if err != nil {
		return nil, describe(text, err)
	}
	return n, nil
}

// ParsePositive is ParseCount for a count of at least 1.
func ParsePositive(text string) (*big.Int, error) {
	n, err := ParseCount(text)
	if err == nil && n.Sign() == 0 {
		return nil, fmt.Errorf("%q must be at least 1", text)
	}
	return n, err
}

func describe(text string, fault error) error {
	const longest = 40
	if runes := []rune(text); len(runes) > longest {
		text = string(runes[:longest]) + "..."
	}
	return fmt.Errorf("%q %w", text, fault)
}

type parser struct{ rest string }

// take consumes the operator if it comes next.
func (p *parser) take(operator string) (found bool) {
	p.rest, found = strings.CutPrefix(strings.TrimLeft(p.rest, " "), operator)
	return found
}

func (p *parser) sum() (*big.Int, error) {
	total := new(big.Int)
	for first := true; ; first = false {
		minus := p.take("-")
		if !minus && !p.take("+") && !first {
			return total, nil
		}
		term, err := p.product()
		if err != nil {
			return nil, err
		}
		if minus {
			term.Neg(term)
		}
		if tooLarge(total.Add(total, term)) {
			return nil, errTooLarge
		}
	}
}

func (p *parser) product() (*big.Int, error) {
	total := big.NewInt(1)
	for more := true; more; more = p.take("*") {
		factor, err := p.tower()
		if err != nil {
			return nil, err
		}
		if tooLarge(total.Mul(total, factor)) {
			return nil, errTooLarge
		}
	}
	return total, nil
}

// tower reads a^b^c, which groups from the right.
func (p *parser) tower() (*big.Int, error) {
	base, err := p.number()
	if err != nil || !p.take("^") {
		return base, err
	}
	exponent, err := p.tower()
	if err != nil {
		return nil, err
	}
	return power(base, exponent)
}

// power raises base to exponent, unless their sizes show that it is over the limit.
func power(base, exponent *big.Int) (*big.Int, error) {
	fewestBits := new(big.Int).Mul(big.NewInt(int64(base.BitLen()-1)), exponent)
	if fewestBits.Cmp(big.NewInt(limitBits)) > 0 {
		return nil, errTooLarge
	}
	n := new(big.Int).Exp(base, exponent, nil)
	if tooLarge(n) {
		return nil, errTooLarge
	}
	return n, nil
}

func tooLarge(n *big.Int) bool {
	return n.BitLen() >= limitBits && n.CmpAbs(powerOfTen(maxExponent)) > 0
}

func powerOfTen(exponent int64) *big.Int {
	return new(big.Int).Exp(big.NewInt(10), big.NewInt(exponent), nil)
}

// span consumes the longest run of the given characters.
func (p *parser) span(characters string) string {
	all := p.rest
	p.rest = strings.TrimLeft(all, characters)
	return all[:len(all)-len(p.rest)]
}

// number reads a decimal number that may have separators, a point and an exponent.
func (p *parser) number() (*big.Int, error) {
	p.span(" ")
	whole, ok := ungroup(p.span(digits + ",_"))
	if !ok {
		return nil, errSyntax
	}
	var fraction string
	if rest, found := strings.CutPrefix(p.rest, "."); found {
		p.rest = rest
		fraction = p.span(digits)
		if fraction == "" {
			return nil, errSyntax
		}
	}
	exponent, written, err := p.exponent()
	if err != nil {
		return nil, err
	}
	// Much of the world writes a thousand as 1.000, which must not be read as one.
	if len(fraction) == 3 && !written {
		return nil, errSyntax
	}
	// Past this, only the sign of the exponent matters, and the power would be costly.
	furthest := int64(maxExponent + len(whole) + len(fraction) + 1)
	n, ok := new(big.Rat).SetString(fmt.Sprintf("%s.%se%d", whole, fraction, max(-furthest, min(exponent, furthest))))
	switch {
	case ok && !n.IsInt():
		return nil, errFraction
	case !ok || tooLarge(n.Num()):
		return nil, errTooLarge
	}
	return n.Num(), nil
}

// exponent reads the "e6" of 1e6, if there is one.
func (p *parser) exponent() (exponent int64, written bool, err error) {
	marker := p.span("eE")
	if marker == "" {
		return 0, false, nil
	}
	sign, magnitude := p.span("+-"), p.span(digits)
	if len(marker) > 1 || len(sign) > 1 || magnitude == "" {
		return 0, true, errSyntax
	}
	// Out of range, ParseInt gives the nearest value, which is refused just as well.
	exponent, _ = strconv.ParseInt(sign+magnitude, 10, 32)
	return exponent, true, nil
}

// ungroup removes separators: underscores between digits, or commas between thousands.
func ungroup(text string) (string, bool) {
	separator := "_"
	if strings.Contains(text, ",") {
		separator = ","
	}
	groups := strings.Split(text, separator)
	for i, group := range groups {
		if group == "" || strings.Contains(group, "_") {
			return "", false
		}
		if separator == "," && (len(group) > 3 || i > 0 && len(group) < 3) {
			return "", false
		}
	}
	return strings.Join(groups, ""), true
}
