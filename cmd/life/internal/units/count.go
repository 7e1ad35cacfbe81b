package units

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"regexp"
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
	if p.precedence() == ofSum { // a sign
		p.rest = "0" + p.rest
	}
	n, err := p.expression(ofSum)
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

const ofSum, ofProduct, ofPower = 1, 2, 3

var precedences = [256]int8{'+': ofSum, '-': ofSum, '*': ofProduct, '^': ofPower}

// precedence returns that of the operator that comes next, or 0.
func (p *parser) precedence() int8 {
	p.rest = strings.TrimLeft(p.rest, " ")
	return precedences[cmp.Or(p.rest, " ")[0]]
}

// expression reads on for as long as the operators have at least some precedence.
func (p *parser) expression(least int8) (*big.Int, error) {
	total, err := p.number()
	for err == nil && p.precedence() >= least {
		operator, higher := p.rest[0], min(p.precedence()+1, ofPower) // a^b^c groups from the right
		p.rest = p.rest[1:]
		var operand *big.Int
		if operand, err = p.expression(higher); err == nil {
			total, err = apply(operator, total, operand)
		}
	}
	return total, err
}

func apply(operator byte, a, b *big.Int) (*big.Int, error) {
	switch operator {
	case '+':
		return limited(a.Add(a, b))
	case '-':
		return limited(a.Sub(a, b))
	case '*':
		return limited(a.Mul(a, b))
	}
	// The sizes alone refuse a power that would be costly to work out.
	fewestBits := new(big.Int).Mul(big.NewInt(int64(a.BitLen()-1)), b)
	if fewestBits.Cmp(big.NewInt(limitBits)) > 0 {
		return nil, errTooLarge
	}
	return limited(a.Exp(a, b, nil))
}

func limited(n *big.Int) (*big.Int, error) {
	if n.BitLen() >= limitBits && n.CmpAbs(PowerOfTen(maxExponent)) > 0 {
		return nil, errTooLarge
	}
	return n, nil
}

// PowerOfTen returns 10^exponent.
func PowerOfTen(exponent int) *big.Int {
	return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(exponent)), nil)
}

// decimal matches the whole part of a number, which may have commas between thousands or
// underscores between any digits, then any fraction, any exponent, and what shows it to be malformed.
var decimal = regexp.MustCompile(`^ *(\d{1,3}(?:,\d{3})+|\d+(?:_\d+)*)(?:\.(\d+))?(?:[eE]([+-]?\d+))?([\d,_.eE]?)`)

func (p *parser) number() (*big.Int, error) {
	match := decimal.FindStringSubmatch(p.rest)
	// Much of the world writes a thousand as 1.000, which must not be read as one.
	if match == nil || match[4] != "" || len(match[2]) == 3 && match[3] == "" {
		return nil, errSyntax
	}
	p.rest = p.rest[len(match[0]):]
	whole, fraction := strings.ReplaceAll(strings.ReplaceAll(match[1], ",", ""), "_", ""), match[2]
	// Out of range, ParseInt gives the nearest value, which is refused just as well.
	exponent, _ := strconv.ParseInt(match[3], 10, 32)
	// Past this, only the sign of the exponent matters, and the power would be costly.
	furthest := int64(maxExponent + len(whole) + len(fraction) + 1)
	n, ok := new(big.Rat).SetString(fmt.Sprintf("%s.%se%d", whole, fraction, max(-furthest, min(exponent, furthest))))
	switch {
	case !ok:
		return nil, errTooLarge
	case !n.IsInt():
		return nil, errFraction
	}
	return limited(n.Num())
}
