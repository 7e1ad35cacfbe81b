package frame

import (
	"strings"

	"github.com/life/life/cmd/life/internal/units"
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

// setFlags parses the values that were typed, by the names of their flags.
func setFlags(flags []Flag, typed map[string][]string) error {
	for _, flag := range flags {
		values := typed[flag.name]
		if flag.fallback != "" {
			values = append([]string{flag.fallback}, values...)
		}
		if values == nil {
			continue
		}
		if err := flag.set(values); err != nil {
			return Usagef("%v: %w", flag, err)
		}
	}
	return nil
}
