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
func (l Location) integer(field []byte, what string) (*big.Int, error) {
	digits, negative := syntax.CutSign(field)
	if !syntax.AllDigits(digits) {
		return nil, l.malformed("the %s %s is not a whole number", what, excerpt(field))
	}
	n := new(big.Int)
	digits = bytes.TrimLeft(digits, "0")
	if len(digits) <= maxExponent+1 {
		n.SetString("0"+string(digits), 10)
	}
	if len(digits) > maxExponent+1 || tooLarge(n) {
		return nil, l.overLimit("the %s is over the limit of 10^%d", what, maxExponent)
	}
	if negative {
		n.Neg(n)
	}
	return n, nil
}

func tooLarge(n *big.Int) bool {
	return n.BitLen() > 3*maxExponent && n.CmpAbs(new(big.Int).Exp(big.NewInt(10), big.NewInt(maxExponent), nil)) > 0
}

func plus(a *big.Int, b int64) *big.Int { return new(big.Int).Add(a, big.NewInt(b)) }
