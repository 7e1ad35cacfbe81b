package frame

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/hashlife"
)

// A Flag is one flag of a command.
type Flag struct {
	name, short string
	usage       string // a `WORD` in it names the value
	fallback    string
	choices     []string
	isSwitch    bool
	set         func(values []string) error // takes all that were typed, in order
}

// SwitchFlag declares a flag that takes no value.
func SwitchFlag(dest *bool, name, usage string) Flag {
	flag := ValueFlag(dest, parseSwitch, name, "", usage)
	flag.isSwitch = true
	return flag
}

// ValueFlag declares a flag whose value, or else a fallback that is not empty, is
// parsed into dest before the command runs. A `WORD` in usage names the value.
func ValueFlag[T any](dest *T, parse func(string) (T, error), name, fallback, usage string) Flag {
	return Flag{name: name, usage: usage, fallback: fallback, set: func(values []string) (err error) {
		*dest, err = parse(values[len(values)-1])
		return err
	}}
}

// listFlag declares a flag that may be given many times, and collects its values in dest.
func listFlag(dest *[]string, name, usage string) Flag {
	return Flag{name: name, usage: usage + "; may be repeated", set: func(values []string) error {
		*dest = values
		return nil
	}}
}

// ChoiceFlag is a ValueFlag that takes the name of one of the choices.
func ChoiceFlag[T any](dest *T, choices []T, name, fallback, usage string) Flag {
	return WithChoices(choices, ValueFlag(dest, OneOf(choices), name, fallback, usage))
}

// WithChoices makes the help and shell completion list the choices for a ValueFlag.
func WithChoices[T any](choices []T, flag Flag) Flag {
	flag.choices = units.Names(choices)
	flag.usage += ": " + strings.Join(flag.choices, ", ")
	return flag
}

func (f Flag) withShort(letter string) Flag {
	f.short = letter
	return f
}

func (f Flag) String() string { return "--" + f.name }

// declare sets the flag to its fallback, and has urfave/cli hand it any texts as typed.
// A fault is then reported in our words, and not wrapped in those of package flag.
func (f Flag) declare() cli.Flag {
	if f.fallback != "" {
		_ = f.set([]string{f.fallback}) // a test has checked it
	}
	return &cli.StringSliceFlag{Name: f.name, KeepSpace: true, Action: func(_ *cli.Context, values []string) error {
		if err := f.set(values); err != nil {
			return Usagef("%v: %w", f, err)
		}
		return nil
	}}
}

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
	n, err := units.ParseNumbers(text, "X,Y,W,H")
	return hashlife.Rect{X: n[0], Y: n[1], Width: n[2], Height: n[3]}, err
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
