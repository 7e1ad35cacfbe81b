// Package count reads exact integers as people type them: 1,000,000, 2.5e9, 2^60+1.
package count

import (
	"errors"
	"fmt"
	"math/big"
	"strings"
)

const (
	maxExponent = 10000 // the limit is 10^maxExponent
	limitBits   = 33220 // the bit length of the limit
)

var (
	errSyntax   = errors.New("is not a number (write it like 1000, 1e6, 10^100 or 2^60+1)")
	errFraction = errors.New("is not a whole number")
	errNegative = errors.New("is negative")
	errTooLarge = fmt.Errorf("is over the limit of 10^%d", maxExponent)
)

// Parse reads a count from 0 to 10^10000: numbers such as 12, 1,000, 1_000 and
// 2.5e9, joined by +, -, * and ^ (or **) with the usual precedence. No value on
// the way may pass the limit, so refusing 9^9^9 costs nothing.
func Parse(text string) (*big.Int, error) {
	n, err := ParseSigned(text)
	if err == nil && n.Sign() < 0 {
		return nil, describe(text, errNegative)
	}
	return n, err
}

// ParseSigned is Parse for a coordinate, which may be negative.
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
