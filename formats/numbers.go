package formats

import (
	"bytes"
	"cmp"
	"math/big"

	"github.com/life/life/hashlife"
)

const (
	maxExponent = 10_000 // generations and coordinates go up to 10^maxExponent
	maxLevel    = 40_000
	maxFlat     = 1_000_000_000 // cells in any output but macrocell

	// Numbers of up to smallDigits digits are below near, and those below near
	// can be added to one another in an int64.
	smallDigits = 18
	near        = 1 << 60
)

func isDigit(c byte) bool { return c-'0' <= 9 }

func allDigits(b []byte) bool {
	for _, c := range b {
		if !isDigit(c) {
			return false
		}
	}
	return len(b) > 0
}

// cutSign also removes the ".0" with which a spreadsheet may end a whole number.
func cutSign(field []byte) (digits []byte, negative bool) {
	if n := len(field) - 2; n > 0 && field[n] == '.' && field[n+1] == '0' {
		field = field[:n]
	}
	if len(field) > 0 && (field[0] == '-' || field[0] == '+') {
		return field[1:], field[0] == '-'
	}
	return field, false
}

func isInteger(field []byte) bool {
	digits, _ := cutSign(field)
	return allDigits(digits)
}

// smallInteger parses an integer of up to smallDigits digits.
func smallInteger(field []byte) (n int64, ok bool) {
	digits, negative := cutSign(field)
	for _, c := range digits {
		if !isDigit(c) {
			return 0, false
		}
		n = 10*n + int64(c-'0')
	}
	if negative {
		n = -n
	}
	return n, len(digits) > 0 && len(digits) <= smallDigits
}

// integer parses a generation or a coordinate; what says which.
func (l Location) integer(field []byte, what string) (*big.Int, error) {
	digits, negative := cutSign(field)
	if !allDigits(digits) {
		return nil, l.malformed("the %s %s is not a whole number", what, excerpt(field))
	}
	n := new(big.Int)
	if digits = bytes.TrimLeft(digits, "0"); len(digits) <= maxExponent+1 {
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

// absolute returns the cell at x, y from a run's origin.
func absolute(origin *hashlife.Point, x, y int64) hashlife.Point {
	return cmp.Or(origin, &hashlife.Point{}).Add(hashlife.Pt(x, y))
}
