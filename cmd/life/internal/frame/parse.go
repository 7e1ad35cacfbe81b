package frame

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/hashlife"
)

// Optional adapts a parser to a destination that stays nil unless the flag is given.
func Optional[T any](parse func(string) (T, error)) func(string) (*T, error) {
	return func(text string) (*T, error) {
		value, err := parse(text)
		return &value, err
	}
}

// IntBetween returns a parser of counts from least to most.
func IntBetween(least, most int) func(string) (int, error) {
	return Bounded(units.ParseSigned, least, most, fmt.Sprintf("%%q is not between %d and %d", least, most))
}

// Bounded narrows a parser of counts to those from least to most. The complaint is a format for any other's text.
func Bounded[N ~int | ~int64](parse func(string) (*big.Int, error), least, most N, complaint string) func(string) (N, error) {
	return func(text string) (N, error) {
		n, err := parse(text)
		if err != nil {
			return 0, err
		}
		if !n.IsInt64() || n.Int64() < int64(least) || n.Int64() > int64(most) {
			return 0, fmt.Errorf(complaint, text)
		}
		return N(n.Int64()), nil
	}
}

func AnyText(text string) (string, error) { return text, nil }

func ParsePath(text string) (string, error) {
	if text == "" {
		return "", errors.New("the name is empty")
	}
	return text, nil
}

func ParseRect(text string) (hashlife.Rect, error) {
	n, err := units.ParseNumbers(text, "X,Y,W,H", ",")
	if err != nil {
		return hashlife.Rect{}, err
	}
	if n[2].Sign() <= 0 || n[3].Sign() <= 0 {
		return hashlife.Rect{}, fmt.Errorf("the width and height in %q must be at least 1", text)
	}
	return hashlife.Rect{X: n[0], Y: n[1], Width: n[2], Height: n[3]}, nil
}

func parseSwitch(text string) (bool, error) {
	on, err := strconv.ParseBool(text)
	if err != nil {
		return false, fmt.Errorf("%q is not true or false", text)
	}
	return on, nil
}

// OneOf returns a parser of the names of some choices.
func OneOf[T any](choices []T) func(string) (T, error) {
	return func(text string) (choice T, err error) {
		i := slices.Index(units.Names(choices), strings.ToLower(text))
		if i < 0 {
			return choice, fmt.Errorf("%q is not one of %s", text, strings.Join(units.Names(choices), ", "))
		}
		return choices[i], nil
	}
}
