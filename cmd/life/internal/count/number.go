package count

import (
	"math/big"
	"strconv"
	"strings"
)

const digits = "0123456789"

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
		if fraction = p.span(digits); fraction == "" {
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
	return scale(whole+fraction, exponent-int64(len(fraction)))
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
	// Out of range, ParseInt gives the nearest value, which scale refuses just as well.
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

// scale returns mantissa times 10^exponent.
func scale(mantissa string, exponent int64) (*big.Int, error) {
	mantissa = strings.TrimLeft(mantissa, "0")
	significant := strings.TrimRight(mantissa, "0")
	exponent += int64(len(mantissa) - len(significant))
	switch {
	case significant == "":
		return new(big.Int), nil
	case exponent < 0:
		return nil, errFraction
	case int64(len(significant))+exponent > maxExponent+1:
		return nil, errTooLarge
	}
	n, _ := new(big.Int).SetString(significant, 10)
	if tooLarge(n.Mul(n, powerOfTen(exponent))) {
		return nil, errTooLarge
	}
	return n, nil
}
