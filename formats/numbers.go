package formats

import (
	"bytes"
	"math/big"

	"github.com/life/life/formats/internal/syntax"
)

const (
	maxExponent = 10_000 // generations and coordinates go up to 10^maxExponent
	maxLevel    = 40_000
	maxFlat     = 1_000_000_000 // cells in any output but macrocell

	// Numbers below near can be added to one another in an int64.
	near = 1 << 60
)

// integer parses a generation or a coordinate; what says which.
func (d *decoding) integer(field []byte, what string) *big.Int {
	n, ok := bigInteger(field)
	if !syntax.IsInteger(field) {
		d.malformed("the %s %s is not a whole number", what, excerpt(field))
	} else if !ok {
		d.fail(d.here().overLimit("the %s is over the limit of 10^%d", what, maxExponent))
	}
	return n
}

// bigInteger parses a whole number, if the field is one within the limit.
func bigInteger(field []byte) (n *big.Int, ok bool) {
	digits, negative := syntax.CutSign(field)
	significant := bytes.TrimLeft(digits, "0")
	if !syntax.AllDigits(digits) || len(significant) > maxExponent+1 {
		return new(big.Int), false
	}
	n, _ = new(big.Int).SetString("0"+string(significant), 10)
	if negative {
		n.Neg(n)
	}
	return n, !tooLarge(n)
}

func tooLarge(n *big.Int) bool {
	return n.BitLen() > 3*maxExponent && n.CmpAbs(new(big.Int).Exp(big.NewInt(10), big.NewInt(maxExponent), nil)) > 0
}

func plus(a *big.Int, b int64) *big.Int { return new(big.Int).Add(a, big.NewInt(b)) }
