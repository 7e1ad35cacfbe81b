package command

import (
	"encoding/json"
	"math/big"
)

// decimal is an integer that JSON holds as a string, since it may outgrow 2^53.
// The zero value is null.
type decimal struct{ *big.Int }

func (d decimal) MarshalJSON() ([]byte, error) {
	if d.Int == nil {
		return []byte("null"), nil
	}
	return json.Marshal(d.String())
}

// orDash is for a table, in which no column may be blank.
func (d decimal) orDash() string {
	if d.Int == nil {
		return "-"
	}
	return d.String()
}

// decimalIfSet is null for 0, which stands for "none" in a period or the like.
func decimalIfSet(n int64) decimal {
	if n == 0 {
		return decimal{}
	}
	return decimal{big.NewInt(n)}
}

// orNull turns a zero value into JSON's null.
func orNull[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}

// orEmpty makes JSON print a nil list as [].
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
