// Package report has the parts that the results of several commands share, as JSON and as text.
package report

import (
	"cmp"
	"encoding/json"
	"math/big"
)

// Decimal is an integer that JSON holds as a string, since it may outgrow 2^53.
// The zero value is null.
type Decimal struct{ *big.Int }

// Big is null for nil.
func Big(n *big.Int) Decimal { return Decimal{n} }

// Int is never null.
func Int(n int64) Decimal { return Decimal{big.NewInt(n)} }

func (d Decimal) MarshalJSON() ([]byte, error) {
	if d.Int == nil {
		return []byte("null"), nil
	}
	return json.Marshal(d.String())
}

// String is empty for null.
func (d Decimal) String() string {
	if d.Int == nil {
		return ""
	}
	return d.Int.String()
}

// OrDash is for a table, in which no column may be blank.
func (d Decimal) OrDash() string { return cmp.Or(d.String(), "-") }

// IntOrNull is null for 0, which stands for "none" in a period or the like.
func IntOrNull(n int64) Decimal {
	if n == 0 {
		return Decimal{}
	}
	return Int(n)
}

// OrNull turns a zero value into JSON's null.
func OrNull[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}

func orDash(text *string) string { return *cmp.Or(text, new("-")) }

// OrEmpty makes JSON print a nil list as [].
func OrEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
